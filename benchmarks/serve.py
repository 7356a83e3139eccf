"""Times the app: python benchmarks/serve.py [LOG]

A zoom is timed from the request to the whole answer, on LOG or on a made-up log of a million pauses. With Chromium on
PATH, zooms and edits are also timed in the browser, from the user's action to the frame that shows its result.
"""

import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
from playwright.sync_api import Page, sync_playwright

PAUSES, FULL_EVERY, RUNS = 1_000_000, 500, 7
SHARES = (0.9, 0.5, 0.1, 0.001)
TIMES = ", {:.7f} secs] [Times: user=0.02 sys=0.00, real=0.01 secs]\n"
YOUNG = "{:.3f}: [GC (Allocation Failure) [PSYoungGen: 270144K->8000K(305664K)] {}K->{}K(1005056K)" + TIMES
FULL = (
    "{:.3f}: [Full GC (Ergonomics) [PSYoungGen: 270144K->0K(305664K)] [ParOldGen: {}K->200000K(699392K)] "
    "{}K->200000K(1005056K), [Metaspace: 3000K->3000K(1056768K)]" + TIMES
)
UNTIL_DRAWN = """(done) => requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)))"""
ZOOM = f"""([from, to]) => new Promise((done) => {{
    const began = performance.now();
    addEventListener("detailed", () => ({UNTIL_DRAWN})(done), {{once: true}});
    views.get("run-1").zoom(from, to);
}})"""
EDIT = f"""(size) => new Promise((done) => {{
    const began = performance.now();
    addEventListener("step", () => ({UNTIL_DRAWN})(done), {{once: true}});
    editor.replaceRange(size, {{line: 7, ch: 33}}, {{line: 7, ch: 34}});
}})"""


def write_log(path: Path) -> None:
    random = np.random.default_rng(1)
    starts, lengths = np.cumsum(random.uniform(0.1, 0.5, PAUSES)), random.lognormal(-5, 0.5, PAUSES).clip(0, 0.04)
    with path.open("w") as file:
        for number, (start, length) in enumerate(zip(starts.tolist(), lengths.tolist(), strict=True)):
            old = 200_000 + 800 * (number % FULL_EVERY)
            if number % FULL_EVERY == FULL_EVERY - 1:
                file.write(FULL.format(start, old, old + 270_144, length + 0.05))
            else:
                file.write(YOUNG.format(start, old + 270_144, old + 8800, length))


def tell(what: str, milliseconds: list[float]) -> None:
    print(f"{what}: {statistics.median(milliseconds):.0f} ms (slowest {max(milliseconds):.0f})", flush=True)


def stretches(start: float, end: float, share: float) -> list[tuple[float, float]]:
    length = (end - start) * share
    return [(low, low + length) for low in np.linspace(start, end - length, RUNS).tolist()]


def time_requests(origin: str, token: str, start: float, end: float) -> None:
    with httpx.Client(base_url=origin, trust_env=False, timeout=60) as client:
        for share in SHARES:
            times = []
            for low, high in stretches(start, end, share):
                began = time.perf_counter()
                client.get("/logs/1/zoom", params={"token": token, "from": low, "to": high}).raise_for_status()
                times.append(1000 * (time.perf_counter() - began))
            tell(f"zoom to {share:.1%} of the log, answered", times)


def time_browser(page: Page, origin: str, token: str, start: float, end: float) -> None:
    page.goto(f"{origin}/logs/1?token={token}")
    page.evaluate("document.querySelector('[data-chart=heap]').scrollIntoView()")
    for share in SHARES:
        tell(
            f"zoom to {share:.1%} of the log, drawn",
            [page.evaluate(ZOOM, each) for each in stretches(start, end, share)],
        )
    page.goto(f"{origin}/learn?token={token}")
    page.select_option("#lesson", "1")
    page.wait_for_selector(".setting[aria-busy=false] [data-file='Textbook.java']", state="attached")
    tell("edit of Textbook.java, drawn", [page.evaluate(EDIT, "34"[run % 2]) for run in range(RUNS)])


def main(folder: Path) -> None:
    log = Path(sys.argv[1]) if sys.argv[1:] else folder / "gc.log"
    if not sys.argv[1:]:
        write_log(log)
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "gcwhy", "serve", log], stdout=subprocess.PIPE, text=True) as server:
        try:
            origin, token = server.stdout.readline().strip().split("/?token=")
            while 'id="waiting"' in (page := httpx.get(f"{origin}/logs/1?token={token}", trust_env=False).text):
                pass
            print(f"from the command to the report: {time.perf_counter() - began:.1f} s")
            start, end = map(float, re.search(r'"axis":\{"counts":"time","start":(.*?),"end":(.*?),', page).groups())
            time_requests(origin, token, start, end)
            if chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium"):
                with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
                    time_browser(browser.new_page(), origin, token, start, end)
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
