"""Flags for `trial` to run. Real runs will judge them, so they are bolder and more varied than `tune`'s."""

from collections.abc import Iterator
from itertools import product

from gcwhy.analysis import heap_limit
from gcwhy.errors import UsageError
from gcwhy.findings.plan.known import release_of
from gcwhy.hotspot.collectors import G1, PARALLEL, SERIAL
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.model import Run
from gcwhy.prediction import settings
from gcwhy.prediction.budget import Budget, Size
from gcwhy.prediction.changes import leftovers
from gcwhy.prediction.fitting import FlagText, model_for
from gcwhy.prediction.levers import Changes, Proposal, floored_young, free_young, sized, typed, young_of
from gcwhy.prediction.model import Model
from gcwhy.prediction.results import Candidate, Refusal
from gcwhy.prediction.search import Search, total_cost
from gcwhy.prediction.threads import collector_of
from gcwhy.prediction.tuning import check_goal, plan_of

Kinds = dict[str, list[Proposal]]
"""Variants of each kind of change, the plainest first. Only the best of a kind is offered."""
_SMALLER = (0.8, 0.65, 0.5, 0.4, 0.3, 0.2, 0.125)
_TIE = 1.03  # a variant must beat the plainer ones by this much
_REPEAT = 1.08  # each further candidate with one collector counts as this much worse, so that the others get a turn


def budget_of(run: Run, *, was: FlagText = "", max_heap: Size = None, memory_limit: Size = None) -> int | None:
    """The largest heap that a candidate may have. None where neither the log nor a budget gives a size."""
    current = settings.stated_flags(run, Flags.parse(was), []).number("MaxHeapSize") or heap_limit(run) or 0
    return Budget.parse(max_heap, memory_limit).heap(run, current) or None


def candidates(
    run: Run,
    *,
    was: FlagText = "",
    goal: str = "throughput",
    max_heap: Size = None,
    memory_limit: Size = None,
    count: int = 8,
) -> list[Candidate]:
    """The most promising first. Where no model fits the log they are rules of thumb, with no prediction."""
    check_goal(goal)
    given, heap = Flags.parse(was), budget_of(run, was=was, max_heap=max_heap, memory_limit=memory_limit)
    if heap is None or not run.format.hotspot:
        return []
    try:
        model = model_for(run, given)
    except Refusal:
        model = None
    stated = Flags({"MaxHeapSize": heap_limit(run) or heap}).merged(settings.stated_flags(run, given, []))
    stated = stated.under(release_of(run), run.collector)
    current = model.flags if model else stated
    if goal == "memory":
        kinds: Kinds = {f"heap{share}": [Proposal(sized(current, typed(heap * share)))] for share in _SMALLER}
    elif run.traits.moves_concurrently:  # no other collector would pause less
        kinds = {"heap": [Proposal(sized(current, heap))]}
    else:
        kinds = dict(_kinds(current, stated, heap, goal))
        if (plan := plan_of(run, given)) and Flags.parse(plan.flags).number("MaxHeapSize") <= heap:
            planned = Proposal.of(plan)
            kinds = {"plan": [planned._replace(changes=sized(current, heap) | planned.changes)]} | kinds
    kinds = {kind: [each for each in found if each.line(current)] for kind, found in kinds.items()}
    if isinstance(model, Model):
        search = Search(model)
        ranked = _ranked(search, kinds, goal)[:count]
        return [Candidate(each.line(current), each.remove, model.predict(search.flags(each))) for each in ranked]
    plainest = [found[0] for found in kinds.values() if found][:count]
    return [Candidate(each.line(current), each.remove, None) for each in plainest]


