// The editor, and beside it one or two settings, each with the stepper of the program under its flags.
"use strict";

const TYPING_PAUSE_MS = 150;
const SLOW_MS = 400;
const COLLECTOR_FLAG = /-XX:\+Use\w+GC\b/g;
const lessons = JSON.parse(document.getElementById("lessons").textContent);
const [lessonPicker, tabs, secondButton] = ["lesson", "tabs", "second"].map((id) => document.getElementById(id));
const editor = CodeMirror(document.getElementById("editor"), {
  theme: "gcwhy",
  lineNumbers: true,
  lineWrapping: true,
  indentUnit: 4,
  matchBrackets: true,
  dragDrop: false,
  screenReaderLabel: document.getElementById("editor").dataset.label,
  extraKeys: { Tab: "indentMore", "Shift-Tab": "indentLess", Esc: () => secondButton.focus() },
});
let documents = new Map();

const texts = () => Object.fromEntries([...documents].map(([name, each]) => [name, each.getValue()]));

function showFile(name) {
  const wanted = documents.get(name);
  if (wanted && wanted !== editor.getDoc()) editor.swapDoc(wanted);
  for (const tab of tabs.children) tab.ariaSelected = documents.get(tab.textContent) === editor.getDoc();
}

// A line keeps its mark while the text around it changes.
const marks = new Map();

function markLine(name, { file, line, column }) {
  marks.get(name)?.();
  const text = documents.get(file) ?? documents.values().next().value;
  const handle = line && text.addLineClass(Math.min(line, text.lineCount()) - 1, "background", name);
  const character = handle && column && text.markText({ line: line - 1, ch: column - 1 }, { line: line - 1, ch: column }, { className: "pointed" });
  marks.set(name, () => {
    if (handle) text.removeLineClass(handle, "background", name);
    if (character) character.clear();
  });
}

// Nothing moves under the hands of someone who is typing.
function reveal({ file, line }) {
  if (!line || editor.hasFocus()) return;
  showFile(file ?? documents.keys().next().value);
  const { top, clientHeight } = editor.getScrollInfo();
  const at = editor.heightAtLine(line - 1, "local");
  if (at < top || at > top + clientHeight - 40) editor.scrollTo(null, at - clientHeight / 2);
}

class Setting {
  constructor(box) {
    const [form, running, fault, result] = box.children;
    Object.assign(this, { box, running, fault, result, fields: form.elements, next: latestOnly(), stepper: null });
    form.addEventListener("input", ({ target }) => {
      const { collector, flags } = this.fields;
      if (target === collector) flags.value = `${collector.value} ${flags.value.replace(COLLECTOR_FLAG, "")}`.replace(/ +/g, " ").trim();
      this.set(this.value);
      save();
      this.run(target === flags ? TYPING_PAUSE_MS : 0);
    });
    running.querySelector("button").addEventListener("click", () => {
      this.next();
      this.finish({ error: fault.dataset.stopped });
    });
  }

  get value() {
    return { jdk: Number(this.fields.jdk.value), flags: this.fields.flags.value };
  }

  // The flags are the truth, and the menu of collectors only a way to edit them.
  set({ jdk, flags }) {
    this.fields.jdk.value = jdk;
    if (this.fields.flags.value !== flags) this.fields.flags.value = flags;
    const named = flags.match(COLLECTOR_FLAG) ?? [];
    this.fields.collector.value = [...this.fields.collector.options].find((option) => named.includes(option.value))?.value ?? "";
  }

  async request(options, signal) {
    const body = JSON.stringify({ files: texts(), ...this.value, ...options });
    return (await ask("/programs", {}, { method: "POST", body, signal })).json();
  }

  // After an edit the stepper goes to that line, if it has a step; else it stays where it was.
  async run(delay = 0, editedLine = null) {
    const signal = this.next();
    if (this.box.hidden) return;
    this.box.ariaBusy = true;
    await pause(delay);
    if (signal.aborted) return;
    const slow = setTimeout(() => signal.aborted || (this.running.hidden = false), SLOW_MS);
    const answer = await this.request({}, signal).catch((error) => ({ error: error.message }));
    clearTimeout(slow);
    if (!signal.aborted) this.finish(answer, editedLine);
  }

