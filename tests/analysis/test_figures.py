from dataclasses import replace

import numpy as np
import pytest
from findings.made_logs import QUICK, read, recorded, young_pauses
from hypothesis import given
from hypothesis import strategies as st

from gcwhy.analysis import percentile, rates, worst_window
from gcwhy.analysis.timeline import paused_between
from gcwhy.model import Gap

RECORD = "GC(7) Pause Young (Normal) (G1 Evacuation Pause) 70M->10M(128M) 5.000ms\n"


def test_figures_match_what_the_jvm_counted():
    summary = recorded("leak-early.jdk17-g1").summary
    assert (summary.pauses.count, summary.pauses.young_count, summary.pauses.max_s) == (105, 83, 0.005751)
    assert summary.allocated_bytes == pytest.approx(3_188_305_640, rel=0.02)
    assert sum(group.total_s for group in summary.pauses.by_cause) == pytest.approx(summary.pauses.total_s)


def test_the_breakdown_agrees_with_the_table_of_pauses():
    run = recorded("leak-early.jdk17-g1")
    counts = {(kind, cause): count for kind, cause, count in run.pauses.group_by("kind", "cause").len().rows()}
    assert {(group.kind, group.cause): group.count for group in run.summary.pauses.by_cause} == counts


@pytest.mark.parametrize(
    "text", [f"[12.345s][info][gc] {RECORD}", "".join(RECORD.replace("7", str(n), 1) for n in range(9))]
)
def test_no_throughput_from_one_record_or_without_a_clock(tmp_path, text):
    run = read(tmp_path, text)
    assert (run.summary.throughput, run.summary.allocation_rate, run.summary.worst_window) == (None, None, None)
    assert rates(run).is_empty()


def test_gaps_are_left_out(tmp_path):
    run = read(tmp_path, young_pauses(QUICK))
    holed = replace(run, end=run.end + 400, gaps=(Gap(run.end, run.end + 400),))
    assert holed.summary.throughput == pytest.approx(run.summary.throughput)
    assert rates(holed, 4)["throughput"][-1] is None


def test_the_worst_minute(tmp_path):
    worst = worst_window(read(tmp_path, young_pauses([*QUICK, *[(6, 20, 0)] * 6, *QUICK])))
    assert (worst.start_s, worst.throughput) == pytest.approx((410, 0.4))


@given(width=st.floats(0.05, 2))
def test_the_worst_window_is_the_worst_of_all(width):
    run = recorded("premature-promotion.jdk21-serial")
    starts = np.minimum(run.pauses["time"].to_numpy(), run.end - width)
    assert worst_window(run, width).throughput == pytest.approx(
        1 - paused_between(run, starts, starts + width).max() / width
    )


@given(buckets=st.integers(1, 300))
def test_buckets_add_up_to_the_whole(buckets):
    run = recorded("explicit-gc.jdk8-parallel")
    assert rates(run, buckets)["throughput"].mean() == pytest.approx(run.summary.throughput, abs=0.001)
    assert rates(run, buckets)["allocation_rate"].mean() == pytest.approx(run.summary.allocation_rate, rel=0.05)


@given(st.lists(st.floats(0, 100), min_size=1), st.sampled_from([0.5, 0.75, 1]))
def test_percentiles_are_by_nearest_rank(values, share):
    assert percentile(np.sort(values), share) == np.quantile(values, share, method="inverted_cdf")
