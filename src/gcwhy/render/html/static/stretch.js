// With no server to ask, the page adds up its slices of pauses for the stretch that is in view.
"use strict";

const LONGEST_IN_VIEW = 8;

function meanRate(view, id) {
  const series = view.chart(id)?.spec.series[0];
  return series ? meanOfSteps(series.whole, ...view.ends) : null;
}

function figuresOf(view, rows) {
  const { count, full_count, total_s, max_s } = view.data.slices;
  const [pauses, fulls, total] = [count, full_count, total_s].map((column) => sum(rows.map((row) => column[row])));
  const paused = meanRate(view, "paused");
  const written = (value, unit) => (value === null || value === undefined ? null : UNITS[unit].format(value));
  return {
    throughput: paused === null ? null : share(1 - paused),
    pauses: written(pauses, "count"),
    longest: written(max_s[rows[0]], "seconds"),
    // A percentile needs every pause.
    p99: pauses === rows.length && pauses >= 10 ? written(max_s[rows[pauses - Math.ceil(0.99 * pauses)]], "seconds") : null,
    total: written(total, "seconds"),
    full_count: written(fulls, "count"),
    allocated_rate: written(meanRate(view, "allocation"), "rate"),
    promoted_rate: written(meanRate(view, "promotion"), "rate"),
  };
}

function pauseRow(view, blank, row) {
  const { number, x, max_s, name, names } = view.data.slices;
  const made = blank.cloneNode(true);
  const opens = inApp || view.dialogOf(number[row]);
  const [which, when, what, length] = made.cells;
  which.append(element(opens ? "button" : "span", "link", `#${number[row]}`));
  when.appendChild(element("time", "")).dataset.at = x[row];
  what.textContent = names[name[row]];
  length.textContent = UNITS.seconds.format(max_s[row]);
  if (opens) {
    Object.assign(made.dataset, { pause: number[row], x: x[row], y: max_s[row] });
    which.firstChild.dataset.pause = number[row];
  }
  return made;
}

function addUpStretch(view) {
  const { slices } = view.data;
  if (!slices) return;
  const [first, last] = [view.min, view.max].map((x) => firstAtOrAfter(slices.x, x));
  const rows = Array.from({ length: last - first }, (_, i) => first + i).sort((a, b) => slices.max_s[b] - slices.max_s[a]);
  const blanks = document.getElementById("in-view").content.cloneNode(true);
  const [headline, tiles, notables] = blanks.children;
  headline.querySelector("[data-rough]").hidden = slices.count.slice(Math.max(first - 1, 0), last + 1).every((count) => count === 1);
  const figures = figuresOf(view, rows);
  for (const tile of [...tiles.children]) {
    const figure = figures[tile.dataset.tile];
    if (figure === null) tile.remove();
    else tile.querySelector(".figure").textContent = figure;
  }
  tiles.querySelector("[data-tile=longest] .note")?.append(slices.names[slices.name[rows[0]]]);
  const body = notables.querySelector("tbody");
  body.replaceChildren(...rows.slice(0, LONGEST_IN_VIEW).map((row) => pauseRow(view, body.rows[0], row)));
  notables.hidden = !rows.length;
  view.fill([headline, tiles, notables]);
}

// The app asks its server, which can cut a run only by time.
addEventListener("zoomed", ({ detail: { view } }) => view.isWhole || (inApp && view.axis.timed) || addUpStretch(view));
