"""`gcwhy flags` is held to the five real JDKs: whether they start, and with what heap and collector."""

import re
import subprocess
from pathlib import Path

import pytest

from gcwhy.flag_review import review_flags
from gcwhy.hotspot.flags import COLLECTORS
from gcwhy.hotspot.releases import RELEASES

LINES = [line.split() for line in Path(__file__).with_name("lines.txt").read_text().splitlines()[1:]]
# The same on any machine that runs the tests.
MACHINE = ["-XX:ActiveProcessorCount=4", "-XX:MaxRAM=8g", "-XX:+AlwaysActAsServerClassMachine"]


def started(java, flags, folder):
    """The JVM's final flags and its warnings, or None where it does not start."""
    command = [java / "java", *flags, "-XX:+PrintFlagsFinal", "-XX:TieredStopAtLevel=1", "-version"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    final = dict(re.findall(r"^ *\w+ (\w+) +:?= (\S*)", done.stdout, re.MULTILINE))
    warnings = re.findall(r".*(?:warning\]|warning:).*", done.stdout + done.stderr)
    return None if done.returncode else (final, warnings)


@pytest.mark.parametrize("release", RELEASES)
def test_the_jvm_starts_or_not_as_told_and_with_that_heap(jdk, tmp_path, release):
    for line in LINES:
        flags = (
            line if "-XX:ActiveProcessorCount=1" in line else [*(f for f in MACHINE if f[:11] not in str(line)), *line]
        )
        told, real = review_flags(flags, jdk=release).outcome, started(jdk(release), flags, tmp_path)
        assert told.starts == (real is not None), (line, told.problems)
        if real:
            final, heap = real[0], told.heap
            # JDK 8 falls back on Serial without setting its flag.
            selected = [name for flag, name in COLLECTORS.items() if final.get(flag) == "true"] or ["serial"]
            assert told.collector == selected[0], line
            assert heap.max_bytes == pytest.approx(int(final["MaxHeapSize"]), rel=0.005), line
            assert heap.initial_bytes == pytest.approx(int(final["InitialHeapSize"]), rel=0.005), line
            assert heap.compressed_oops == (final["UseCompressedOops"] == "true"), line
            assert heap.region_bytes in (None, int(final["G1HeapRegionSize"])), line
            assert heap.young_max_bytes in (None, pytest.approx(int(final["MaxNewSize"]), rel=0.005)), line
            assert told.gc_threads in (None, int(final["ParallelGCThreads"]) or 1), line


@pytest.mark.parametrize("release", RELEASES)
def test_a_translated_line_starts_and_logs_without_complaint(jdk, tmp_path, release):
    for line in LINES:
        review = review_flags(line, to=release)
        if review.outcome.starts and list(review.translation.flags) != line:
            real = started(jdk(release), review.translation.flags, tmp_path)
            assert real, (line, review.translation.flags)
            assert [warning for warning in real[1] if "deprecated" not in warning] == [], line
