"""Records large GC logs with real JVMs, and times gcwhy on them beside any other commands. Needs Linux or macOS.

    python benchmarks/speed.py record LOGS --jdks FOLDER      # FOLDER holds 8/, 17/ and 21/
    python benchmarks/speed.py peers LOGS --peer 'NAME=COMMAND {}' ...
    python benchmarks/speed.py verbs LOGS

Times are the median of whole processes, taken in turn. A peer should print `pauses N`, so that its count is checked.
"""

import argparse
import gzip
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SMALL = HERE.parent / "examples/healthy-jdk11-g1.log"
MB = 1_000_000
WORK = "alloc=900000000 medium=0.01 ring=0.08 long=0.003 live=2"
HEAP = "-Xms16m -Xmx16m -Xmn2m"
DETAILS = "-Xloggc:{} -XX:+PrintGCDetails -XX:+PrintGCDateStamps"
XLOG = "-Xlog:gc*:file={}:time,uptime,level,tags:filecount=0"
# Name: JDK, megabytes, flags.
LOGS = {
    "jdk8-cms": (8, 15, f"{HEAP} -XX:+UseConcMarkSweepGC {DETAILS}"),
    "jdk8-parallel": (8, 30, f"{HEAP} -XX:+UseParallelGC {DETAILS}"),
    "jdk21-zgc": (21, 42, f"-Xmx32m -XX:+UseZGC -XX:+ZGenerational {XLOG}"),
    "jdk8-g1": (8, 55, f"{HEAP} -XX:+UseG1GC {DETAILS}"),
    "jdk17-g1": (17, 118, f"{HEAP} -XX:+UseG1GC {XLOG}"),
    "jdk8-parallel-heap": (
        8,
        136,
        f"{HEAP} -XX:+UseParallelGC {DETAILS} -XX:+PrintHeapAtGC -XX:+PrintTenuringDistribution",
    ),
    "jdk17-g1-huge": (17, 2000, f"-Xms16m -Xmx16m -Xmn1m -XX:+UseG1GC -XX:ParallelGCThreads=1 {XLOG}"),
}
# Counted with no help from gcwhy.
PAUSE = re.compile(rb"\) (?:[yYO]: )?Pause [^\n]*\dms\n|\[(?:Full GC|GC)(?: \(| pause| remark| cleanup)")


class Timing(NamedTuple):
    seconds: float
    cpu_s: float
    megabytes: float
    output: str


