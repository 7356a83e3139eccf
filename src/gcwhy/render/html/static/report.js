// Links a run's charts to each other, to its findings and to its notable pauses.
"use strict";

class View {
  constructor(section) {
    const { axis, charts } = JSON.parse(section.querySelector("script").textContent);
    const margin = axis.timed ? (axis.end - axis.start) / 100 || 0.5 : 0.5;
    Object.assign(this, { section, axis, id: section.id, gaps: axis.gaps, marked: [] });
    [this.min, this.max] = this.whole = [axis.start - margin, axis.end + margin];
    this.clockPicker = section.querySelector(".clock");
    this.readClock();
    this.plots = all("figure.chart", section).map((figure, index) => drawChart(figure, charts[index], this));
    this.clockPicker?.addEventListener("change", () => {
      this.readClock();
      this.zoom(this.min, this.max);
      for (const plot of this.plots) plot.redraw(false, true);
    });
    section.addEventListener("click", (event) => this.clicked(event.target));
    this.reset();
  }

  readClock() {
    this.clock = CLOCKS[this.clockPicker?.value ?? (this.axis.timed ? "uptime" : "count")](this.axis.wall_offsets);
  }

  zoom(from, to) {
    const [first, last] = this.whole;
    const span = Math.min(last - first, Math.max(to - from, this.axis.timed ? 0.01 : 2));
    const isWhole = span >= (last - first) * 0.9999;
    this.min = Math.max(first, Math.min(last - span, (from + to - span) / 2));
    this.max = this.min + span;
    for (const plot of this.plots) plot.setData(plot.data);
    for (const button of all(".toolbar [data-move]:not([data-move=in])", this.section)) button.disabled = isWhole;
    const ends = [Math.max(this.min, this.axis.start), Math.min(this.max, this.axis.end)];
    this.section.querySelector(".window")?.replaceChildren(ends.map(this.clock.point).join(" – "));
  }

  reset() {
    this.marked = [];
    this.zoom(...this.whole);
  }

  move(how) {
    const span = this.max - this.min;
    if (how === "reset") return this.reset();
    const [left, right] = { in: [0.25, -0.25], out: [-0.5, 0.5], left: [-0.5, -0.5], right: [0.5, 0.5] }[how];
    this.zoom(this.min + left * span, this.max + right * span);
  }

  focus({ chart, start, end, marks }) {
    this.marked = marks;
    this.zoom(start, end);
    const figure = this.section.querySelector(`[data-chart=${chart}]`);
    figure.scrollIntoView({ block: "start" });
    figure.focus({ preventScroll: true });
  }

  clicked(target) {
    const dialog = target.closest("dialog");
    const control = target.closest("[data-move], [data-focus], [data-pause], [data-close]");
    if (dialog && (target === dialog || control)) dialog.close();
    // A click that ends a selection of text is meant for copying.
    if (!control || (control.tagName !== "BUTTON" && (!getSelection().isCollapsed || target.closest("summary")))) return;
    const { move, focus, pause } = control.dataset;
    if (move) this.move(move);
    if (focus) this.focus(JSON.parse(focus));
    if (pause) document.getElementById(`${this.id}-pause-${pause}`).showModal();
  }
}

const views = new Map();
const picker = document.getElementById("run");

function showRun() {
  for (const section of all("section.run")) {
    section.hidden = picker !== null && section.id !== picker.value;
    if (!section.hidden && !views.has(section.id)) views.set(section.id, new View(section));
  }
}

picker?.addEventListener("change", showRun);
showRun();
