"""`tune`: the flags to set for a goal, starting from the plan that `analyze` gives."""

from dataclasses import replace
from math import inf
from operator import le

from gcwhy.analysis import heap_limit
from gcwhy.errors import UsageError
from gcwhy.findings import diagnose
from gcwhy.findings.plan import Plan, plan_for
from gcwhy.findings.plan.known import with_flags
from gcwhy.hotspot.flags import Flags, round_size
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction import verdicts
from gcwhy.prediction.budget import Budget, Size, ceiling
from gcwhy.prediction.cause import Obstacle, alarms_of, obstacle_of
from gcwhy.prediction.changes import changed
from gcwhy.prediction.container import for_container
from gcwhy.prediction.figures import figures_of
from gcwhy.prediction.fitting import FlagText, Source, chosen_run, model_for
from gcwhy.prediction.levers import Proposal, sized, typed
from gcwhy.prediction.model import Fitted, Model, ZgcModel
from gcwhy.prediction.replay import REPLAYS
from gcwhy.prediction.results import GOALS, RISKS, Attempt, Choice, Prediction, Refusal, Tuning
from gcwhy.prediction.search import NOISE, UNCHANGED, Search, switched, total_cost
from gcwhy.prediction.threads import collector_of

_SHORT_OF_MEMORY = (
    *("leak", "out-of-memory", "heap-too-small", "evacuation-failure", "concurrent-mode-failure"),
    *("promotion-failure", "allocation-stall", "futile-cycles"),
)
_UNDECIDED = Message("tune.plan_only")  # every answer replaces it


def tune(
    source: Source, *, was: FlagText = "", max_heap: Size = None, memory_limit: Size = None, goal: str = "throughput"
) -> Tuning:
    """Searches flags for a goal. A size is bytes or such as `4g`; without one, the heap does not grow."""
    check_goal(goal)
    notes: list[Message] = []
    budget, run, given = Budget.parse(max_heap, memory_limit), chosen_run(source, notes), Flags.parse(was)
    result = Tuning(run.collector, run.jdk, goal, figures_of(run), _UNDECIDED)
    result = replace(result, max_heap_bytes=budget.max_heap, memory_limit_bytes=budget.memory_limit)
    plan, model = plan_of(run, given), None
    try:
        model = model_for(run, given)
        notes += model.notes
        heap = budget.heap(run, heap_extent(model.flags).maximum)
        result = replace(result, **model.description, max_heap_bytes=heap)
        result = _searched(run, model, plan, budget, result) if isinstance(model, Model) else _for_zgc(model, result)
        notes += result.notes
    except Refusal as refusal:
        reason = refusal.reason
        if model is None and (usable := _within(plan, budget, run, goal)):
            notes.append(reason)
            result = _plan_only(result, usable)
        else:
            result = replace(result, outcome="refused", verdict=reason, refused=reason, advice=refusal.advice)
    result = _led_by_cause(run, replace(result, notes=tuple(notes)), _within(plan, budget, run, goal))
    return for_container(run, given, model, result) if budget.memory_limit or goal == "memory" else result


def check_goal(goal: str) -> None:
    if goal not in GOALS:
        raise UsageError(Message("tune.bad_goal", goal=goal, goals=GOALS))


def plan_of(run: Run, was: Flags) -> Plan | None:
    return plan_for(diagnose(with_flags([run], was.spelled())[0] if was.values else run))


def choice_of(model: Fitted, label: str, proposal: Proposal) -> Choice:
    proposed = changed(model, Flags(proposal.changes), proposal.remove)
    name = Message(f"tune.choice.{label}", collector=collector_of(proposed.flags).title)
    return Choice(name, proposal.line(model.flags), proposed.remove, model.predict(proposed.flags))


def _exceeds(plan: Plan, heap: float) -> bool:
    return Flags.parse(plan.flags).number("MaxHeapSize") > heap


