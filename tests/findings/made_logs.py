"""Logs of days, and of troubles that a test machine cannot have on demand, written in the JVM's own formats."""

import math
import random
from pathlib import Path

import gcwhy

DATA = Path(__file__).parent / "data"
RECORDED = sorted(DATA.glob("*.log.gz"))
HOUR, DAY, K = 3600, 86_400, 1024


def recorded(name):
    (run,) = gcwhy.read(DATA / f"{name}.log.gz")
    return run


def read(folder, text):
    (folder / "gc.log").write_text(text)
    (run,) = gcwhy.read(folder / "gc.log")
    return run


def alarms(run):
    return [finding.id for finding in run.findings if finding.severity != "info"]


def service(live_mb, *, days=7, old_mb=2048, flags="", hourly_gc=False, full_s=0.4, seed=1):
    """JDK 8 Parallel under a daily load cycle. `live_mb(seconds)` is the live set; all else that is promoted dies."""
    rng, young, old = random.Random(seed), 1024 * K, old_mb * K
    heap, time, garbage, next_hour = young + old, 0, 0, HOUR
    lines = [
        "OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on Oct 21 2025",
        "Memory: 4k page, physical 16777216k(8000000k free), swap 0k(0k free)",
        f"CommandLine flags: -XX:MaxHeapSize={heap * K} -XX:+PrintGCDetails -XX:+UseParallelGC {flags}",
    ]
    while (time := time + 60 / (1.2 + math.sin(2 * math.pi * time / DAY))) < days * DAY:
        live = min(int(live_mb(time) * K * rng.uniform(0.98, 1.02)), old)
        used, garbage = live + garbage, garbage + 4 * K
        lines.append(
            f"{time:.3f}: [GC (Allocation Failure) [PSYoungGen: 900000K->9000K({young}K)] "
            f"{used + 900000}K->{used + 4 * K + 9000}K({heap}K), 0.0200000 secs] "
            "[Times: user=0.07 sys=0.00, real=0.02 secs]"
        )
        asked = hourly_gc and time + 300 > next_hour and time < next_hour - 1
        if asked or live + garbage > 0.95 * old:
            time, next_hour = (next_hour, next_hour + HOUR) if asked else (time + 0.021, next_hour)
            lines.append(
                f"{time:.3f}: [Full GC ({'System.gc()' if asked else 'Ergonomics'}) [PSYoungGen: 9000K->0K({young}K)] "
                f"[ParOldGen: {live + garbage}K->{live}K({old}K)] {live + garbage + 9000}K->{live}K({heap}K), "
                f"[Metaspace: 60000K->60000K(1103872K)], {full_s:.7f} secs] "
                f"[Times: user={3 * full_s:.2f} sys=0.00, real={full_s:.2f} secs]"
            )
            garbage = 0
    return "\n".join(lines) + "\n"


def young_pauses(pauses, *, every=10, after=""):
    """JDK 17 G1. Each pause is (seconds, user, sys); `after` is a line that follows each."""
    lines = ["[0.003s][info][gc] Using G1", "[0.004s][info][gc,init] Version: 17.0.18+8 (release)"]
    for number, (seconds, user, sys) in enumerate(pauses):
        stamp = f"[{every * (number + 1) + seconds:.3f}s][info]"
        lines += [
            f"{stamp}[gc] GC({number}) Pause Young (Normal) (G1 Evacuation Pause) "
            f"700M->100M(1024M) {1000 * seconds:.3f}ms",
            f"{stamp}[gc,cpu] GC({number}) User={user:.2f}s Sys={sys:.2f}s Real={seconds:.2f}s",
            *([stamp + safepoint("G1CollectForAllocation", 0.0001, seconds)] if after else []),
            *([f"[{every * (number + 1.5):.3f}s][info]{after}"] if after else []),
        ]
    return "\n".join(lines) + "\n"


def phases(*stretches):
    """JDK 17 G1, with 600 MB allocated between pauses. Each stretch is (seconds, seconds between pauses, pause)."""
    lines, time = ["[0.003s][info][gc] Using G1"], 0
    for length, every, pause in stretches:
        for _ in range(round(length / every)):
            time += every
            title = f"GC({len(lines) - 1}) Pause Young (Normal) (G1 Evacuation Pause)"
            lines.append(f"[{time:.3f}s][info][gc] {title} 700M->100M(1024M) {1000 * pause:.3f}ms")
    return "\n".join(lines) + "\n"


def full_pause(time, cause, seconds, live_mb, *, before_mb=None, classes_mb=60, old="ParOldGen", cpus=3):
    """One record of JDK 8 Parallel, in a heap of 3 GB."""
    before, live, classes = (before_mb or live_mb + 200) * K, live_mb * K, classes_mb * K
    return (
        f"{time:.3f}: [Full GC {f'({cause}) ' if cause else ''}[PSYoungGen: 9000K->0K(104857K)] "
        f"[{old}: {before - 9000}K->{live}K(3040871K)] {before}K->{live}K(3145728K), "
        f"[Metaspace: {classes}K->{classes}K(1103872K)], {seconds:.7f} secs] "
        f"[Times: user={cpus * seconds:.2f} sys=0.00, real={seconds:.2f} secs]\n"
    )


def growing_pauses(*, survivors=False):
    """ParNew's pauses climb from 10 to 600 ms."""
    sizes = ((n, 1000 * n if survivors else 11000) for n in range(1, 61))
    return "".join(
        f"{600 * n}.000: [GC (Allocation Failure) {600 * n}.000: "
        f"[ParNew: 850000K->{kept}K(943744K), {n / 100:.7f} secs] 1250000K->{400000 + kept}K(2097152K), "
        f"{n / 100:.7f} secs] [Times: user={n / 25:.2f} sys=0.00, real={n / 100:.2f} secs]\n"
        for n, kept in sizes
    )


