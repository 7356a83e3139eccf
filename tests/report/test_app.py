"""The app in a real browser, used as a person would use it."""

import gzip

import pytest
from playwright.sync_api import expect
from report.charts import drag, plot_box, tile, window
from serve.running import PATIENCE_S, running

import gcwhy

expect.set_options(timeout=PATIENCE_S * 1000)
EDITOR = "document.querySelector('.CodeMirror').CodeMirror"


@pytest.fixture
def open_app(app, browse):
    return lambda path, **options: browse(app.url(path), (app.origin, "blob:"), **options)


def test_a_dropped_log_is_judged_zoomed_explained_and_saved(open_app, example):
    path = example("leak-jdk8-parallel.log")
    (run,) = gcwhy.read(path)
    page = open_app("/")
    files = page.evaluate_handle(
        "(text) => { const files = new DataTransfer(); files.items.add(new File([text], 'gc.log')); return files; }",
        path.read_text(),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(page.locator("h1")).to_contain_text("Memory leak")

    drag(page, 0.05, 0.25)
    expect(page.locator("[data-slot=headline]")).to_contain_text("In this stretch")
    part = run.between(*window(page))
    assert tile(page, "pauses") == str(part.pauses.height)
    assert page.locator("[data-slot=findings] article").count() == sum(not each.caused_by for each in part.findings)

    ringed = page.locator("tr[data-pause]").evaluate_all("rows => rows.map((row) => Number(row.dataset.pause))")
    plain = max(part.pauses.iter_rows(named=True), key=lambda row: min(abs(row["number"] - each) for each in ringed))
    box = plot_box(page, "pauses")
    x, y = page.evaluate(
        "([x, y]) => { const {plot} = views.get('run-1').chart('pauses');"
        " return [plot.valToPos(x, 'x'), plot.valToPos(y, 'y')]; }",
        [plain["time"], plain["duration_s"]],
    )
    page.mouse.click(box["x"] + x, box["y"] + y)
    expect(page.locator("dialog[open]")).to_have_attribute("data-number", str(plain["number"]))
    page.locator("dialog").get_by_role("button", name=f"#{plain['number'] + 1}").click()
    expect(page.locator("dialog[open]")).to_have_attribute("data-number", str(plain["number"] + 1))
    page.keyboard.press("Escape")

    with page.expect_download() as download:
        page.get_by_role("link", name="Save report").click()
    assert "Memory leak" in download.value.path().read_text(encoding="utf-8")


def test_a_bad_paste_gets_a_message_and_a_good_one_its_explanation(open_app):
    page = open_app("/logs")
    page.fill("#pasted", "<img src=x> no log")
    page.get_by_role("button", name="Explain them").click()
    expect(page.locator("#status.critical")).to_contain_text("pasted.log")
    page.fill("#pasted", page.get_attribute("#pasted", "placeholder"))
    page.get_by_role("button", name="Explain them").click()
    expect(page.locator("dialog[open] pre")).to_contain_text("PSYoungGen: 6144K")


def test_a_folder_opens_as_a_fleet_and_two_of_its_jvms_are_compared(open_app, log, tmp_path):
    for name in ("g1", "parallel-leak"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "gc.log.gz").write_bytes(log(name).read_bytes())
    page = open_app("/logs")
    page.set_input_files("#folder", tmp_path)
    page.locator(".jvm", has_text="parallel-leak").click()
    page.get_by_role("link", name="Open its report").click()
    expect(page.locator("h1")).to_contain_text("Memory leak")
    page.locator(".tabs").get_by_role("link", name="Compare").click()
    page.get_by_label("After").select_option(label="g1/gc.log")
    expect(page.locator(".badge", has_text="Gone").first).to_be_visible()


def test_the_prediction_follows_the_sliders(app, open_app, log):
    page = open_app(f"/logs/{app.drop({'gc.log.gz': log('g1-small-young').read_bytes()})}/whatif")
    young = page.locator("[data-row=young_pauses] td").last
    before = float(young.inner_text().split()[0])
    page.fill("[name=heap]", "8")
    page.fill("[name=young]", "50")
    page.select_option("[name=gc]", "parallel")
    expect(page.locator(".plan .copyable .flags")).to_contain_text("-XX:+UseParallelGC")
    assert "-Xmn" in page.locator(".plan .copyable").inner_text()
    assert float(young.inner_text().split()[0]) < before / 2


def test_a_growing_log_is_followed_from_before_its_first_line(browse, log, tmp_path):
    lines = gzip.decompress(log("parallel-leak").read_bytes()).splitlines(keepends=True)
    (path := tmp_path / "gc.log").touch()
    with running(path, temporary=tmp_path) as app:
        page = browse(app.address, app.origin)
        expect(page.locator("h1")).to_contain_text("cannot be read")
        path.write_bytes(b"".join(lines[:60]))
        page.get_by_role("button", name="Follow").click()
        with path.open("ab") as file:
            file.writelines(lines[60:])
        expect(page.locator("[data-tile=pauses] .figure")).to_have_text(str(gcwhy.read(path)[0].pauses.height))
        page.close()


def test_the_stepper_and_the_log_follow_an_edit_and_errors_point_at_their_line(open_app):
    page = open_app("/learn")
    page.select_option("#lesson", label="Why does my result differ from the book's? Try Serial")
    expect(page.locator(".stepper h1")).to_contain_text("No collection")
    page.evaluate(f"{EDITOR}.focus(); {EDITOR}.setSelection({{line: 7, ch: 33}}, {{line: 7, ch: 34}})")
    page.keyboard.type("3")
    expect(page.locator(".jvm-log")).to_contain_text("[PSYoungGen:")
    assert "Line 8" in page.locator(".told h3").inner_text()

    page.keyboard.type(" +")
    expect(page.locator(".fault:visible")).to_contain_text("8")
    assert "fourth" in page.locator(".CodeMirror-code > :has(.faulty)").inner_text()
    page.keyboard.press("Backspace")
    expect(page.locator(".faulty")).to_have_count(0)

    page.get_by_role("button", name="Second setting").click()
    page.locator("[name=collector]").last.select_option(label="Serial")
    expect(page.locator(".jvm-log").last).to_contain_text("[DefNew:")
    page.reload()
    expect(page.locator(".jvm-log").last).to_contain_text("[DefNew:")
    expect(page.locator(".jvm-log").first).to_contain_text("[PSYoungGen:")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save page").click()
    assert "PSYoungGen" in download.value.path().read_text(encoding="utf-8")


def test_an_endless_program_can_be_stopped_and_the_next_one_runs(open_app, tmp_path):
    body = "long n = 0; while (true) n = (n * 31 + String.valueOf(n).length()) % 1000;"
    (tmp_path / "Main.java").write_text(f"class Main {{ public static void main(String[] args) {{ {body} }} }}")
    (tmp_path / "Helper.java").write_text("class Helper {}")
    (tmp_path / "README.md").write_text("Notes.")
    page = open_app("/learn")
    with page.expect_navigation():
        page.set_input_files("#files", sorted(tmp_path.iterdir()))
    expect(page.get_by_role("tab")).to_have_text(["Main.java", "Helper.java"])
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".fault:visible")).to_contain_text("Stopped")
    page.select_option("#lesson", "0")
    expect(page.locator(".stepper h1")).to_contain_text("young collection")