def _within(plan: Plan | None, budget: Budget, run: Run, goal: str) -> Plan | None:
    """The plan, where it may stand in for a search. Only a budget that the user gave holds it back."""
    if plan is None or goal == "memory":
        return None
    heap = Flags.parse(plan.flags).number("MaxHeapSize") or heap_limit(run) or 0
    return plan if not any(budget) or heap <= budget.heap(run, 0) else None


def _plan_only(result: Tuning, plan: Plan) -> Tuning:
    result = replace(result, outcome="plan", verdict=Message("tune.plan_only"))
    return replace(result, flags=plan.flags, remove=plan.remove, advice=plan.steps)


def _led_by_cause(run: Run, result: Tuning, plan: Plan | None) -> Tuning:
    """It never says "leave it" to a run in which `analyze` finds trouble."""
    first = result.choices[0].predicted if result.outcome == "change" else None
    obstacle = obstacle_of(run, first.heap_bytes if first else None)
    if not obstacle and result.outcome == "leave" and result.goal != "memory" and (alarms := alarms_of(run)):
        trouble = Message("tune.other_trouble", heap=result.max_heap_bytes, summary=alarms[0].summary)
        obstacle = Obstacle(trouble, alarms[0].advice)
    if obstacle is None:
        return result
    choices = tuple(replace(each, predicted=obstacle.applied(each.predicted)) for each in result.choices)
    if obstacle.flags_help or (result.memory_limit_bytes and result.outcome in ("change", "refused")):
        return replace(result, cause=obstacle.text, choices=choices)
    result = replace(result, outcome="cause", cause=obstacle.text, verdict=obstacle.text, refused=None)
    if plan:
        return replace(result, leave_it=False, flags=plan.flags, remove=plan.remove, choices=(), advice=plan.steps)
    return replace(result, leave_it=True, flags=(), remove=(), choices=choices, advice=obstacle.advice)


def _for_zgc(model: ZgcModel, result: Tuning) -> Tuning:
    """Its only size is the heap's: the smallest in which no thread should stall."""
    current, budget = heap_extent(model.flags).maximum, result.max_heap_bytes or 0
    wanted = round_size(model.load.stall_free_heap(model.flags).high)
    shrinks = budget < current or (result.goal == "memory" and wanted <= NOISE * current)
    if not shrinks and not model.load.stalled:
        return replace(result, leave_it=True, verdict=Message("tune.zgc.leave", heap=current))
    heap = wanted if budget == current else min(wanted, budget)
    choice = choice_of(model, "stall_free" if heap == wanted else "within", Proposal(sized(model.flags, heap)))
    if heap > budget:
        verdict = Message("tune.zgc.needs_memory", heap=wanted)
        return replace(result, outcome="needs-memory", leave_it=True, verdict=verdict, choices=(choice,))
    verdict = Message("tune.zgc.change" if heap == wanted else "tune.zgc.tight", heap=heap, wanted=wanted)
    return replace(result, outcome="change", verdict=verdict, flags=choice.flags, choices=(choice,))


def _searched(run: Run, model: Model, plan: Plan | None, budget: Budget, result: Tuning) -> Tuning:
    search, heap = Search(model), result.max_heap_bytes or 0
    planned = _planned(search, plan)
    affordable = plan is not None and not _exceeds(plan, heap)
    if plan and affordable and not planned and result.goal != "memory" and heap >= search.heap:
        return _plan_only(result, plan)
    follows = planned if affordable else None
    short = any(each.id in _SHORT_OF_MEMORY for each in alarms_of(run)) or _is_failing(model)
    found = _found(search, result.goal, heap, follows, may_shrink=not short)
    if found[result.goal] is None and heap < search.heap:
        raise Refusal(Message("tune.nothing_fits", budget=heap, live=model.peak.high))
    first = found[result.goal]
    if first and not verdicts.gain_of(search, first, result.goal):  # only the plan is advised without a gain to claim
        first = found[result.goal] = follows
    if first is None and result.goal == "throughput":
        found = {"trial": search.improved(heap, total_cost, sure=False)} | found
    if heap >= 2 * search.heap:
        found["halfway"] = search.improved(typed((heap * search.heap) ** 0.5), total_cost)
    elif not any(budget):
        most = ceiling(run, heap)
        found["plan"] = planned if plan and not affordable and not _exceeds(plan, most) else None
        found["double"] = search.improved(2 * heap, total_cost) if 2 * heap <= most else None
    found["collector"] = _other_collector(search, result.goal, heap)
    choices = _trade_offs(model, found)
    result = replace(result, leave_it=not first, choices=tuple(choices.values()), trials=_attempts(search))
    if first:
        notes = tuple(model.caveats(search.flags(first)))
        if plan and _exceeds(plan, search.heap) and result.choices[0].predicted.heap_bytes < search.heap:
            notes = (Message("tune.plan_grows"), *notes)
        result = replace(result, outcome="change", flags=result.choices[0].flags, remove=result.choices[0].remove)
        return replace(result, verdict=verdicts.of_change(search, first, result), notes=notes)
    if result.goal == "memory":
        return replace(result, verdict=Message("tune.short_of_memory" if short else "tune.leave.memory"))
    return verdicts.without_change(result, choices, short=short)


