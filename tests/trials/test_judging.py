"""Only a gain beyond the noise is reported."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.trials import Measured
from gcwhy.trials.judging import Standings

A, B = ("-Xmn8m",), ("-Xmn16m",)


def runs(flags, *pauses, wall=10.0, failure=None):
    return [Measured(flags, failure, wall, wall, total_pause_s=pause) for pause in pauses]


@pytest.mark.parametrize(
    ("others", "winner"),
    [
        (runs(A, 0.5, 0.55), A),
        (runs(A, 0.5, 0.55) + runs(B, 0.3, 0.32), B),
        (runs(A, 0.5), None),  # never repeated
        (runs(A, 0.95, 0.96), None),  # too small to believe
        (runs(A, 0.5, 0.98), None),  # its own runs differ by more than it gains
        (runs(A, 0.2, 0.2, wall=11.2), None),  # the pauses only moved into the application's time
        (runs(A, 0.2, 0.2) + runs(A, 0.1, failure="out-of-memory") + runs(B, 0.6, 0.6), B),
    ],
)
def test_the_winner(others, winner):
    assert Standings("throughput", runs((), 1.0, 1.05) + others).winner() == winner


def test_anything_that_finishes_twice_beats_a_start_that_runs_out_of_memory():
    start = runs((), 0.1, failure="out-of-memory")
    assert Standings("throughput", start + runs(A, 2.0, 2.1)).winner() == A
    assert Standings("throughput", start + runs(A, 2.0)).winner() is None


def test_a_start_that_crashes_by_chance_makes_no_winner():
    start = runs((), 1.0, 1.0) + runs((), 0.1, failure="crashed")
    assert Standings("throughput", start + runs(A, 2.0, 2.1)).winner() is None


@given(seed=st.integers(0, 999))
def test_flags_that_are_worse_never_win(seed):
    rng = random.Random(seed)

    def noisy(flags, mean):
        return runs(flags, *(mean * rng.lognormvariate(0, 0.1) for _ in range(2)))

    assert Standings("throughput", noisy((), 1) + noisy(A, 1.2) + noisy(B, 1.3)).winner() is None
