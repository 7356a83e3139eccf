"""How HotSpot's behaviour differs by release. Code outside this package names a behaviour, never a number."""

from dataclasses import dataclass

RELEASES = (8, 11, 17, 21, 25)
"""Those that were measured on real JVMs."""

Span = tuple[int | None, int | None]
"""The oldest and newest release that can have written a log. None is an open end."""


@dataclass(frozen=True)
class Releases:
    """From `first` to `last`, both included. Ask `jdk in BEHAVIOUR`, or for a log `BEHAVIOUR.surely(run.jdk_range)`."""

    first: int = 0
    last: int = 999

    def __contains__(self, jdk: int) -> bool:
        return self.first <= jdk <= self.last

    def surely(self, span: Span) -> bool:
        return (span[0] or 0) in self and (span[1] or 999) in self

    def maybe(self, span: Span) -> bool:
        return (span[0] or 0) <= self.last and (span[1] or 999) >= self.first


def nearest_release(jdk: int) -> int:
    """The newest measured release that is not newer than `jdk`."""
    return max((release for release in RELEASES if release <= jdk), default=RELEASES[0])


# Logging
UNIFIED_LOGGING = Releases(9)
ASYNC_LOGGING = Releases(17)

# The runtime
PERMANENT_GENERATION = Releases(last=7)
COMPACT_STRINGS = Releases(9)
INDY_CONCATENATION = Releases(9)  # javac joins strings by invokedynamic, not through a StringBuilder
DETAILED_ARRAY_ERRORS = Releases(11)  # "Index 3 out of bounds for length 3"
COUNTED_LOOP_SAFEPOINTS = Releases(10)  # strip mining, on by default except with Serial, Parallel and CMS

# G1
G1_IS_DEFAULT = Releases(9)
G1_ADAPTIVE_IHOP = Releases(9)
G1_LARGE_REGIONS = Releases(18)  # up to 512 MB; 32 MB before
G1_PINS_REGIONS = Releases(22)  # so JNI critical sections no longer hold collections off
PARALLEL_REFERENCES_BY_DEFAULT = Releases(11)  # G1's ParallelRefProcEnabled

# ZGC
ZGC_GENERATIONAL_BY_FLAG = Releases(21, 23)
