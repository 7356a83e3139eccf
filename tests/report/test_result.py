import gzip
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gcwhy
from gcwhy.analysis import floor, floor_trend
from gcwhy.messages import Message
from gcwhy.model.omissions import Omission
from gcwhy.model.run import Gap
from gcwhy.render.html import report_page
from gcwhy.render.html.report import report
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.breakdowns import breakdowns
from gcwhy.render.html.report.building import MOST_RUNS
from gcwhy.render.html.report.slices import slices
from gcwhy.render.html.report.thinning import thin

NAMES = sorted(path.name.removesuffix(".log.gz") for path in Path(__file__).with_name("data").glob("*.log.gz"))


def series_of(shown, chart):
    return {series.role: series for each in shown.charts if each.id == chart for series in each.series}


@given(st.integers(0, 2**32 - 1), st.integers(1, 5000), st.integers(24, 600), st.booleans())
def test_thinning_keeps_the_ends_and_the_extremes_of_every_stretch(seed, count, most, scatter):
    random = np.random.default_rng(seed)
    x = np.sort(random.exponential(size=count).round(2) ** 3)
    y = random.lognormal(size=count).round(1)
    rows = thin(x, y, most, near=[x[count // 2]], scatter=scatter)
    assert len(rows) <= most + 2
    assert (np.diff(rows) > 0).all()
    assert (rows[0], rows[-1]) == (0, count - 1)
    reach = (x[-1] - x[0]) / (most // 4) + 1e-9
    for row in random.integers(count, size=30):
        close = y[rows][abs(x[rows] - x[row]) <= reach]
        assert close.min() <= y[row] <= close.max()


def test_thinning_keeps_every_point_where_a_click_leads():
    x = np.arange(100_000.0)
    assert set(range(49_950, 50_050)) <= set(thin(x, np.sin(x), 1000, near=[50_000]).tolist())


@pytest.mark.parametrize("name", NAMES)
def test_a_short_log_is_drawn_whole_and_adds_up(log, name):
    (run,) = gcwhy.read(log(name))
    (shown,) = report(run).runs
    assert not any(chart.thinned for chart in shown.charts)
    for chart in shown.charts:
        for series in chart.series:
            assert len(series.x) == len(series.y) > 0
            assert (np.diff(series.x) > 0).all(), (chart.id, series.role)
    drawn = sorted(y for series in series_of(shown, "pauses").values() for y in series.y)
    assert drawn == pytest.approx(sorted(run.pauses["duration_s"]), abs=1e-7)
    if bins := shown.whole.breakdowns.histogram:
        assert sum(each.count for each in bins) == run.pauses.height
        assert bins[-1].low_s <= run.summary.pauses.max_s < bins[-1].high_s
    if run.pauses.height:
        assert run.summary.pauses.longest.number in [pause.number for pause in shown.whole.notables]


@pytest.mark.parametrize(
    ("name", "present", "absent"),
    [
        ("cms", {"heap", "generations", "pauses", "cycles", "tenuring", "safepoints", "promotion"}, {"stalls"}),
        ("g1", {"heap", "generations", "pauses", "phases", "metaspace", "allocation"}, {"stalls", "safepoints"}),
        ("zgc-stalls", {"heap", "pauses", "stalls", "cycles"}, {"tenuring", "cpu"}),
        ("zgc-no-pauses", {"heap"}, {"pauses", "paused", "generations"}),
        ("serial-no-clock", {"heap", "pauses"}, {"allocation", "promotion", "paused"}),
        ("zgc-no-clock", {"heap", "pauses"}, {"allocation", "paused"}),
    ],
)
def test_only_what_the_log_supports_is_charted(log, name, present, absent):
    charts = {chart.id for chart in report(gcwhy.read(log(name))).runs[0].charts}
    assert present <= charts
    assert not absent & charts


def test_the_floor_and_its_trend_are_those_of_the_analysis(log):
    (run,) = gcwhy.read(log("parallel-leak"))
    heap = series_of(report(run).runs[0], "heap")
    assert heap["floor"].y == floor(run)["live_bytes"].to_list()
    assert heap["trend"].y[-1] == round(floor_trend(run).end_bytes)
    assert max(heap["used"].y) == run.summary.heap_peak_bytes


def test_without_a_clock_the_axis_counts(log):
    (run,) = gcwhy.read(log("serial-no-clock"))
    axis = report(run).runs[0].axis
    assert (axis.counts, axis.start, axis.end) == ("number", 1, run.pauses.height)
    assert report(gcwhy.read(log("zgc-no-clock"))).runs[0].axis.counts == "gc_id"


def test_a_time_window_keeps_pauses_in_their_places(log):
    (run,) = gcwhy.read(log("g1"))
    part = run.between(run.pauses["time"][run.pauses.height // 2], None)
    (shown,) = report(part).runs
    assert series_of(shown, "heap")["used"].x[0] == pytest.approx(part.start, abs=1e-3)
    for pause in shown.whole.notables:
        assert pause.x == run.pauses["time"][pause.number - 1]


def test_a_line_breaks_at_a_gap(log):
    (run,) = gcwhy.read(log("g1"))
    ended, began = run.heap["time"][9], run.heap["time"][10]
    used = series_of(report(replace(run, gaps=(Gap(ended, (ended + began) / 2),))).runs[0], "heap")["used"]
    assert ended < used.x[used.y.index(None)] < began


def test_the_wall_clock_follows_a_machine_that_slept(tmp_path):
    line = "[2026-03-01T{}.000+0800][{}.000s][info][gc] GC({}) Pause Young (Allocation Failure) 9M->2M(20M) 1.000ms\n"
    stamps = [("10:00:01", 1), ("10:00:02", 2), ("10:00:33", 3), ("10:00:34", 4)]
    (tmp_path / "gc.log").write_text("".join(line.format(*stamp, gc) for gc, stamp in enumerate(stamps)))
    offsets = [
        offset for shown in report(gcwhy.read(tmp_path / "gc.log")).runs for _, offset in shown.axis.wall_offsets
    ]
    assert [offset % 86_400 for offset in offsets] == pytest.approx([36_000, 36_030], abs=0.002)


def test_the_worst_run_is_shown_first(log, tmp_path):
    for name in ("g1", "parallel-leak", "shenandoah"):
        (tmp_path / f"{name}.log").write_bytes(gzip.decompress(log(name).read_bytes()))
    made = report(gcwhy.read(tmp_path))
    assert made.runs[made.worst].whole.summary.collector == "parallel"


def test_too_many_runs_are_refused(log):
    with pytest.raises(gcwhy.LimitError, match="fleet"):
        report(gcwhy.read(log("epsilon")) * (MOST_RUNS + 1))


@given(st.sampled_from(NAMES), st.floats(0, 1), st.sampled_from([1, 3, 20, 300]))
def test_any_excerpt_of_a_log_gives_a_page(log, tmp_path, name, start, length):
    lines = gzip.decompress(log(name).read_bytes()).splitlines(keepends=True)
    (tmp_path / "gc.log").write_bytes(b"".join(lines[int(start * (len(lines) - 1)) :][:length]))
    with suppress(gcwhy.InputError):
        made = report(gcwhy.read(tmp_path / "gc.log"))
        assert report_page(made).count('<section class="run"') == len(made.runs)


def test_an_impossible_age_is_left_out(log, tmp_path):
    (tmp_path / "gc.log").write_bytes(gzip.decompress(log("cms").read_bytes()).replace(b"- age   1:", b"- age 999:", 1))
    assert max(breakdowns(gcwhy.read(tmp_path / "gc.log")[0]).ages) <= 15


def test_slices_add_up_to_the_run(log):
    (run,) = gcwhy.read(log("parallel-leak"))
    made, pauses = slices(run, Positions(run), 40, []), run.summary.pauses
    assert len(made.count) <= 42
    assert (sum(made.count), sum(made.full_count)) == (pauses.count, pauses.full_count)
    assert sum(made.total_s) == pytest.approx(pauses.total_s, abs=1e-4)
    assert made.number[int(np.argmax(made.max_s))] == pauses.longest.number


def test_what_a_log_lacks_is_said_once_and_without_its_folder(log, tmp_path):
    lines = gzip.decompress(log("g1").read_bytes()).splitlines(keepends=True)
    (tmp_path / "gc.log").write_bytes(b"".join(lines[:100] + lines[-100:]))
    (run,) = gcwhy.read(tmp_path / "gc.log")
    page = report_page(report(run))
    assert str(tmp_path) in str(run.omissions[0].message)
    assert str(tmp_path) not in page
    assert page.count("are missing") == 1


def test_many_gaps_do_not_hide_that_a_log_is_cut_off(log):
    (run,) = gcwhy.read(log("g1"))
    gaps = [Omission("gap", Message("report.line", line=number)) for number in range(9)]
    cut = Omission("truncated", Message("report.line", line=777))
    page = report_page(report(replace(run, omissions=(*gaps, cut))))
    assert "line 777" in page
    assert re.search(r"And \d more of these", page)


def test_stalls_are_counted_beside_the_pauses(log):
    (run,) = gcwhy.read(log("zgc-stalls"))
    row = rf"Allocation stalls</td><td[^>]*>{run.summary.stalls.count:,}</td>"
    assert re.search(row, report_page(report(run)))


def test_growing_classes_are_given_with_their_objects(log, tmp_path):
    (tmp_path / "gc.log.gz").write_bytes(log("g1").read_bytes())
    head = " num     #instances         #bytes  class name\n" + "-" * 46
    for count in (1000, 5000):
        sizes = f"{count} {count * 4000}"
        (tmp_path / f"histo{count}.txt").write_text(f"{head}\n   1:  {sizes}  shop.Cart\nTotal {sizes}\n")
    table = report_page(report(gcwhy.read(tmp_path))).partition('data-breakdown="class"')[2].partition("</table>")[0]
    assert all(text in table for text in ("Cart", "+15.3 MB", "+4,000"))
