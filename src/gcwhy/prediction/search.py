"""`tune`: a search for few flags that serve a goal within a memory budget."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from operator import le

from gcwhy.errors import UsageError
from gcwhy.hotspot.flags import Flags, Value, parse_size
from gcwhy.hotspot.sizing import align_down, align_up, heap_extent, layout
from gcwhy.messages import Message
from gcwhy.prediction import settings
from gcwhy.prediction.answer import COMPRESSED_LIMIT, FlagText, Source, chosen_run, never_enough
from gcwhy.prediction.model import Model, figures_of
from gcwhy.prediction.replay import Totals
from gcwhy.prediction.results import GOALS, Attempt, Choice, Prediction, Refusal, Tuning
from gcwhy.units import G, M

Changes = dict[str, Value]
Cost = Callable[[Totals], float]
_FLAG_PRICE = 0.9  # a flag must cut the cost to this share to be worth having
_NOISE = 0.8  # and all of them together to this
_ROOMY = 6  # times the live set: a G1 heap in which a larger young generation still leaves room to copy into
_FLOOR = 0.6  # of such a heap: the least young generation that may be set
_NEGLIGIBLE = 0.001  # of the run's time
_STARVED = 0.95  # a throughput below which "leave it" would be poor advice
_AFFORDABLE = 0.01  # of the run's time: what a smaller heap or shorter pauses may always cost


def _round(size: float, up: bool = False) -> int:
    """To a size that people would type."""
    grain = max(2 * M, 1 << max(int(size).bit_length() - 4, 0))
    return align_up(size, grain) if up else max(align_down(size, grain), grain)


def _free_young(heap: int) -> Changes:
    return {"NewSize": _round(heap * 0.05), "MaxNewSize": _round(heap * 0.6)}


class _Search:
    def __init__(self, model: Model) -> None:
        self.model, self.collector = model, model.history.collector
        self.heap = heap_extent(model.flags).maximum
        self.tried: dict[tuple[str, ...], tuple[Changes, Totals]] = {(): ({}, model.base)}
        self._checked: dict[tuple[str, ...], list[Totals]] = {}
        spare = max(0.25 * model.base.total_s, _AFFORDABLE * (model.run.duration_s or 0))
        self.affordable_s = model.base.total_s + spare

    def flags(self, changes: Changes) -> Flags:
        return self.model.flags.merged(Flags(changes))

    def line(self, changes: Changes) -> tuple[str, ...]:
        """The flags that differ. -Xms and -Xmn each stand for two."""
        current = self.model.flags.values
        differing = {name for name, value in changes.items() if current.get(name) != value}
        for pair in ({"MinHeapSize", "InitialHeapSize"}, {"NewSize", "MaxNewSize"}):
            differing |= pair if pair & differing else set()
        return tuple(Flags({name: value for name, value in changes.items() if name in differing}).spelled())

    def totals(self, changes: Changes) -> Totals:
        if (line := self.line(changes)) not in self.tried:
            self.tried[line] = changes, self.model.replay(self.flags(changes))
        return self.tried[line][1]

    def replays(self, changes: Changes) -> list[Totals]:
        if (line := self.line(changes)) not in self._checked:
            self._checked[line] = [self.totals(changes), *self.model.other_replays(self.flags(changes))]
        return self._checked[line]

    def safe(self, changes: Changes) -> bool:
        """No worse off for room than now, or else with room to spare at the most that the live set may be."""
        model = self.model

        def room(flags: Flags) -> int:
            if self.collector.young_regions:
                return heap_extent(flags).maximum
            return layout(flags, model.history.jdk, self.collector.name or "").old.maximum

        flags = self.flags(changes)
        # Too small a heap ends the program, and too small an old generation only slows it.
        live = model.peak.high if heap_extent(flags).maximum < self.heap else model.peak_plausibly
        if (
            room(flags) < min(room(model.flags), (1.5 if self.collector.young_regions else 1.2) * live)
            or self.totals(changes).out_of_memory
        ):
            return False
        if self.collector.fixed_generations:
            return True
        totals = self.totals(changes)
        # A floor under the young generation overrides the pause goal, so it must leave that goal well met.
        floored = changes.get("NewSize", 0) == _round(heap_extent(flags).maximum * _FLOOR)
        if floored and (totals.failed or 2000 * totals.long_s > flags.number("MaxGCPauseMillis")):
            return False
        return totals.full <= model.base.full  # in G1, a full collection is a failure

    def affordable(self, totals: Totals) -> bool:
        return totals.total_s <= self.affordable_s and totals.full <= 1.5 * self.model.base.full + 1

    def sized(self, heap: int) -> Changes:
        """A fixed young generation must still fit in a smaller heap."""
        changes: Changes = dict.fromkeys(("InitialHeapSize", "MinHeapSize", "MaxHeapSize"), heap)
        young = max(self.model.flags.number("NewSize"), self.model.flags.number("MaxNewSize"))
        if young > heap / 2 and heap < self.heap:
            changes |= dict.fromkeys(("NewSize", "MaxNewSize"), _round(heap / 3))
        return changes

    def _levers(self, heap: int) -> Iterator[list[Changes]]:
        """The values worth trying for each flag, the strongest flag and its mildest value first."""
        current = self.model.flags
        if self.collector.fixed_generations:
            sizes = (_round(heap * share) for share in (0.125, 0.25, 0.34, 0.44, 0.5, 0.63, 0.75))
            yield [{"NewSize": size, "MaxNewSize": size} for size in sizes]
            if self.collector.adapts_sizes and not current.on("UseAdaptiveSizePolicy"):
                yield [{"UseAdaptiveSizePolicy": True}]
            yield [{"SurvivorRatio": ratio} for ratio in (8, 4, 2)]
        else:
            if any(name in current for name in ("NewSize", "MaxNewSize", "NewRatio")):  # back to G1's own bounds
                yield [_free_young(heap)]
            if _ROOMY * self.model.peak.high <= heap:
                most: Changes = {"MaxNewSize": _round(heap * 0.75)}
                yield [most, {"NewSize": _round(heap * _FLOOR)} | most]
            longest_ms = 1000 * self.model.base.long_s
            goals = {
                Flags().under(None, self.collector.name).number("MaxGCPauseMillis"),
                *(max(5, int(float(f"{longest_ms * share:.1g}"))) for share in (0.3, 0.5, 0.7)),
            }
            yield [
                {"MaxGCPauseMillis": goal} for goal in sorted(goals)[::-1] if goal != current.number("MaxGCPauseMillis")
            ]
            yield [{"InitiatingHeapOccupancyPercent": percent} for percent in (45, 30, 60)]
        if current.number("MaxTenuringThreshold") < 15:
            yield [{"MaxTenuringThreshold": 15}]
        elif self.collector.single_threaded or not current.on("UseAdaptiveSizePolicy"):
            yield [{"MaxTenuringThreshold": 2}]

    def best(self, heap: int, cost: Cost, *, sure: bool = True) -> Changes | None:
        """One flag at a time: its mildest value that is near its best and earns its place."""

        def priced(changes: Changes) -> float:
            return cost(self.totals(changes)) if self.safe(changes) else inf

        best = self.sized(heap)
        if heap == self.heap and priced(best) >= _FLAG_PRICE * priced({}):
            best = {}
        for lever in self._levers(heap):
            options = [best | option for option in lever]
            lowest = min(map(priced, options), default=inf)
            if lowest < _FLAG_PRICE * priced(best):
                for option in (option for option in options if _FLAG_PRICE * priced(option) <= lowest):
                    if priced(best) == inf or self.gains(option, cost, best, _FLAG_PRICE, sure=sure):
                        best = option
                        break
        return best if priced(best) < inf else None

    def gains(
        self, changes: Changes, cost: Cost, over: Changes | None = None, share: float = _NOISE, *, sure: bool = True
    ) -> bool:
        """Under the likeliest reading and the kindest. To be `sure`, it must also not lose under the harshest."""
        readings = zip(self.replays(changes), self.replays(over or {}), (share, share, 1 if sure else inf), strict=True)
        return all(not new.out_of_memory and cost(new) < most * cost(old) for new, old, most in readings)

    def for_throughput(self, budget: int, *, sure: bool = True) -> Changes | None:
        changes = self.best(budget, lambda totals: totals.total_s, sure=sure)
        if changes is None or budget < self.heap:
            return changes
        saved = self.model.base.total_s - self.totals(changes).total_s
        worthwhile = saved > _NEGLIGIBLE * (self.model.run.duration_s or 0)
        return changes if worthwhile and self.gains(changes, lambda totals: totals.total_s, sure=sure) else None

    def for_pause(self, budget: int) -> Changes | None:
        """The longest regular pause, at no great cost in total."""
        limit = max(self.affordable_s, 1.5 * self.model.base.total_s)

        def cost(totals: Totals) -> float:
            return totals.long_s * max(1, totals.total_s / limit) ** 4

        changes = self.best(budget, cost)
        return changes if changes is None or budget < self.heap or self.gains(changes, cost) else None

    def for_memory(self, budget: int) -> Changes | None:
        """The smallest heap that stays safe and pauses little more than now."""
        if never_enough(self.model.run, None):  # the live set in the log is not all that is to come
            return None
        found, heap = None, float(min(budget, self.heap * _NOISE))
        while heap > 8 * M:
            options = [self.sized(_round(heap))]
            if self.collector.fixed_generations:
                options += [
                    options[0] | dict.fromkeys(("NewSize", "MaxNewSize"), _round(heap * s)) for s in (0.34, 0.5)
                ]
            cheap = (each for each in options if self.safe(each) and self.affordable(self.totals(each)))
            if (changes := next(cheap, None)) is None:
                break
            found, heap = changes, heap * 0.7
        if found and any(totals.out_of_memory for totals in self.replays(found)):
            return None
        return found or (self.for_throughput(budget) if budget < self.heap else None)

    def choice(self, label: str, changes: Changes) -> Choice:
        predicted = self.model.ranges.prediction(self.flags(changes), self.replays(changes))
        return Choice(Message(f"tune.choice.{label}"), self.line(changes), predicted)


def _budget(max_heap: int | str | None) -> int | None:
    size = parse_size(max_heap.strip().lower().removesuffix("b")) if isinstance(max_heap, str) else max_heap
    if max_heap is not None and (size is None or size < 8 * M):
        raise UsageError(Message("tune.bad_budget", size=max_heap))
    return size and align_down(size, 2 * M)


def tune(source: Source, *, was: FlagText = "", max_heap: int | str | None = None, goal: str = "throughput") -> Tuning:
    """Searches flags for a goal. `max_heap` is bytes or a size such as `4g`; without it, the heap does not grow."""
    if goal not in GOALS:
        raise UsageError(Message("tune.bad_goal", goal=goal, goals=GOALS))
    notes: list[Message] = []
    budget, run = _budget(max_heap), chosen_run(source, notes)
    leave = Message(f"tune.leave.{goal}")
    result = Tuning(run.collector, run.jdk, goal, budget, (), figures_of(run), leave)
    try:
        model = Model(run, Flags.parse(was), notes)
        result = replace(result, self_check=model.self_check)
        model.check()
        result = _searched(_Search(model), result, notes)
    except Refusal as refusal:
        result = replace(result, outcome="refused", verdict=refusal.reason, refused=refusal.reason)
    if warning := never_enough(run, result.choices[0].predicted.heap_bytes if result.flags else None):
        notes.insert(0, warning.text)
        choices = (
            replace(each, predicted=replace(each.predicted, out_of_memory=warning.risk)) for each in result.choices
        )
        result = replace(result, choices=tuple(choices))
    return replace(result, notes=tuple(notes))


def _dominates(one: Prediction, other: Prediction) -> bool:
    """No worse in any figure that the table of choices shows, so that `other` is no trade-off."""

    def shown(each: Prediction) -> tuple[float, ...]:
        typical = each.typical_pause_s.value if each.typical_pause_s else inf
        risk = ("unlikely", "possible", "likely").index(each.out_of_memory)
        return each.heap_bytes, each.total_pause_s.value, typical, each.full_pauses.value, risk

    return all(map(le, shown(one), shown(other)))


def _searched(search: _Search, result: Tuning, notes: list[Message]) -> Tuning:
    model, goal = search.model, result.goal
    ceiling = COMPRESSED_LIMIT - G if search.heap < COMPRESSED_LIMIT else inf
    budget = int(min(result.max_heap_bytes or search.heap, max(ceiling, search.heap)))
    finders = {"throughput": search.for_throughput, "pause": search.for_pause, "memory": search.for_memory}
    found = {name: finders[name](budget) for name in sorted(GOALS, key=lambda name: name != goal)}
    first = found[goal]
    if first is None and budget < search.heap:
        raise Refusal(Message("tune.nothing_fits", budget=budget, live=model.peak.high))
    if first is None and goal == "throughput":
        found = {"trial": search.for_throughput(budget, sure=False)} | found
    if budget >= 2 * search.heap:
        found["halfway"] = search.for_throughput(_round((budget * search.heap) ** 0.5))
    elif result.max_heap_bytes is None and 2 * search.heap <= ceiling:
        found["double"] = search.for_throughput(2 * search.heap)
    choices: dict[tuple[str, ...], Choice] = {}
    for label, changes in found.items():
        if changes and search.line(changes) not in choices:
            choice = search.choice(label, changes)
            if not any(_dominates(kept.predicted, choice.predicted) for kept in choices.values()):
                choices[choice.flags] = choice
    trials = (
        Attempt(
            line,
            heap_extent(search.flags(changes)).maximum,
            model.ranges.total_pause_s(totals),
            totals.typical_s,
            totals.full,
        )
        for line, (changes, totals) in search.tried.items()
        if not totals.out_of_memory
    )
    result = replace(
        result,
        max_heap_bytes=budget,
        was=tuple(settings.modelled(model.flags, search.collector.name).spelled()),
        now=replace(result.now, heap_bytes=search.heap),
        leave_it=not first,
        outcome="change" if first else "leave",
        choices=tuple(choices.values()),
        trials=tuple(trials),
    )
    if not first:
        if found.get("trial"):
            paused = result.choices[0].predicted.total_pause_s
            return replace(
                result,
                outcome="trial",
                verdict=Message("tune.trial", before=result.now.total_pause_s, after=paused.value),
            )
        doubled = choices.get(search.line(found.get("double") or {}))
        if goal == "memory" or not doubled or (result.now.throughput or 1) > _STARVED:
            return result
        after = doubled.predicted.total_pause_s.value
        sizes = {"heap_before": search.heap, "heap": doubled.predicted.heap_bytes}
        return replace(
            result,
            outcome="needs-memory",
            verdict=Message("tune.needs_memory", **sizes, before=result.now.total_pause_s, after=after),
        )
    best, totals = result.choices[0], search.totals(first)
    if model.ranges.is_far(totals):
        notes.append(Message("whatif.far"))
    if search.collector.young_regions and _free_young(best.predicted.heap_bytes).items() <= first.items():
        notes.append(Message("tune.free_young"))
    verdict = Message(
        f"tune.change.{goal if budget >= search.heap else 'memory'}",
        heap_before=search.heap,
        heap=best.predicted.heap_bytes,
        before=result.now.total_pause_s,
        after=best.predicted.total_pause_s.value,
        long_before=model.base.long_s,
        long=totals.long_s,
    )
    return replace(result, verdict=verdict, flags=best.flags)
