"""Holds `gcwhy trial` to the best of a grid of 30 settings, on real applications. Needs an idle machine.

    python benchmarks/trial.py APPS JAVA RESULTS      # APPS is a copy of benchmarks/apps, after its install.sh

Every setting has the same heap. The start, the grid's best three and trial's choice are each measured again, in turn,
and the medians of their total pause times are compared. RESULTS keeps the grids, which a later call reuses.
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

import gcwhy
from gcwhy.trials.running import Job, attempt

HEAP_MB = 256
STARTS = {
    "h2": "-XX:+UseG1GC",
    "lucene": "-XX:+UseParallelGC",
    "clojure": "-XX:+UseG1GC",
    "ecj": "-XX:+UseSerialGC",
    "saxon": "-XX:+UseG1GC",
    "jetty": "-XX:+UseParallelGC",
}
YOUNG_MB = (16, 32, 64, 96, 128, 160, 192)
GRID = [
    f"-Xms{HEAP_MB}m -XX:+Use{collector}GC {more}"
    for collector in ("Serial", "Parallel", "G1")
    for more in (
        "",
        *(f"-Xmn{size}m" for size in YOUNG_MB),
        "-Xmn128m -XX:SurvivorRatio=3",
        "-XX:MaxTenuringThreshold=1",
    )
]


def total_pause(command):
    with tempfile.TemporaryDirectory() as folder:
        run = attempt(Job(tuple(command)), (), Path(folder), 60).measured
    return float("inf") if run.failure else run.total_pause_s


def measure(app, options):
    base = [str(options.apps / app), options.java, *options.common.split(), f"-Xmx{HEAP_MB}m"]
    kept = options.results / f"{app}.json"
    if not kept.exists():
        kept.write_text(json.dumps({flags: total_pause([*base, *flags.split()]) for flags in GRID}))
    grid = json.loads(kept.read_text())
    result = gcwhy.trial([*base, STARTS[app]])
    chosen = " ".join((STARTS[app], *result.flags))
    best_three = sorted(grid, key=grid.get)[:3]
    times = {flags: [] for flags in (STARTS[app], chosen, *best_three)}
    for _ in range(options.repeats):
        for flags, found in times.items():
            found.append(total_pause([*base, *flags.split()]))
    medians = {flags: statistics.median(found) for flags, found in times.items()}
    best = min(best_three, key=medians.get)
    cells = [f"{medians[flags] * 1000:.0f} ms" for flags in (STARTS[app], chosen, best)]
    above = f"{medians[chosen] / medians[best] - 1:+.0%}"
    print("|", " | ".join([app, *cells, above, " ".join(result.flags), best]), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("apps", type=Path)
    parser.add_argument("java")
    parser.add_argument("results", type=Path)
    parser.add_argument("--only", action="append", choices=STARTS)
    parser.add_argument("--common", default="", help="flags for every run")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    arguments.results.mkdir(parents=True, exist_ok=True)
    print("| Application | Start | trial | Best of the grid | Above it | trial's flags | The grid's |")
    print("|---|---|---|---|---|---|---|")
    for name in arguments.only or STARTS:
        measure(name, arguments)
