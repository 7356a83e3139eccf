"""The pages of compare, fleet and tune, in a real browser."""

import gzip
import shutil
from pathlib import Path

import pytest

import gcwhy
from gcwhy.comparison import compare
from gcwhy.fleet import survey
from gcwhy.prediction import tune
from gcwhy.render.html import comparison_page, fleet_page, tuning_page
from gcwhy.units import G


@pytest.fixture(scope="module")
def comparison(log):
    return compare(gcwhy.read(log("parallel-leak"))[0], gcwhy.read(log("g1"))[0])


@pytest.fixture(scope="module")
def fleet(log, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    for name in ("cms", "g1", "parallel-leak", "serial-no-clock"):
        shutil.copy(log(name), folder / f"{name} &lt;&.log.gz")
    return survey(folder, workers=1)


@pytest.fixture(scope="module")
def tuning():
    return tune(Path(__file__).with_name("data") / "g1-small-young.log.gz", max_heap=G)


def test_a_comparison_draws_both_runs_on_the_same_scales(visit, comparison):
    page = visit(comparison_page(comparison))
    assert page.locator("h1").inner_text() == str(comparison.summary)
    assert page.locator("[data-measure]").count() == len(comparison.measures)
    before, after = page.evaluate("[...views.values()].map((view) => view.charts.map(({plot}) => plot.scales.y.max))")
    assert before == after
    assert before[0] > comparison.before.heap_peak_bytes


def test_a_fleet_sorts_by_a_column_and_shows_findings(visit, fleet):
    page = visit(fleet_page(fleet))

    def order():
        return page.locator(".jvm").all_text_contents()

    assert order() == [jvm.name for jvm in fleet.jvms]
    page.get_by_role("button", name="Max pause").click()
    assert order() == [jvm.name for jvm in sorted(fleet.jvms, key=lambda jvm: -jvm.max_pause_s)]
    for _ in range(2):
        page.get_by_role("button", name="Throughput").click()
        assert order()[-1].startswith("serial-no-clock")
    page.get_by_role("button", name="p99").click()
    assert order() == [jvm.name for jvm in sorted(fleet.jvms, key=lambda jvm: -jvm.p99_pause_s)]
    page.get_by_role("button", name="JVM", exact=True).click()
    assert order() == sorted(jvm.name for jvm in fleet.jvms)
    page.locator(".jvm", has_text="parallel-leak").click()
    opened = page.locator(".opened:visible").inner_text()
    assert all(text in opened for text in ("live set grew", "Parallel", "gcwhy report 'parallel-leak &lt;&.log.gz'"))


def test_a_fleet_does_not_call_a_scrap_of_log_healthy(visit, log, tmp_path):
    text = gzip.decompress(log("g1").read_bytes())
    (tmp_path / "scrap.log").write_bytes(b"".join(text.splitlines(keepends=True)[:40]))
    (tmp_path / "cut.log.gz").write_bytes(log("g1").read_bytes()[:30])
    html = fleet_page(survey(tmp_path, workers=1))
    assert str(tmp_path) not in html
    page = visit(html)
    assert page.locator("main .healthy").count() == 0
    assert "Too little to judge" in page.locator(".sortable").inner_text()
    assert "could not be read" in page.locator("h1").inner_text()


def test_runs_that_cannot_be_compared_are_not_called_worse(visit, log):
    page = visit(comparison_page(compare(*gcwhy.read(log("zgc-no-pauses")), *gcwhy.read(log("g1")))))
    assert "compared" in page.locator("h1").inner_text()
    assert page.locator(".verdict.info").count() == 1


def test_tuning_a_leak_leads_with_the_leak(visit, log):
    page = visit(tuning_page(tune(log("parallel-leak"))))
    assert "leak" in page.locator(".verdict.critical h1").inner_text()


def test_trade_offs_are_drawn_where_their_figures_put_them(visit, tuning):
    page = visit(tuning_page(tuning))
    assert page.locator(".plan code").inner_text().split() == list(tuning.flags)
    assert page.locator("circle.pick").count() == len(tuning.choices) > 0
    now, best = page.locator("rect.pick").bounding_box(), page.locator("circle.pick").last.bounding_box()
    assert best["x"] > now["x"]
    assert best["y"] > now["y"]


def test_a_refusal_to_tune_is_a_short_headline_and_then_what_to_do(visit, log):
    refused = tune(log("epsilon"))
    page = visit(tuning_page(refused))
    assert page.locator("h1").inner_text() == str(refused.refused)
    assert "-X" not in str(refused.refused)
    assert page.locator(".advice .copyable").count() > 0
