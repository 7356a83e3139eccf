"""Records workloads on real JVMs, and scores `whatif` and `tune` against them.

    python benchmarks/whatif/accuracy.py whatif FOLDER [--set development] [--launcher "nice -n -15"]
    python benchmarks/whatif/accuracy.py tune FOLDER

GCWHY_JDKS names a folder with one JDK per release: 8/, 17/, 21/ and 25/. Logs already in FOLDER are reused.
"""

import argparse
import os
import re
import shlex
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

import gcwhy
from gcwhy.prediction import tune, whatif
from gcwhy.prediction.figures import figures_of

SETS = {
    "held-out": {
        "HeldOut limiter": "21-g1 17-g1 25-parallel 8-serial",
        "HeldOut joins": "8-g1 25-g1 17-parallel 21-serial",
        "HeldOut columns": "25-g1 8-g1 21-parallel 17-serial",
        "HeldOut chat": "21-g1 17-g1 8-parallel 25-serial",
    },
    "development": {
        "Development cache": "21-g1 8-g1 17-parallel 25-serial",
        "Development queue": "17-g1 25-g1 21-parallel",
        "Development batch": "21-g1 25-parallel 17-serial",
        "Development lookup": "21-g1 25-parallel 21-serial",
        "Development orders": "21-g1 8-g1 17-parallel 25-serial",
        "Development store": "17-g1 25-g1 8-parallel 21-serial",
        "Development windows": "21-g1 17-g1 25-parallel 8-serial",
        "Development broker": "21-g1 17-g1 25-parallel 8-serial",
        "Development graph": "8-g1 25-g1 17-parallel 21-serial",
        "Development trees": "25-g1 8-g1 21-parallel 17-serial",
        "Development pages": "21-g1 17-g1 8-parallel 25-serial",
        "Development timers": "21-g1 17-g1 25-parallel 8-serial",
        "Development index": "8-g1 25-g1 17-parallel 21-serial",
        "Development frames": "25-g1 8-g1 21-parallel 17-serial",
        "Development ledger": "21-g1 17-g1 8-parallel 25-serial",
    },
}
BASE, TIGHT, LARGE, CRAMPED = "-Xms256m -Xmx256m", "-Xms128m -Xmx128m", "-Xms1g -Xmx1g", "-Xms256m -Xmx256m -Xmn12m"
TARGETS = {
    "g1": (TIGHT, LARGE, f"{BASE} -Xmn64m", f"{BASE} -XX:MaxGCPauseMillis=15 -XX:InitiatingHeapOccupancyPercent=30"),
    "parallel": (TIGHT, LARGE, f"{BASE} -Xmn128m", "-Xms32m -Xmx512m"),
    "serial": (TIGHT, LARGE, f"{BASE} -Xmn128m", f"{BASE} -XX:SurvivorRatio=3 -XX:MaxTenuringThreshold=2"),
}
SELECT = {"g1": "-XX:+UseG1GC", "parallel": "-XX:+UseParallelGC", "serial": "-XX:+UseSerialGC"}
# The first compiler tier only, so that escape analysis does not make allocation differ between runs. One GC
# thread, because on a busy machine two sometimes share a core, which changes pause times by up to half.
COMMON = "-XX:TieredStopAtLevel=1 -XX:MetaspaceSize=128m -XX:ParallelGCThreads=1"


