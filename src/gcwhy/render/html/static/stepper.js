// Shows one step's template at a time, and lets blocks travel from where they were to where they are.
// A stepper sends the events "step", and "origin" for the block under the pointer, each with a line of the program.
"use strict";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

// A square for each of G1's regions, filled as far as it is used. Past a few dozen they are too small for a letter.
function drawRegions(box) {
  const regions = box.dataset.regions.match(/../g);
  box.classList.toggle("many", regions.length > 64);
  box.replaceChildren(
    ...regions.map(([kind, ninths]) => {
      const square = element("i", kind, { f: "", c: "H" }[kind] ?? kind.toUpperCase());
      square.style.setProperty("--used", `${(100 * ninths) / 9}%`);
      return square;
    }),
  );
}

class Stepper {
  constructor(section) {
    const part = (name) => section.querySelector(`.${name}`);
    Object.assign(this, { section, steps: all("template", section), current: -1 });
    for (const name of ["heap", "told", "printed", "rail", "count"]) this[name] = part(name);
    for (const button of all("[data-go]", section)) button.addEventListener("click", () => this.go(button.dataset.go));
    this.rail.addEventListener("click", (event) => {
      const box = this.rail.getBoundingClientRect();
      this.show(Math.floor(((event.clientX - box.left) / box.width) * this.steps.length));
    });
    this.heap.addEventListener("pointerover", (event) => this.send("origin", event.target.closest("[data-line]")));
    this.heap.addEventListener("pointerleave", () => this.send("origin", null));
  }

  send(type, source) {
    const detail = { stepper: this, line: Number(source?.dataset.line) || null, file: source?.dataset.file };
    this.section.dispatchEvent(new CustomEvent(type, { bubbles: true, detail }));
  }

  target(move) {
    const { steps, current } = this;
    const collects = (step) => step.dataset.kind === "collect";
    // A program that died ends on why it died. The JVM's exit is one step further.
    const last = Number(this.section.dataset.last);
    return {
      back: current - 1,
      next: current + 1,
      collection: steps.findIndex((step, i) => i > current && collects(step)),
      collectionBefore: steps.findLastIndex((step, i) => i < current && collects(step)),
      first: 0,
      last,
    }[move];
  }

  go(move) {
    this.show(this.target(move));
  }

  // Survivors swap names, so a block's place is its row.
  blocks() {
    const tanks = all(".tank", this.heap);
    return all(".block[data-origin]", this.heap).map((block) => ({
      block,
      origin: block.dataset.origin,
      place: tanks.indexOf(block.parentElement),
      box: block.getBoundingClientRect(),
    }));
  }

  animate(before, forwards) {
    const after = this.blocks();
    const twin = (list, { origin, place }) => list.find((other) => other.origin === origin && other.place === place && place >= 0);
    for (const now of after) {
      const left = before.find((old) => old.origin === now.origin && !twin(after, old) && !(forwards && old.place < 0));
      const was = twin(before, now) ?? left;
      const from = was ? { translate: `${was.box.left - now.box.left}px ${was.box.top - now.box.top}px` } : { opacity: 0, translate: "0 -16px" };
      now.block.animate([{ ...from, offset: 0 }], { duration: was && was.place !== now.place ? 650 : 280, easing: "ease-in-out" });
    }
  }

  show(index) {
    const { steps, heap, printed, current } = this;
    if (!steps[index]) return;
    const before = this.blocks();
    const [state, story] = steps[index].content.cloneNode(true).children;
    heap.replaceChildren(...state.childNodes);
    this.told.replaceChildren(...story.childNodes);
    // As shares of 1, so that small blocks that wrap onto a line of their own do not grow to fill it.
    for (const part of all(".tank > *", heap)) part.style.flexGrow = part.dataset.bytes / part.parentElement.dataset.capacity;
    all(".regions", heap).forEach(drawRegions);
    printed.textContent = steps.slice(0, index + 1).map((step) => step.dataset.output).join("");
    printed.parentElement.hidden = !printed.textContent;
    printed.scrollTop = printed.scrollHeight;
    all("i", this.rail).forEach((tick, i) => tick.classList.toggle("current", i === index));
    this.count.textContent = `${index + 1} / ${steps.length}`;
    if (!calm.matches && current >= 0 && index !== current) this.animate(before, index > current);
    this.current = index;
    for (const button of all("[data-go]", this.section)) button.disabled = !steps[this.target(button.dataset.go)];
    this.send("step", steps[index]);
  }
}

function stepByKeys(steppers) {
  addEventListener("keydown", (event) => {
    const move = {
      ArrowLeft: event.shiftKey ? "collectionBefore" : "back",
      ArrowRight: event.shiftKey ? "collection" : "next",
      Home: "first",
      End: "last",
    }[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea, .CodeMirror")) return;
    event.preventDefault();
    for (const stepper of steppers()) stepper.go(move);
  });
}
