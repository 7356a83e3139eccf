"""Every screen, in Chromium and Firefox, at desktop and phone width, in both languages: it works, and its text fits.

With GCWHY_SCREENSHOTS set to a folder, a picture of each is saved there.
"""

import json
import os
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait
from serve.running import PATIENCE_S

import gcwhy
from gcwhy.messages import language
from gcwhy.render import html

OVERFLOW = Path(__file__).with_name("overflow.js").read_text().split("\n", 1)[1].rstrip(";\n")
SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Waits in the page, since asking again and again would take the CPU from the server that it waits for.
TAKE_STEPS = f"""async (steps) => {{
    const deadline = Date.now() + {PATIENCE_S * 1000};
    for (const [selector, click] of steps) {{
        while (!document.querySelector(selector)) {{
            if (Date.now() > deadline) throw new Error(`no ${{selector}} at ${{location}}`);
            await new Promise((done) => setTimeout(done, 20));
        }}
        if (click) document.querySelector(selector).click();
    }}
}}"""
SIZES = ((1280, 800), (360, 720))
# All but the first save processes, and frames that nobody sees.
FIREFOX_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "ui.caretBlinkTime": 0,
    "layout.frame_rate": 15,
    "fission.autostart": False,
    "fission.bfcacheInParent": False,
    "browser.sessionhistory.max_total_viewers": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.keepProcessesAlive.web": 1,
    "extensions.webextensions.remote": False,
    "browser.newtab.preload": False,
    "places.history.enabled": False,
}


class Chromium:
    def __init__(self, browser):
        self.page, self.errors = browser.new_page(reduced_motion="reduce"), []
        self.page.set_default_timeout(PATIENCE_S * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.go, self.evaluate = self.page.goto, self.page.evaluate

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshot(self, path):
        self.page.screenshot(path=path, full_page=True)


class Firefox:
    """Playwright drives only its own build of Firefox, and Selenium any."""

    def __init__(self, driver):
        self.driver, self.errors, self.go = driver, [], driver.get
        driver.set_script_timeout(2 * PATIENCE_S)
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)

    def screenshot(self, path):
        self.driver.save_full_page_screenshot(str(path))


@pytest.fixture(scope="module")
def firefox(installed):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = installed("firefox-esr"), True
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield Firefox(driver)


@pytest.fixture(scope="module")
def screens(app, log, example, recorded_run, tmp_path_factory):
    """For a language, each screen's address and the steps to it: something to wait for, and whether to click it."""
    folder = tmp_path_factory.mktemp("screens")
    small, stalls = example("small-heap-jdk8-parallel.log"), log("zgc-stalls")
    names = {"a-service-with-a-rather-long-name-0/gc.log": small, "b/gc.log.gz": log("g1-small-young"), "c.gz": stalls}
    fleet = app.drop({f"logs/{name}": path.read_bytes() for name, path in names.items()})
    one, other = (app.drop({path.name: path.read_bytes()}) for path in (small, log("g1-small-young")))
    program = example("programs/Leak.java")
    results = {
        "report": (html.report_page, gcwhy.report(gcwhy.read(stalls))),
        "recording": (html.report_page, gcwhy.report(recorded_run)),
        "stepper": (html.simulation_page, gcwhy.simulate(program, "-Xmx20m -Xmn10m -XX:+UseSerialGC", jdk=8)),
        "regions": (html.simulation_page, gcwhy.simulate(program, "-Xmx20m -Xms20m -XX:+UseG1GC", jdk=21)),
    }

    def in_language(code):
        def saved(name):
            page, result = results[name]
            with language(code):
                (path := folder / f"{name}-{code}.html").write_text(page(result), encoding="utf-8")
            return path.as_uri()

        def served(path, **query):
            return app.url(path, lang=code, **query)

        zoom, collection = ("[data-move=in]", True), ("[data-go=collection]", True)
        return {
            "report": (saved("report"), zoom, ("[data-rough]", False)),
            "recording": (saved("recording"), (".frames button", True)),
            "stepper": (saved("stepper"), collection),
            "regions": (saved("regions"), collection, (".heap .regions i", False)),
            "home": (served("/logs"), (".logs", False)),
            "zoomed": (served(f"/logs/{one}"), zoom, ("[data-slot=headline] .badge", False)),
            "pause": (None, (".pin", True), ("dialog[open] details:last-of-type summary", True)),
            "whatif": (served(f"/logs/{other}/whatif"), ("#prediction table", False)),
            "tune": (served(f"/logs/{one}/tune"), (".options", False)),
            "compare": (served("/compare", before=one, after=other), (".sides canvas", False)),
            "fleet": (served(f"/logs/{fleet}"), (".jvm", True)),
            "learn": (served("/learn"), ("#second[aria-pressed]", False), collection),
            "settings": (None, ("#second", True), (".setting:last-child .heap .block", False)),
            "error": (served("/logs/999"), (".message", False)),
        }

    return in_language


def tour(window, screens, code):
    faults = {}
    for name, (address, *steps) in screens(code).items():
        if address:
            window.resize(*SIZES[0])
            window.go(address)
        window.evaluate(f"({TAKE_STEPS})({json.dumps(steps)})")
        # A screen that follows on from the last starts at the width that the last ended with.
        for width, height in SIZES if address else SIZES[::-1]:
            window.resize(width, height)
            if found := window.evaluate(f"{SETTLED}.then({OVERFLOW})"):
                faults[name, width] = found
            if folder := os.environ.get("GCWHY_SCREENSHOTS"):
                window.screenshot(Path(folder, f"{type(window).__name__}-{code}-{name}-{width}.png".lower()))
    window.evaluate("localStorage.clear()")
    assert (faults, window.errors) == ({}, [])


@pytest.mark.parametrize("code", ["en", "zh"])
def test_in_chromium(browser, screens, code):
    window = Chromium(browser)
    tour(window, screens, code)
    window.page.close()


@pytest.mark.parametrize("code", ["en", "zh"])
def test_in_firefox(firefox, screens, code):
    tour(firefox, screens, code)


def test_firefox_takes_a_file_a_drag_a_copy_and_typing(firefox, app, example):
    driver = firefox.driver

    def find(selector):
        return WebDriverWait(driver, PATIENCE_S, 0.1).until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))

    firefox.resize(*SIZES[0])
    firefox.go(app.url("/logs"))
    find("#files").send_keys(str(example("small-heap-jdk8-parallel.log")))
    find(".plan [data-copy]").click()
    assert find(".plan [data-copy]").text == "Copied"
    plot = find("[data-chart=heap] .u-over")
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", plot)
    ActionChains(driver).drag_and_drop_by_offset(plot, 200, 0).perform()
    assert find("[data-slot=headline] .badge").text
    assert 0 < int(find("[data-tile=pauses] .figure").text) < 30
    firefox.go(app.url("/learn"))
    ActionChains(driver).click(find(".CodeMirror-line")).send_keys(" int x = ;").perform()
    assert find(".faulty")
    firefox.evaluate("localStorage.clear()")
    assert firefox.errors == []


def test_the_check_sees_text_that_does_not_fit(browser):
    page = browser.new_page()
    for style in ("white-space: nowrap", "overflow: hidden; height: 4px", "width: 9px; overflow-wrap: anywhere"):
        page.set_content(f'<div class="card" style="max-width: 90px; {style}">{"word " * 9}</div>')
        assert page.evaluate(f"({OVERFLOW})()"), style
    page.close()
