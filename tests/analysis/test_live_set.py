import gzip
import re
from pathlib import Path

import pytest
from findings.made_logs import HOUR, QUICK, read, recorded, service, young_pauses

import gcwhy
from gcwhy.analysis import floor, live_set
from gcwhy.units import M

SESSIONS = Path(__file__).parents[1] / "prediction" / "data"


@pytest.mark.parametrize("name", ["17-g1", "17-g1-young64m", "17-serial", "8-parallel"])
def test_one_program_has_one_live_set_under_any_collector(name):
    live = live_set(gcwhy.read(SESSIONS / f"sessions-{name}.log.gz")[0])
    assert live.value == pytest.approx(47 * M, rel=0.08)
    assert live.low <= 47 * M <= live.high
    assert live.value <= live.peak < 52 * M


@pytest.mark.parametrize(
    ("name", "kept"),
    [("healthy-warmup.jdk17-zgc", 40), ("healthy-sawtooth.jdk8-cms", 17), ("premature-promotion.jdk17-g1", 17)],
)
def test_the_live_set_is_what_the_workload_kept(name, kept):
    assert live_set(recorded(name)).value == pytest.approx(kept * M, rel=0.12)


def test_a_floor_of_g1_is_far_above_its_sighting():
    floors = floor(gcwhy.read(SESSIONS / "sessions-17-g1-young64m.log.gz")[0])
    assert floors["bytes"].median() > 2 * floors["live_bytes"].median()


def test_a_compaction_is_trusted_over_a_marking():
    live = live_set(recorded("concurrent-mode-failure.jdk8-cms"))
    assert live.exact
    assert live.value == pytest.approx(70 * M, rel=0.04)


def test_it_is_only_bounded_until_the_old_generation_is_collected():
    summary = recorded("healthy-biglive.jdk25-g1").summary
    assert (summary.live_bytes, summary.live_range_bytes) == (None, None)
    assert summary.live_at_most_bytes == pytest.approx(95 * M, rel=0.06)


@pytest.mark.parametrize("second", [1, 201])
def test_a_collection_in_the_first_minutes_says_nothing_of_the_hours_after(tmp_path, second):
    lines = young_pauses(QUICK * 10).splitlines(keepends=True)
    full = f"GC({second // 10}) Pause Full (System.gc()) 30M->9M(1024M) 5.000ms"
    lines.insert(2 + second // 10 * 2, f"[{second}.000s][info][gc] {full}\n")
    summary = read(tmp_path, "".join(lines)).summary
    assert (summary.floors, summary.live_bytes, summary.live_at_most_bytes) == (1, None, 100 * M)


def test_the_bound_holds_for_a_live_set_that_grows():
    summary = recorded("leak-oom.jdk8-parallel").summary
    assert summary.live_bytes <= summary.live_at_most_bytes


def test_data_dropped_at_exit_is_left_out(tmp_path):
    run = read(tmp_path, service(lambda time: 600 if time < 23.4 * HOUR else 5, days=1.01, hourly_gc=True))
    assert run.pauses.filter(kind="full")["heap_after_bytes"][-1] < 6 * M
    assert floor(run)["bytes"].min() > 580 * M


def test_the_peak_is_that_of_the_whole_run(tmp_path):
    live = live_set(read(tmp_path, service(lambda time: 1200 if time < 9 * HOUR else 300, days=1, hourly_gc=True)))
    assert (live.value, live.peak) == pytest.approx((300 * M, 1200 * M), rel=0.03)


def test_back_to_back_cycles_in_a_thin_log_give_no_figure(tmp_path):
    lines = (
        f"[{n / 10:.3f}s][info][gc] GC({n}) Garbage Collection (Allocation Rate) 132M(82%)->120M(75%)\n"
        for n in range(1, 40)
    )
    summary = read(tmp_path, "".join(lines)).summary
    assert (summary.live_bytes, summary.live_at_most_bytes) == (None, 120 * M)


def test_shenandoahs_default_log_gives_about_what_its_detailed_one_counts(tmp_path):
    detailed = Path(__file__).with_name("jetty-21-shenandoah.log.gz")
    lines = gzip.decompress(detailed.read_bytes()).decode().splitlines(keepends=True)
    counted = live_set(gcwhy.read(detailed)[0])
    estimated = live_set(read(tmp_path, "".join(line for line in lines if re.search(r"\[gc *]", line))))
    assert (counted.exact, estimated.exact) == (True, False)
    assert estimated.value == pytest.approx(counted.value, rel=0.15)
    assert floor(gcwhy.read(detailed)[0])["exact"].all()
