// Ticks and read-outs. These depend on the zoom, so Python cannot word them.
"use strict";

const digits = (value, most = 3) => value.toLocaleString("en", value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: most });
const decades = (from, to) => Array.from({ length: to - from }, (_, i) => [1, 2, 5].map((m) => Number(`${m}e${from + i}`))).flat();

function bytes(size) {
  const power = Math.max(0, Math.min(4, Math.floor(Math.log2(size) / 10)));
  return `${digits(size / 1024 ** power)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

// Never rounds to 100% what is not.
const share = (value) => (value < 1 && value > 0.99995 ? ">99.99%" : `${digits(value * 100, value > 0.99 ? 4 : 3)}%`);

const BINARY = Array.from({ length: 56 }, (_, i) => 2 ** i);
const UNITS = {
  bytes: { steps: BINARY, format: bytes },
  rate: { steps: BINARY, format: (rate) => `${bytes(rate)}/s` },
  seconds: { steps: decades(-7, 7), format: (s) => (s < 0.9995 ? `${digits(s * 1000)} ms` : `${digits(s)} s`) },
  share: { steps: decades(-6, 1), format: share },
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

// The multiples of `step`, as a clock that is `shift` ahead has them, from `min` up to `max`.
function roundPlaces(min, max, step, shift = 0) {
  const first = Math.ceil((min + shift) / step);
  return Array.from({ length: Math.floor((max + shift) / step) - first + 1 }, (_, i) => (first + i) * step - shift);
}

// The three ways to label a run's x axis. `room` is a label's pixels.
const CLOCKS = {
  count: () => ({
    steps: decades(0, 9),
    room: () => 60,
    splits: roundPlaces,
    point: (x) => `#${Math.round(x)}`,
    ticks: (xs) => xs.map((x) => `#${x}`),
  }),
  uptime: () => ({
    steps: TIME_STEPS,
    room: (last) => (last < 600 ? 64 : last < DAY ? 84 : 110),
    splits: roundPlaces,
    point: (x) => uptime(Math.max(x, 0), 0.001),
    ticks: (xs, step) => xs.map((x) => (x < 0 ? "" : uptime(x, step))),
  }),
  wall(offsets) {
    const shift = (x) => (offsets.findLast(([from]) => from <= x) ?? offsets[0])[1];
    const stamp = (x) => new Date(Math.round((x + shift(x)) * 1000)).toISOString();
    return {
      steps: TIME_STEPS,
      room: () => 80,
      // The wall clock can jump, so each of its pieces has round times of its own.
      splits(min, max, step) {
        const places = offsets.flatMap(([from, ahead], i) =>
          roundPlaces(i ? Math.max(from, min) : min, Math.min(offsets[i + 1]?.[0] ?? max, max), step, ahead),
        );
        return places.reduce((kept, x) => (x - kept.at(-1) < 0.7 * step ? kept : [...kept, x]), []);
      },
      point: (x) => stamp(x).slice(0, 23).replace("T", " "),
      ticks(xs, step) {
        const end = step >= 60 ? 16 : step >= 1 ? 19 : 20 + decimals(step);
        const isDate = (text) => step >= DAY || (step >= 60 && text.includes("T00:00"));
        return xs.map(stamp).map((text) => (isDate(text) ? text.slice(5, 10) : text.slice(11, end)));
      },
    };
  },
};
