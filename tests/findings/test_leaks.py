import math

import pytest
from findings.made_logs import DAY, HOUR, alarms, full_pause, read, recorded, service
from hypothesis import given, settings
from hypothesis import strategies as st

from gcwhy.analysis import floor_trend
from gcwhy.units import M


def ids(run):
    return [finding.id for finding in run.findings]


def test_a_leak_has_its_true_rate():
    # The workload kept 2% of 500 MB a second.
    assert floor_trend(recorded("leak-early.jdk17-g1")).bytes_per_s == pytest.approx(10 * M, rel=0.15)


def test_a_slow_leak_in_a_week_has_its_rate_and_its_end(tmp_path):
    run = read(tmp_path, service(lambda time: 600 + 80 * time / DAY))
    assert alarms(run) == ["leak"]
    assert floor_trend(run).bytes_per_s * DAY == pytest.approx(80 * M, rel=0.15)
    assert run.findings[0].summary.arguments["left"] == pytest.approx((2048 - 1160) / 80 * DAY, rel=0.25)


def test_a_leak_that_begins_midway(tmp_path):
    assert alarms(read(tmp_path, service(lambda time: 600 + 250 * max(time / DAY - 4, 0))))[:1] == ["leak"]


@pytest.mark.parametrize(
    "live",
    [
        lambda time: 600,
        lambda time: 1200 - 1000 * 0.5 ** (time / (8 * HOUR)),
        lambda time: min(200 + 500 * time / DAY, 1200),
        lambda time: 500 if time < 3.5 * DAY else 1100,
        lambda time: 500 + 600 * (time % DAY) / DAY,
    ],
    ids=["flat", "warm-up", "cache that fills", "step", "daily sawtooth"],
)
def test_a_week_that_only_looks_like_a_leak(tmp_path, live):
    assert alarms(read(tmp_path, service(live))) == []


@settings(max_examples=8)
@given(seed=st.integers(0, 999), live=st.integers(100, 1400), days=st.floats(0.5, 4))
def test_a_steady_service_never_raises_an_alarm(tmp_path_factory, seed, live, days):
    assert alarms(read(tmp_path_factory.mktemp("log"), service(lambda _: live, days=days, seed=seed))) == []


def test_a_leak_shows_beneath_a_nightly_job(tmp_path):
    run = read(tmp_path, service(lambda time: 300 + 60 * time / DAY + 500 * (time % DAY < 5 * HOUR)))
    assert alarms(run) == ["leak"]


def test_three_troughs_between_busy_days_are_too_few_to_call_a_leak(tmp_path):
    def live(time):
        quiet = time % DAY >= 18 * HOUR
        return 400 + 120 * time / DAY + (0 if quiet else 80) + 600 * (time % DAY < 4 * HOUR)

    assert alarms(read(tmp_path, service(live, days=3))) == []


def test_a_heap_that_filled_and_was_relieved_says_so(tmp_path):
    filling = (min(60 + 20 * number, 900) for number in range(50))
    lines = [
        f"{10 + n}.000: [Full GC {live + 90}000K->{live}000K(1000000K), 0.5 secs]" for n, live in enumerate(filling)
    ]
    lines += [f"{HOUR * n}.000: [GC 90000K->20000K(1000000K), 0.01 secs]" for n in range(1, 12)]
    run = read(tmp_path, "\n".join(lines) + "\n")
    assert run.summary.live_bytes == 20_000 * 1024
    assert "Later it fell to 19.5 MB" in str(run.findings[0].summary)


def test_a_log_with_no_old_collection_is_too_short_to_tell(tmp_path):
    run = read(tmp_path, service(lambda _: 100, days=0.15))
    assert [finding.id for finding in run.findings] == ["leak-undecided"]


def test_a_leak_after_eight_quiet_days(tmp_path):
    run = read(tmp_path, service(lambda time: 300 + 2400 * max(time / DAY - 8, 0), days=8.8, hourly_gc=True))
    assert (alarms(run)[0], run.findings[0].severity) == ("leak", "critical")
    assert floor_trend(run).start_s == pytest.approx(8 * DAY, abs=4 * HOUR)


def test_a_late_leak_is_found_before_it_fills_the_heap(tmp_path):
    run = read(tmp_path, service(lambda time: 300 + 2400 * max(time / DAY - 8, 0), days=8.4, hourly_gc=True))
    assert alarms(run) == ["leak"]
    assert run.findings[0].summary.arguments["left"] == pytest.approx(8 * HOUR, rel=0.25)


def test_a_log_that_ends_on_the_daily_peak_shows_no_leak(tmp_path):
    run = read(tmp_path, service(lambda time: 300 + 2400 * (time / DAY % 1) * (time % DAY < 0.45 * DAY), days=8.4))
    assert alarms(run) == []


def test_a_heap_that_a_program_fills_as_it_loads_is_too_small(tmp_path):
    sizes = [min(300 * n, 2850) for n in range(1, 30)]
    run = read(tmp_path, "".join(full_pause(n / 2, "Ergonomics", 0.3, size) for n, size in enumerate(sizes, 1)))
    assert alarms(run)[0] == "heap-too-small"


