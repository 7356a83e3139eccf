// The offline page of a simulation: one stepper, and the program's lines that follow it.
"use strict";

const stepper = new Stepper(document.querySelector(".stepper"));
const source = document.querySelector(".source");
const lines = all("li", source);

function markLine(name, { line }) {
  lines.forEach((each, index) => each.classList.toggle(name, index + 1 === line));
  return lines[line - 1];
}

addEventListener("origin", ({ detail }) => markLine("origin", detail));
addEventListener("step", ({ detail }) => {
  const line = markLine("current", detail);
  const isHidden = line && (line.offsetTop < source.scrollTop + 10 || line.offsetTop > source.scrollTop + source.clientHeight - 40);
  if (isHidden) source.scrollTop = line.offsetTop - source.clientHeight / 2 + 10;
  remember("step", stepper.current ? stepper.current + 1 : null);
});
stepByKeys(() => [stepper]);
stepper.show(stepper.steps[recall("step") - 1] ? recall("step") - 1 : 0);