def _is_failing(model: Model) -> bool:
    history = model.history
    unasked = (history.full & ~history.forced).any()
    return bool(history.failed.any() or (unasked and not history.collector.routine_full))


def _planned(search: Search, plan: Plan | None) -> Proposal | None:
    """The plan, if it can be replayed."""
    if plan is None:
        return None
    proposal = Proposal.of(plan)
    try:
        flags = search.flags(proposal)
        search.model.predict(flags)
    except Refusal, UsageError:
        return None
    return proposal if collector_of(flags).name in REPLAYS else None


def _found(
    search: Search, goal: str, heap: int, plan: Proposal | None, *, may_shrink: bool
) -> dict[str, Proposal | None]:
    """The best for each goal, the one that was asked for first."""
    found: dict[str, Proposal | None] = {goal: None}
    for name, cost in (("throughput", total_cost), ("pause", search.pause_cost)):
        found[name] = search.refined(plan, heap, cost) if plan else search.improved(heap, cost)
    smallest = search.smallest(heap) if may_shrink else None
    return found | {"memory": smallest or (found["throughput"] if heap < search.heap else None)}


def _other_collector(search: Search, goal: str, heap: int) -> Proposal | None:
    """As it comes, since a tuned one would be a guess on top of a guess."""
    model, cost = search.model, search.pause_cost if goal == "pause" else total_cost
    names = [name for name in model.collectors if name in REPLAYS and name != model.history.collector.name]
    others = [switched(model, name) for name in names if model.history.timed]
    others = [each.plus(sized(search.flags(each), heap)) for each in others]
    best = min(filter(search.safe, others), key=lambda each: cost(search.expected(each)), default=None)
    return best if best and search.worthwhile(best, cost) else None


def _trade_offs(model: Model, found: dict[str, Proposal | None]) -> dict[str, Choice]:
    """Each choice must beat every earlier one in some figure that the table shows."""

    def shown(each: Prediction) -> tuple[float, ...]:
        typical = each.typical_pause_s.value if each.typical_pause_s else inf
        counts = each.full_pauses.value, each.failed_pauses.value, RISKS.index(each.out_of_memory)
        return each.heap_bytes, each.total_pause_s.value, typical, *counts

    choices: dict[str, Choice] = {}
    for label, proposal in found.items():
        if proposal and proposal != UNCHANGED:
            choice = choice_of(model, label, proposal)
            if not any(
                all(map(le, shown(kept.predicted), shown(choice.predicted), strict=False)) for kept in choices.values()
            ):
                choices[label] = choice
    return choices


def _attempts(search: Search) -> tuple[Attempt, ...]:
    attempts = []
    for line, proposal in list(search.tried.items()):
        flags, expected = search.flags(proposal), search.expected(proposal)
        if search.safe(proposal):
            typical_s = search.model.replay(flags).typical_s
            attempts.append(Attempt(line, heap_extent(flags).maximum, expected.total_s, typical_s, expected.full))
    return tuple(attempts)
