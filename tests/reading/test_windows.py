from datetime import datetime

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


def stamped(*stamps, uptime=True):
    """Half an hour apart."""
    line = "[2026-10-25T{}]{} GC({}) Pause Young (Any Cause) 9M->1M(30M) 0.0ms\n"
    return run_of("".join(line.format(at, f"[{n * 1800}.000s]" if uptime else "", n) for n, at in enumerate(stamps)))


AUTUMN = [
    "01:30:00.000+0200",
    "02:00:00.000+0200",
    "02:30:00.000+0200",
    "02:00:00.000+0100",
    "02:30:00.000+0100",
    "03:00:00.000+0100",
]
FORWARD = ["01:00:00.000+0000", "01:30:00.000+0000", "16:00:00.000+0000", "16:30:00.000+0000"]
BACK = ["15:00:00.000+0000", "15:30:00.000+0000", "02:00:00.000+0000", "02:30:00.000+0000"]


@pytest.mark.parametrize("uptime", [True, False])
@pytest.mark.parametrize("stamps", [AUTUMN, FORWARD, BACK])
def test_each_pause_has_its_own_stamp_whatever_the_clock_did(stamps, uptime):
    run = stamped(*stamps, uptime=uptime)
    moments = [datetime.fromisoformat(f"2026-10-25T{stamp}") for stamp in stamps]
    assert run.pauses["time"].is_sorted()
    assert [run.wall_clock(time).isoformat() for time in run.pauses["time"]] == [at.isoformat() for at in moments]
    assert [on_axis(run, at) for at in moments] == run.pauses["time"].to_list()


def test_a_time_of_day_after_the_clocks_went_back():
    assert on_axis(stamped(*AUTUMN), "03:00") == 9000
    with pytest.raises(UsageError, match="3600s or 7200s"):
        on_axis(stamped(*AUTUMN), "02:30")


def test_dates_on_concurrent_phases_alone_date_the_pauses():
    run = run_of(
        "10.000: [GC 9K->1K(30K), 0.1 secs]\n"
        "2010-04-20T18:50:20.000+0100: 20.000: [CMS-concurrent-mark: 1.0/1.0 secs]\n"
    )
    assert run.wall_clock(10).isoformat() == "2010-04-20T18:50:10+01:00"
