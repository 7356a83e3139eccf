"""The report in a real browser. `visit` fails a test on any console message or request."""

import gzip
import json
import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import gcwhy
from gcwhy import Run
from gcwhy.messages import language
from gcwhy.model.tables import conform
from gcwhy.render.html import report_page
from gcwhy.render.html.report import report

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = "</script><img src=x onerror=alert(1)>'\"{{7*7}}"
# The pixels that are in colour, which axes and their labels are not.
INKED = """canvas => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const {data} = copy.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4)
        count += data[i + 3] > 100 && Math.abs(data[i] - data[i + 1]) + Math.abs(data[i + 1] - data[i + 2]) > 60;
    return count;
}"""


def window(page):
    """The stretch on show, as every chart has it."""
    ranges = page.evaluate("[...views.values()].at(-1).plots.map(({scales}) => [scales.x.min, scales.x.max])")
    assert len(set(map(tuple, ranges))) == 1
    return ranges[0]


def plot_box(page, chart):
    over = page.locator(f"[data-chart={chart}] .u-over")
    over.scroll_into_view_if_needed()
    return over.bounding_box()


@pytest.mark.parametrize(
    "name",
    ["cms", "g1", "parallel-leak", "serial-no-clock", "shenandoah", "zgc-no-clock", "zgc-no-pauses", "zgc-stalls"],
)
def test_every_chart_is_drawn_on_a_phone(visit, page_of, name):
    page = visit(page_of(name), **PHONE)
    assert page.locator("h1").inner_text()
    canvases = page.locator("figure.chart canvas").all()
    assert canvases
    assert all(canvas.evaluate(INKED) > 10 for canvas in canvases)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_log_with_no_collection_gives_a_page(visit, page_of):
    assert "Epsilon" in visit(page_of("epsilon")).locator(".facts").inner_text()


def test_dragging_zooms_every_chart_and_the_buttons_move_the_window(visit, page_of):
    page = visit(page_of("cms"))
    first, last = window(page)
    box = plot_box(page, "heap")
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 50)
    page.mouse.up()
    quarter = (last - first) / 4
    assert window(page) == pytest.approx([first + quarter, first + 2 * quarter], rel=0.02)
    page.get_by_label("Later").click()
    assert window(page) == pytest.approx([first + 1.5 * quarter, first + 2.5 * quarter], rel=0.02)
    page.get_by_label("Zoom out").click()
    assert window(page) == pytest.approx([first + quarter, first + 3 * quarter], rel=0.02)
    page.get_by_role("button", name="Whole run").click()
    assert window(page) == pytest.approx([first, last])


def test_a_finger_zooms_too(visit, page_of):
    page = visit(page_of("g1"), **PHONE)
    first, last = window(page)
    box, touch = plot_box(page, "heap"), page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0.2), ("touchMove", 0.4), ("touchMove", 0.6), ("touchEnd", None)):
        points = [{"x": box["x"] + box["width"] * share, "y": box["y"] + 60}] if share else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert np.ptp(window(page)) == pytest.approx(0.4 * (last - first), rel=0.05)


def test_the_pointer_reads_a_point_and_the_legend_hides_a_series(visit, page_of, log):
    (run,) = gcwhy.read(log("cms"))
    page = visit(page_of("cms"))
    page.locator(f".pin[data-pause='{run.summary.pauses.longest.number}']").hover()
    assert page.locator(".tip:visible b").inner_text() == f"{run.summary.pauses.max_s * 1000:.3g} ms"
    canvas = page.locator("[data-chart=heap] canvas")
    inked = canvas.evaluate(INKED)
    page.locator("[data-chart=heap] .key").first.click()
    assert canvas.evaluate(INKED) < inked


def test_a_finding_leads_to_its_evidence(visit, page_of, log):
    (run,) = gcwhy.read(log("parallel-leak"))
    page = visit(page_of("parallel-leak"))
    whole = window(page)
    symptom = next(finding for finding in run.findings if finding.id == "full-gc")
    page.locator("summary", has_text=str(symptom.title)).click()
    page.locator("[data-finding=full-gc]").get_by_role("button", name="Show in charts").click()
    start, end = window(page)
    assert whole[0] < start <= symptom.start_s < symptom.end_s <= end
    assert 0 <= page.locator("[data-chart=pauses]").bounding_box()["y"] < 100


def test_a_notable_pause_shows_its_lines_and_its_reason(visit, page_of, log):
    (run,) = gcwhy.read(log("g1"))
    longest = run.summary.pauses.longest
    page = visit(page_of("g1"))
    page.locator(f".pin[data-pause='{longest.number}']").click()
    dialog = page.locator("dialog[open]")
    assert run.excerpt(longest.file, longest.line, longest.line)[0] in dialog.locator("pre").inner_text()
    assert dialog.locator(".points li").count() > 0
    page.keyboard.press("Escape")
    assert dialog.count() == 0
    whole = window(page)
    page.locator(f"tr[data-pause='{longest.number}']").click()
    dialog.get_by_role("button", name="Show in charts").click()
    start, end = window(page)
    assert start < longest.time_s < end
    assert end - start < np.ptp(whole)


def test_runs_can_be_picked(visit, page_of):
    page = visit(page_of("g1", "parallel-leak"))
    assert "Memory leak" in page.locator("h1:visible").inner_text()
    page.select_option("#run", page.locator("#run option", has_text="G1").get_attribute("value"))
    assert "G1" in page.locator(".facts:visible").inner_text()
    assert page.locator("canvas:visible").first.evaluate(INKED) > 10


