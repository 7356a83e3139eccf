// Sorts the fleet's table by the column whose heading is clicked, and opens its rows. Unknown figures stay last.
"use strict";

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

for (const button of all(".sortable th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const table = heading.closest("table");
    const rising = heading.ariaSort ? heading.ariaSort === "descending" : "rising" in heading.dataset;
    for (const other of all("th", table)) other.ariaSort = null;
    heading.ariaSort = rising ? "ascending" : "descending";
    const value = (body) => body.rows[0].cells[heading.cellIndex].dataset.value;
    const compare = heading.cellIndex === 1 ? byName : (a, b) => a - b;
    const order = (a, b) => (a === "") - (b === "") || compare(a, b) * (rising ? 1 : -1);
    table.append(...[...table.tBodies].sort((a, b) => order(value(a), value(b))));
  });
}

function openRow(body, wanted = body.rows[1].hidden) {
  body.rows[1].hidden = !wanted;
  body.querySelector("[aria-expanded]").ariaExpanded = wanted;
}

for (const body of all(".sortable > tbody")) body.rows[0].addEventListener("click", () => openRow(body));
const openTarget = () => all(".sortable > tbody").forEach((body) => `#${body.id}` === location.hash && openRow(body, true));
addEventListener("hashchange", openTarget);
openTarget();
