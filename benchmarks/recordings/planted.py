"""Plants 30 faults, and counts how often gcwhy names the planted method first.

    GCWHY_JDKS=/path/to/jdks python benchmarks/recordings/planted.py FOLDER --apps APPS [--seed N]

APPS is an installed copy of benchmarks/apps. The seed deals out the applications, releases, collectors and settings.
Recordings that FOLDER already holds are reused.
"""

import argparse
import os
import random
import subprocess
from pathlib import Path
from typing import NamedTuple

import gcwhy
from gcwhy.analysis.sites import allocation_sites
from gcwhy.record.flight import settings

FAULTS = {
    "leak": (12, ["Sessions", "Listeners", "ThreadLocal", "Queue", "Keys"]),
    "churn": (8, ["Concatenation", "Splitting", "Copies", "Decimals"]),
    "humongous": (6, ["Buffer", "Matrix", "Stream"]),
    "explicit": (4, ["System", "Runtime", "Bean"]),
}
FINDINGS = {"leak": ("leak", "leak-undecided"), "humongous": ("humongous-allocation",), "explicit": ("explicit-gc",)}
APPS = ["own", "h2", "lucene", "own", "clojure", "saxon", "ecj"]
COLLECTORS = {
    8: ["Parallel", "ConcMarkSweep", "G1"],
    11: ["G1", "Parallel", "Serial"],
    17: ["G1", "Serial", "Z", "Shenandoah"],
    21: ["G1", "Parallel", "Z"],
    25: ["G1", "Serial", "Z"],
}


class Trial(NamedTuple):
    kind: str
    method: str
    app: str
    jdk: int
    collector: str
    settings: str
    """`profile` is the JDK's own; `gcwhy` is what `gcwhy record --leak` asks for."""


def deal(seed):
    chance = random.Random(seed)
    for kind, (count, shapes) in FAULTS.items():
        apps, jdks = chance.sample(APPS, len(APPS)), chance.sample(list(COLLECTORS), len(COLLECTORS))
        for index in range(count):
            jdk = jdks[index % len(jdks)]
            collector = "G1" if kind == "humongous" else chance.choice(COLLECTORS[jdk])
            method = kind + shapes[(index + seed) % len(shapes)]
            app = apps[index % len(apps)]
            app = "lucene" if (app, jdk) == ("h2", 8) else app  # H2 needs JDK 11
            yield Trial(kind, method, app, jdk, collector, ("profile", "gcwhy")[index % 2])


def tool(jdk, name):
    return Path(os.environ["GCWHY_JDKS"], str(jdk), "bin", name)


def build(folder):
    subprocess.run([tool(8, "javac"), "-d", folder, Path(__file__).with_name("Faults.java")], check=True)
    (folder / "manifest").write_text("Premain-Class: planted.Faults\n")
    subprocess.run([tool(8, "jar"), "cfm", "planted.jar", "manifest", "planted"], check=True, cwd=folder)
    (folder / "gcwhy.jfc").write_text(settings())


def record(trial, file, apps):
    folder = file.parent
    chosen = "profile" if trial.settings == "profile" else f"{folder}/gcwhy.jfc"
    paths = ",path-to-gc-roots=true" if trial.settings == "gcwhy" and trial.kind == "leak" else ""
    flags = [
        "-Xmx400m",
        f"-XX:+Use{trial.collector}GC",
        f"-javaagent:{folder}/planted.jar={trial.method}",
        f"-XX:StartFlightRecording=settings={chosen},filename={file}{paths}",
        # The runs are too short for the second compiler to pay. JDK 8's first one would hide most allocation.
        "-XX:TieredStopAtLevel=1",
        *(["-XX:-FastTLABRefill"] if trial.jdk == 8 else []),
    ]
    work = "50" if trial.kind == "leak" and trial.app in ("saxon", "lucene") else "25"  # else they end within 2 s
    java = tool(trial.jdk, "java")
    command = (
        [java, *flags, "-cp", folder, "planted.Faults"] if trial.app == "own" else [apps / trial.app, java, *flags]
    )
    subprocess.run(command, env={**os.environ, "WORK": work}, capture_output=True, check=False)


def first_named(trial, file):
    (run,) = gcwhy.read(file)
    if trial.kind == "churn":
        sites = allocation_sites(run)
    elif findings := [finding for finding in run.findings if finding.id in FINDINGS[trial.kind]]:
        sites = findings[0].sites
    else:
        return "(no such finding)"
    if not sites:
        return "(no site)"
    # The caller of a constructor, which the screen shows below it, is as good as the constructor.
    return " < ".join(sites[0].stack[:2]) if sites[0].stack and "<init>" in sites[0].method else sites[0].method


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--apps", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "planted.jar").exists():
        build(folder)
    right = 0
    for trial in (trials := list(deal(arguments.seed))):
        file = folder / f"{'-'.join(map(str, trial[1:]))}.jfr"
        if not file.exists():
            record(trial, file, arguments.apps)
        named = first_named(trial, file)
        hit = trial.method in (named or "")  # a lambda in it counts too
        right += hit
        print("ok  " if hit else "MISS", file.stem, named, flush=True)
    print(f"the planted method came first in {right} of {len(trials)}")


if __name__ == "__main__":
    main()