def _kinds(current: Flags, stated: Flags, heap: int, goal: str) -> Iterator[tuple[str, list[Proposal]]]:
    """Each collector's first kind, then each one's second, and so on."""
    logged = collector_of(current)
    tables = []
    for collector in dict.fromkeys(
        (*(each for each in (G1, PARALLEL, SERIAL) if each is logged), G1, PARALLEL, SERIAL)
    ):
        start = (
            Proposal({})
            if collector is logged
            else Proposal({collector.flag or "": True}, leftovers(stated, collector.name))
        )
        flags = current.without(start.remove).merged(Flags(start.changes))
        kinds = _g1_kinds(flags, heap, goal) if collector.young_regions else _generation_kinds(flags, heap)
        start = start.plus(sized(flags, heap))
        tables.append([(f"{collector.name}{at}", [start.plus(each) for each in kind]) for at, kind in enumerate(kinds)])
    for row in range(max(map(len, tables))):
        yield from (table[row] for table in tables if row < len(table))


def _g1_kinds(flags: Flags, heap: int, goal: str) -> list[list[Changes]]:
    free = free_young(heap) if any(name in flags for name in settings.YOUNG) else {}
    tenuring: list[Changes] = [{}, {"MaxTenuringThreshold": 1}, {"SurvivorRatio": 3}]
    kinds = [
        [free],
        [size | more for size, more in product((floored_young(heap), young_of(heap, 0.5)), tenuring)],
        [free | {"MaxTenuringThreshold": 1}],
        [free | {"MaxNewSize": typed(heap * share)} for share in (0.34, 0.25)],
    ]
    if goal == "pause":
        kinds += [[free | {"MaxGCPauseMillis": limit} for limit in limits] for limits in ((100, 50, 20), (10, 5))]
        kinds.append([free | {"MaxNewSize": typed(heap * share)} for share in (0.125, 0.06)])
    return kinds


def _generation_kinds(flags: Flags, heap: int) -> list[list[Changes]]:
    fixed: Changes = {"UseAdaptiveSizePolicy": False} if collector_of(flags).adapts_sizes else {}
    survivors: list[Changes] = [{}, *(fixed | {"SurvivorRatio": ratio} for ratio in (8, 4, 2))]
    early: Changes = fixed | {"MaxTenuringThreshold": 1, "SurvivorRatio": 12}
    return [
        [young_of(heap, share) | more for share, more in product((0.5, 0.63), survivors)],
        [young_of(heap, share) | more for share, more in product((0.75, 0.85), survivors)],
        [young_of(heap, share) | early for share in (0.5, 0.34, 0.75)],
        [young_of(heap, share) | more for share, more in product((0.34, 0.2), survivors[:3])],
    ]


def _ranked(search: Search, kinds: Kinds, goal: str) -> list[Proposal]:
    cost = search.pause_cost if goal == "pause" else total_cost

    def priced(proposal: Proposal) -> float:
        return cost(search.expected(proposal))

    best = []
    for found in kinds.values():
        if usable := [each for each in found if _can_run(search, each)]:
            lowest = min(map(priced, usable))
            best.append(next(each for each in usable if priced(each) <= _TIE * lowest))
    best = list({each.line(search.model.flags): each for each in best}.values())
    if goal == "memory":  # the smallest that should do, then those on either side of it
        smallest = search.smallest(search.heap)
        aim = heap_extent(search.flags(smallest)).maximum if smallest else search.heap
        return sorted(best, key=lambda each: abs(heap_extent(search.flags(each)).maximum / aim - 0.99))
    turns: dict[str | None, int] = {}
    prices = {}
    for each in sorted(best, key=priced):
        name = collector_of(search.flags(each)).name
        turns[name] = turns.get(name, 0) + 1
        prices[each.line(search.model.flags)] = priced(each) * _REPEAT ** turns[name]
    return sorted(best, key=lambda each: prices[each.line(search.model.flags)])


def _can_run(search: Search, proposal: Proposal) -> bool:
    try:
        flags = search.flags(proposal)
        return (
            collector_of(flags).name in settings.MODELLED
            and not collector_of(flags).stalls
            and search.model.fits(flags)
        )
    except Refusal, UsageError:
        return False
