"""The report in a real browser. `visit` fails a test on any console message or request."""

import gzip
import json
import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from report.charts import drag, plot_box, tile, window

import gcwhy
from gcwhy import Run
from gcwhy.messages import language
from gcwhy.render.html import report_page
from gcwhy.render.html.report import report
from gcwhy.units import format_seconds, parse_seconds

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
    drag(page, 0.25, 0.5)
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
    run = Run(files=("gc.log",), collector="g1", jdk=17, clock="uptime", start=0, end=float(time[-1] + 1))
    return run.with_tables(**{name: pl.DataFrame(columns) for name, columns in tables.items()})


def test_a_million_pauses_make_a_small_page_that_keeps_the_extremes_and_the_rates_around_them(visit):
    html = report_page(report(long_run(1_000_000)))
    assert len(html.encode()) < 3_000_000
    page = visit(html)
    heap, pauses, *_ = json.loads(page.locator("section script").text_content())["charts"]
    assert max(heap["series"][0]["y"]) == 4090 << 20
    assert max(max(series["y"]) for series in pauses["series"]) == 0.0987
    assert "downsampled" in page.locator(".thinned").inner_text()
    assert "1,000,000" in page.locator(".tiles").inner_text()

    page.locator("[data-tile=longest] button").click()
    page.locator("dialog[open]").get_by_role("button", name="Show in charts").click()
    assert np.ptp(window(page)) < 20
    shares = page.evaluate("views.get('run-1').chart('paused').spec.series[0].y")
    assert len(set(shares)) > 15
    assert max(shares) > 0.0987 / 0.5


def test_the_axis_shows_the_time_of_day_in_the_logs_zone(visit, tmp_path):
    line = "[2026-03-01T23:{:02}:00.000+0800][{}.000s][info][gc] GC({}) Pause Full 9M->2M(20M) 0.001ms\n"
    (tmp_path / "gc.log").write_text("".join(line.format(n, 7200 + 60 * n, 500 + n) for n in range(41)))
    page = visit(report_page(report(gcwhy.read(tmp_path / "gc.log"))), timezone_id="America/Denver")

    def ticks():
        return page.evaluate("views.get('run-1').charts[0].plot.axes[0]._values")

    assert page.locator(".window").inner_text() == "2026-03-01 23:00:00.000 – 2026-03-01 23:40:00.000"
    assert ticks()[:3] == ["23:00", "23:05", "23:10"]
    page.select_option(".clock", "uptime")
    assert ticks()[:3] == ["2h", "2h 5m", "2h 10m"]


def report_of(tmp_path, lines):
    (tmp_path / "gc.log").write_text("".join(lines))
    return report_page(report(gcwhy.read(tmp_path / "gc.log")))


def test_the_axis_follows_a_wall_clock_that_jumps(visit, tmp_path):
    line = "[2026-03-01T{:02}:{:02}:00.000+0000][{}.000s][info][gc] GC({}) Pause Full 9M->2M(20M) 0.001ms\n"
    page = visit(report_of(tmp_path, (line.format(1 + 14 * (n > 20), n, 600 + 60 * n, n) for n in range(41))))
    ticks = page.evaluate("views.get('run-1').charts[0].plot.axes[0]._values")
    assert ticks[2:10] == ["01:00", "01:05", "01:10", "01:15", "01:20", "15:25", "15:30", "15:35"]


def test_times_are_written_as_the_axis_writes_them(visit, tmp_path):
    line = "[{}.049s][info][gc] GC({}) Pause Full (System.gc()) 9M->2M(20M) {}.000ms\n"
    page = visit(report_of(tmp_path, (line.format(141242 + 60 * n, n, 30 - n) for n in range(20))))
    assert page.locator(".notables time").first.inner_text() == "1d 15h 14m 2.019s"
    assert page.locator("[data-tile=longest] time").inner_text() == "1d 15h 14m 2.019s"


def test_figures_and_pauses_follow_the_zoom(visit, page_of, log):
    (run,) = gcwhy.read(log("parallel-leak"))
    page = visit(page_of("parallel-leak"))
    drag(page, 0.5, 0.8)
    part = run.between(*window(page)).summary
    assert tile(page, "pauses") == str(part.pauses.count) != str(run.pauses.height)
    assert tile(page, "full_count") == str(part.pauses.full_count)
    for name, seconds in (("longest", part.pauses.max_s), ("p99", part.pauses.p99_s), ("total", part.pauses.total_s)):
        assert parse_seconds(tile(page, name)) == pytest.approx(seconds, rel=0.006)
    assert float(tile(page, "throughput")[:-1]) == pytest.approx(100 * part.throughput, abs=1)
    assert page.locator(".notables td").first.inner_text() == f"#{part.pauses.longest.number}"
    page.get_by_role("button", name="Whole run").click()
    assert tile(page, "longest") == format_seconds(run.summary.pauses.max_s)


