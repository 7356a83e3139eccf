"""A search for few flags that serve a goal within a heap's size."""

from collections.abc import Callable
from math import inf

from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.sizing import heap_extent
from gcwhy.prediction.changes import changed, leftovers
from gcwhy.prediction.levers import Proposal, floored_young, levers, sized, typed, young_of
from gcwhy.prediction.model import Model
from gcwhy.prediction.ranges import Expected
from gcwhy.prediction.settings import generations
from gcwhy.prediction.threads import collector_of
from gcwhy.units import M

Cost = Callable[[Expected], float]
UNCHANGED = Proposal({})
_FLAG_PRICE = 0.9  # a flag must cut the cost to this share to be worth having
NOISE = 0.8  # and all of them together to this
_RISKY = 1.1  # times today's total pause
_NEGLIGIBLE = 0.001  # of the run's time
_AFFORDABLE = 0.01  # of the run's time: what a smaller heap or shorter pauses may always cost
_FAILING, _FAILURE_PRICE = 0.1, 2  # pauses count up to three times, once this share of them fail
_G1_ROOM, _OLD_ROOM = 2.0, 1.2  # times the live set


def switched(model: Model, collector: str) -> Proposal:
    return Proposal({traits(collector).flag or "": True}, leftovers(model.stated, collector))


def total_cost(expected: Expected) -> float:
    """A failed evacuation is cheap on the day, but is one step from a full collection."""
    failing = min(expected.failed / max(expected.young, 1) / _FAILING, 1)
    return expected.total_s * (1 + _FAILURE_PRICE * failing)


