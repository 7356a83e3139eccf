"""Flags that belong together, as the beginnings by which to remove them in any spelling."""

import re

from gcwhy.hotspot.flags import COLLECTORS, Flags

YOUNG_SIZE = ("-Xmn", "-XX:NewSize", "-XX:MaxNewSize")
YOUNG_FLOOR = ("-Xmn", "-XX:NewSize", "-XX:NewRatio", "-XX:G1NewSizePercent")
YOUNG_LIMITS = (*YOUNG_FLOOR, "-XX:MaxNewSize", "-XX:G1MaxNewSizePercent")
SHARES_OF_MEMORY = ("-XX:MaxRAMPercentage", "-XX:MaxRAMFraction", "-XX:InitialRAMPercentage", "-XX:InitialRAMFraction")
NO_AGEING = ("-XX:MaxTenuringThreshold", "-XX:InitialTenuringThreshold", "-XX:+AlwaysTenure")
SURVIVOR_SIZES = ("-XX:SurvivorRatio", "-XX:InitialSurvivorRatio", "-XX:MinSurvivorRatio", "-XX:TargetSurvivorRatio")
INCREMENTAL_CMS = (
    *("-XX:+CMSIncrementalMode", "-XX:+CMSIncrementalPacing"),
    *("-XX:CMSIncrementalDutyCycle", "-XX:CMSIncrementalSafetyFactor", "-XX:CMSIncrementalOffset"),
)
CODE_SEGMENTS = ("-XX:NonNMethodCodeHeapSize", "-XX:ProfiledCodeHeapSize", "-XX:NonProfiledCodeHeapSize")

# Flags that only some collectors read.
_READERS = {
    r"(Use)?CMS|ExplicitGCInvokesConcurrentAndUnloads": ("cms",),
    r"UseParallelOldGC": ("parallel",),
    r"G1|InitiatingHeapOccupancyPercent": ("g1",),
    r"Z[A-Z]": ("zgc",),
    r"Shenandoah": ("shenandoah",),
    r"UseAdaptiveSizePolicy|(Min|Initial)SurvivorRatio|InitialTenuringThreshold": ("parallel",),
    r"PretenureSizeThreshold": ("serial", "parnew", "cms"),
    r"MaxGCPauseMillis": ("g1", "parallel", "cms"),
    r"NewRatio|SurvivorRatio|TargetSurvivorRatio": ("serial", "parnew", "parallel", "cms", "g1"),
    r"(Max)?NewSize$": ("serial", "parnew", "parallel", "cms", "g1", "shenandoah"),
    r"ParallelGCThreads": ("parnew", "parallel", "cms", "g1", "zgc", "shenandoah"),
    r"ConcGCThreads": ("cms", "g1", "zgc", "shenandoah"),
    r"ExplicitGCInvokesConcurrent": ("cms", "g1", "shenandoah", "zgc"),
}


def is_read_by(name: str, collector: str | None) -> bool:
    readers = next((readers for pattern, readers in _READERS.items() if re.match(pattern, name)), None)
    return readers is None or collector is None or collector in readers


def left_behind(flags: Flags | None, collector: str | None, new: str | None = "g1") -> tuple[str, ...]:
    """What to remove when moving from `collector` to `new`. `flags` is None where they are not known."""
    selectors = [f"-XX:+{name}" for name, each in COLLECTORS.items() if each == collector]
    if collector in ("cms", "serial"):  # ParNew works with either
        selectors.append("-XX:+UseParNewGC")
    if flags is None:
        own: tuple[str, ...] = ("-XX:CMS", "-XX:+CMS", "-XX:+UseCMS") if collector == "cms" else ()
    else:
        own = tuple(flags.spell(name).partition("=")[0] for name in flags.values if not is_read_by(name, new))
    # These keep G1 from sizing the young generation for its pause goal.
    sizes = (*YOUNG_LIMITS, *NO_AGEING, *SURVIVOR_SIZES) if new == "g1" else ()
    return tuple(dict.fromkeys((*selectors, *own, *(name for name in sizes if ":G1" not in name))))
