// Ticks and read-outs. These depend on the zoom, so Python cannot word them.
"use strict";

const digits = (value, most = 3) => value.toLocaleString("en", value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: most });
const decades = (from, to) => Array.from({ length: to - from }, (_, i) => [1, 2, 5].map((m) => Number(`${m}e${from + i}`))).flat();

function bytes(size) {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log2(size) / 10)));
  return `${digits(size / 1024 ** power)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

const BINARY = Array.from({ length: 56 }, (_, i) => 2 ** i);
const UNITS = {
  bytes: { steps: BINARY, format: bytes },
  rate: { steps: BINARY, format: (rate) => `${bytes(rate)}/s` },
  seconds: { steps: decades(-7, 7), format: (s) => (s < 0.9995 ? `${digits(s * 1000)} ms` : `${digits(s)} s`) },
  share: { steps: decades(-6, 1), format: (share) => `${digits(share * 100)}%` },
  count: { steps: decades(0, 10), format: digits },
};

const DAY = 86400;
const TIME_STEPS = [...decades(-3, 1), 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, ...decades(0, 5).map((days) => days * DAY)];
const decimals = (step) => Math.max(0, Math.min(3, Math.ceil(-Math.log10(step))));

function uptime(time, step) {
  const ms = Math.round(time * 1000);
  const parts = [
    [Math.floor(ms / 1000 / DAY), "d"],
    [Math.floor(ms / 3600000) % 24, "h"],
    [Math.floor(ms / 60000) % 60, "m"],
    [Number(((ms % 60000) / 1000).toFixed(decimals(step))), "s"],
  ];
  return parts.filter(([count]) => count).map((part) => part.join("")).join(" ") || "0";
}

// The three ways to label a run's x axis. `room` is a label's pixels; `shift` makes round labels fall on the ticks.
const CLOCKS = {
  count: () => ({
    steps: decades(0, 9),
    room: () => 60,
    shift: () => 0,
    point: (x) => `#${Math.round(x)}`,
    ticks: (xs) => xs.map((x) => `#${x}`),
  }),
  uptime: () => ({
    steps: TIME_STEPS,
    room: (last) => (last < 600 ? 64 : last < DAY ? 84 : 110),
    shift: () => 0,
    point: (x) => uptime(Math.max(x, 0), 0.001),
    ticks: (xs, step) => xs.map((x) => (x < 0 ? "" : uptime(x, step))),
  }),
  wall(offsets) {
    const shift = (x) => (offsets.findLast(([from]) => from <= x) ?? offsets[0])[1];
    const stamp = (seconds) => new Date(Math.round(seconds * 1000)).toISOString();
    return {
      steps: TIME_STEPS,
      room: () => 80,
      shift,
      point: (x) => stamp(x + shift(x)).slice(0, 23).replace("T", " "),
      ticks(xs, step, middle) {
        const stamps = xs.map((x) => stamp(x + shift(middle)));
        const end = step >= 60 ? 16 : step >= 1 ? 19 : 20 + decimals(step);
        const isDate = (text) => step >= DAY || (step >= 60 && text.includes("T00:00"));
        return stamps.map((text) => (isDate(text) ? text.slice(5, 10) : text.slice(11, end)));
      },
    };
  },
};
