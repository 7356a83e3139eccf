"""What `tune`'s advice needs in a container: a memory limit, and flags that the limit must not change."""

from dataclasses import replace

from gcwhy.analysis import heap_limit
from gcwhy.findings.plan.known import release_of
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flag_ergonomics import chosen_collector
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction.budget import Budget
from gcwhy.prediction.footprint import overhead_of
from gcwhy.prediction.model import Fitted
from gcwhy.prediction.results import Tuning
from gcwhy.units import G, M

_NEARLY = 0.9  # of the user's own limit, which is then kept


def for_container(run: Run, was: Flags, model: Fitted | None, result: Tuning) -> Tuning:
    """For the advised flags, or else for the current ones."""
    advised, given = Flags.parse(result.flags), model.given if model else was
    heap = advised.number("MaxHeapSize") or result.now.heap_bytes or heap_limit(run)
    collector = traits(advised.collector or run.collector)
    if not heap or not run.format.hotspot or (result.refused and model):
        return result
    limit, allowed = overhead_of(run).limit_for(collector, heap), result.memory_limit_bytes
    if allowed and limit > allowed:
        most = Budget(None, allowed).heap(run, heap)
        note = Message("tune.over_limit", heap=heap, needed=limit, limit=allowed, most=most)
        return replace(result, notes=(*result.notes, note))
    if result.outcome == "cause":  # what such a run needs is not what its log shows
        return result
    if allowed and limit > _NEARLY * allowed:
        limit = allowed
    # In a container the JVM would choose both by the limit.
    pinned = Flags({"MaxHeapSize": heap}).spelled()
    unasked = chosen_collector(release_of(run), limit, run.setup.cpus)
    if collector.flag and not given.collector and unasked is not collector:
        pinned += Flags({collector.flag: True}).spelled()
    missing = tuple(flag for flag in pinned if flag not in result.flags)
    if missing and (result.flags or result.remove):
        line = (*result.flags, *missing)
        first = (replace(each, flags=line) for each in result.choices[:1])
        result = replace(result, flags=line, choices=(*first, *result.choices[1:]))
    elif missing:
        result = replace(result, notes=(*result.notes, Message("tune.pinned", flags=" ".join(missing))))
    return replace(result, resources=_kubernetes_resources(limit))


def _kubernetes_resources(limit: int) -> str:
    """The request equals the limit, since a JVM does not give memory back when its node runs short."""
    size = f"{limit // G}Gi" if limit % G == 0 else f"{-(-limit // M)}Mi"
    return f"resources:\n  requests:\n    memory: {size}\n  limits:\n    memory: {size}"
