"""`watch` for a file or a pipe: a line for each pause, and one whenever a finding appears or worsens."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gcwhy.messages import say
from gcwhy.render.screen.watch import pause_lines, totals_line
from gcwhy.render.text import printable
from gcwhy.watch import Update, Watch

_BACKLOG = 10
_DIAGNOSE_EVERY_S, _TOTALS_EVERY_S, _REMIND_EVERY_S = 5, 60, 3600


@dataclass
class _Told:
    """When each thing was last said of one run."""

    restarts: int
    diagnosed: float = -math.inf
    totals: float = -math.inf
    findings: dict[tuple[str, str], float] = field(default_factory=dict)
    judged: Update | None = None
    summed: Update | None = None


class PlainWatch:
    def __init__(self) -> None:
        self._told: dict[str, _Told] = {}
        self._begun = False

    def lines(self, log: Watch, updates: Sequence[Update], now: float) -> list[str]:
        """Of what the log already held when the watch began, only the last few pauses are listed."""
        if not (self._begun or log.caught_up):
            return []
        said = [(each, line) for each in (updates if self._begun else log.latest) for line in self._news(each, now)]
        said += [(each, line) for each in log.latest for line in self._review(each, now)]
        self._told = {each.run.stream: self._told[each.run.stream] for each in log.latest}
        self._begun = True
        return [printable(f"[{each.run.stream}] {line}" if each.run.stream else line) for each, line in said]

    def _news(self, update: Update, now: float) -> Iterator[str]:
        told = self._told.get(update.run.stream)
        if not told or told.restarts != update.restarts:
            self._told[update.run.stream] = _Told(update.restarts)
            if told:
                yield say("watch.restarted")
        yield from pause_lines(update.run, update.pauses if self._begun else update.pauses.tail(_BACKLOG))
        if update.ended:  # Its crash must not go unsaid.
            yield from self._review(update, now, final=True)

    def _review(self, update: Update, now: float, *, final: bool = False) -> Iterator[str]:
        told = self._told[update.run.stream]
        if update is not told.judged and (final or now - told.diagnosed >= _DIAGNOSE_EVERY_S):
            told.judged, told.diagnosed = update, now
            for finding in update.run.findings:
                key = finding.id, finding.severity
                if finding.severity != "info" and now - told.findings.get(key, -math.inf) >= _REMIND_EVERY_S:
                    told.findings[key] = now
                    yield say(f"watch.{finding.severity}", title=finding.title, text=finding.summary)
        if update is not told.summed and (final or now - told.totals >= _TOTALS_EVERY_S):
            told.summed, told.totals = update, now
            yield totals_line(update)