def test_a_climb_after_the_last_old_collection(tmp_path):
    text = service(lambda time: 200 if time < HOUR else 300 + 3000 * time / DAY, days=0.6, old_mb=8000, hourly_gc=True)
    lines = text.splitlines(keepends=True)
    start = lines[: next(number for number, line in enumerate(lines) if "Full GC" in line) + 1]
    climb = [
        f"{HOUR + 60 * n}.000: [GC {1100 + 9 * n}000K->{200 + 9 * n}000K(9240576K), 0.02 secs]\n" for n in range(1, 600)
    ]
    assert "leak-undecided" in ids(read(tmp_path, "".join(start + climb)))


def test_a_sawtooth_that_ends_on_a_tooth_is_not_in_doubt(tmp_path):
    assert ids(read(tmp_path, service(lambda _: 100, days=1))) == []


def test_a_live_set_that_is_level_while_idle_is_no_leak(tmp_path):
    busy = [full_pause(30 * n, "System.gc()", 0.1, 40 * n, before_mb=40 * n + 900) for n in range(1, 31)]
    idle = [full_pause(900 + 60 * n, "System.gc()", 0.1, 1200, before_mb=1201) for n in range(1, 61)]
    assert "leak" in ids(read(tmp_path, "".join(busy)))
    assert "leak" not in ids(read(tmp_path, "".join(busy + idle)))


def test_a_live_set_that_follows_the_morning_load_is_no_leak(tmp_path):
    def morning(clock):
        rows = (full_pause(clock(n), "Ergonomics", 0.1, 400 + 20 * n, before_mb=2900) for n in range(1, 41))
        return ids(read(tmp_path, "".join(rows)))

    assert "leak" in morning(lambda n: 300 * n)
    assert "leak" not in morning(lambda n: 4000 * math.log(n + 1))


def test_a_short_rise_gets_no_countdown():
    assert "left" not in recorded("leak-early.jdk17-g1").findings[0].summary.arguments


def classes(sizes_mb, every):
    rows = (
        full_pause(every * n, "Metadata GC Threshold", 0.3, 100 + size, classes_mb=size)
        for n, size in enumerate(sizes_mb, 1)
    )
    return "".join(rows)


def test_a_server_that_loads_its_classes_leaks_nothing(tmp_path):
    (finding,) = read(tmp_path, classes([20, 35, 58, 97, 160], every=10)).findings
    assert (finding.id, finding.facts.kind) == ("metaspace", "start-up")
    assert finding.severity != "critical"


def test_classes_that_pile_up_for_days_are_a_leak(tmp_path):
    (finding, *_) = read(tmp_path, classes(range(100, 500, 20), every=3 * HOUR)).findings
    assert (finding.id, finding.severity, finding.facts.kind) == ("metaspace", "warning", "leak")


@pytest.mark.parametrize(("eden_mb", "leaks"), [(8, False), (60, True)])
def test_a_jvm_that_has_done_little_work_is_still_warming_up_however_slowly_it_runs(tmp_path, eden_mb, leaks):
    lines = (
        f"[{9 * n + 9}.000s][info][gc] GC({n}) Pause Full (Ergonomics) {20 + n + eden_mb}M->{20 + n}M(160M) 9.000ms\n"
        for n in range(25)
    )
    assert ("leak" in ids(read(tmp_path, "[0.003s][info][gc] Using Parallel\n" + "".join(lines)))) == leaks


@pytest.mark.parametrize(("step_mb", "leaks"), [(1, False), (60, True)])
def test_young_pauses_after_the_last_floor_show_whether_a_rise_goes_on(tmp_path, step_mb, leaks):
    def pause(number, kind, after_mb):
        title = f"GC({number}) Pause {kind} (Allocation Failure)"
        return f"[{10 * number + 10}.000s][info][gc] {title} {after_mb + 600}M->{after_mb}M(8192M) 20.000ms\n"

    rising = [pause(number, "Full" if number % 4 == 3 else "Young", 300 + 60 * number) for number in range(40)]
    later = [pause(number, "Young", 2640 + step_mb * (number - 39)) for number in range(40, 52)]
    run = read(tmp_path, "[0.003s][info][gc] Using Parallel\n" + "".join(rising + later))
    assert ("leak" in ids(run)) == leaks


def test_a_heap_that_fills_in_the_first_minutes_may_only_be_too_small(tmp_path):
    sizes = [min(100 * n, 2900) for n in range(1, 36)]
    text = "".join(full_pause(5 * n, "Ergonomics", 0.5, size) for n, size in enumerate(sizes, 1))
    header = service(lambda _: 0, days=0)
    leak = read(tmp_path, header + text).findings[0]
    assert (leak.id, "a job that needs more memory" in str(leak.summary)) == ("leak", True)
    assert "-Xmx" in " ".join(flag for advice in leak.advice for flag in advice.flags)
