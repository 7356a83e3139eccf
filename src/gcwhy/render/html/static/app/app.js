// What the app's pages share: asking the server, saying how that goes, and taking dropped files.
"use strict";

const ALWAYS = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => name === "token" || name === "lang"));
const about = document.querySelector("[data-log]")?.dataset;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const address = (path, query = {}) => `${path}?${new URLSearchParams([...ALWAYS, ...Object.entries(query)])}`;

// The server escapes all text in what it sends, and the page's policy would not run a script that slipped through.
function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

const statusBox = document.getElementById("status");
statusBox.querySelector("button").addEventListener("click", () => (statusBox.hidden = true));

function showShare(bar, share) {
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

// With no `share` the text is a complaint. A share of null is work of unknown length.
function tell(text, share) {
  const bar = statusBox.querySelector("progress");
  statusBox.querySelector("p").textContent = text;
  statusBox.classList.toggle("critical", (bar.hidden = share === undefined));
  showShare(bar, share ?? null);
  statusBox.hidden = false;
}

const complain = (error) => error.name === "AbortError" || tell(error.message);

// Rejects with the server's own sentence.
async function ask(path, query, options) {
  const response = await fetch(address(path, query), options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(statusBox.dataset.offline);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// Gives a signal for a request, and gives up on the one before it.
function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    return (controller = new AbortController()).signal;
  };
}

function navigate(changes, hash = "") {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) query.set(name, value);
  document.body.ariaBusy = true;
  location.assign(`${location.pathname}?${query}${hash}`);
}

const newsOf = async (log, query) => (await ask(`/logs/${log}/news`, query)).json();

// Dropping

// Only XMLHttpRequest says how far a file has been sent.
function put(path, { name, file }, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", address(path, { name }));
    request.upload.onprogress = (event) => onProgress(event.loaded);
    request.onload = () => (request.status < 300 ? resolve() : reject(new Error(request.responseText)));
    request.onerror = () => reject(new Error(`${name}: ${statusBox.dataset.offline}`));
    request.send(file);
  });
}

async function openLog(files) {
  const total = files.reduce((size, { file }) => size + file.size, 0) || 1;
  const { drop } = await (await ask("/drops", {}, { method: "POST" })).json();
  let sent = 0;
  for (const each of files) {
    await put(`/drops/${drop}`, each, (bytes) => tell(statusBox.dataset.sending, (sent + bytes) / total));
    sent += each.file.size;
  }
  const { log } = await (await ask(`/drops/${drop}`, {}, { method: "POST" })).json();
  let news;
  while (!(news = await newsOf(log)).version) tell(statusBox.dataset.reading, news.progress);
  if (news.error) {
    await ask(`/logs/${log}`, {}, { method: "DELETE" });
    throw new Error(news.error);
  }
  statusBox.hidden = true;
  const emptySide = all(".sides-form select").find((select) => !select.value)?.dataset.navigate;
  if (document.querySelector(".sides-form")) navigate({ [emptySide ?? "after"]: log });
  else location.assign(address(`/logs/${log}`));
}

async function openProgram(files) {
  const texts = await Promise.all(files.map(async ({ file }) => [file.name, (await (await ask("/sources", { name: file.name }, { method: "POST", body: file })).text())]));
  // The file with the main method gets the first tab.
  const hasMain = ([, text]) => /\bvoid\s+main\s*\(/.test(text);
  texts.sort((a, b) => hasMain(b) - hasMain(a));
  stored("dropped", JSON.stringify(Object.fromEntries(texts)));
  location.assign(address("/learn"));
}

// A program's folder also holds classes, notes and the like. Beside the editor, they are left out.
function openFiles(files) {
  const sources = files.filter(({ name }) => name.endsWith(".java"));
  const isProgram = sources.length && (sources.length === files.length || document.getElementById("editor"));
  if (isProgram) openProgram(sources).catch(complain);
  else if (files.length) openLog(files).catch(complain);
}

async function filesUnder(entry) {
  const called = (method, owner) => new Promise((resolve, reject) => owner[method](resolve, reject));
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await called("file", entry) }];
  const [reader, files] = [entry.createReader(), []];
  // A folder gives its entries a batch at a time.
  for (let batch; (batch = await called("readEntries", reader)).length; ) files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  return files;
}

const veil = document.getElementById("veil");
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => carriesFiles(event) && (event.preventDefault(), (veil.hidden = false)), true);
veil.addEventListener("dragleave", () => (veil.hidden = true));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  veil.hidden = true;
  const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : [{ name: file.name, file }];
  });
  Promise.all(found).then((files) => openFiles(files.flat()), complain);
});

// Controls

addEventListener("change", ({ target }) => {
  if (target.dataset.navigate) navigate({ [target.dataset.navigate]: target.value });
  if (target.type !== "file") return;
  openFiles([...target.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  target.value = "";
});

addEventListener("click", ({ target }) => {
  const { choose, closeLog, language } = target.closest("button")?.dataset ?? {};
  if (choose) document.getElementById(choose).click();
  if (closeLog) ask(`/logs/${closeLog}`, {}, { method: "DELETE" }).then(() => location.reload(), complain);
  if (language) navigate({ lang: language }, location.hash);
  if (target.closest("a[href^='/']:not([download])")) document.body.ariaBusy = true;
});
addEventListener("pageshow", () => (document.body.ariaBusy = null));

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if ("navigateForm" in form.dataset) navigate(Object.fromEntries(new FormData(form)));
  if (form.id === "paste") openFiles([{ name: "pasted.log", file: new Blob([form.elements.pasted.value, "\n"]) }]);
});

async function waitForLog(waiting) {
  let news;
  while ((news = await newsOf(about.log, { follow: 1 })).version === Number(about.version)) {
    const bar = waiting.querySelector("progress");
    if (bar) showShare(bar, news.progress);
    else await pause(2000);
  }
  location.reload();
}

if (document.getElementById("waiting")) waitForLog(document.getElementById("waiting")).catch(complain);
