"""Troubles that no choice of sizes cures. A prediction leads with them."""

from dataclasses import replace
from typing import NamedTuple

from gcwhy.analysis import floor_trend, heap_limit
from gcwhy.findings import Advice, Finding, diagnose
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction.results import RISKS, Prediction, Risk

_HOST = ("cpu-starvation", "swapping", "blocked-gc-threads")


class Obstacle(NamedTuple):
    text: Message
    advice: tuple[Advice, ...] = ()
    risk: Risk = "unlikely"
    """Of running out of memory, whatever the flags."""
    flags_help: bool = False

    def applied(self, predicted: Prediction) -> Prediction:
        return replace(predicted, out_of_memory=max(self.risk, predicted.out_of_memory, key=RISKS.index))


def alarms_of(run: Run) -> list[Finding]:
    return [finding for finding in diagnose(run) if finding.severity != "info"]


def obstacle_of(run: Run, heap: int | None = None) -> Obstacle | None:
    """A leak anywhere among the findings, or the host or System.gc() at their head. `heap` is the proposed one."""
    alarms = alarms_of(run)
    if leak := next((finding for finding in alarms if finding.id == "leak"), None):
        return Obstacle(_leak(run, heap), leak.advice, "likely")
    if alarms and alarms[0].id in _HOST:
        return Obstacle(Message("whatif.host", summary=alarms[0].summary), alarms[0].advice)
    if alarms and alarms[0].id == "explicit-gc":
        return Obstacle(Message("whatif.explicit", summary=alarms[0].summary), alarms[0].advice, flags_help=True)
    if (run.notices["kind"] == "out-of-memory").any():
        return Obstacle(Message("whatif.ran_out"), risk="possible", flags_help=True)
    return None


def _leak(run: Run, heap: int | None) -> Message:
    trend, limit = floor_trend(run), heap_limit(run)
    if not trend or not trend.bytes_per_s or trend.bytes_per_s < 0:
        return Message("whatif.leak_untimed")
    leak = Message("whatif.leak", rate=trend.bytes_per_s * 3600)
    if not heap or not limit or heap == limit:
        return leak
    key = "whatif.leak_delayed" if heap > limit else "whatif.leak_hastened"
    return Message(key, leak=leak, heap=heap, by=abs(heap - limit) / trend.bytes_per_s)
