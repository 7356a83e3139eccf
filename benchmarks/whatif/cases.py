"""The lines of flags that are run. None of the model's priors was chosen on these releases and sizes."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from runs import Line


class Setting(NamedTuple):
    jdk: int
    heap_mb: int
    """Two to four times the peak live set."""
    work: int
    """Per cent of the application's standard work."""


SETTINGS = {
    "h2": Setting(25, 216, 50),
    "lucene": Setting(17, 72, 25),
    "clojure": Setting(8, 136, 25),
    "ecj": Setting(17, 360, 50),
    "saxon": Setting(25, 224, 50),
    "jetty": Setting(11, 152, 50),
}
COLLECTORS = {"Serial": "-XX:+UseSerialGC", "Parallel": "-XX:+UseParallelGC", "G1": "-XX:+UseG1GC"}
CASES = list(product(SETTINGS, COLLECTORS))
# Two threads on a machine with two cores often share one, which changes pause times by up to half.
ONE_THREAD = "-XX:ParallelGCThreads=1"


def heap(application: str, times: float = 1) -> tuple[str, str]:
    size_mb = 2 * round(SETTINGS[application].heap_mb * times / 2)
    return f"-Xms{size_mb}m", f"-Xmx{size_mb}m"


def line(application: str, *flags: str) -> Line:
    setting = SETTINGS[application]
    return Line(application, setting.work, setting.jdk, flags)


def start(application: str, collector: str) -> Line:
    threads = () if collector == "Serial" else (ONE_THREAD,)
    return line(application, COLLECTORS[collector], *threads, *heap(application))


def turn(application: str, collector: str) -> int:
    """0, 1 or 2. Each application and each collector gets all three."""
    return (list(SETTINGS).index(application) + list(COLLECTORS).index(collector)) % 3


def resizings(application: str, collector: str) -> list[tuple[str, ...]]:
    """Two of a smaller heap, a larger one and another young size."""
    size = SETTINGS[application].heap_mb
    young = f"-XX:MaxNewSize={size // 5}m" if collector == "G1" else f"-Xmn{size * 9 // 20}m"
    changes = [heap(application, 0.8), heap(application, 1.75), (young,)]
    del changes[turn(application, collector)]
    return changes


def zgc_ladders() -> Iterator[list[Line]]:
    """Generational ZGC, in heaps from one that is too small to one that is ample."""
    for application in ("h2", "saxon"):
        yield [line(application, "-XX:+UseZGC", *heap(application, times)) for times in (0.75, 1.1, 1.6, 2.5)]


# Badly sized, and on other releases.
_POOR_STARTS = """
h2      11 -XX:+UseParallelGC -Xms240m -Xmx240m -Xmn10m
lucene  25 -XX:+UseG1GC -Xms56m -Xmx56m
clojure 17 -XX:+UseG1GC -Xms144m -Xmx144m -Xmn104m
ecj     11 -XX:+UseSerialGC -Xms24m -Xmx400m
saxon    8 -XX:+UseConcMarkSweepGC -Xms224m -Xmx224m -Xmn12m
jetty   25 -XX:+UseG1GC -Xms176m -Xmx176m -Xmn10m
"""


def tunings() -> Iterator[tuple[Line, dict[str, str]]]:
    """Each start, with the options that `tune` is given."""
    for application, collector in CASES:
        larger = {"max_heap": f"{2.5 * SETTINGS[application].heap_mb:.0f}m"}
        for options in ({}, larger, {"goal": "memory"}):
            yield start(application, collector), options
    for application, jdk, *flags in map(str.split, _POOR_STARTS.strip().splitlines()):
        for options in ({}, {"memory_limit": "704Mi"}):
            yield line(application, *flags, ONE_THREAD)._replace(jdk=int(jdk)), options
