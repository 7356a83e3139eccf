"""Times the diagnosis of a recording beside the `jfr view` commands that give the same facts. Needs Linux or macOS.

    python benchmarks/recordings/speed.py big.jfr --jdk JDK [--record APP] [--events samples|buffers] [--runs 3]

JDK is the folder of a JDK 21 or later. With --record, the file is first made from APP, a script of benchmarks/apps,
and its chunks are repeated up to 200 MB.
"""

import argparse
import os
import statistics
import struct
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

from gcwhy.reading.jfr import LARGEST_CHUNK
from gcwhy.reading.jfr.binary.framing import HEADER, Header, split_chunks

LEAST_BYTES, START_NANOS_AT = 200 * 2**20, 32
VIEWS = ("gc", "allocation-by-site", "memory-leaks-by-site")
# With the smallest allocation buffers, seconds of work give as many events as hours of an ordinary service.
FLAGS = "-Xmx256m -XX:+UseG1GC -XX:TLABSize=2k -XX:-ResizeTLAB"
EVENTS = {
    "samples": "jdk.ObjectAllocationSample#throttle=off",
    # gcwhy reads these, and jfr view steps over them.
    "buffers": "jdk.ObjectAllocationInNewTLAB#enabled=true,jdk.ObjectAllocationOutsideTLAB#enabled=true",
}


def lengthen(file):
    """Appends the chunks again, each round later than the last, until the file is large enough."""
    chunks = list(split_chunks([file.read_bytes()], LARGEST_CHUNK))
    headers = [Header(*HEADER.unpack_from(chunk)) for chunk in chunks]
    length = headers[-1].start_nanos + headers[-1].duration_nanos - headers[0].start_nanos
    with file.open("ab") as out:
        for later in count(length, length):
            if out.tell() >= LEAST_BYTES:
                break
            for chunk, header in zip(chunks, headers, strict=True):
                struct.pack_into(">q", chunk, START_NANOS_AT, header.start_nanos + later)
                out.write(chunk)


def measure(command):
    """Wall seconds, CPU seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--jdk", type=Path, required=True)
    parser.add_argument("--record", metavar="APP")
    parser.add_argument("--events", choices=EVENTS, default="samples")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    file, tools = arguments.file.resolve(), arguments.jdk / "bin"
    if arguments.record:
        options = f"settings=profile,{EVENTS[arguments.events]},maxsize=1g,filename={file}"
        flags = [*FLAGS.split(), f"-XX:StartFlightRecording={options}"]
        subprocess.run([arguments.record, tools / "java", *flags], check=True, stdout=subprocess.DEVNULL)
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from its parent's
            pool.submit(lengthen, file).result()
    commands = {"gcwhy": [sys.executable, "-m", "gcwhy", "analyze", file]}
    commands |= {f"jfr view {view}": [tools / "jfr", "view", view, file] for view in VIEWS}
    print(f"{file.stat().st_size / 2**20:.0f} MB")
    figures = {}
    for name, command in commands.items():
        runs = [measure(command) for _ in range(arguments.runs)]
        figures[name] = wall, cpu, peak = [statistics.median(column) for column in zip(*runs, strict=True)]
        print(f"{name:30} {wall:6.2f} s wall {cpu:6.2f} s CPU {peak:6.0f} MB", flush=True)
    ours = figures.pop("gcwhy")
    walls, cpus, peaks = zip(*figures.values(), strict=True)
    print(f"{sum(walls) / ours[0]:.1f}x as fast, and {sum(cpus) / ours[1]:.1f}x by CPU time")
    print(f"{ours[2] / max(peaks):.0%} of the highest peak memory")


if __name__ == "__main__":
    main()
