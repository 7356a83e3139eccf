"""`whatif`: the work in one log under other flags."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import NamedTuple

from gcwhy.analysis import floor_trend, heap_limit
from gcwhy.errors import UsageError
from gcwhy.findings import diagnose
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.hotspot.validation import validated
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import settings
from gcwhy.prediction.model import Model, figures_of, release_of
from gcwhy.prediction.results import Refusal, Risk, WhatIf
from gcwhy.units import G

Source = str | PathLike[str] | Run | Sequence[Run]
FlagText = str | Iterable[str]
COMPRESSED_LIMIT = 32 * G


def chosen_run(source: Source, notes: list[Message]) -> Run:
    """Of several runs the last, which has today's flags, unless it is a stub beside the others."""
    if isinstance(source, str | PathLike):
        from gcwhy.reading import read

        source = read(source)
    runs = [source] if isinstance(source, Run) else list(source)
    enough = min(50, max(run.pauses.height for run in runs))
    index = max(index for index, run in enumerate(runs) if run.pauses.height >= enough)
    if len(runs) > 1:
        notes.append(Message("whatif.which_run", number=index + 1, count=len(runs)))
    return runs[index]


class Shortage(NamedTuple):
    text: Message
    risk: Risk


def never_enough(run: Run, heap: int | None) -> Shortage | None:
    """Where the log shows a program that no heap would hold, or does not show how large a heap would."""
    trend, limit = floor_trend(run), heap_limit(run)
    if trend and trend.rise_bytes > 0 and any(finding.id == "leak" for finding in diagnose(run)):
        if not trend.bytes_per_s:
            return Shortage(Message("whatif.leak_untimed"), "likely")
        leak = Message("whatif.leak", rate=trend.bytes_per_s * 3600)
        if not heap or not limit or heap == limit:
            return Shortage(leak, "likely")
        key = "whatif.leak_delayed" if heap > limit else "whatif.leak_hastened"
        return Shortage(Message(key, leak=leak, heap=heap, by=abs(heap - limit) / trend.bytes_per_s), "likely")
    return Shortage(Message("whatif.ran_out"), "possible") if (run.notices["kind"] == "out-of-memory").any() else None


def whatif(source: Source, flags: FlagText, *, was: FlagText = "") -> WhatIf:
    """Predicts the same work under `flags`. `source` is a path or what `read` gave; `was` is the flags it ran with."""
    notes: list[Message] = []
    run = chosen_run(source, notes)
    new, given = Flags.parse(flags), Flags.parse(was)
    if not new.values:
        raise UsageError(Message("whatif.no_flags"))
    if run.format.hotspot:
        # A flag that the run already had needs no vetting, and without a release only the modelled ones can be vetted.
        values = {name: value for name, value in new.values.items() if given.values.get(name) != value}
        fresh = Flags(values, tuple(option for option in new.options if option not in given.options))
        validated(fresh if run.jdk else settings.modelled(fresh, run.collector), release_of(run))
    result = WhatIf(run.collector, run.jdk, (), tuple(new.spelled()), figures_of(run), None, None, None, None, ())
    heap = new.number("MaxHeapSize") or None
    try:
        model = Model(run, given, notes)
        now = replace(result.now, heap_bytes=heap_extent(model.flags).maximum)
        was_spelled = settings.modelled(model.flags, run.collector).spelled()
        result = replace(result, was=tuple(was_spelled), now=now, self_check=model.self_check)
        proposed = settings.changed(model.flags, new, run, notes)
        heap = heap_extent(proposed).maximum
        model.check()
        replays = [model.replay(proposed), *model.other_replays(proposed)]
        result = replace(result, out_of_memory=model.ranges.risk(replays[0]))
        if replays[0].out_of_memory or result.out_of_memory == "likely":
            key = f"whatif.too_small.{result.out_of_memory}"
            raise Refusal(Message(key, live=model.peak.value, room=replays[0].room))
        if model.ranges.is_far(replays[0]):
            notes.append(Message("whatif.far"))
        if model.goal_is_doubtful(proposed, replays):
            notes.append(Message("whatif.tight_goal"))
        if model.ranges.changes_humongous(proposed):
            notes.append(Message("whatif.humongous"))
        if (heap < COMPRESSED_LIMIT) != ((now.heap_bytes or 0) < COMPRESSED_LIMIT):
            notes.append(Message("whatif.compressed"))
        result = replace(result, predicted=model.ranges.prediction(proposed, replays))
    except Refusal as refusal:
        result = replace(result, refused=refusal.reason)
    if warning := never_enough(run, heap):
        notes.insert(0, warning.text)
        if result.predicted:
            risk = warning.risk
            result = replace(result, out_of_memory=risk, predicted=replace(result.predicted, out_of_memory=risk))
    return replace(result, notes=tuple(notes))
