"""The next flags to try, from the log of a run that has been made."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.errors import UsageError
from gcwhy.findings.plan.known import with_flags
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flag_table import find_flag
from gcwhy.hotspot.flags import Flags
from gcwhy.prediction import Candidate, candidates
from gcwhy.trials.judging import Setting
from gcwhy.trials.running import Attempt


def logged(attempt: Attempt) -> DiagnosedRun | None:
    """Its log, knowing the flags that the JVM had."""
    if attempt.run is None:
        return None
    with suppress(UsageError):  # some of a wrapper's words may only look like JVM flags
        return with_flags([attempt.run], " ".join((*attempt.jvm_flags, *attempt.measured.flags)))[0]
    return attempt.run


def settings_after(attempt: Attempt, goal: str, max_heap: int | None, memory_limit: int | None) -> Iterator[Setting]:
    """What the model would try next, best first, each as the whole of the flags to add to the command."""
    if (run := logged(attempt)) is None:
        return
    budget = {"memory_limit": memory_limit} if memory_limit else {"max_heap": max_heap}
    for choice in candidates(run, goal=goal, **budget):
        yield _appended(Flags.parse(attempt.jvm_flags), attempt.measured.flags, choice, run)


def _appended(own: Flags, added: Sequence[str], choice: Candidate, run: DiagnosedRun) -> Setting:
    """A flag inside a start script cannot be taken away, so what a choice removes is overridden instead."""
    before = own.merged(Flags.parse(added))
    wanted = before.without(choice.remove).merged(Flags.parse(choice.flags))
    collector = wanted.collector or run.collector
    values = {name: value for name, value in wanted.values.items() if own.values.get(name) != value}
    defaults = Flags().under(run.jdk, collector)
    for name in own.values.keys() - wanted.values.keys():
        if own.values[name] is True:
            values[name] = False
        elif find_flag(name) and 0 < float(defaults.value(name)) < 2**32:
            values[name] = defaults.value(name)
    heap = wanted.number("MaxHeapSize") or run.summary.heap_limit_bytes
    if heap and own.values.keys() & {"NewSize", "MaxNewSize"}:
        usual = _usual_young(heap, wanted.under(run.jdk, collector), collector)
        values |= {name: size for name, size in usual.items() if name not in wanted}
    if "InitialHeapSize" in values:  # JDK 8 and 11 set the minimum only through -Xms
        values["MinHeapSize"] = values["InitialHeapSize"]
    else:
        values.pop("MinHeapSize", None)
    return tuple(Flags(dict(sorted(values.items()))).spelled())


def _usual_young(heap: int, flags: Flags, collector: str | None) -> dict[str, int]:
    """The bounds that the young generation would have if no flag had sized it, in whole MB."""
    if traits(collector).young_regions:
        least, most = (heap * flags.number(f"G1{name}SizePercent") // 100 for name in ("New", "MaxNew"))
    else:
        least = most = heap // (flags.number("NewRatio") + 1)
    most = flags.number("MaxNewSize") or most
    return {"NewSize": max(min(least, most) >> 20, 2) << 20, "MaxNewSize": max(most >> 20, 2) << 20}
