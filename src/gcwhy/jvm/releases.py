"""The JDK releases that are modelled, and what each has done to the heap before `main` starts."""

from dataclasses import dataclass

from gcwhy.units import K


@dataclass(frozen=True)
class Startup:
    """Measured on 64-bit Linux with a plain command line."""

    used: int  # allocated in eden
    live: int  # the part of it that survives a collection
    soft: int  # the part of `live` that only soft references hold
    archived: int  # loaded straight into old from the class data archive
    other_threads: int  # threads besides main that have taken a TLAB


STARTUP = {
    8: Startup(used=364 * K, live=256 * K, soft=11 * K, archived=0, other_threads=1),
    11: Startup(used=900 * K, live=700 * K, soft=0, archived=0, other_threads=1),
    17: Startup(used=531 * K, live=449 * K, soft=0, archived=0, other_threads=2),
    21: Startup(used=75 * K, live=66 * K, soft=0, archived=1073 * K, other_threads=2),
    25: Startup(used=88 * K, live=79 * K, soft=0, archived=1156 * K, other_threads=1),
}
RELEASES = tuple(STARTUP)


def nearest_release(jdk: int) -> int:
    """The newest modelled release that is not newer than `jdk`."""
    return max((release for release in RELEASES if release <= jdk), default=RELEASES[0])
