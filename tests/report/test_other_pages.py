"""The pages of compare, fleet and tune, in a real browser."""

import shutil
from pathlib import Path

import pytest

import gcwhy
from gcwhy.comparison import compare
from gcwhy.fleet import survey
from gcwhy.messages import language
from gcwhy.prediction import tune
from gcwhy.render.html import comparison_page, fleet_page, tuning_page
from gcwhy.units import G

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True}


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
    before, after = page.evaluate("[...views.values()].map((view) => view.plots.map(({scales}) => scales.y.max))")
    assert before == after
    assert before[0] > comparison.before.heap_peak_bytes


def test_a_fleet_sorts_by_a_column_and_shows_findings(visit, fleet):
    page = visit(fleet_page(fleet))

    def order():
        return page.locator(".jvm b").all_text_contents()

    assert order() == [jvm.name for jvm in fleet.jvms]
    page.get_by_role("button", name="Max pause").click()
    assert order() == [jvm.name for jvm in sorted(fleet.jvms, key=lambda jvm: -jvm.max_pause_s)]
    for _ in range(2):
        page.get_by_role("button", name="Throughput").click()
        assert order()[-1].startswith("serial-no-clock")
    page.locator(".jvm summary", has_text="parallel-leak").click()
    assert "live set grew" in page.locator(".jvm details[open]").inner_text()


def test_trade_offs_are_drawn_where_their_figures_put_them(visit, tuning):
    page = visit(tuning_page(tuning))
    assert page.locator(".lead code").inner_text().split() == list(tuning.flags)
    assert page.locator("circle.pick").count() == len(tuning.choices) > 0
    now, best = page.locator("rect.pick").bounding_box(), page.locator("circle.pick").last.bounding_box()
    assert best["x"] > now["x"]
    assert best["y"] > now["y"]


def test_a_refusal_to_tune_gives_its_reason(visit, log):
    refused = tune(log("zgc-no-pauses"))
    assert refused.refused
    assert visit(tuning_page(refused)).locator("h1").inner_text() == str(refused.verdict)


def test_all_fit_a_phone_in_chinese(visit, comparison, fleet, tuning):
    with language("zh"):
        pages = [comparison_page(comparison), fleet_page(fleet), tuning_page(tuning)]
    for html in pages:
        page = visit(html, **PHONE)
        assert "由 gcwhy 生成" in page.locator("footer").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
