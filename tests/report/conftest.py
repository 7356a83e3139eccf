import os
import shutil
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from serve.running import PATIENCE_S, running

import gcwhy
from gcwhy.messages import current_language
from gcwhy.model.recording import Recording, shaped
from gcwhy.render.html import report_page
from gcwhy.render.html.report import report

DATA = Path(__file__).parent / "data"
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def installed():
    def find(*programs):
        if not (path := next(filter(None, map(shutil.which, programs)), None)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{programs[-1]} is not on PATH")
        return path

    return find


@pytest.fixture(scope="session")
def browser(installed):
    from playwright.sync_api import sync_playwright

    # The shell is the same engine without a window's furniture, and opens a page in a third of the time.
    chromium = installed("chromium-headless-shell", "chromium")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
        launched = playwright.chromium.launch(executable_path=chromium, args=[*quiet, "--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def tabs():
    """One for each set of options. A new tab costs as much as most tests do."""
    return {}


@pytest.fixture
def browse(browser, tabs):
    """Opens an address. The test fails if the page logs anything, throws, or asks for anything outside `within`."""
    faults = []

    def leave(page):
        if not page.is_closed():
            page.evaluate("localStorage.clear()")
            # The app's pages go on asking their server.
            if page.url.startswith("http"):
                page.goto("about:blank")

    def open_page(address, within, **options):
        options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | options
        if repr(options) not in tabs or tabs[repr(options)].is_closed():
            tabs[repr(options)] = browser.new_page(**options)
        page = tabs[repr(options)]
        page.set_default_timeout(PATIENCE_S * 1000)
        listeners = {
            "console": lambda message: faults.append(message.text),
            "pageerror": lambda error: faults.append(error.stack),
            "request": lambda request: request.url.startswith(within) or faults.append(request.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            afterwards.callback(page.remove_listener, event, listener)
        page.goto(address)
        afterwards.callback(leave, page)
        return page

    with ExitStack() as afterwards:
        yield open_page
    assert faults == []


@pytest.fixture
def visit(browse, tmp_path_factory):
    """Opens an offline page from a file."""

    def open_file(html, **options):
        path = tmp_path_factory.mktemp("page") / "page.html"
        path.write_text(html, encoding="utf-8")
        return browse(path.as_uri(), path.as_uri(), offline=True, **options)

    return open_file


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    with running(temporary=tmp_path_factory.mktemp("app")) as started:
        yield started


@pytest.fixture(scope="session")
def log():
    return lambda name: DATA / f"{name}.log.gz"


@pytest.fixture(scope="session")
def example():
    return lambda name: EXAMPLES / name


@pytest.fixture(scope="session")
def page_of(log):
    @cache
    def page(names, language):
        return report_page(report(gcwhy.read([log(name) for name in names])))

    return lambda *names: page(names, current_language())


@pytest.fixture(scope="session")
def recorded_run(log):
    """One method allocates in the first half of the run, and another three times as much in the second."""
    (run,) = gcwhy.read(log("g1"))
    late = np.arange(100) >= 50
    samples = {"time": np.linspace(run.start, run.end, 100), "weight_bytes": np.where(late, 3 << 20, 1 << 20)}
    samples |= {"samples": 1, "stack": late.astype(int), "class": "byte[]"}
    methods = ["shop.Index.load", "shop.Main.main", "shop.Cart.toJson", "shop.Main.main"]
    frames = {"stack": [0, 0, 1, 1], "depth": [0, 1, 0, 1], "method": methods, "line": [7, 3, 41, 4], "jdk": False}
    tables = {name: shaped(name, pl.DataFrame(each)) for name, each in (("allocations", samples), ("frames", frames))}
    return replace(run, recording=Recording(run.start, run.end, **tables))
