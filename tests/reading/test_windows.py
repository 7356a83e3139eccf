import pytest
from reading.logs import run_of

from gcwhy import InputError, UsageError
from gcwhy.model.moments import on_axis, window

LINE = "[2027-03-{day:02}T{hour:02}:00:00.000+0800][{up}.000s] GC({n}) Pause Young (Any Cause) 9M->1M(30M) 0.0ms\n"


def hourly(count):
    return run_of("".join(LINE.format(day=4 + n // 24, hour=n % 24, up=n * 3600 + 60, n=n) for n in range(count)))


@pytest.mark.parametrize(
    "moment", ["7260", "2h1m", "121min", "2:00", "02:00:00", "2027-03-04 02:00", "2027-03-03T18:00Z"]
)
def test_spellings_of_one_moment(moment):
    assert on_axis(hourly(5), moment) == 7260


def test_a_window_keeps_its_own_events_and_allocation():
    (part,) = window([hourly(9)], "01:30", "04:30")
    assert (part.pauses["number"].to_list(), part.duration_s) == ([3, 4, 5], 3 * 3600)
    assert part.heap["allocated_bytes"].to_list() == [None, 8 << 20, 8 << 20]


def test_times_that_cannot_be_placed_are_refused():
    with pytest.raises(UsageError, match="more than one day"):
        on_axis(hourly(40), "02:00")
    with pytest.raises(UsageError, match="not a time"):
        on_axis(hourly(2), "noon")
    with pytest.raises(InputError, match="No part of the log"):
        window([hourly(2)], "9h", None)
    with pytest.raises(InputError, match="no timestamps"):
        window([run_of("GC(0) Pause Full (System.gc()) 9M->1M(30M) 1.0ms\n")], "1s", None)