class Runtime:
    def __init__(self, options, workload, name):
        self.jdk, self.collector = name.split("-")
        self._options, self._workload = options, workload
        self._folder = options.folder / workload.split()[1] / name
        self.name = f"{self._folder.parent.name} {name}"

    def run(self, flags, number=0):
        """None if it ran out of memory."""
        self._folder.mkdir(parents=True, exist_ok=True)
        log = self._folder / f"{re.sub('[^0-9A-Za-z]+', '-', flags).strip('-')}.{number}.log"
        return gcwhy.read(log)[0] if log.exists() or self._record(flags, log) else None

    def typical(self, *lines):
        """For each line of flags, the run with the median total pause. They take turns, since the machine drifts."""
        rounds = [[self.run(flags, number) for flags in lines] for number in range(1, self._options.rounds + 1)]
        return [sorted(runs, key=paused)[len(runs) // 2] for runs in zip(*rounds, strict=True)]

    def _record(self, flags, log):
        logging = "-Xlog:gc*,gc+age=trace:file=gc.tmp:time,uptime,level,tags:filecount=0"
        if self.jdk == "8":
            logging = "-Xloggc:gc.tmp -XX:+PrintGCDetails -XX:+PrintTenuringDistribution"
        words = f"{SELECT[self.collector]} {COMMON} {flags} {logging} {self._workload}".split()
        java = [*shlex.split(self._options.launcher), tool(self.jdk, "java"), "-cp", classes(self._options.folder)]
        done = subprocess.run([*java, *words], cwd=self._folder, capture_output=True, text=True, check=False)
        if "OutOfMemoryError" in done.stderr:
            return False
        done.check_returncode()
        (self._folder / "gc.tmp").replace(log)
        return True


def tool(jdk, name):
    return Path(os.environ["GCWHY_JDKS"], jdk, "bin", name)


@cache
def classes(folder):
    target = folder.resolve() / "classes"
    target.mkdir(parents=True, exist_ok=True)
    subprocess.run([tool("8", "javac"), "-d", target, *Path(__file__).parent.glob("*.java")], check=True)
    return target


def paused(run):
    return figures_of(run).total_pause_s if run else np.inf


def score_whatif(runtimes):
    rows, asked = defaultdict(list), defaultdict(int)
    for runtime in runtimes:
        base, *reruns = runtime.typical(BASE, *TARGETS[runtime.collector])
        for flags, rerun in zip(TARGETS[runtime.collector], reruns, strict=True):
            result = whatif(base, flags, was=BASE)
            groups = (runtime.collector, "all")
            for group in groups:
                asked[group] += 1
            if not (predicted := result.predicted) or not rerun:
                print(f"{runtime.name} {flags}: {result.refused or result.out_of_memory}; ran out: {not rerun}")
                continue
            real, pause = figures_of(rerun), predicted.total_pause_s
            print(
                f"{runtime.name} {flags}: pause {pause.value:.2f}/{real.total_pause_s:.2f} s, young "
                f"{predicted.young_pauses.value}/{real.young_pauses}, full {predicted.full_pauses.value}/"
                f"{real.full_pauses}"
            )
            row = (
                abs(pause.value / real.total_pause_s - 1),
                abs(predicted.young_pauses.value / real.young_pauses - 1),
                abs(predicted.full_pauses.value - real.full_pauses) <= max(1, 0.2 * real.full_pauses),
                pause.low <= real.total_pause_s <= pause.high,
                pause.high / pause.low,
            )
            for group in groups:
                rows[group].append(row)
    print("\n| Collector | Predicted | Total pause | Young count | Full count right | In range | High / low |")
    for group in (*SELECT, "all"):
        pause, young, full, inside, width = np.array(rows[group]).T
        errors = (" / ".join(f"{each:.0%}" for each in np.percentile(column, (50, 90))) for column in (pause, young))
        cells = group, f"{len(pause)} of {asked[group]}", *errors, int(full.sum()), int(inside.sum())
        print("|", " | ".join(map(str, cells)), f"| {np.median(width):.1f} |")


def grid(collector, heap_mb):
    """Real alternatives in a heap of this size, to tell a poor choice from a start that no sizes would mend."""
    shares = (0.4, 0.6, 0.75) if collector == "g1" else (0.33, 0.5, 0.75)
    young = [*(f"-Xmn{heap_mb * share:.0f}m" for share in shares), f"-Xmn{heap_mb * 0.62:.0f}m -XX:SurvivorRatio=3"]
    return [f"-Xms{heap_mb}m -Xmx{heap_mb}m {each}" for each in young]


def judge_tune(runtime, sizes, heap_mb):
    """Total pause as a share of the start's: under `tune`'s first choice, and under the best of it and the grid."""
    start = f"{sizes} -XX:+AlwaysPreTouch"  # in runs this short, page faults would outweigh the sizes
    result = tune(runtime.run(start), was=start, max_heap=f"{heap_mb}m")
    advice = " ".join(result.flags)
    lines = [f"{start} {flags}".strip() for flags in ("", advice, *grid(runtime.collector, heap_mb))]
    before, *afters = map(paused, runtime.typical(*lines))
    chosen, *others = (after / before for after in afters)
    print(
        f"{runtime.name} {sizes}: {chosen:.0%} ({advice or result.verdict}); grid", *(f"{each:.0%}" for each in others)
    )
    return chosen, min(chosen, *others)


def score_tune(runtimes):
    cases = {"default sizes": (BASE, 256), "12 MB young": (CRAMPED, 256), "tight heap, 512m allowed": (TIGHT, 512)}
    rows = [[judge_tune(runtime, *case) for case in cases.values()] for runtime in runtimes]
    print("\n| Start | Starts | Halved | Best rerun halves | Pause after: median / worst | Over the best: same |")
    for case, (chosen, best) in zip(cases, np.array(rows).transpose(1, 2, 0), strict=True):
        spreads = (f"{np.median(each):.0%} / {each.max():.0%}" for each in (chosen, chosen / best))
        print("|", " | ".join(map(str, (case, len(best), sum(chosen <= 0.5), sum(best <= 0.5), *spreads))), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("verb", choices=("whatif", "tune"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", choices=SETS, default="held-out")
    parser.add_argument("--launcher", default="", help="a command to start each JVM under")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    runtimes = [Runtime(options, job, name) for job, names in SETS[options.set].items() for name in names.split()]
    (score_whatif if options.verb == "whatif" else score_tune)(runtimes)


if __name__ == "__main__":
    main()
