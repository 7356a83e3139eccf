// What every page shares. Text is only ever set through textContent.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// What is on show is kept after the address's #, so that a reload or a copied address shows the same.
const recall = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

function remember(name, value) {
  if (recall(name) === (value === null ? null : String(value))) return;
  const state = new URLSearchParams(location.hash.slice(1));
  if (value === null) state.delete(name);
  else state.set(name, value);
  history.replaceState(null, "", `#${state}`);
}

// A browser may refuse a page its storage, and the page must still work.
function stored(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`gcwhy.${name}`, value);
    return localStorage.getItem(`gcwhy.${name}`);
  } catch {
    return null;
  }
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const themeChanged = () => dispatchEvent(new Event("theme"));
const { dataset: root } = document.documentElement;
if (stored("theme")) root.theme = stored("theme");
systemDark.addEventListener("change", themeChanged);
document.getElementById("theme").addEventListener("click", () => {
  const dark = root.theme ? root.theme === "dark" : systemDark.matches;
  root.theme = dark ? "light" : "dark";
  stored("theme", root.theme);
  themeChanged();
});

// The copy command, unlike navigator.clipboard, also works where a report is served without HTTPS.
addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const [text, label] = [button.previousElementSibling, button.querySelector("span")];
  getSelection().selectAllChildren(text);
  const put = (copy) => {
    copy.clipboardData.setData("text/plain", text.textContent);
    copy.preventDefault();
  };
  addEventListener("copy", put, { once: true });
  if (!document.execCommand("copy")) return removeEventListener("copy", put);
  getSelection().removeAllRanges();
  button.dataset.idle ??= label.textContent;
  label.textContent = button.dataset.done;
  setTimeout(() => (label.textContent = button.dataset.idle), 1500);
});
