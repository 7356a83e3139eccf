// How a series is painted. One path of thousands of pieces can take a browser a second, so crowds are stamped instead.
"use strict";

const DASHES = { dashed: [6, 4], dotted: [2, 3] };
const MOST_POINTS_IN_A_PATH = 800;
const colours = new Map();
addEventListener("theme", () => colours.clear());

// A canvas cannot read CSS variables, so an element resolves them.
function colour(name, alpha = 1) {
  if (!colours.has(name)) {
    const probe = document.body.appendChild(element("i", ""));
    probe.style.color = `var(--${name})`;
    colours.set(name, getComputedStyle(probe).color.match(/[\d.]+/g).slice(0, 3).join());
    probe.remove();
  }
  return `rgba(${colours.get(name)},${alpha})`;
}

function clipped({ ctx, bbox }, paint) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  paint(ctx);
  ctx.restore();
  return null;
}

const pixelOf = (plot, x, y) => [plot.valToPos(x, "x", true), plot.valToPos(Math.max(y, plot.scales.y.min), "y", true)].map(Math.round);

// Markers shrink as they crowd.
function paintMarkers(plot, series) {
  const count = series.x.length;
  const size = (count > 1500 ? 1.5 : count > 300 ? 2.1 : count > 40 ? 3 : 4) * uPlot.pxRatio;
  const reach = Math.ceil(1.5 * size);
  const stamp = new OffscreenCanvas(2 * reach, 2 * reach).getContext("2d");
  stamp.setTransform(size, 0, 0, size, reach, reach);
  stamp.fillStyle = colour(series.colour, 0.85);
  stamp.fill(new Path2D(series.marker));
  const image = stamp.canvas.transferToImageBitmap();
  clipped(plot, (ctx) => {
    for (let i = 0; i < count; i++) {
      if (series.y[i] === null) continue;
      const [x, y] = pixelOf(plot, series.x[i], series.y[i]);
      ctx.drawImage(image, x - reach, y - reach);
    }
  });
}

// A line with more points than pixels covers, in each column of pixels, all from its lowest to its highest.
function paintColumns(plot, series) {
  const columns = new Map();
  const cover = (x, y) => columns.set(x, [Math.min(columns.get(x)?.[0] ?? y, y), Math.max(columns.get(x)?.[1] ?? y, y)]);
  const { top, height } = plot.bbox;
  let last = null;
  for (let i = 0; i < series.x.length; i++) {
    const point = series.y[i] === null ? null : pixelOf(plot, series.x[i], series.y[i]);
    if (point && last && point[0] > last[0]) {
      const heightAt = (x) => last[1] + (point[1] - last[1]) * Math.max(0, Math.min(1, (x - last[0]) / (point[0] - last[0])));
      for (let x = last[0]; x <= point[0]; x++) {
        cover(x, heightAt(x - 0.5));
        cover(x, heightAt(x + 0.5));
      }
    }
    if (point) cover(...point);
    last = point;
  }
  const thickness = lineWidth(series) * uPlot.pxRatio;
  return clipped(plot, (ctx) => {
    ctx.fillStyle = colour(series.colour, 0.2);
    if (series.style === "area") for (const [x, [, low]] of columns) ctx.fillRect(x, low, 1, top + height - low);
    ctx.fillStyle = colour(series.colour);
    for (const [x, [high, low]] of columns) {
      const isGap = DASHES[series.style] && (x / uPlot.pxRatio) % sum(DASHES[series.style]) >= DASHES[series.style][0];
      if (!isGap) ctx.fillRect(x, high - thickness / 2, 1, low - high + thickness);
    }
  });
}

const lineWidth = (series) => (series.style === "area" ? 1 : 1.5);
const straightLines = uPlot.paths.linear();

// A series' options for uPlot. Markers are painted last, over every line.
function look(series) {
  const paint = (alpha) => () => colour(series.colour, alpha);
  if (series.marker) return { width: 0, stroke: paint(1), paths: () => null, points: { show: false } };
  return {
    stroke: paint(1),
    fill: series.style === "area" ? paint(0.2) : undefined,
    width: lineWidth(series),
    dash: DASHES[series.style]?.map((length) => length * uPlot.pxRatio),
    points: { show: !DASHES[series.style] && series.x.at(-1) - series.x[0] < 1e-3, size: 6, fill: paint(1) },
    paths: (plot, ...rest) => (series.x.length > MOST_POINTS_IN_A_PATH ? paintColumns(plot, series) : straightLines(plot, ...rest)),
  };
}