def test_chinese_and_dark(visit, page_of):
    with language("zh"):
        page = visit(page_of("parallel-leak"), color_scheme="dark")
    assert page.locator("html").get_attribute("lang") == "zh-Hans"
    assert all(re.search("[\u4e00-\u9fff]", text) for text in page.locator("h1, h2, .card > h3").all_inner_texts())

    def looks():
        red = int(re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])
        return red, page.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")

    dark = looks()
    page.click("#theme")
    light = looks()
    assert dark[0] < 40 < 230 < light[0]
    assert dark[1] != light[1]


def test_text_from_a_log_stays_text(visit, log, tmp_path):
    text = gzip.decompress(log("zgc-stalls").read_bytes()).decode().replace("Thread-1", HOSTILE.replace("(1)", "`1`"))
    (tmp_path / "gc.log").write_text(
        text + gzip.decompress(log("g1").read_bytes()).decode().replace("G1 Evacuation Pause", "<b>x</b>")
    )
    runs = [
        replace(run, files=(HOSTILE.replace("/", "") + "\udcff\u202e",), stream=HOSTILE)
        for run in gcwhy.read(tmp_path / "gc.log")
    ]
    page = visit(report_page(report(runs)))
    text = page.locator("body").text_content()
    assert HOSTILE in text
    assert "onerror=alert`1`" in text
    assert "<b>x</b>" in text
    assert "\u202e" not in text
    assert page.locator("img").count() == 0


def test_the_policy_stops_a_script_that_is_not_ours(browser, page_of):
    page = browser.new_page(offline=True)
    page.set_content(page_of("epsilon").replace("<main>", "<main><script>document.title = 'ran'</script>"))
    assert page.title() != "ran"
    assert page.evaluate("views.size") == 1
    page.close()


def long_run(count):
    """Every table that is charted, full of noise, with one long pause and one high peak."""
    random = np.random.default_rng(1)
    number, time = np.arange(1, count + 1), np.cumsum(random.uniform(0.1, 0.5, count))
    duration = random.lognormal(-5, 0.6, count).clip(0, 0.09)
    duration[count // 3] = 0.0987

    def size(low, high):
        return random.integers(low << 20, high << 20, count)

    before, after = size(3000, 4000), size(1000, 2000)
    before[count // 7] = 4090 << 20
    spaces = ("young", "old", "humongous", "metaspace")
    sizes = {f"{space}_{moment}_bytes": size(100, 900) for space in spaces for moment in ("before", "after")}
    sizes |= {f"{name}_s": (duration * random.uniform(1, 4, count)).round(2) for name in ("user", "sys", "real")}
    common = {"time": time, "duration_s": duration, "file": "gc.log", "line": number, "end_line": number}
    kinds = pl.Series(["young", "young", "mixed", "remark", "cleanup", "full"]).gather(random.integers(6, size=count))
    pauses = common | sizes | {"number": number, "kind": kinds, "tenuring_threshold": random.integers(1, 16, count)}
    heap = {"time": time + duration, "pause": number, "before_bytes": before, "after_bytes": after}
    heap |= {"capacity_bytes": size(4090, 4096), "floor": kinds == "full"}
    heap |= {"allocated_bytes": size(1000, 2000), "promoted_bytes": size(1, 20)}
    tables = {
        "pauses": pauses | {"heap_before_bytes": before, "heap_after_bytes": after, "turned_full": False},
        "heap": heap,
        "phases": {"pause": number, "name": kinds, "depth": 0, "duration_s": duration / 2},
        "safepoints": common | {"reach_s": duration / 9, "gc": kinds != "remark"},
        "cycles": common | {"number": number, "kind": "cycle"},
    }
    frames = {name: conform(name, pl.DataFrame(columns)) for name, columns in tables.items()}
    return Run(files=("gc.log",), collector="g1", jdk=17, clock="uptime", start=0, end=float(time[-1] + 1), **frames)


def test_a_million_pauses_make_a_small_page_that_keeps_the_extremes(visit):
    html = report_page(report(long_run(1_000_000)))
    assert len(html.encode()) < 3_000_000
    page = visit(html)
    heap, pauses, *_ = json.loads(page.locator("section script").text_content())["charts"]
    assert max(heap["series"][0]["y"]) == 4090 << 20
    assert max(max(series["y"]) for series in pauses["series"]) == 0.0987
    assert "downsampled" in page.locator(".thinned").inner_text()
    assert "1,000,000" in page.locator(".tiles").inner_text()


def test_the_axis_shows_the_time_of_day_in_the_logs_zone(visit, tmp_path):
    line = "[2026-03-01T23:{:02}:00.000+0800][{}.000s][info][gc] GC({}) Pause Full (System.gc()) 9M->2M(20M) 0.001ms\n"
    (tmp_path / "gc.log").write_text("".join(line.format(n, 7200 + 60 * n, 500 + n) for n in range(41)))
    page = visit(report_page(report(gcwhy.read(tmp_path / "gc.log"))), timezone_id="America/Denver")

    def ticks():
        return page.evaluate("views.get('run-1').plots[0].axes[0]._values")

    assert page.locator(".window").inner_text() == "2026-03-01 23:00:00.000 – 2026-03-01 23:40:00.000"
    assert ticks()[:3] == ["23:00", "23:05", "23:10"]
    page.select_option(".clock", "uptime")
    assert ticks()[:3] == ["2h", "2h 5m", "2h 10m"]
