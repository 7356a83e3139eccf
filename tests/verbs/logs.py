"""Logs that the tests of several verbs share."""

import random
from pathlib import Path

from findings.made_logs import DATA, young_pauses

import gcwhy

CASES = Path(__file__).parents[1] / "data"
LEAK, HEALTHY = DATA / "leak-oom.jdk8-parallel.log.gz", DATA / "healthy-sawtooth.jdk17-parallel.log.gz"
ONE_RECORD = "[12.345s][info][gc] GC(7) Pause Young (Normal) (G1 Evacuation Pause) 70M->10M(128M) 5.000ms\n"


def case(name):
    (run,) = gcwhy.read(CASES / f"{name}.log.xz")
    return run


def noisy(seed, *, scale=1, count=300):
    rng = random.Random(seed)
    return young_pauses([(seconds := scale * rng.lognormvariate(-4, 0.5), 4 * seconds, 0) for _ in range(count)])


def with_pauses(text, numbers, title, milliseconds=None):
    """The log, with these of its pauses given another title, and perhaps another length."""
    lines = text.splitlines()
    for index, line in enumerate(lines):
        if any(f"GC({number}) Pause" in line for number in numbers):
            line = line.replace("Young (Normal) (G1 Evacuation Pause)", title)
            lines[index] = f"{line.rsplit(' ', 1)[0]} {milliseconds:.3f}ms" if milliseconds else line
    return "\n".join(lines) + "\n"
