"""What each format of log can tell. Code above the reader asks `run.format` for a trait, never for a format's name."""

from typing import NamedTuple


class Format(NamedTuple):
    name: str
    """As in `Run.dialect`."""
    title: str | None = None
    """How to name the source to users. HotSpot's own logs need no name."""
    hotspot: bool = True
    """The JVM is HotSpot, so its flags and policies apply."""
    counters_only: bool = False
    """It has running totals at intervals, and no single pauses."""
    has_lines: bool = True
    """It is text, so its events have line numbers and can be quoted."""

    gc_ids: bool = False
    """Each line of a collection carries its `GC(n)`, so the lines of several collections may interleave."""
    rounds_heap: bool = False
    """The heap's sizes are rounded to M, while its generations' are exact to K."""

    print_flags: bool = False
    """It is switched on by -Xloggc and the -XX:+Print flags of JDK 8 and earlier, not by -Xlog."""
    inner_sizes: bool = False
    """Where a young pause turns full, the record has the sizes between the two collections."""
    names_failures: bool = False
    """A record that has the generations' sizes names every concurrent mode failure."""
    late_region_details: bool = False
    """G1's sizes follow the pause's duration on later lines, and its age table is that of the pause before."""


UNIFIED = Format("unified", gc_ids=True, rounds_heap=True)
LEGACY = Format("legacy", print_flags=True, inner_sizes=True, names_failures=True, late_region_details=True)
OPENJ9 = Format("openj9", "OpenJ9", hotspot=False)
GRAALVM = Format("graalvm", "GraalVM", hotspot=False)
JSTAT = Format("jstat", "jstat", counters_only=True)
JFR = Format("jfr", "Flight Recorder", has_lines=False)
DUMP = Format("dump")

FORMATS = {each.name: each for each in (UNIFIED, LEGACY, OPENJ9, GRAALVM, JSTAT, JFR, DUMP)}