def cms_loop():
    """A cycle every 4 s, with the old generation a fifth full and nothing promoted."""
    times = "[Times: user=0.10 sys=0.00, real=0.05 secs]"
    sizes = f"610000K(2796224K)] 710000K(4054528K), 0.0500000 secs] {times}"
    return "".join(
        f"{start}.000: [GC (CMS Initial Mark) [1 CMS-initial-mark: {sizes}\n"
        f"{start}.050: [CMS-concurrent-mark-start]\n"
        f"{start}.550: [CMS-concurrent-mark: 0.500/0.500 secs] {times}\n"
        f"{start + 1}.000: [GC (CMS Final Remark) [1 CMS-remark: {sizes}\n"
        f"{start + 3}.000: [CMS-concurrent-reset: 0.010/0.010 secs] {times}\n"
        for start in range(80_000, 80_080, 4)
    )


def container_start():
    """JDK 17 Serial, from a sixty-fourth of the memory: each full collection enlarges the heap."""
    pauses, size = [], 32
    for _ in range(5):
        pauses += [("Young", size, size * 3 // 4, size, 9), ("Full", size * 3 // 4, size // 2, size * 3 // 2, 290)]
        size = size * 3 // 2
    pauses += [("Young", 160, 90, size, 9)] * 30
    return "[0.003s][info][gc] Using Serial\n" + "".join(
        f"[{number + 1}.000s][info][gc] GC({number}) Pause {kind} (Allocation Failure) "
        f"{before}M->{after}M({capacity}M) {ms}.000ms\n"
        for number, (kind, before, after, capacity, ms) in enumerate(pauses)
    )


def safepoint(operation, reach_s, at_s):
    reach, at = int(reach_s * 1e9), int(at_s * 1e9)
    return (
        f'[safepoint] Safepoint "{operation}", Time since last: 1000 ns, Reaching safepoint: {reach} ns, '
        f"At safepoint: {at} ns, Total: {reach + at} ns"
    )


def cms_remarks(references_s):
    return "".join(
        f"{100 * number}.000: [GC (CMS Final Remark) [YG occupancy: 34890 K (59008 K)]{100 * number}.000: "
        f"[Rescan (parallel) , 0.0100000 secs]{100 * number}.010: [weak refs processing, {references_s:.7f} secs]"
        f"[1 CMS-remark: 6096K(196608K)] 40986K(255616K), {references_s + 0.02:.7f} secs] "
        f"[Times: user={references_s + 0.04:.2f} sys=0.00, real={references_s + 0.02:.2f} secs]\n"
        for number in range(1, 9)
    )


QUICK = [(0.02, 0.07, 0)] * 40
# The finding that must lead, the JDK and collector, and the log.
TROUBLES = {
    "swapping": ("17-g1", young_pauses([*QUICK, (4, 0.2, 3)])),
    "blocked-gc-threads": ("17-g1", young_pauses([*QUICK, (6, 0.08, 0.01)])),
    "long-pauses": ("17-g1", young_pauses([*QUICK, (3, 11, 0.1)])),
    "gc-overhead": ("17-g1", young_pauses(QUICK, every=0.1)),
    "slow-safepoint": ("17-g1", young_pauses(QUICK, after=safepoint("G1CollectForAllocation", 1.5, 0.02))),
    "non-gc-safepoints": ("17-g1", young_pauses(QUICK, after=safepoint("ThreadDump", 0.001, 1.5))),
    "gc-locker": (
        "17-g1",
        young_pauses(QUICK, after="[gc,alloc] main: Retried waiting for GCLocker too often allocating 256 words"),
    ),
    "out-of-memory": ("17-g1", young_pauses(QUICK) + "java.lang.OutOfMemoryError: Java heap space\n"),
    "kernel-time": ("17-g1", young_pauses([*QUICK, (4, 3, 28)])),
    "pause-goal": ("17-g1", young_pauses([(0.45, 1.7, 0)] * 40, every=100)),
    "preventive-gc": ("17-g1", young_pauses(QUICK, every=1).replace("Evacuation Pause", "Preventive Collection")),
    "killed": ("17-g1", young_pauses(QUICK) + "Out of memory: Killed process 4711 (java) total-vm:9000kB\n"),
    "never-started": ("17-g1", young_pauses([]) + "Error: Could not find or load main class Shop\n"),
    "unfinished-pause": ("17-g1", young_pauses(QUICK) + "[410.000s][info][gc,start] GC(40) Pause Full (System.gc())\n"),
    "heap-resizing": ("17-serial", container_start()),
    "pause-growth": ("8-cms", growing_pauses()),
    "futile-cycles": ("8-cms", cms_loop()),
    "single-threaded-gc": (
        "8-parallel",
        "".join(full_pause(5000 * n * n, "Ergonomics", 6, 600, old="PSOldGen", cpus=1) for n in range(1, 6)),
    ),
    "dominant-phase": ("8-cms", cms_remarks(2.5)),
    "explicit-gc": ("8-parallel", service(lambda _: 600, days=1, hourly_gc=True, full_s=3)),
    "full-gc": ("8-parallel", service(lambda _: 600, days=2, full_s=5)),
    "flags": ("8-parallel", service(lambda _: 600, days=1, old_mb=20_000, flags="-XX:MaxPermSize=268435456")),
}
