"""Runs the user's own command under other flags, and reports only a gain that it has measured.

the start once  ->  the model's choices, once each  ->  the best two again, in turn with the start
"""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.options import size_given
from gcwhy.prediction import budget_of
from gcwhy.reading.secrets import redact
from gcwhy.trials.choosing import logged, settings_after
from gcwhy.trials.judging import GOALS, START, Setting, Standings
from gcwhy.trials.results import Measured, Trial
from gcwhy.trials.running import Attempt, Job, attempt

__all__ = ["Measured", "Trial", "trial"]

RUNS, FEWEST_RUNS, MOST_RUNS = 10, 4, 100
TIMEOUT_S = 3600
# A run counts as hung once it has taken this many times as long as the start, and this much more.
_PATIENCE, _PATIENCE_S = 3, 10
_CLOSE = 1.2  # a runner-up within this factor of the leader is worth a second run

Progress = Callable[[int, Measured], None]


class _Session:
    def __init__(self, job: Job, goal: str, memory_limit: int | None, timeout_s: float, progress: Progress | None):
        self.job, self.goal, self.memory_limit = job, goal, memory_limit
        self.timeout_s, self.progress = timeout_s, progress
        self.runs: list[Measured] = []
        self.first: dict[Setting, Attempt] = {}

    @property
    def standings(self) -> Standings:
        return Standings(self.goal, self.runs)

    def run(self, setting: Setting) -> Attempt:
        with TemporaryDirectory(prefix="gcwhy-trial-") as folder:
            made = attempt(self.job, setting, Path(folder), self.timeout_s)
        measured = made.measured
        if not measured.failure and made.run is None:
            measured = replace(measured, failure="crashed")
        elif not measured.failure and self.memory_limit and (measured.peak_rss_bytes or 0) > self.memory_limit:
            measured = replace(measured, failure="over-limit")
        self.runs.append(measured)
        self.first.setdefault(setting, made)
        if self.progress:
            self.progress(len(self.runs), measured)
        return made

    def begin(self) -> Attempt:
        start = self.run(START)
        if start.measured.failure == "crashed" and start.status:
            raise InputError(Message("trial.start_failed", status=start.status, output=redact(start.last_output)))
        if start.run is None:
            raise InputError(Message("trial.no_log"))
        if start.measured.failure is None:
            self.timeout_s = min(self.timeout_s, _PATIENCE * start.elapsed_s + _PATIENCE_S)
        elif start.measured.failure == "hung" and not any(each.severity == "critical" for each in start.run.findings):
            raise InputError(Message("trial.start_hung", timeout=self.timeout_s))
        return start

    def explore(self, max_heap: int | None) -> bool:
        """Tries what the model makes of the best log so far. False if nothing is left to try."""
        for parent in (*self.standings.contenders(), START):
            for setting in settings_after(self.first[parent], self.goal, max_heap, self.memory_limit):
                if setting not in self.first:
                    self.run(setting)
                    return True
        return False

    def repeat(self, most: int) -> None:
        """Finalists and start take turns, so that a machine that grows busier favours neither."""
        while len(self.runs) < most and (contenders := (standings := self.standings).contenders()):
            leader = contenders[0]
            close = [each for each in contenders[:2] if standings.typical(each) <= _CLOSE * standings.typical(leader)]
            counts = {each: len(standings.runs[each]) for each in (*close, START)}
            if not standings.works(START):
                del counts[START]
            self.run(min(counts, key=lambda each: (counts[each], each not in (leader, START))))


def trial(
    command: str | Sequence[str],
    *,
    goal: str = "throughput",
    max_heap: str | int | None = None,
    memory_limit: str | int | None = None,
    runs: int = RUNS,
    load: str | None = None,
    ready: str | None = None,
    timeout_s: float = TIMEOUT_S,
    progress: Progress | None = None,
) -> Trial:
    """Runs `command` at most `runs` times. It must do the same work each time, or `load` must give it that work.

    `progress` is called after each run, with its number and its figures.
    """
    words = tuple(shlex.split(command) if isinstance(command, str) else command)
    check_options(words, goal, max_heap, memory_limit, runs, load, ready)
    limit = size_given(memory_limit)
    session = _Session(Job(words, load, ready), goal, limit, timeout_s, progress)
    start = logged(session.begin())
    assert start is not None
    budget = budget_of(start, max_heap=size_given(max_heap), memory_limit=limit)
    # With no contender yet, only enough runs are kept back to repeat one and the start.
    while runs - len(session.runs) > (max(runs * 2 // 5, 2) if session.standings.contenders() else 2):
        if not session.explore(budget):
            break
    session.repeat(runs)
    return _result(session, budget)


def check_options(
    command: Sequence[str],
    goal: str,
    max_heap: str | int | None,
    memory_limit: str | int | None,
    runs: int,
    load: str | None,
    ready: str | None,
) -> None:
    if not command:
        raise UsageError(Message("trial.no_command"))
    if goal not in GOALS:
        raise UsageError(Message("cli.choices", name="--goal", choices=list(GOALS)))
    if size_given(max_heap) and size_given(memory_limit):
        raise UsageError(Message("trial.two_budgets"))
    if not FEWEST_RUNS <= runs <= MOST_RUNS:
        raise UsageError(Message("trial.bad_runs", least=FEWEST_RUNS, most=MOST_RUNS))
    if ready and not load:
        raise UsageError(Message("trial.ready_alone"))


def _result(session: _Session, budget: int | None) -> Trial:
    standings = session.standings
    winner = standings.winner()
    leader = winner or next(iter(standings.contenders()), None)
    noise = standings.noise(leader or START)
    return Trial(
        verdict=_verdict(session.goal, standings, winner, leader),
        flags=winner or (),
        goal=session.goal,
        max_heap_bytes=budget,
        memory_limit_bytes=session.memory_limit,
        gain=standings.gain(winner) if winner else None,
        noise=noise,
        runs=tuple(session.runs),
    )


def _verdict(goal: str, standings: Standings, winner: Setting | None, leader: Setting | None) -> Message:
    if not standings.works(START):
        failure = next(run.failure for run in standings.runs[START] if run.failure)
        why = Message(f"trial.start.{failure}")
        return Message("trial.rescued", why=why) if winner else Message("trial.none_works", why=why)
    if leader is None:
        return Message("trial.nothing_better", count=len(standings.runs) - 1)
    change = Message(f"trial.change.{goal}", before=standings.typical(START), after=standings.typical(leader))
    if winner is None:
        return Message("trial.unproven", change=change)
    return Message("trial.better", change=change, gain=standings.gain(winner), noise=standings.noise(winner))
