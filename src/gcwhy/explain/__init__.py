"""Why a collection happened, what each field of its record means, and how its figures add up."""

from gcwhy.explain.events import pause_explanation
from gcwhy.explain.listing import event_tables
from gcwhy.explain.results import Explained, Explanation, LogField, LogLine, Reason
from gcwhy.explain.runs import explain_runs
from gcwhy.explain.story import Story
from gcwhy.model import Run

__all__ = [
    "Explained",
    "Explanation",
    "LogField",
    "LogLine",
    "Reason",
    "event_tables",
    "explain_pause",
    "explain_runs",
]


def explain_pause(run: Run, number: int) -> Explanation:
    """The pause with this `number` in `run.pauses`."""
    story = Story(run)
    return pause_explanation(story, story.pause(number))
