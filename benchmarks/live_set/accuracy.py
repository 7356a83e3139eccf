"""Runs programs under every collector, and holds gcwhy's live set against the true one.

    python benchmarks/live_set/accuracy.py FOLDER [--app SCRIPT]... [--verbose]

The truth comes from a further run in which an agent compacts the whole heap four times a second. SCRIPT starts an
application as `SCRIPT JAVA FLAGS...`. GCWHY_JDKS names a folder with one JDK per release: 8/, 11/, 17/, 21/ and 25/.
Logs already in FOLDER are reused.
"""

import argparse
import itertools
import os
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np

import gcwhy
from gcwhy.analysis import live_set
from gcwhy.units import M

HERE = Path(__file__).parent
SOURCES = (HERE / "Compactor.java", HERE.parent / "GcWorkload.java", *(HERE.parent / "whatif").glob("*.java"))
PROGRAMS = {
    "sessions": "GcWorkload alloc=3000 rate=1500 live=30 medium=0.2 ring=16 long=0.03",
    "churn": "GcWorkload sizes=256:50,1024:40,8192:10 alloc=3000 rate=1000 live=60 long=0.1",
    "cache": "Development cache",
    "store": "Development store",
    "chat": "HeldOut chat",
}
SELECT = {
    "serial": "-XX:+UseSerialGC",
    "parallel": "-XX:+UseParallelGC",
    "cms": "-XX:+UseConcMarkSweepGC",
    "g1": "-XX:+UseG1GC",
    "shenandoah": "-XX:+UseShenandoahGC",
    "zgc": "-XX:+UseZGC",
}
# Programs take turns at these: a recent release, one that still has CMS, and the heap as a multiple of the live set.
TURNS = ((17, 8, 3), (21, 11, 2.5), (25, 11, 3.5))
RECENT, OLD = ("serial", "parallel", "g1", "shenandoah", "zgc"), ("cms", "g1")
COMPACT = ("-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1", "-Xms512m", "-Xmx512m")


def tool(jdk, name):
    return str(Path(os.environ["GCWHY_JDKS"], str(jdk), "bin", name))


def build(classes):
    if not (classes / "compactor.jar").exists():
        classes.mkdir(parents=True, exist_ok=True)
        subprocess.run([tool(8, "javac"), "-d", classes, *SOURCES], check=True)
        (classes / "manifest").write_text("Premain-Class: Compactor\n")
        subprocess.run([tool(8, "jar"), "cfm", "compactor.jar", "manifest", "Compactor.class"], cwd=classes, check=True)


class Program:
    def __init__(self, folder, name, launcher, arguments):
        self.name, self._folder, self._launcher, self._arguments = name, folder, launcher, arguments

    def record(self, label, jdk, flags):
        """One run's logs: the detailed one, and from JDK 9 on the default level's too."""
        detailed, thin = (self._folder / f"{self.name}-{jdk}-{label}{end}.log" for end in ("", "-thin"))
        if jdk == 8:
            logging = ("-XX:+PrintGCDetails", f"-Xloggc:{detailed}")
        else:
            logging = (f"-Xlog:gc*:file={detailed}", f"-Xlog:gc:file={thin}")
        if not detailed.exists():
            command = [*self._launcher, tool(jdk, "java"), *flags, *logging, *self._arguments]
            subprocess.run(command, cwd=self._folder, capture_output=True, check=False)
        return [log for log in (detailed, thin) if log.exists()]

    def truth(self, jdk, *, compressed_oops):
        """The median of the compactions in the run's last third, without the very last."""
        flags = [*COMPACT, f"-javaagent:{self._folder}/classes/compactor.jar"]
        flags += [] if compressed_oops else ["-XX:-UseCompressedOops"]
        log = self.record("truth" if compressed_oops else "truth-wide", jdk, flags)[0]
        sizes = gcwhy.read(log)[0].pauses.filter(kind="full")["heap_after_bytes"][:-1]
        return sizes[len(sizes) * 2 // 3 :].median()


def measure(program, turn):
    """Each log, with its collector, the truth and the estimate."""
    recent, old, factor = turn
    for jdk, collector in [(recent, name) for name in RECENT] + [(old, name) for name in OLD]:
        truth = program.truth(jdk, compressed_oops=collector != "zgc")
        heap = round(factor * truth / M) + 16
        for log in program.record(collector, jdk, [SELECT[collector], f"-Xms{heap}m", f"-Xmx{heap}m"]):
            yield log, collector, truth, live_set(gcwhy.read(log)[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=lambda path: Path(path).resolve())
    parser.add_argument("--app", type=lambda path: Path(path).resolve(), action="append", default=[])
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    build(classes := options.folder / "classes")
    programs = [Program(options.folder, name, [], ["-cp", classes, *line.split()]) for name, line in PROGRAMS.items()]
    programs += [Program(options.folder, script.name, [script], []) for script in options.app]

    results = defaultdict(list)
    for program, turn in zip(programs, itertools.cycle(TURNS)):
        for log, collector, truth, live in measure(program, turn):
            results[collector, "default" if "thin" in log.name else "detailed"].append((truth, live))
            if options.verbose:
                print(f"{log.name:36} {truth / M:5.0f} MB", live and f"{live.value / truth - 1:+5.0%} {live.exact=}")

    print("collector   log       logs  no estimate  median error  p90 error  truth in range")
    for (collector, level), pairs in sorted(results.items()):
        scored = [(truth, live) for truth, live in pairs if live]
        errors = [abs(live.value / truth - 1) for truth, live in scored]
        inside = sum(live.low <= truth <= live.high for truth, live in scored)
        usual, bad = np.quantile(errors or [np.nan], [0.5, 0.9])
        counts = f"{len(pairs):4} {len(pairs) - len(scored):12}"
        print(f"{collector:11} {level:9} {counts} {usual:13.0%} {bad:10.0%} {inside:15}")


if __name__ == "__main__":
    main()
