// Links a run's charts to each other, to its findings and to its notable pauses.
// Other scripts follow a view through the events that it sends: "zoomed" and "pause".
"use strict";

class View {
  constructor(section) {
    const { axis, charts, ...data } = JSON.parse(section.querySelector(":scope > script").textContent);
    const margin = axis.timed ? (axis.end - axis.start) / 100 || 0.5 : 0.5;
    Object.assign(this, { section, axis, data, id: section.id, gaps: axis.gaps, marked: [] });
    [this.min, this.max] = this.whole = [axis.start - margin, axis.end + margin];
    this.slots = new Map(all("[data-slot]", section).map((slot) => [slot.dataset.slot, { slot, whole: [...slot.childNodes] }]));
    this.clockPicker = section.querySelector(".clock");
    if (this.clockPicker && ["wall", "uptime"].includes(recall("clock"))) this.clockPicker.value = recall("clock");
    this.readClock();
    this.charts = charts.map((spec) => new Chart(section.querySelector(`[data-chart=${spec.id}]`), spec, this));
    this.clockPicker?.addEventListener("change", () => {
      remember("clock", this.clockPicker.value);
      this.readClock();
      for (const chart of this.charts) chart.repaint();
      this.label();
    });
    section.addEventListener("click", (event) => this.clicked(event.target));
    const saved = recall(this.id)?.split("_").map(Number);
    this.zoom(...(saved?.length === 2 && saved.every(Number.isFinite) ? saved : this.whole));
  }

  send(type, detail = {}) {
    this.section.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { view: this, ...detail } }));
  }

  readClock() {
    this.clock = CLOCKS[this.clockPicker?.value ?? (this.axis.timed ? "uptime" : "count")](this.axis.wall_offsets);
  }

  // The part of the run that is in view, without the margins.
  get ends() {
    return [Math.max(this.min, this.axis.start), Math.min(this.max, this.axis.end)];
  }

  // Every time on the page is written as the axis writes it.
  label() {
    this.section.querySelector(".window")?.replaceChildren(this.ends.map(this.clock.point).join(" – "));
    for (const time of all("time[data-at]", this.section)) time.textContent = this.clock.point(Number(time.dataset.at));
  }

  // Shows these nodes in the slots that they name. With none, the slots go back to the whole run.
  fill(parts = []) {
    for (const [name, { slot, whole }] of this.slots) {
      const part = parts.find((each) => each.dataset.slot === name);
      part?.removeAttribute("data-slot");
      slot.replaceChildren(...(part ? [part] : whole));
    }
    this.label();
    this.chart("pauses")?.pin(all("tr[data-pause][data-x]", this.section));
  }

  chart(id) {
    return this.charts.find((chart) => chart.spec.id === id);
  }

  zoom(from, to, marked = []) {
    const [first, last] = this.whole;
    const span = Math.min(last - first, Math.max(to - from, this.axis.timed ? 0.01 : 2));
    this.isWhole = span >= (last - first) * 0.9999;
    this.min = Math.max(first, Math.min(last - span, (from + to - span) / 2));
    this.max = this.min + span;
    this.marked = marked;
    for (const chart of this.charts) chart.draw();
    for (const button of all(".toolbar [data-move]:not([data-move=in])", this.section)) button.disabled = this.isWhole;
    remember(this.id, this.isWhole ? null : [this.min, this.max].map((x) => x.toFixed(4)).join("_"));
    if (this.isWhole) this.fill();
    else this.label();
    this.send("zoomed");
  }

  move(how) {
    if (how === "reset") return this.zoom(...this.whole);
    const span = this.max - this.min;
    const [left, right] = { in: [0.25, -0.25], out: [-0.5, 0.5], left: [-0.5, -0.5], right: [0.5, 0.5] }[how];
    this.zoom(this.min + left * span, this.max + right * span, how === "in" ? this.marked : []);
  }

  focus({ chart: id, start, end, marks }) {
    const chart = this.chart(id) ?? this.chart("pauses") ?? this.charts[0];
    chart?.showAll();
    this.zoom(start, end, marks);
    chart?.figure.scrollIntoView({ block: "start" });
    chart?.figure.focus({ preventScroll: true });
  }

  dialogOf(number) {
    return this.section.querySelector(`dialog[data-number="${number}"]`);
  }

  clicked(target) {
    const dialog = target.closest("dialog");
    const control = target.closest("[data-move], [data-focus], [data-pause], [data-close]");
    if (dialog && (target === dialog || (control && !control.dataset.pause))) dialog.close();
    // A click that ends a selection of text is meant for copying.
    if (!control || (control.tagName !== "BUTTON" && (!getSelection().isCollapsed || target.closest("summary")))) return;
    const { move, focus, pause } = control.dataset;
    if (move) this.move(move);
    if (focus) this.focus(JSON.parse(focus));
    if (pause && inApp) this.send("pause", { query: { number: pause } });
    else if (pause) this.dialogOf(pause).showModal();
  }

  destroy() {
    for (const chart of this.charts) chart.destroy();
  }
}

const inApp = "app" in document.body.dataset;
const views = new Map();
const picker = document.getElementById("run");

function showRun() {
  for (const section of all("section.run")) {
    section.hidden = picker !== null && section.id !== picker.value;
    if (!section.hidden && !views.has(section.id)) views.set(section.id, new View(section));
  }
}

if (picker && [...picker.options].some((option) => option.value === recall("run"))) picker.value = recall("run");
picker?.addEventListener("change", () => {
  remember("run", picker.value);
  showRun();
});
addEventListener("theme", () => views.forEach((view) => view.charts.forEach((chart) => chart.repaint())));
// By then the scripts that follow a view are listening.
addEventListener("DOMContentLoaded", showRun);
