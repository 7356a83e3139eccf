"""The lines of flags that are run. Each application's heap is two to four times its peak live set."""

from collections.abc import Iterator
from itertools import product

from runs import Line

HEAP_MB = {"ecj": 320, "saxon": 192, "jetty": 128}
COLLECTORS = {"Serial": "-XX:+UseSerialGC", "Parallel": "-XX:+UseParallelGC", "G1": "-XX:+UseG1GC"}
# Two threads on a machine with two cores often share one, which changes pause times by up to half.
ONE_THREAD = "-XX:ParallelGCThreads=1"


def heap(size_mb: float) -> tuple[str, str]:
    return f"-Xms{size_mb:.0f}m", f"-Xmx{size_mb:.0f}m"


def start(application: str, collector: str, jdk: int = 21) -> Line:
    threads = () if collector == "Serial" else (ONE_THREAD,)
    return Line(application, jdk, (COLLECTORS[collector], *threads, *heap(HEAP_MB[application])))


def resizings(application: str, collector: str) -> list[tuple[str, ...]]:
    size = HEAP_MB[application]
    young = f"-XX:MaxNewSize={size // 4}m" if collector == "G1" else f"-Xmn{size // 2}m"
    return [heap(0.75 * size), heap(2 * size), (young,)]


def zgc_ladder(application: str) -> list[Line]:
    """Generational ZGC, in heaps from one that is too small to one that is ample."""
    flags = ("-XX:+UseZGC", "-XX:+ZGenerational")
    return [Line(application, 21, (*flags, *heap(HEAP_MB[application] * times))) for times in (0.75, 1, 1.5, 2.5)]


# Badly sized, and on other releases.
_POOR_STARTS = """
ecj      8 -XX:+UseParallelGC -Xms320m -Xmx320m -Xmn12m
ecj     25 -XX:+UseG1GC -Xms200m -Xmx200m
saxon   17 -XX:+UseSerialGC -Xms8m -Xmx256m
saxon   11 -XX:+UseG1GC -Xms192m -Xmx192m -Xmn8m
jetty    8 -XX:+UseConcMarkSweepGC -Xms192m -Xmx192m -Xmn8m
jetty   17 -XX:+UseG1GC -Xms128m -Xmx128m -Xmn96m
jetty   25 -XX:+UseParallelGC -Xms64m -Xmx64m
"""


def tunings() -> Iterator[tuple[Line, dict[str, str]]]:
    """Each start, with the options that `tune` is given."""
    for application, collector in product(HEAP_MB, COLLECTORS):
        for options in ({}, {"max_heap": f"{3 * HEAP_MB[application]}m"}, {"goal": "memory"}):
            yield start(application, collector), options
    for application, jdk, *flags in map(str.split, _POOR_STARTS.strip().splitlines()):
        for options in ({}, {"memory_limit": "768Mi"}):
            yield Line(application, int(jdk), (*flags, ONE_THREAD)), options