def test_the_worst_stretch_is_a_link(visit, page_of, log):
    worst = gcwhy.read(log("parallel-leak"))[0].summary.worst_window
    page = visit(page_of("parallel-leak"))
    page.locator("[data-tile=throughput] button").click()
    assert page.evaluate("views.get('run-1').marked") == [[worst.start_s, worst.end_s]]
    page.get_by_label("Zoom out").click()
    assert page.evaluate("views.get('run-1').marked") == []


def test_showing_a_pause_brings_back_its_series(visit, page_of):
    page = visit(page_of("g1"))
    for key in page.locator("[data-chart=pauses] .key").all():
        key.click()
    page.locator("tr[data-pause]").first.click()
    page.locator("dialog[open]").get_by_role("button", name="Show in charts").click()
    assert page.locator("[data-chart=pauses] .key[aria-pressed=false]").count() == 0


def test_the_plan_is_given_once_and_copied_from_the_keyboard(visit, example):
    (run,) = gcwhy.read(example("small-heap-jdk8-parallel.log"))
    page = visit(report_page(report(run)), permissions=["clipboard-read"])
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == " ".join(run.plan.flags)
    assert page.locator(".finding .flags").get_by_text(re.compile(f"^{run.plan.flags[0]}")).count() == 0


def test_a_reload_keeps_the_run_the_zoom_and_the_theme(visit, page_of):
    page = visit(page_of("g1", "parallel-leak"))
    page.select_option("#run", page.locator("#run option", has_text="G1").get_attribute("value"))
    page.locator("[data-move=in]:visible").click()
    page.click("#theme")
    zoomed = window(page)
    page.reload()
    assert "G1" in page.locator(".facts:visible").inner_text()
    assert window(page) == pytest.approx(zoomed, abs=1e-3)
    assert page.locator("html").get_attribute("data-theme") == "dark"


def test_files_of_one_name_are_told_apart(visit, log, tmp_path):
    for folder, name in zip("abc", ("g1", "cms", "shenandoah"), strict=True):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "gc.log.gz").write_bytes(log(name).read_bytes())
    html = report_page(report(gcwhy.read(tmp_path)))
    assert str(tmp_path) not in html
    labels = visit(html).locator("#run option").all_text_contents()
    assert sorted(label.split()[1] for label in labels) == ["a/gc.log.gz", "b/gc.log.gz", "c/gc.log.gz"]


def test_a_read_out_fits_a_phone(visit, page_of):
    with language("zh"):
        page = visit(page_of("zgc-stalls"), **PHONE)
    assert "分配阻塞" in page.locator("[data-chart=stalls] .legend").text_content()
    box = plot_box(page, "pauses")
    for share in (0.3, 0.45, 0.55):
        page.touchscreen.tap(box["x"] + box["width"] * share, box["y"] + 5)
        tip = page.locator("[data-chart=pauses] .tip").bounding_box()
        assert 0 <= tip["x"] < tip["x"] + tip["width"] <= 360
        page.keyboard.press("Escape")


def test_an_episode_zooms_to_itself(visit, page_of, log):
    last = gcwhy.read(log("parallel-leak"))[0].summary.episodes[-1]
    page = visit(page_of("parallel-leak"))
    page.locator(".episodes button").last.click()
    assert window(page) == pytest.approx([last.start_s, last.end_s])
    page.get_by_role("button", name="Whole run").click()
    row = page.locator("[data-breakdown=episodes] tr").last
    assert format_seconds(last.max_pause_s) in row.inner_text()
    row.get_by_role("button").click()
    assert window(page) == pytest.approx([last.start_s, last.end_s])


def test_the_flame_graph_follows_the_zoom(visit, recorded_run):
    page = visit(report_page(report(recorded_run)))

    def widths():
        boxes = page.locator(".frames button").evaluate_all("all => all.map((box) => [box.title, box.style.width])")
        return {title.split(" · ")[0]: float(width[:-1]) for title, width in boxes}

    assert list(widths())[1:4] == ["byte[]", "shop.Cart.toJson", "shop.Main.main"]
    page.select_option(".flame select", "down")
    assert widths()["shop.Cart.toJson"] == pytest.approx(75, abs=0.1)
    assert widths()["shop.Main.main"] == 100
    assert "shop.Cart.toJson:41" in page.locator("[data-breakdown=sites]").inner_text()
    page.locator(".frames button[title^='shop.Index.load']").click()
    assert widths()["shop.Index.load"] == 100
    drag(page, 0.6, 0.9)
    assert widths()["shop.Cart.toJson"] == 100
    assert "shop.Index.load" not in widths()
