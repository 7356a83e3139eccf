// The sliders, and the prediction that follows them.
"use strict";

const MB = 2 ** 20;
const NOTCHES_PER_DOUBLING = 8;
const sliders = document.getElementById("sliders");
const shown = document.getElementById("prediction");
const nextPrediction = latestOnly();
const fields = ["heap", "young", "gc", "flags"].map((name) => sliders.elements[name]);

// A size that a person would type: one of sixteen to each doubling.
function rounded(size) {
  const grain = Math.max(2 * MB, 2 ** (Math.floor(Math.log2(size)) - 4));
  return Math.max(grain, Math.round(size / grain) * grain);
}

// At 0 a slider leaves its size as it is.
function sizes() {
  const [notches, percent] = fields.slice(0, 2).map((field) => Number(field.value));
  const now = Number(sliders.dataset.heap) || 1024 * MB;
  const heap = notches ? rounded(now * 2 ** (notches / NOTCHES_PER_DOUBLING)) : null;
  return { heap, young: percent ? rounded(((heap ?? now) * percent) / 100) : null };
}

async function predict() {
  const { heap, young } = sizes();
  for (const [name, size] of Object.entries({ heap, young })) {
    const now = sliders.dataset[name] && !(name === "young" && heap) ? `${bytes(Number(sliders.dataset[name]))} · ` : "";
    document.getElementById(`${name}-size`).value = sliders.elements[name].ariaValueText = size ? bytes(size) : now + sliders.dataset.unchanged;
  }
  const signal = nextPrediction();
  shown.ariaBusy = true;
  // A slider that is on the move is not asked about at every notch.
  await pause(60);
  if (signal.aborted) return;
  for (const field of fields) remember(field.name, ["", "0"].includes(field.value) ? null : field.value);
  const query = { run: about.run, heap: heap ?? "", young: young ?? "", gc: sliders.elements.gc.value, flags: sliders.elements.flags.value };
  try {
    shown.replaceChildren(parsed(await (await ask(`/logs/${about.log}/prediction`, query, { signal })).text()));
  } catch (error) {
    if (signal.aborted) return;
    shown.replaceChildren(element("pre", "card message", error.message));
  }
  shown.ariaBusy = false;
}

sliders.addEventListener("input", ({ target }) => target.type === "text" || predict());
sliders.elements.flags.addEventListener("change", predict);
sliders.addEventListener("reset", () => setTimeout(predict));
document.getElementById("was").addEventListener("submit", ({ target }) => {
  const body = JSON.stringify(target.elements.was.value);
  ask(`/logs/${about.log}/flags`, {}, { method: "PUT", body }).then(() => location.reload(), complain);
});
for (const field of fields) if (recall(field.name)) field.value = recall(field.name);
predict();
