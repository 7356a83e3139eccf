// One uPlot chart. `view` is what the charts of a run share: the window, the clock and the marked evidence.
"use strict";

const CROWD = 3000;
const OUT_OF_SIGHT_DELAY_MS = 600;

// From zero, or over a decade at least.
function range(plot, spec) {
  let [low, high] = [Infinity, 0];
  spec.series.forEach(({ y }, index) => {
    if (plot.series[index + 1].show) for (const value of y) if (value > 0) [low, high] = [Math.min(low, value), Math.max(high, value)];
  });
  if (spec.extent) [low, high] = spec.extent;
  if (!spec.log) return [0, spec.unit === "share" ? Math.min(1, high * 1.1 || 0.01) : (high || 1) * 1.1];
  return high ? [Math.min(low / 1.6, high / 10), high * 2] : [1e-3, 1];
}

// The point of any shown series that is closest to the pointer.
function nearest(plot, spec, left, top) {
  const [from, to] = [left - 24, left + 24].map((position) => plot.posToVal(position, "x"));
  let best = null;
  spec.series.forEach((series, index) => {
    if (!plot.series[index + 1].show) return;
    for (let i = firstAtOrAfter(series.x, from); series.x[i] <= to; i++) {
      const [x, y] = [series.x[i], series.y[i]];
      if (y === null || x < plot.scales.x.min || x > plot.scales.x.max) continue;
      const at = [plot.valToPos(x, "x"), plot.valToPos(Math.max(y, plot.scales.y.min), "y")];
      const distance = Math.hypot(at[0] - left, at[1] - top);
      if (!best || distance <= best.distance) best = { series, x, y, at, distance };
    }
  });
  return best;
}

const pointerIn = (plot, event) => {
  const box = plot.over.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
};

function addReadout(plot, spec, view) {
  const [dot, tip] = ["spot", "tip"].map((name) => plot.over.appendChild(element("div", name)));
  const hide = () => (dot.hidden = tip.hidden = true);
  const show = (event) => {
    const box = plot.over.getBoundingClientRect();
    const point = nearest(plot, spec, ...pointerIn(plot, event));
    dot.hidden = tip.hidden = !point;
    if (!point) return;
    const [left, top] = point.at;
    tip.replaceChildren(
      element("b", "", UNITS[spec.unit].format(point.y)),
      element("span", "", ` ${point.series.name}`),
      element("div", "note", view.clock.point(point.x)),
    );
    dot.className = `spot ${point.series.colour}`;
    dot.style.translate = `${left}px ${top}px`;
    const beside = left > box.width / 2 ? left - tip.offsetWidth - 12 : left + 12;
    const x = Math.max(-48, Math.min(beside, box.width - tip.offsetWidth));
    tip.style.translate = `${x}px ${Math.min(top, box.height - tip.offsetHeight)}px`;
  };
  hide();
  plot.over.addEventListener("pointermove", show);
  plot.over.addEventListener("pointerdown", show);
  plot.over.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  plot.hooks.setScale = [hide];
}

