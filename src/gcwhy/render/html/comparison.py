"""Two runs side by side."""

from collections.abc import Sequence

from gcwhy.comparison import Comparison
from gcwhy.render.html.names import FileNames
from gcwhy.render.html.page import Frame, render
from gcwhy.render.html.report import looks, side_by_side
from gcwhy.render.html.report.page import HELPERS


def comparison_page(comparison: Comparison, frame: Frame | None = None, labels: Sequence[str] = ()) -> str:
    """`labels` name the two runs, in place of their files."""
    before, after = comparison.before.files, comparison.after.files
    names = FileNames([*before, *after])
    labels = labels or [names.label(before), names.label(after)]
    return render(
        "comparison.html",
        frame,
        styles=[*looks.STYLES, "static/tables.css"],
        scripts=looks.SCRIPTS,
        comparison=comparison,
        labels=labels,
        subject=" → ".join(labels),
        sides=side_by_side(*comparison.runs),
        **HELPERS,
    )
