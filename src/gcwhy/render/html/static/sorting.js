// Sorts a table by the column whose heading is clicked. Unknown figures stay last.
"use strict";

for (const button of all(".sortable th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const table = heading.closest("table");
    const rising = heading.ariaSort ? heading.ariaSort === "descending" : heading.cellIndex < 2;
    for (const other of all("th", table)) other.ariaSort = null;
    heading.ariaSort = rising ? "ascending" : "descending";
    const value = (row) => row.cells[heading.cellIndex].dataset.value;
    const key = (row) => (value(row) === "" ? Number.MAX_VALUE : value(row) * (rising ? 1 : -1));
    table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) => key(a) - key(b)));
  });
}
