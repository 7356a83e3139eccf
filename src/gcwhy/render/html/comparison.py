"""Two runs side by side."""

from gcwhy.comparison import Comparison
from gcwhy.render.html.page import files_label, render
from gcwhy.render.html.report import looks, side_by_side
from gcwhy.render.labels import jvm_label


def comparison_page(comparison: Comparison) -> str:
    return render(
        "comparison.html",
        styles=[*looks.STYLES, "static/tables.css"],
        scripts=looks.SCRIPTS,
        comparison=comparison,
        subject=f"{files_label(comparison.before.files)} → {files_label(comparison.after.files)}",
        sides=side_by_side(*comparison.runs),
        jvm_label=jvm_label,
        looks=looks,
    )
