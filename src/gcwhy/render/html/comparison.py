"""Two runs side by side."""

from gcwhy.comparison import Comparison
from gcwhy.render.html.names import FileNames
from gcwhy.render.html.page import Frame, render
from gcwhy.render.html.report import looks, side_by_side
from gcwhy.render.html.report.page import HELPERS


def comparison_page(comparison: Comparison, frame: Frame | None = None) -> str:
    before, after = comparison.before.files, comparison.after.files
    names = FileNames([*before, *after])
    return render(
        "comparison.html",
        frame,
        styles=[*looks.STYLES, "static/tables.css"],
        scripts=looks.SCRIPTS,
        comparison=comparison,
        names=names,
        subject=f"{names.label(before)} → {names.label(after)}",
        sides=side_by_side(*comparison.runs),
        **HELPERS,
    )
