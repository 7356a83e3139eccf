"""Starts real applications with bad flags, applies gcwhy's plan, and runs them again. Needs an idle Linux machine.

    benchmarks/apps/install.sh JDKS                       # JDKS holds 8/, 11/, 17/, 21/ and 25/
    python benchmarks/advice.py RUNS --jdks JDKS [--was] [CASE...]

The cases are in advice_cases.txt. Every run is kept in RUNS, so only a plan that has changed is run again.
"""

import argparse
import hashlib
import json
import os
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import gcwhy
from gcwhy.findings.plan import plan_for
from gcwhy.findings.plan.known import with_flags

HERE = Path(__file__).resolve().parent
LONGEST_S = 15  # a run that thrashes is cut off here
NOISE = 1.25  # nine reruns in ten differ by less in total pause
# The optimising compiler would take most of so short a run.
QUICK_START = "-XX:TieredStopAtLevel=1"


class Case(NamedTuple):
    name: str
    application: str
    work: str
    jdk: str
    flags: list[str]


class Recorded(NamedTuple):
    log: Path
    status: int
    wall_s: float


def cases() -> list[Case]:
    rows = (line.split() for line in (HERE / "advice_cases.txt").read_text().splitlines() if not line.startswith("#"))
    return [Case(name, application, work, jdk, flags) for name, application, work, jdk, *flags in rows]


def record(case: Case, flags: list[str], options: argparse.Namespace) -> Recorded:
    digest = hashlib.sha256(" ".join([case.application, case.work, case.jdk, *sorted(flags)]).encode()).hexdigest()[:8]
    log = options.runs.resolve() / f"{case.name}-{digest}.log"
    figures = log.with_suffix(".json")
    if not figures.exists():
        logging = [f"-Xlog:gc*,safepoint:file={log}::filecount=0"]
        if case.jdk == "8":
            logging = [f"-Xloggc:{log}", "-XX:+PrintGCDetails"]
        java = options.jdks.resolve() / case.jdk / "bin" / "java"
        command = [
            "timeout",
            str(LONGEST_S),
            options.apps.resolve() / case.application,
            java,
            QUICK_START,
            *flags,
            *logging,
        ]
        began = time.monotonic()
        with log.with_suffix(".out").open("w") as output:
            environment = {**os.environ, "WORK": case.work}
            process = subprocess.Popen(command, stdout=output, stderr=output, env=environment, cwd=options.runs)
            _, status, used = os.wait4(process.pid, 0)
        measured = {"flags": flags, "status": status, "wall_s": time.monotonic() - began}
        measured |= {"cpu_s": used.ru_utime + used.ru_stime, "peak_rss_bytes": used.ru_maxrss * 1024}
        figures.write_text(json.dumps({"application": case.application, "jdk": int(case.jdk), **measured}))
    measured = json.loads(figures.read_text())
    return Recorded(log, measured["status"], measured["wall_s"])


def lost_s(run: gcwhy.Run) -> float:
    """The time in pauses, allocation stalls and Shenandoah's pacing."""
    paced = run.notices.filter(run.notices["kind"] == "pacing")["value"].sum()
    return paced + sum(part.total_s for part in (run.summary.pauses, run.summary.stalls) if part)


def score(case: Case, options: argparse.Namespace) -> Counter[str]:
    """Prints one line. An application's output is read with its log, since it holds any OutOfMemoryError."""
    before = record(case, case.flags, options)
    runs = gcwhy.read(before.log, before.log.with_suffix(".out"))
    run = with_flags(runs, case.flags if options.was else "")[0]
    alarms = [finding for finding in run.findings if finding.severity != "info"]
    outcome = Counter(cases=1, false_leaks=sum(finding.id == "leak" for finding in alarms))
    if not alarms or not (plan := plan_for(run.findings)):
        print(f"{case.name:20} {f'{alarms[0].id}, no plan' if alarms else 'no alarm'}")
        return outcome + Counter(with_alarm=len(alarms[:1]))

    flags = [flag for flag in case.flags if not flag.startswith(plan.remove)] + list(plan.flags)
    line = " ".join([*plan.flags, *(f"(no {flag})" for flag in case.flags if flag not in flags)])
    if options.dry:
        print(f"{case.name:20} {alarms[0].id:24} {line}")
        return outcome
    after = record(case, flags, options)
    if after.status:
        print(f"{case.name:20} {alarms[0].id:24} FAILED to run: {line}")
        return outcome + Counter(with_alarm=1, failed=1)
    rerun = gcwhy.read(after.log)[0]
    left = next((each for each in rerun.findings if each.id == alarms[0].id and each.severity != "info"), None)
    halved = left is not None and bool(alarms[0].cost_s) and (left.cost_s or 0) <= alarms[0].cost_s / 2
    result = "cleared" if left is None else "halved" if halved else "stays"
    # A run that died or was cut off did less work, so its figures are no yardstick.
    worse = not before.status and (lost_s(rerun) > NOISE * lost_s(run) or after.wall_s > NOISE * before.wall_s)
    change = f"lost {lost_s(run):5.2f} -> {lost_s(rerun):5.2f} s, wall {before.wall_s:4.1f} -> {after.wall_s:4.1f} s"
    print(f"{case.name:20} {alarms[0].id:24} {result:8}{'WORSE ' if worse else ''}{change}  {line}", flush=True)
    return outcome + Counter({"with_alarm": 1, result: 1, "worse": int(worse)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", type=Path)
    parser.add_argument("names", nargs="*", metavar="CASE", help="the beginnings of the cases to run; by default, all")
    parser.add_argument("--jdks", type=Path, required=True)
    parser.add_argument("--apps", type=Path, default=HERE / "apps")
    parser.add_argument("--was", action="store_true", help="tell gcwhy the flags, which only JDK 8 logs")
    parser.add_argument("--dry", action="store_true", help="print the plans, and rerun nothing")
    options = parser.parse_intermixed_args()
    options.runs.mkdir(parents=True, exist_ok=True)
    chosen = [case for case in cases() if case.name.startswith(tuple(options.names or [""]))]
    totals = sum((score(case, options) for case in chosen), Counter[str]())
    names = ("cases", "with_alarm", "cleared", "halved", "stays", "failed", "worse", "false_leaks")
    print(", ".join(f"{name.replace('_', ' ')}: {totals[name]}" for name in names))


if __name__ == "__main__":
    main()