def record(options):
    options.logs.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run([options.jdks / "8/bin/javac", "-d", classes, HERE / "GcWorkload.java"], check=True)
        for name in options.only or LOGS:
            release, size, flags = LOGS[name]
            log = options.logs.resolve() / f"{name}.log"
            if log.exists():
                continue
            java = [options.jdks.resolve() / f"{release}/bin/java", *(flag.format(log) for flag in flags.split())]
            with subprocess.Popen([*java, "GcWorkload", *WORK.split()], cwd=classes) as jvm:
                while jvm.poll() is None and (not log.exists() or log.stat().st_size < size * MB):
                    time.sleep(0.1)
                jvm.terminate()
            print(name, log.stat().st_size // MB, "MB", flush=True)


def once(command, patience):
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        timer = threading.Timer(patience, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        process.returncode = status
        output.seek(0)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB
        printed = output.read(1 << 20).decode(errors="replace") if status == 0 else "failed"
        return Timing(seconds, usage.ru_utime + usage.ru_stime, peak, printed)


def in_turn(commands, options):
    """The first round warms the file cache. A command that fails there, or is slow, is not run again."""
    first = {name: once(command, options.patience) for name, command in commands.items()}
    again = {name: [] for name, timing in first.items() if timing.output != "failed" and timing.seconds < 8}
    for _ in range(options.rounds):
        for name, timings in again.items():
            timings.append(once(commands[name], options.patience))
    return first | {name: sorted(timings)[len(timings) // 2] for name, timings in again.items()}


def count_pauses(log):
    with log.open("rb") as file:
        return sum(len(PAUSE.findall(block)) for block in iter(lambda: file.read(1 << 24) + file.readline(), b""))


def chosen(options):
    return [log for name in options.only or LOGS if (log := options.logs / f"{name}.log").exists()]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def peers(options):
    given = dict(peer.split("=", 1) for peer in options.peer)
    row("Log", "MB", "Pauses", "gcwhy", *given, "Speed-up")
    row(*["---"] * (5 + len(given)))
    ratios = []
    for log in [SMALL, *chosen(options)]:
        truth = count_pauses(log)
        runs = json.loads(subprocess.check_output([options.gcwhy, log, "--json"]))["runs"]
        if abs((counted := sum(run["pauses"]["count"] for run in runs)) - truth) > 1:
            sys.exit(f"{log}: gcwhy counts {counted} pauses, and the log has {truth}")
        commands = {name: [part.replace("{}", str(log)) for part in shlex.split(line)] for name, line in given.items()}
        timings = in_turn({"gcwhy": [options.gcwhy, log]} | commands, options)
        cells, right = [], []
        for name, (seconds, _, peak, output) in timings.items():
            count = re.search(r"^pauses (\d+)", output, re.MULTILINE)
            wrong = count and abs(int(count[1]) - truth) > truth / 100
            note = " (wrong count)" if wrong else ""
            cells.append("fails" if output == "failed" else f"{seconds:.2f} s, {peak:,.0f} MB{note}")
            if name != "gcwhy" and output != "failed" and not wrong:
                right.append(seconds)
        ratio = min(right) / timings["gcwhy"].seconds if right else None
        if ratio and log != SMALL:
            ratios.append(ratio)
        row(log.stem, log.stat().st_size // MB, f"{truth:,}", *cells, f"{ratio:.1f}x" if ratio else "")
    if ratios:
        print(f"\nGeometric mean on the large logs: {statistics.geometric_mean(ratios):.1f}x")


def forms(log, folder):
    """The log as it is, gzipped, and as containerd and Docker keep it."""
    (folder / "gc.log.gz").write_bytes(gzip.compress(log.read_bytes(), 6))
    with log.open() as lines, (folder / "cri.log").open("w") as cri, (folder / "docker.log").open("w") as docker:
        for number, line in enumerate(lines):
            seconds, nanos = divmod(number * 61_237 + 11, 10**9)
            stamp = f"2027-01-02T03:{seconds // 60 % 60:02}:{seconds % 60:02}.{nanos:09}".rstrip("0") + "Z"
            cri.write(f"{stamp} stdout F {line}")
            text = json.dumps(line).replace(">", r"\u003e")
            docker.write(f'{{"log":{text},"stream":"stdout","time":"{stamp}"}}\n')
    return {"": log, ", gzip": folder / "gc.log.gz", ", CRI": folder / "cri.log", ", Docker": folder / "docker.log"}


def verbs(options):
    gcwhy = options.gcwhy
    python = Path(gcwhy).with_name("python") if os.sep in gcwhy else sys.executable
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        lines = {
            "analyze": "{gcwhy} {log}",
            "explain": "{gcwhy} explain {log}",
            "report": "{gcwhy} report {log} -o {out}/a.html --force",
            "export": "{gcwhy} export {log} -o {out}/a.parquet --force",
            "check": "{gcwhy} check {log} --max-pause 1h",
            "compare": "{gcwhy} compare {log} {log}",
            "whatif": "{gcwhy} whatif {log} -- -Xms1g -Xmx1g",
            "tune": "{gcwhy} tune {log}",
            "API": "{python} -c 'import gcwhy, sys; [(r.summary, r.findings) for r in gcwhy.read(sys.argv[1])]' {log}",
        }
        row("Log", *lines)
        row(*["---"] * (1 + len(lines)))
        for log in [SMALL, *(log for log in chosen(options) if "huge" not in log.name)]:
            for form, path in forms(log, out).items() if log.stem == "jdk17-g1" else [("", log)]:
                values = {"gcwhy": gcwhy, "python": python, "log": path, "out": out}
                commands = {name: [part.format(**values) for part in shlex.split(line)] for name, line in lines.items()}
                timings = in_turn(commands, options).values()
                name = "small" if log == SMALL else log.stem
                row(name + form, *("fails" if each.output == "failed" else f"{each.seconds:.2f}" for each in timings))
        (fleet := out / "fleet").mkdir()
        examples = sorted(SMALL.parent.glob("*.log"))
        for number in range(500):
            (fleet / f"jvm{number}.log").write_bytes(examples[number % len(examples)].read_bytes())
        program = HERE.parent / "examples/programs/Textbook.java"
        others = {
            "--help": [gcwhy, "--help"],
            "simulate": [gcwhy, "simulate", program, "--", "-Xms20M", "-Xmx20M", "-Xmn10M"],
            "flags": [gcwhy, "flags", "--to", "21", "--", "-Xmx4g", "-XX:+UseConcMarkSweepGC", "-Xloggc:gc.log"],
            "fleet of 500": [gcwhy, "fleet", fleet],
        }
        print()
        for name, timing in in_turn(others, options).items():
            took = f"{timing.seconds:.2f} s, {timing.cpu_s:.2f} s of CPU"
            print(f"{name}: {'fails' if timing.output == 'failed' else took}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "peers", "verbs"])
    parser.add_argument("logs", type=Path)
    parser.add_argument("--only", action="append", choices=LOGS)
    parser.add_argument("--jdks", type=Path, default=os.environ.get("GCWHY_JDKS"))
    parser.add_argument("--gcwhy", default="gcwhy", help="an installed build, with its bytecode compiled")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--patience", type=float, default=120, help="seconds after which a command has failed")
    arguments = parser.parse_args()
    {"record": record, "peers": peers, "verbs": verbs}[arguments.action](arguments)
