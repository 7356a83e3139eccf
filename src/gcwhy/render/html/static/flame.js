// The flame graph of allocation within the stretch in view. It starts from the classes allocated, since a real
// application's stacks begin with dozens of frames that say little. A menu turns it the usual way round.
"use strict";

const LEAST_FLAME_SHARE = 0.004;
const FRAME_HEIGHT = 21;
const LETTER_WIDTH = 7.5;

function flameTree({ frames, paths, x, path, bytes: sizes }, [from, to], labels, fromClass) {
  const node = (name, kind, parent) => ({ name, kind, parent, size: 0, children: new Map() });
  const root = node(labels.all, "jdk", null);
  const totals = new Map();
  for (let i = firstAtOrAfter(x, from); x[i] <= to; i++) totals.set(path[i], (totals.get(path[i]) ?? 0) + sizes[i]);
  for (const [index, size] of totals) {
    let at = root;
    at.size += size;
    const stack = index ? paths[index] : [null];
    for (const frame of fromClass ? stack.toReversed() : stack) {
      if (!at.children.has(frame)) at.children.set(frame, node(...(frames[frame] ?? [labels.rest, "jdk"]), at));
      at = at.children.get(frame);
      at.size += size;
    }
  }
  return root;
}

// `chosen` fills the width, under its callers.
function drawFlame(figure, root, chosen = root) {
  const [boxes, readout] = [figure.querySelector(".frames"), figure.querySelector(".readout")];
  const [made, room] = [[], boxes.clientWidth];
  function add(node, depth, left, width) {
    const told = `${node.name} · ${bytes(node.size)} · ${share(node.size / root.size)}`;
    // The class and the method say most, so the package gives way.
    const pixels = width * room;
    const short = pixels < node.name.length * LETTER_WIDTH ? node.name.replace(/^([a-z][\w$]*\.)+(?=[A-Z])/, "") : node.name;
    const box = Object.assign(element("button", node.kind, pixels > 4 * LETTER_WIDTH ? short : ""), { title: told, ariaLabel: told });
    Object.assign(box.style, { top: `${depth * FRAME_HEIGHT}px`, left: `${left * 100}%`, width: `${width * 100}%` });
    box.onpointerenter = box.onfocus = () => (readout.textContent = told);
    box.onclick = () => drawFlame(figure, root, node).get(node).focus({ preventScroll: true });
    made.push({ node, box, depth });
  }
  function addFrom(node, depth, left) {
    add(node, depth, left, node.size / chosen.size);
    for (const child of [...node.children.values()].sort((a, b) => b.size - a.size)) {
      if (child.size >= chosen.size * LEAST_FLAME_SHARE) addFrom(child, depth + 1, left);
      left += child.size / chosen.size;
    }
  }
  const callers = [];
  for (let node = chosen.parent; node; node = node.parent) callers.unshift(node);
  callers.forEach((node, depth) => add(node, depth, 0, 1));
  if (root.size) addFrom(chosen, callers.length, 0);
  boxes.replaceChildren(...made.map(({ box }) => box));
  boxes.style.height = `${Math.max(-1, ...made.map(({ depth }) => depth)) * FRAME_HEIGHT + FRAME_HEIGHT}px`;
  readout.textContent = root.size ? `${root.name} · ${bytes(root.size)}` : figure.dataset.none;
  return new Map(made.map(({ node, box }) => [node, box]));
}

function showFlame(view, flame) {
  const figure = view.section.querySelector(".flame");
  if (!figure) return;
  const order = figure.querySelector("select");
  const stretch = view.isWhole ? [-Infinity, Infinity] : [view.min, view.max];
  order.onchange = () => showFlame(view, flame);
  drawFlame(figure, flameTree(flame ?? { x: [] }, stretch, figure.dataset, order.value === "up"));
}

addEventListener("zoomed", ({ detail: { view } }) => showFlame(view, view.data.flame));
addEventListener("detailed", ({ detail: { view, flame } }) => showFlame(view, flame));