  finish({ html, error, ...place }, editedLine) {
    this.box.ariaBusy = false;
    this.running.hidden = true;
    this.fault.hidden = !error;
    this.fault.querySelector("pre").textContent = error ?? "";
    this.result.classList.toggle("outdated", Boolean(error));
    this.faultAt = place;
    showFault();
    if (error) return;
    const was = this.stepper?.current ?? (Number(recall("step")) || 1) - 1;
    this.result.replaceChildren(parsed(html));
    this.stepper = new Stepper(this.result.firstElementChild);
    const { steps } = this.stepper;
    const atEdit = steps.findIndex((step) => Number(step.dataset.line) === editedLine && documents.get(step.dataset.file) === editor.getDoc());
    this.stepper.show(atEdit >= 0 ? atEdit : Math.max(0, Math.min(was, steps.length - 1)));
  }
}

const settings = all(".setting").map((box) => new Setting(box));
const inUse = () => settings.filter((setting) => !setting.box.hidden);

function showFault() {
  const setting = inUse().find((each) => each.faultAt?.line);
  markLine("faulty", setting?.faultAt ?? {});
  if (setting) reveal(setting.faultAt);
}

function save() {
  stored("program", JSON.stringify({ files: texts(), lesson: lessonPicker.value, settings: inUse().map((each) => each.value) }));
}

function showSecond(wanted) {
  settings[1].box.hidden = !wanted;
  secondButton.ariaPressed = wanted;
  editor.refresh();
}

function load({ files, lesson, settings: values }) {
  documents = new Map(Object.entries(files).map(([name, text]) => [name, CodeMirror.Doc(text, "text/x-java")]));
  tabs.replaceChildren(...Object.keys(files).map((name) => Object.assign(element("button", "", name), { role: "tab" })));
  showFile(Object.keys(files)[0]);
  lessonPicker.value = lesson;
  showSecond(values.length > 1);
  values.forEach((value, index) => settings[index].set(value));
  save();
  for (const setting of settings) {
    setting.stepper = null;
    setting.run();
  }
}

function lessonAt(index) {
  const { name, source, jdk, flags } = lessons[index];
  return { files: { [`${name}.java`]: source }, lesson: String(index), settings: [{ jdk, flags }] };
}

editor.on("changes", () => {
  lessonPicker.value = "";
  save();
  for (const setting of settings) setting.run(TYPING_PAUSE_MS, editor.getCursor().line + 1);
});
tabs.addEventListener("click", ({ target }) => showFile(target.textContent));
lessonPicker.addEventListener("change", () => {
  remember("step", null);
  load(lessonAt(lessonPicker.value));
});
secondButton.addEventListener("click", () => {
  showSecond(settings[1].box.hidden);
  settings[1].set(settings[0].value);
  settings[1].run();
  showFault();
  save();
});
document.getElementById("save").addEventListener("click", async () => {
  const { html, error } = await settings[0].request({ offline: true }).catch((failure) => ({ error: failure.message }));
  if (error) return tell(error);
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "heap.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});
addEventListener("origin", ({ detail }) => markLine("origin", detail));
addEventListener("step", ({ detail }) => {
  markLine("current", detail);
  reveal(detail);
  if (detail.stepper === settings[0].stepper) remember("step", detail.stepper.current ? detail.stepper.current + 1 : null);
});
stepByKeys(() => inUse().map((setting) => setting.stepper).filter(Boolean));

// Files that were dropped on any page of the app come first, then the last visit's work.
const [dropped, last] = ["dropped", "program"].map((name) => JSON.parse(stored(name) || "null"));
stored("dropped", "");
load({ ...(last ?? lessonAt(0)), ...(dropped && { files: dropped, lesson: "" }) });
