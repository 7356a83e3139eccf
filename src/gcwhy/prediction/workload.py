"""A program together with a collector's costs: all that a replay needs besides the flags."""

from dataclasses import dataclass, replace

from gcwhy.hotspot.flags import Flags
from gcwhy.model import Run
from gcwhy.prediction import priors
from gcwhy.prediction.costs import Costs, fit_costs
from gcwhy.prediction.history import History, ages_of, floors_of
from gcwhy.prediction.lifetimes import Lifetimes, fit_lifetimes
from gcwhy.prediction.marking import MarkingCosts, guessed_marking, logged_marking
from gcwhy.prediction.program import Program, program_of
from gcwhy.prediction.threads import Threads, collector_of, concurrent_workers, threads_of


@dataclass(frozen=True)
class Habits:
    """Corrections that make the replay of the log's own flags match it. They do not carry to another collector."""

    promotion: float = 1
    """Scales what is promoted."""
    caution: float = 1
    """Scales what the sizing policy sees: survival for G1, and pause time for Parallel."""
    surge: float = 1
    """How many times the usual room a G1 pause needs in a burst of survivors or humongous objects."""
    old_copy: float = 1
    """Scales the cost of copying old objects in a mixed pause."""


@dataclass(frozen=True, eq=False)
class Workload:
    program: Program
    lifetimes: Lifetimes
    costs: Costs
    marking: MarkingCosts
    threads: Threads
    flags: Flags
    """Those under which the costs hold."""
    habits: Habits = Habits()

    @property
    def workers(self) -> int:
        return self.threads.under(self.flags)

    @property
    def speedup(self) -> float:
        return self.threads.speedup(self.workers, self.flags)

    @property
    def concurrent_speedup(self) -> float:
        return self.threads.speedup(concurrent_workers(self.flags, self.workers), self.flags)

    @property
    def old_copy_cost(self) -> float:
        """Seconds per live byte that a mixed collection moves out of old regions."""
        return priors.OLD_COPY_COST * self.habits.old_copy * self.costs.per_byte

    def under(self, flags: Flags) -> Workload:
        """The same program, with the costs of the collector and the threads that these flags choose."""
        other, collector = replace(self, flags=flags), collector_of(flags)
        other = replace(other, costs=self.costs.moved_to(collector, other.speedup))
        if collector is not self.costs.collector:
            return replace(other, habits=Habits(), marking=other.guessed_marking())
        slower, old = self.concurrent_speedup / other.concurrent_speedup, self.marking
        pause_s = old.pause_s * self.speedup / other.speedup
        return replace(other, marking=MarkingCosts(old.to_remark * slower, old.to_end * slower, pause_s, old.scatter))

    def guessed_marking(self) -> MarkingCosts:
        history, byte_s = self.program.history, self.costs.per_byte * self.speedup / self.concurrent_speedup
        return guessed_marking(byte_s, self.costs.per_byte * self.costs.usual_copied, history.jdk)


def learn(run: Run, history: History, flags: Flags) -> list[Workload]:
    """The likeliest workload, then two that fit the log as well: shorter lives and faster memory, and the reverse."""
    adapts = history.collector.adapts_sizes and flags.on("UseAdaptiveSizePolicy")
    fits, copied = fit_lifetimes(
        history, ages_of(run, history), floors_of(run, history), flags.number("MaxTenuringThreshold"), adapts=adapts
    )
    threads = threads_of(run, flags)
    costs = fit_costs(history, copied, threads.speedup(threads.under(flags), flags), flags)
    first = Workload(program_of(run, history), fits[0], costs, MarkingCosts(0, 0, 0, 0), threads, flags)
    first = replace(first, marking=logged_marking(run, history, fits[0]) or first.guessed_marking())
    others = zip(fits[1:], (priors.KINDEST, priors.HARSHEST), strict=True)
    return [first, *(replace(first, lifetimes=fit, costs=replace(costs, wait_error=r.wait_error)) for fit, r in others)]
