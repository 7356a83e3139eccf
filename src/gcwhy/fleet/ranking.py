"""Orders the JVMs, groups them by root cause, and finds those that stand out from their peers."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from statistics import median

from gcwhy.fleet.logs import Outcome
from gcwhy.fleet.results import Cause, Fleet, Jvm, Outlier, Problem, alarm
from gcwhy.messages import Message
from gcwhy.units import M

_FEWEST_PEERS = 5
_LEAST_RATIO = 2
# A modified z-score of 3.5 (Iglewicz and Hoaglin), in median absolute deviations.
_DEVIATIONS = 3.5 / 0.6745
# Each figure, and the value below which standing out does no harm.
_FIGURES: dict[str, tuple[Callable[[Jvm], float | None], float]] = {
    "paused_share": (lambda jvm: None if jvm.throughput is None else 1 - jvm.throughput, 0.01),
    "p99_pause_s": (lambda jvm: jvm.p99_pause_s, 0.02),
    "allocation_bytes_per_s": (lambda jvm: jvm.allocation_bytes_per_s, 10 * M),
    "live_bytes": (lambda jvm: jvm.live_bytes, 32 * M),
}


def ranked(outcomes: Sequence[Outcome]) -> Fleet:
    jvms = sorted((jvm for outcome in outcomes for jvm in outcome.jvms), key=_rank)
    failures = sorted((each for outcome in outcomes for each in outcome.failures), key=lambda each: each.name)
    return Fleet(
        verdict=_verdict(jvms, len({each.name for each in failures})),
        jvms=tuple(jvms),
        causes=_causes(jvms),
        outliers=tuple(sorted(_outliers(jvms), key=lambda each: (-each.value / each.median, each.jvm))),
        failures=tuple(failures),
        skipped=tuple(sorted(name for outcome in outcomes for name in outcome.skipped)),
    )


def _rank(jvm: Jvm) -> tuple[int, bool, float, float, str]:
    throughput = 1 if jvm.throughput is None else jvm.throughput
    return -alarm(jvm.severity), jvm.healthy, throughput, -(jvm.max_pause_s or 0), jvm.name


def _verdict(jvms: Sequence[Jvm], unread: int) -> Message:
    counts = Counter(jvm.severity for jvm in jvms)
    ill, healthy = counts["critical"] + counts["warning"], sum(jvm.healthy for jvm in jvms)
    parts = []
    if ill:
        parts.append(
            Message("fleet.verdict", ill=ill, count=len(jvms), critical=counts["critical"], warning=counts["warning"])
        )
    elif healthy:
        parts.append(Message("fleet.healthy", count=healthy))
    if unjudged := len(jvms) - ill - healthy:
        parts.append(Message("fleet.unjudged", count=unjudged))
    if unread:
        parts.append(Message("fleet.unread", count=unread))
    return reduce(
        lambda first, second: Message("analyze.and_then", first=first, second=second),
        parts or [Message("fleet.healthy", count=0)],
    )


def _causes(jvms: Sequence[Jvm]) -> tuple[Cause, ...]:
    groups: defaultdict[str, list[tuple[str, Problem]]] = defaultdict(list)
    for jvm in jvms:
        if cause := jvm.cause:
            groups[cause.id].append((jvm.name, cause))
    causes = (
        Cause(id, max((each.severity for _, each in group), key=alarm), tuple(name for name, _ in group), group[0][1])
        for id, group in groups.items()
    )
    return tuple(sorted(causes, key=lambda cause: (-alarm(cause.severity), -len(cause.jvms))))


def _outliers(jvms: Sequence[Jvm]) -> Iterator[Outlier]:
    """Peers run the same collector. These figures vary by factors, so they are compared as logarithms."""
    for collector in {jvm.collector for jvm in jvms}:
        for figure, (of, harmless) in _FIGURES.items():
            values = {jvm.name: value for jvm in jvms if jvm.collector == collector and (value := of(jvm) or 0) > 0}
            if len(values) < _FEWEST_PEERS:
                continue
            middle = median(values.values())
            spread = median(abs(math.log(value / middle)) for value in values.values())
            for name, value in values.items():
                if value >= max(harmless, _LEAST_RATIO * middle) and math.log(value / middle) > _DEVIATIONS * spread:
                    text = Message(f"fleet.outlier.{figure}", value=value, median=middle, peers=len(values))
                    yield Outlier(name, figure, value, middle, len(values), text)
