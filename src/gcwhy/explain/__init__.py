"""Why a collection happened, what each field of its record means, and how its figures add up."""

from gcwhy.explain.results import Explanation, Field, Line, Reason
from gcwhy.messages import Message
from gcwhy.model import Run

__all__ = ["Explanation", "Field", "Line", "Reason", "explain_pause"]


def explain_pause(run: Run, number: int) -> Explanation:
    """The pause with this `number` in `run.pauses`."""
    row = run.pauses.row(number - run.pauses["number"][0], named=True)
    lines = tuple(map(Line, run.excerpt(row["file"], row["line"], row["end_line"])))
    return Explanation(Message("explain.title", kind=row["kind"], cause=row["cause"]), lines=lines)