class Search:
    def __init__(self, model: Model) -> None:
        self.model, self.heap = model, heap_extent(model.flags).maximum
        self.tried: dict[tuple[str, ...], Proposal] = {}
        self.now = self.expected(UNCHANGED)
        self._affordable_s = self.now.total_s + max(0.25 * self.now.total_s, _AFFORDABLE * model.duration_s)

    def flags(self, proposal: Proposal) -> Flags:
        return changed(self.model, Flags(proposal.changes), proposal.remove).flags

    def expected(self, proposal: Proposal, reading: int = 0) -> Expected:
        self.tried.setdefault(proposal.line(self.model.flags), proposal)
        return self.model.ranges.expected(self.model.replay(self.flags(proposal), reading))

    def pause_cost(self, expected: Expected) -> float:
        """The longest regular pause, at no great cost in total."""
        return expected.long_s * max(1, total_cost(expected) / max(self._affordable_s, 1.5 * total_cost(self.now))) ** 4

    def safe(self, proposal: Proposal) -> bool:
        """No worse off for room than now, or else with room to spare at the most that the live set may be."""
        model, flags = self.model, self.flags(proposal)
        collector, heap, totals = collector_of(flags), heap_extent(flags).maximum, model.replay(flags)
        # Too small a heap ends the program, and too small an old generation only slows it.
        live = model.peak.high if heap < self.heap else model.peak_plausibly
        wanted = (_G1_ROOM if collector.young_regions else _OLD_ROOM) * live
        if collector is collector_of(model.flags):
            wanted = min(wanted, _room(model.flags))
        if _room(flags) < wanted or totals.out_of_memory or model.ranges.risk(totals) == "likely":
            return False
        if collector.routine_full:
            return True
        # A floor under the young generation overrides the pause goal, so it must leave that goal well met.
        floored = collector.young_regions and floored_young(heap).items() <= proposal.changes.items()
        if floored and (totals.failed or 2000 * totals.long_young_s > flags.number("MaxGCPauseMillis")):
            return False
        expected, failing = self.expected(proposal), 0 if collector_of(model.flags).routine_full else self.now.full
        return expected.full < max(failing, totals.forced_full) + 0.5 and expected.failed < self.now.failed + 0.5

    def gains(self, proposal: Proposal, cost: Cost, over: Proposal, share: float, *, sure: bool) -> bool:
        """Under the likeliest reading and the kindest. To be `sure`, it must gain half as much under the harshest."""
        for reading, most in enumerate((share, share, (1 + share) / 2) if sure else (share, share)):
            ran_out = self.model.replay(self.flags(proposal), reading).out_of_memory
            if ran_out or cost(self.expected(proposal, reading)) >= most * cost(self.expected(over, reading)):
                return False
        return True

    def best(self, start: Proposal, heap: int, cost: Cost, *, sure: bool = True) -> Proposal | None:
        """In a heap of this size, unless that gains little over the one that `start` has."""
        resized = self._tuned(start.plus(sized(self.flags(start), heap)), cost, sure=sure)
        if heap < heap_extent(self.flags(start)).maximum or (plain := self._tuned(start, cost, sure=sure)) is None:
            return resized
        return resized if resized and cost(self.expected(resized)) < _FLAG_PRICE * cost(self.expected(plain)) else plain

    def _tuned(self, best: Proposal, cost: Cost, *, sure: bool) -> Proposal | None:
        """One flag at a time: its mildest value that is near its best and earns its place."""

        def priced(proposal: Proposal) -> float:
            return cost(self.expected(proposal)) if self.safe(proposal) else inf

        for lever in levers(self.flags(best), self.model.peak.high, self.now.long_s):
            options = [best.plus(option) for option in lever]
            lowest = min(map(priced, options), default=inf)
            if lowest < _FLAG_PRICE * priced(best):
                for option in (option for option in options if _FLAG_PRICE * priced(option) <= lowest):
                    if priced(best) == inf or self.gains(option, cost, best, _FLAG_PRICE, sure=sure):
                        best = option
                        break
        return best if priced(best) < inf else None

    def worthwhile(self, proposal: Proposal, cost: Cost, *, sure: bool = True) -> bool:
        saved = total_cost(self.now) - total_cost(self.expected(proposal))
        if cost is total_cost and saved <= _NEGLIGIBLE * self.model.duration_s:
            return False
        if not self.safe(proposal) or not self.gains(proposal, cost, UNCHANGED, NOISE, sure=sure):
            return False
        return not (sure and cost is total_cost and self._risky(proposal))

    def improved(self, heap: int, cost: Cost, start: Proposal = UNCHANGED, *, sure: bool = True) -> Proposal | None:
        """The best in this heap, if that is clearly better than now or the heap has to shrink."""
        found = self.best(start, heap, cost, sure=sure)
        if found is None or heap < self.heap:
            return found
        options = (
            found,
            start.plus(sized(self.flags(start), heap)),
        )  # a bold choice may be risky where a plain one is not
        return next((each for each in options if self.worthwhile(each, cost, sure=sure)), None)

    def refined(self, plan: Proposal, heap: int, cost: Cost) -> Proposal:
        """The plan as it is, unless other sizes clearly beat it or the heap has to shrink."""
        found = self.best(plan, heap, cost)
        if found is None:
            return plan
        shrinks = heap < heap_extent(self.flags(plan)).maximum
        return found if shrinks or self.gains(found, cost, plan, NOISE, sure=True) else plan

    def _risky(self, proposal: Proposal) -> bool:
        """Its range reaches above today's total pause."""
        return self.model.predict(self.flags(proposal)).total_pause_s.high > _RISKY * total_cost(self.now)

    def smallest(self, budget: int) -> Proposal | None:
        """The smallest heap that pauses little more than now, and fails under no reading of the log."""
        found, heap = None, float(min(budget, self.heap * NOISE))
        while heap > 8 * M:
            plain = Proposal(sized(self.model.flags, typed(heap)))
            shares = (0.34, 0.5) if self.model.history.collector.fixed_generations else ()
            options = [plain, *(plain.plus(young_of(typed(heap), share)) for share in shares)]
            if (cheap := next(filter(self._affordable, options), None)) is None:
                break
            found, heap = cheap, heap * 0.7
        return found

    def _affordable(self, proposal: Proposal) -> bool:
        expected = self.expected(proposal)
        if not self.safe(proposal) or expected.total_s > self._affordable_s or expected.full > 1.5 * self.now.full + 1:
            return False
        return not any(each.out_of_memory or each.strained for each in self.model.replays(self.flags(proposal)))


def _room(flags: Flags) -> int:
    return generations(flags).old.maximum if collector_of(flags).fixed_generations else heap_extent(flags).maximum
