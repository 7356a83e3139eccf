"""Plants faults, and counts how often gcwhy names the planted method first.

    GCWHY_JDKS=/path/to/jdks python benchmarks/recordings/planted.py FOLDER --apps APPS [--seed N] [--hidden]

APPS is an installed copy of benchmarks/apps. The seed deals out the applications, releases, collectors and settings.
--hidden plants those of HiddenFaults.java, whose objects are made by other code. Recordings that FOLDER already holds
are reused.
"""

import argparse
import os
import random
import subprocess
from collections import Counter
from pathlib import Path
from subprocess import DEVNULL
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
HIDDEN_FAULTS = {
    "leak": (
        8,
        ["Lambda", "InnerClass", "Boxes", "Timeouts", "Builder", "LuceneFiles", "JettySessions", "ClojureVars"],
    ),
    "churn": (3, ["Stream", "Exceptions", "Json"]),
    "humongous": (2, ["BitSet", "List"]),
    "explicit": (2, ["Lambda", "Loop"]),
}
LIBRARIES = ["lucene-core-8*", "clojure-1.11", "spec.alpha", "core.specs.alpha", "servlet-api"]
LIBRARIES += [f"jetty9-{part}" for part in ("server", "http", "io", "util", "util-ajax")]
FINDINGS = {"leak": ("leak", "leak-undecided"), "humongous": ("humongous-allocation",), "explicit": ("explicit-gc",)}
APPS = ["own", "h2", "lucene", "own", "clojure", "saxon", "ecj"]
# Lucene's index and the compiler's classes grow faster than a planted leak, so they would rightly be named before it.
STEADY_APPS = ["own", "h2", "own", "clojure", "saxon"]
COLLECTORS = {
    8: ["Parallel", "ConcMarkSweep", "G1"],
    11: ["G1", "Parallel", "Serial"],
    17: ["G1", "Serial", "Z", "Shenandoah"],
    21: ["G1", "Parallel", "Z"],
    25: ["G1", "Serial", "Z"],
}
LONGEST_S = 90


class Trial(NamedTuple):
    kind: str
    method: str
    app: str
    jdk: int
    collector: str
    settings: str
    """`profile` is the JDK's own; `gcwhy` is what `gcwhy record --leak` asks for."""


def deal(faults, seed):
    chance = random.Random(seed)
    for kind, (count, shapes) in faults.items():
        apps = STEADY_APPS if kind == "leak" else APPS
        apps, jdks = chance.sample(apps, len(apps)), chance.sample(list(COLLECTORS), len(COLLECTORS))
        for index in range(count):
            jdk = jdks[(index + index // len(jdks)) % len(jdks)]  # so that no trial comes twice
            collector = "G1" if kind == "humongous" else chance.choice(COLLECTORS[jdk])
            method = kind + shapes[(index + seed) % len(shapes)]
            app = apps[index % len(apps)]
            app = "saxon" if (app, jdk) == ("h2", 8) else app  # H2 needs JDK 11
            yield Trial(kind, method, app, jdk, collector, ("profile", "gcwhy")[index % 2])


def tool(jdk, name):
    return Path(os.environ["GCWHY_JDKS"], str(jdk), "bin", name)


def build(folder, apps):
    jars = [str(min(apps.resolve().glob(f"opt/root/usr/share/java/{name}.jar"))) for name in LIBRARIES]
    sources = Path(__file__).parent.glob("*.java")
    subprocess.run([tool(8, "javac"), "-cp", os.pathsep.join(jars), "-d", folder, *sources], check=True)
    class_path = "\n  ".join(jars)
    (folder / "manifest").write_text(f"Premain-Class: planted.Faults\nClass-Path: {class_path}\n")
    subprocess.run([tool(8, "jar"), "cfm", "planted.jar", "manifest", "planted"], check=True, cwd=folder)
    (folder / "gcwhy.jfc").write_text(settings())


def record(trial, owner, file, apps):
    folder = file.parent
    chosen = "profile" if trial.settings == "profile" else f"{folder}/gcwhy.jfc"
    as_with_leak = trial.settings == "gcwhy" and trial.kind == "leak"
    paths = ",path-to-gc-roots=true" if as_with_leak else ""
    flags = [
        "-Xms32m",
        "-Xmx400m",
        f"-XX:+Use{trial.collector}GC",
        f"-javaagent:{folder}/planted.jar={owner}.{trial.method}",
        f"-XX:StartFlightRecording=settings={chosen},filename={file}{paths}",
        *([f"-Dhistograms={file.with_suffix('.txt')}"] if as_with_leak else []),
        # The runs are too short for the second compiler to pay. JDK 8's first one would hide most allocation.
        "-XX:TieredStopAtLevel=1",
        *(["-XX:-FastTLABRefill"] if trial.jdk == 8 else []),
    ]
    java = tool(trial.jdk, "java")
    command = (
        [java, *flags, "-cp", folder, "planted.Faults"]
        if trial.app == "own"
        else [apps.resolve() / trial.app, java, *flags]
    )
    with subprocess.Popen(command, env={**os.environ, "WORK": "25"}, cwd=folder, stdout=DEVNULL, stderr=DEVNULL) as jvm:
        try:
            jvm.wait(LONGEST_S)
        except subprocess.TimeoutExpired:
            jvm.terminate()  # it writes its recording as it exits


def first_site(trial, file):
    if not file.exists() or not file.stat().st_size:  # the JVM died
        return None
    (run,) = gcwhy.read(sorted(file.parent.glob(f"{file.stem}.*")))
    if trial.kind == "churn":
        return next(iter(allocation_sites(run)), None)
    findings = [finding for finding in run.findings if finding.id in FINDINGS[trial.kind]]
    return next((site for finding in findings[:1] for site in finding.sites), None)


def judge(trial, site):
    """`first` also for a lambda in the method. `caller` where the screen shows it as calling the first site."""
    if site is None or site.method is None:
        return "missed"
    if trial.method in site.method:
        return "first"
    return "caller" if any(trial.method in frame for frame in site.stack) else "missed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--apps", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hidden", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "planted.jar").exists():
        build(folder, arguments.apps)
    counts = Counter()
    for trial in deal(HIDDEN_FAULTS if arguments.hidden else FAULTS, arguments.seed):
        file = folder / f"{'-'.join(map(str, trial[1:]))}.jfr"
        if not file.exists():
            record(trial, "HiddenFaults" if arguments.hidden else "Faults", file, arguments.apps)
        site = first_site(trial, file)
        counts[outcome := judge(trial, site)] += 1
        print(f"{outcome:7}{file.stem}", site and site.method, flush=True)
    print(f"of {counts.total()}: {counts['first']} first, {counts['caller']} as the caller of the first site")


if __name__ == "__main__":
    main()
