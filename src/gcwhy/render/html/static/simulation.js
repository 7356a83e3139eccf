// Shows one step's templates at a time, and lets blocks travel from where they were to where they are.
"use strict";

const steps = all("template");
const [heap, told, output, back, next, collection, count] = ["heap", "told", "output", "back", "next", "collection", "count"].map((id) => document.getElementById(id));
const source = document.querySelector(".source");
const rail = document.querySelector(".rail");
const lines = all("li", source);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let current = 0;

// Survivors swap names, so a block's place is its column.
const blocks = () =>
  all(".block[data-origin]", heap).map((block) => ({
    block,
    origin: block.dataset.origin,
    place: all(".tank", heap).indexOf(block.parentElement),
    box: block.getBoundingClientRect(),
  }));

function animate(before, forwards) {
  const after = blocks();
  const twin = (list, { origin, place }) => list.find((other) => other.origin === origin && other.place === place && place >= 0);
  for (const now of after) {
    const left = before.find((old) => old.origin === now.origin && !twin(after, old) && !(forwards && old.place < 0));
    const was = twin(before, now) ?? left;
    const from = was
      ? { translate: `${was.box.left - now.box.left}px ${was.box.bottom - now.box.bottom}px`, scale: `${was.box.width / now.box.width} ${was.box.height / now.box.height}` }
      : { opacity: 0, translate: "0 -24px" };
    now.block.animate([{ ...from, offset: 0 }], { duration: was && was.place !== now.place ? 650 : 280, easing: "ease-in-out" });
  }
}

function showLine(number) {
  lines.forEach((line, index) => line.classList.toggle("current", index + 1 === number));
  const line = lines[number - 1];
  const isHidden = line && (line.offsetTop < source.scrollTop + 20 || line.offsetTop > source.scrollTop + source.clientHeight - 40);
  if (isHidden) source.scrollTop = line.offsetTop - source.clientHeight / 2;
}

const collectionAfter = (index) => steps.findIndex((step, i) => i > index && step.dataset.kind === "collect");
const collectionBefore = (index) => steps.findLastIndex((step, i) => i < index && step.dataset.kind === "collect");

function show(index) {
  if (!steps[index]) return;
  const before = blocks();
  const [state, story] = steps[index].content.cloneNode(true).children;
  heap.replaceChildren(...state.childNodes);
  told.replaceChildren(...story.childNodes);
  for (const part of all(".tank > *", heap)) part.style.flexGrow = part.dataset.bytes;
  output.textContent = steps.slice(0, index + 1).map((step) => step.dataset.output).join("");
  output.parentElement.hidden = !output.textContent;
  output.scrollTop = output.scrollHeight;
  showLine(Number(steps[index].dataset.line));
  all("i", rail).forEach((tick, i) => tick.classList.toggle("current", i === index));
  count.textContent = `${index + 1} / ${steps.length}`;
  back.disabled = index === 0;
  next.disabled = index === steps.length - 1;
  collection.disabled = collectionAfter(index) < 0;
  if (!calm.matches && index !== current) animate(before, index > current);
  current = index;
}

back.addEventListener("click", () => show(current - 1));
next.addEventListener("click", () => show(current + 1));
collection.addEventListener("click", () => show(collectionAfter(current)));
rail.addEventListener("click", (event) => {
  const box = rail.getBoundingClientRect();
  show(Math.floor(((event.clientX - box.left) / box.width) * steps.length));
});
heap.addEventListener("pointerover", (event) => {
  const number = Number(event.target.closest("[data-line]")?.dataset.line);
  lines.forEach((line, index) => line.classList.toggle("origin", index + 1 === number));
});
addEventListener("keydown", (event) => {
  const index = {
    ArrowLeft: event.shiftKey ? collectionBefore(current) : current - 1,
    ArrowRight: event.shiftKey ? collectionAfter(current) : current + 1,
    Home: 0,
    End: steps.length - 1,
  }[event.key];
  if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(index);
});
show(0);
