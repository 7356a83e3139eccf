"""Scores the simulator against real JVMs on other people's demo programs, which you gather and read first.

    python benchmarks/published.py FOLDER --record JDKS    runs what has no record yet; JDKS holds 8/, 11/ and so on
    python benchmarks/published.py FOLDER [NAME...]        scores, and prints each miss

FOLDER/cases.json lists the programs: {"name", "file", "main", "jdk", "flags"}. `file` is the source, and `main` the
class to run from FOLDER/classes/JDK/NAME, with any "jars". Each runs with its author's flags and on JDK 21 with G1.

A program counts if three real runs agree, unless it is cut off before its first collection. It matches if the
simulation has the same young and full collections, with their causes, and the same ending. More than five alike in a
row may be off by a fifth. A refusal is a miss.
"""

import argparse
import json
import math
import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from gcwhy import GcwhyError
from gcwhy.simulator import MAX_STEPS, simulate
from gcwhy.simulator.jvm_log import jvm_log

RUNS = 3
WALL_S = 4.5  # of a program that sleeps for longer, this much is compared
CPU_S = 6  # one that computes for longer has no record
_NOT_FOR_G1 = re.compile(r"-XX:[+-]?(Use\w+GC$|Print|Trace|CMS|UseCMS|(Max)?PermSize)")
_LOGGING = re.compile(r"-Xlog|-verbose|-XX:.(PrintGC|PrintHeapAtGC|PrintTenuring|HeapDump)")
_CANNOT_RUN = re.compile(
    rb"Could not create the Java|during initialization|load main class|IllegalAccessError|InaccessibleObjectException"
)
_CAUSE = r"\((System\.gc\(\)|[^()]+)\)"
_UNIFIED = re.compile(rf"^\[([\d.]+)s\].* Pause (Young|Full)(?: \([\w ]+\))? {_CAUSE}(?: \(Evac.*\))? \d+M", re.M)
_LEGACY = re.compile(rf"([\d.]+): \[(GC|Full GC|GC pause) {_CAUSE}")


@dataclass(frozen=True)
class Outcome:
    collections: list[tuple[str, int]]  # each with how many come in a row
    ending: str  # exit, running, out of memory, or why there is no result

    def matches(self, real: Outcome) -> bool:
        if self.ending != real.ending or len(self.collections) != len(real.collections):
            return False
        return all(
            mine == theirs and (count == wanted or (wanted > 5 and abs(count - wanted) <= wanted / 5))
            for (mine, count), (theirs, wanted) in zip(self.collections, real.collections, strict=True)
        )

    def __str__(self) -> str:
        return "".join(f"{count} {name}, " for name, count in self.collections[:12]) + self.ending


def outcome(log: str, ending: str, until: float = math.inf) -> Outcome:
    found = [(float(at), f"{kind} ({cause})") for at, kind, cause in _UNIFIED.findall(log)]
    pauses = list(_LEGACY.finditer(log))
    for pause, end in zip(pauses, [*(later.start() for later in pauses[1:]), len(log)], strict=False):
        at, kind, cause = pause.groups()
        text = log[pause.end() : end]
        if kind == "GC pause" or (kind == "GC" and re.search(r"\[(DefNew|ParNew|PSYoungGen)", text)):
            found.append((float(at), f"Young ({cause})"))
        if kind == "Full GC" or re.search(r"\[(Tenured|CMS[:\d ])", text):
            found.append((float(at), f"Full ({cause})"))
    names = [name for at, name in found if at < until]
    return Outcome([(name, len(list(alike))) for name, alike in groupby(names)], ending)


def jvm(case: dict, variant: str) -> tuple[int, list[str]]:
    flags = ["-XX:MaxRAM=16g", *(flag for flag in case["flags"] if not _LOGGING.match(flag))]
    if variant == "g1":
        return 21, [*(flag for flag in flags if not _NOT_FOR_G1.match(flag)), "-XX:+UseG1GC"]
    return case["jdk"], flags


def logging_flags(jdk: int, to_file: bool) -> list[str]:
    if jdk == 8:
        return ["-XX:+PrintGCDetails", "-XX:+PrintGCTimeStamps", *(["-Xloggc:gc.log"] if to_file else [])]
    return ["-Xlog:gc*:gc.log" if to_file else "-Xlog:gc"]


def record(folder: Path, jdks: Path, case: dict, variant: str) -> None:
    saved = folder / "runs" / f"{case['name']}.{variant}.json"
    if saved.exists():
        return
    jdk, flags = jvm(case, variant)
    path = os.pathsep.join([str(folder / "classes" / str(jdk) / case["name"]), *case.get("jars", ())])
    # The address space is capped for the programs that allocate native memory until it runs out.
    command = ["prlimit", f"--cpu={CPU_S}", f"--as={12 << 30}", "--core=0", jdks / str(jdk) / "bin" / "java"]
    command += [*flags, *logging_flags(jdk, to_file=True), "-cp", path, case["main"]]
    runs: list[Outcome] = []
    while len(runs) < RUNS and all(counts(run) and run.matches(runs[0]) for run in runs):
        with tempfile.TemporaryDirectory() as scratch:
            ending = run_jvm(command, Path(scratch))
            log = Path(scratch, "gc.log")
            text = log.read_text() if log.exists() else ""
        saved.with_suffix(f".{len(runs)}.log").write_text(text)
        runs.append(outcome(text, ending))
    saved.write_text(json.dumps([run.ending for run in runs]))


