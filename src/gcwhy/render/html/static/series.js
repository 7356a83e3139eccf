// The points of a series that suit a window.
"use strict";

const MOST_STEPS_DRAWN = 160;
const sum = (values) => values.reduce((total, value) => total + value, 0);

function firstAtOrAfter(xs, x) {
  let [low, high] = [0, xs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (xs[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Each y holds from its x to the next. Where it is unknown, it does not count.
function meanOfSteps({ x, y }, from, to) {
  let [amount, time] = [0, 0];
  for (let i = Math.max(firstAtOrAfter(x, from) - 1, 0); i < x.length - 1 && x[i] < to; i++) {
    const length = Math.min(x[i + 1], to) - Math.max(x[i], from);
    if (y[i] !== null && length > 0) [amount, time] = [amount + y[i] * length, time + length];
  }
  return time ? amount / time : null;
}

// A few steps are drawn as they are. Many are averaged, some to a bar, or they would show single pauses and not a rate.
function outlineOfSteps(steps, from, to) {
  const [start, end] = [Math.max(from, steps.x[0]), Math.min(to, steps.x.at(-1))];
  const inside = steps.x.slice(firstAtOrAfter(steps.x, start), firstAtOrAfter(steps.x, end)).filter((x) => x > start);
  const bars = Math.min(MOST_STEPS_DRAWN, Math.max(Math.round(inside.length / 4), 30));
  const edges = inside.length <= 60 ? [start, ...inside, end] : Array.from({ length: bars + 1 }, (_, i) => start + ((end - start) * i) / bars);
  const outline = { x: [], y: [] };
  for (let i = 1; i < edges.length && start < end; i++) {
    const mean = meanOfSteps(steps, edges[i - 1], edges[i]);
    outline.x.push(edges[i - 1], edges[i] - (edges[i] - edges[i - 1]) / 1000);
    outline.y.push(mean, mean);
  }
  return outline;
}

// The finer points where there are some, and the whole run's on both sides, so that a move shows something at once.
function spliced(whole, finer) {
  if (!finer?.x.length) return whole;
  const [head, tail] = [firstAtOrAfter(whole.x, finer.x[0] - 1e-4), firstAtOrAfter(whole.x, finer.x.at(-1) + 1e-4)];
  const join = (key) => [...whole[key].slice(0, head), ...finer[key], ...whole[key].slice(tail)];
  return { x: join("x"), y: join("y") };
}

// A line is cut just outside the window. A browser would work out every dash of it, however far it runs.
function cropped({ x, y }, from, to, isLine) {
  const [first, last] = [from, to].map((edge) => firstAtOrAfter(x, edge));
  const part = { x: x.slice(first, last), y: y.slice(first, last) };
  for (const [add, edge, i] of [["unshift", from - (to - from) / 1000, first], ["push", to + (to - from) / 1000, last]]) {
    if (!isLine || i === 0 || i === x.length || y[i - 1] === null || y[i] === null) continue;
    const at = Math.max(x[i - 1], Math.min(x[i], edge));
    part.x[add](at);
    part.y[add](y[i - 1] + ((y[i] - y[i - 1]) * (at - x[i - 1])) / (x[i] - x[i - 1]));
  }
  return part;
}

function pointsToDraw(series, view) {
  const points = view.isWhole ? series.whole : spliced(series.whole, series.finer);
  return series.steps ? outlineOfSteps(points, view.min, view.max) : cropped(points, view.min, view.max, !series.marker);
}
