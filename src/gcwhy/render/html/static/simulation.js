// The offline page of a simulation: one stepper, and the program's lines that follow it.
"use strict";

const stepper = new Stepper(document.querySelector(".stepper"));
const source = document.querySelector(".source");

function markLine(name, { file, line }) {
  source.querySelector(`.${name}`)?.classList.remove(name);
  const marked = [...source.children].find((list) => list.dataset.file === file)?.children[line - 1];
  marked?.classList.add(name);
  return marked;
}

addEventListener("origin", ({ detail }) => markLine("origin", detail));
addEventListener("step", ({ detail }) => {
  const line = markLine("current", detail);
  if (line) for (const list of source.children) list.hidden = list !== line.parentElement;
  const isHidden = line && (line.offsetTop < source.scrollTop + 10 || line.offsetTop > source.scrollTop + source.clientHeight - 40);
  if (isHidden) source.scrollTop = line.offsetTop - source.clientHeight / 2 + 10;
  remember("step", stepper.current ? stepper.current + 1 : null);
});
stepByKeys(() => [stepper]);
stepper.show(stepper.steps[recall("step") - 1] ? recall("step") - 1 : 0);