def run_jvm(command: list, scratch: Path) -> str:
    """Gives the ending. Only the time that it sleeps counts towards WALL_S, so a busy machine cuts nothing short."""
    with (scratch / "errors").open("wb") as errors:
        process = subprocess.Popen(
            command, cwd=scratch, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
    start, left = time.monotonic(), WALL_S
    while process.poll() is None:
        if left < 0.05:
            process.kill()
            process.wait()
            return "running"
        with suppress(subprocess.TimeoutExpired):
            process.wait(left)
        left = WALL_S - (time.monotonic() - start - busy_s(process.pid))
    text = (scratch / "errors").read_bytes()
    if _CANNOT_RUN.search(text) or (
        process.returncode == 1 and b"Exception" not in text
    ):  # some refusals go to standard output
        return "refused"
    if process.returncode < 0:
        return "too long"
    died = re.search(rb'in thread "main".*OutOfMemoryError|OutOfMemoryError thrown.*"main"', text)
    return "out of memory" if died else "exit"


def busy_s(pid: int) -> float:
    """The longest that any of its threads has run or waited for a processor."""
    longest = 0
    for path in Path(f"/proc/{pid}/task").glob("*/schedstat"):
        with suppress(OSError):  # the thread has just ended
            longest = max(longest, sum(map(int, path.read_text().split()[:2])))
    return longest / 1e9


def counts(run: Outcome) -> bool:
    return run.ending not in ("refused", "too long") and bool(run.collections or run.ending != "running")


def real_outcomes(folder: Path, case: dict, variant: str) -> list[Outcome]:
    saved = folder / "runs" / f"{case['name']}.{variant}.json"
    endings = json.loads(saved.read_text()) if saved.exists() else []
    return [outcome(saved.with_suffix(f".{run}.log").read_text(), ending) for run, ending in enumerate(endings)]


def simulated(folder: Path, case: dict, variant: str, max_steps: int) -> Outcome:
    jdk, flags = jvm(case, variant)
    try:
        flags += logging_flags(jdk, to_file=False)
        simulation = simulate(folder / case["file"], flags, jdk=jdk, max_steps=max_steps)
    except GcwhyError as error:
        return Outcome([], f"refused: {error}")
    if simulation.estimated_duration_s > WALL_S or simulation.never_ends:
        ending = "running"
    elif simulation.stopped:
        ending = f"stopped: {simulation.stopped}"
    else:
        ending = "out of memory" if simulation.out_of_memory else "exit"
    return outcome(jvm_log(simulation), ending, WALL_S if ending == "running" else math.inf)


def score(folder: Path, cases: list[dict], variant: str) -> None:
    tally: Counter[str] = Counter()
    for case in cases:
        real = real_outcomes(folder, case, variant)
        if len(real) < RUNS or not all(counts(run) and run.matches(real[0]) for run in real):
            tally["undecided"] += 1
            continue
        start = time.process_time()
        # Only the beginning of an endless program is compared, and a part of the steps mostly gets past that.
        mine = simulated(folder, case, variant, MAX_STEPS // 20 if real[0].ending == "running" else MAX_STEPS)
        if real[0].ending == "running" and mine.ending.startswith("stopped"):
            mine = simulated(folder, case, variant, MAX_STEPS)
        seconds = time.process_time() - start
        verdict = "match" if any(mine.matches(run) for run in real) else "miss"
        tally[verdict] += 1
        if verdict == "miss":
            print(f"{case['name']} {variant}, {seconds:.1f} s\n  real: {real[0]}\n  ours: {mine}", flush=True)
        elif seconds > 2:
            print(f"{case['name']} {variant} matches, in {seconds:.1f} s", flush=True)
    decided = tally["match"] + tally["miss"]
    print(f"{variant}: {tally['match']} of {decided} match; {tally['undecided']} more have no three runs that agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only the programs whose name matches one of these patterns")
    parser.add_argument("--record", type=Path, metavar="JDKS")
    parser.add_argument("--jobs", type=int, default=1, help="real runs at a time; most of them sleep")
    parser.add_argument("--variant", nargs="+", choices=["own", "g1"], default=["own", "g1"])
    options = parser.parse_args()
    folder = options.folder.resolve()
    cases = json.loads((folder / "cases.json").read_text())
    cases = [case for case in cases if re.search("|".join(options.names), case["name"])]
    if options.record:
        (folder / "runs").mkdir(exist_ok=True)
        with ThreadPoolExecutor(options.jobs) as pool:
            jobs = [pool.submit(record, folder, options.record, c, each) for c in cases for each in options.variant]
        for job in jobs:
            job.result()
        return
    for variant in options.variant:
        score(folder, cases, variant)


if __name__ == "__main__":
    main()