// uPlot's own drag knows only the mouse; pointer events serve a finger too.
function addDrag(plot, spec, view) {
  const at = (event) => Math.max(0, Math.min(plot.over.clientWidth, event.clientX - plot.over.getBoundingClientRect().left));
  const select = (left, width) => plot.setSelect({ left, width, top: 0, height: plot.over.clientHeight }, false);
  let start = null;
  const listen = (type, listener) => plot.over.addEventListener(type, listener);
  const stop = () => {
    start = null;
    select(0, 0);
  };
  listen("pointerdown", (event) => {
    if (event.button || event.target.closest("button")) return;
    start = at(event);
    plot.over.setPointerCapture(event.pointerId);
  });
  listen("pointermove", (event) => start !== null && select(Math.min(start, at(event)), Math.abs(at(event) - start)));
  listen("pointercancel", stop);
  listen("pointerup", (event) => {
    const [{ left, width }, pressed] = [plot.select, start !== null];
    stop();
    if (width > 6) return view.zoom(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
    const point = pressed && spec.id === "pauses" && nearest(plot, spec, ...pointerIn(plot, event));
    if (point && point.distance < 16) view.send("pause", { query: { at: point.x } });
  });
  listen("dblclick", () => view.move("reset"));
}

function shade(plot, spans, paint) {
  const { left, top, width, height } = plot.bbox;
  plot.ctx.save();
  plot.ctx.fillStyle = paint;
  for (const span of spans) {
    const [from, to] = span.map((x) => plot.valToPos(x, "x", true));
    const [a, b] = [Math.max(left, from - 2 * uPlot.pxRatio), Math.min(left + width, to + 2 * uPlot.pxRatio)];
    if (b > a) plot.ctx.fillRect(a, top, b - a, height);
  }
  plot.ctx.restore();
}

function axes(spec, view) {
  const shared = {
    stroke: () => colour("soft"),
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    grid: { stroke: () => colour("grid"), width: 1 },
    ticks: { show: false },
  };
  const time = {
    size: 26,
    space: () => view.clock.room(view.max),
    incrs: () => view.clock.steps,
    splits: (plot, axis, min, max, step) => view.clock.splits(min, max, step),
    values: (plot, xs, axis, space, step) =>
      view.clock.ticks(xs, step).map((label, i) => (plot.valToPos(xs[i], "x") + label.length * 3 > plot.bbox.width / uPlot.pxRatio + 14 ? "" : label)),
  };
  const { steps, format } = UNITS[spec.unit];
  const value = { size: 62, space: 25, values: (plot, ys) => ys.map((y) => (y === null ? "" : y ? format(y) : "0")) };
  const logarithmic = { splits: (plot, axis, min, max) => steps.filter((y, i) => (i % 3 === 0 || max < min * 100) && y >= min * 0.999 && y <= max), filter: (plot, ys) => ys };
  return [{ ...shared, ...time }, { ...shared, ...value, ...(spec.log ? logarithmic : { incrs: steps }) }];
}

class Chart {
  constructor(figure, spec, view) {
    Object.assign(this, { figure, spec, view, keys: all(".key", figure), episodes: all(".episodes button", figure), pins: [] });
    for (const series of spec.series) series.whole = { x: series.x, y: series.y };
    const box = figure.querySelector(".plot");
    const size = () => ({ width: box.clientWidth, height: box.clientHeight });
    const options = {
      ...size(),
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, sync: { key: view.id }, bind: { mousedown: () => null, dblclick: () => null } },
      scales: { x: { time: false, range: () => [view.min, view.max] }, y: { distr: spec.log ? 3 : 1, range: (u) => range(u, spec) } },
      axes: axes(spec, view),
      series: [{}, ...spec.series.map(look)],
      hooks: {
        drawAxes: [(u) => shade(u, view.gaps, colour("grey", 0.16)), (u) => shade(u, view.marked, colour("orange", 0.2))],
        draw: [(u) => spec.series.forEach((series, i) => series.marker && u.series[i + 1].show && paintMarkers(u, series)), () => this.placePins(), () => this.placeEpisodes()],
      },
    };
    this.plot = new uPlot(options, [view.whole, ...spec.series.map(() => [null, null])], box);
    addReadout(this.plot, spec, view);
    addDrag(this.plot, spec, view);
    this.keys.forEach((key, index) => key.addEventListener("click", () => this.show(index, key.ariaPressed === "false")));
    for (const each of this.episodes) each.addEventListener("click", () => view.zoom(Number(each.dataset.start), Number(each.dataset.end)));
    new IntersectionObserver(([seen]) => seen.isIntersecting && this.pending && this.drawNow()).observe(figure);
    new ResizeObserver(() => box.clientWidth && box.clientWidth !== this.plot.width && this.plot.setSize(size())).observe(box);
  }

  // A crowded chart that is out of sight waits until the zooming has stopped.
  draw() {
    clearTimeout(this.pending);
    const { top, bottom } = this.figure.getBoundingClientRect();
    if (this.isCrowded && (bottom < 0 || top > innerHeight)) this.pending = setTimeout(() => this.drawNow(), OUT_OF_SIGHT_DELAY_MS);
    else this.drawNow();
  }

  drawNow() {
    clearTimeout(this.pending);
    this.pending = null;
    this.isCrowded ??= sum(this.spec.series.map(({ whole }) => whole.x.length)) > CROWD;
    for (const series of this.spec.series) Object.assign(series, pointsToDraw(series, this.view));
    // The window's ends are data too, so that uPlot has a range even for a single point.
    this.plot.setData(uPlot.join([[this.view.whole], ...this.spec.series.map(({ x, y }) => [x, y])]));
  }

  destroy() {
    clearTimeout(this.pending);
    this.plot.destroy();
  }

  repaint() {
    this.plot.redraw(false, true);
  }

  show(index, show) {
    this.keys[index].ariaPressed = show;
    this.plot.setSeries(index + 1, { show });
  }

  showAll() {
    this.keys.forEach((key, index) => this.show(index, true));
  }

  // The pauses of these table rows get real buttons over the canvas, so that a keyboard reaches them.
  pin(rows) {
    for (const pin of this.pins) pin.remove();
    this.pins = rows.reverse().map((row) => {
      const pin = Object.assign(element("button", "pin"), { ariaLabel: row.textContent });
      Object.assign(pin.dataset, row.dataset);
      return this.plot.over.appendChild(pin);
    });
    this.placePins();
  }

  // A name that does not fit its episode is left to the tooltip.
  placeEpisodes() {
    const { plot, view } = this;
    for (const episode of this.episodes) {
      const [left, right] = [Math.max(episode.dataset.start, view.min), Math.min(episode.dataset.end, view.max)].map((x) => plot.valToPos(x, "x"));
      episode.hidden = right <= left;
      Object.assign(episode.style, { left: `${plot.over.offsetLeft + left}px`, width: `${Math.max(right - left - 1, 2)}px` });
      episode.classList.remove("unnamed");
      episode.classList.toggle("unnamed", episode.scrollWidth > episode.clientWidth);
    }
  }

  placePins() {
    for (const pin of this.pins) {
      const { x: across, y: up } = this.plot.scales;
      const [x, y] = [Number(pin.dataset.x), Math.max(Number(pin.dataset.y), up.min)];
      pin.hidden = x < across.min || x > across.max || y > up.max;
      pin.style.translate = `${this.plot.valToPos(x, "x")}px ${this.plot.valToPos(y, "y")}px`;
    }
  }
}
