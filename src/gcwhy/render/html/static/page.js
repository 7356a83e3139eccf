// What every page shares. Text is only ever set through textContent.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const themeChanged = () => dispatchEvent(new Event("theme"));
systemDark.addEventListener("change", themeChanged);
document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : systemDark.matches;
  dataset.theme = dark ? "light" : "dark";
  themeChanged();
});
