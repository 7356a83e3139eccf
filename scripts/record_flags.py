"""Rewrites hotspot/flag_table.txt and flag_log_tags.txt from real JVMs: python scripts/record_flags.py FOLDER_OF_JDKS

hotspot/flag_table.py describes the format.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from gcwhy.hotspot.collectors import COLLECTORS, EPSILON
from gcwhy.hotspot.flag_table import LOG_TAGS, TABLE
from gcwhy.hotspot.flags import COLLECTORS as SELECTORS
from gcwhy.hotspot.releases import RELEASES

UNLOCK = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"]
KINDS = {"bool": "bool", "double": "double", "ccstr": "text", "ccstrlist": "text"}
ROW = re.compile(r"^ *(\w+) (\w+) +:?= (\S*) +\{(.*?)\}", re.MULTILINE)
RANGE = re.compile(r"^ *\w+ (\w+) +\[ *(-?[\d.]+) +\.\.\. +(-?[\d.]+) *\]", re.MULTILINE)
UNBOUNDED = (2**31 - 1, 2**31, 2**32 - 1)  # the ends of C's types, as are all above these

# A default that differs between these two machines is the JVM's choice, and is recorded as 0.
MACHINES = (["-XX:MaxRAM=4g", "-XX:ActiveProcessorCount=4"], ["-XX:MaxRAM=96g", "-XX:ActiveProcessorCount=16"])
# Limits that the JVM checks later in its start-up, and so does not print.
LATER_LIMITS = {"NewRatio": "1..", "MinHeapFreeRatio": "0..99", "ReservedCodeCacheSize": f"{2496 << 10}..{2 << 30}"}
# JDK 8 prints no ranges. For these flags it has those of JDK 11, but for the tenuring thresholds.
LIMITED_ON_8 = re.compile(r"Percent|Ratio$|^ObjectAlignment|^MaxGCPause|^TLABRefill|AlwaysCompactCount|^ReservedCode")
LIMITS_ON_8 = {"MaxTenuringThreshold": "0..15", "InitialTenuringThreshold": "0..15"}
ALIASES_ON_8 = ("ParallelCMSThreads", "ParallelMarkingThreads", "CMSMarkStackSize")
# Gone from every table, and still on command lines.
OLD_FLAGS = {
    **dict.fromkeys(("PermSize", "MaxPermSize", "CMSInitiatingPermOccupancyFraction", "CMSTriggerPermRatio"), "int"),
    **dict.fromkeys(("HandlePromotionFailure", "UseSplitVerifier", "UseStringCache", "UseCompressedStrings"), "bool"),
    "UnlockCommercialFeatures": "bool",
    **dict.fromkeys(("UseSpinning", "UseMPSS", "UseISM", "UsePermISM", "CMSPermGenPrecleaningEnabled"), "bool"),
    **dict.fromkeys(("PreBlockSpin", *ALIASES_ON_8), "int"),
}
# JDK 8 warns of these only once it starts.
DEPRECATED_ON_8 = ("CMSIncrementalMode", "UseCMSCompactAtFullCollection", "CMSFullGCsBeforeCompaction")

Scope = tuple[int, str]
"""A release and a collector."""


def java(release: int, *flags: str) -> str:
    launcher = Path(sys.argv[1], str(release), "bin", "java")
    done = subprocess.run([launcher, *UNLOCK, *flags, "-version"], capture_output=True, text=True)
    return done.stdout + done.stderr


def is_limit(end: float) -> bool:
    return end < max(UNBOUNDED) and end not in UNBOUNDED


def ranges(release: int) -> dict[str, str]:
    if release == 8:
        return {name: span for name, span in ranges(11).items() if LIMITED_ON_8.search(name)} | LIMITS_ON_8
    found = {}
    for name, *ends in RANGE.findall(java(release, "-XX:+PrintFlagsRanges")):
        found[name] = "..".join(f"{float(end):.10g}" if is_limit(abs(float(end))) else "" for end in ends)
    return {name: span for name, span in found.items() if span != ".."} | LATER_LIMITS


def warned_of(release: int, kinds: dict[str, str]) -> tuple[set[str], set[str]]:
    """The flags that the release ignores, and those that it calls deprecated. The bad -Xmx stops it from starting."""
    values = {name: value for _, name, value, _ in ROW.findall(java(release, "-XX:+PrintFlagsFinal"))}
    values["LargePageSizeInBytes"] = "2m"  # it refuses its own default
    probes = {
        name: f"-XX:-{name}" if kind == "bool" else f"-XX:{name}={values.get(name, 1)}"
        for name, kind in kinds.items()
        if kind != "text"
    }
    if release == 8:  # it drops its warnings when told to ignore unknown flags
        said = "".join(java(release, probes[name], "-Xmxnone") for name in OLD_FLAGS)
    else:
        needed = ("IgnoreUnrecognized", "Unlock", "PrintWarnings", "DisplayVMOutput")
        words = [word for name, word in probes.items() if not name.startswith(needed)]
        said = java(release, "-XX:+IgnoreUnrecognizedVMOptions", *words, "-Xmxnone")
    if "Invalid maximum heap size" not in said:
        sys.exit(f"JDK {release} did not read every flag: {said[-400:]}")
    ignored = re.findall(r"gnoring (?:obsolete )?option (\w+)", said)
    deprecated = re.findall(r"(?:Option |-XX:[+-]?)(\w+) (?:was|is) deprecated", said)
    return set(ignored), {*deprecated, *(DEPRECATED_ON_8 if release == 8 else ())}


def log_tags(release: int) -> list[str]:
    return java(release, "-Xlog:help").partition("Available log tags:\n")[2].splitlines()[0].replace(",", "").split()


def cell(values: dict[Scope, str]) -> str:
    """The usual value, then each exception as `releases=value` or `releases/collector=value`."""
    usual = Counter(values.values()).most_common(1)[0][0]
    by_release = {}
    for release in dict.fromkeys(release for release, _ in values):
        own = Counter(value for (each, _), value in values.items() if each == release)
        by_release[release] = usual if own[usual] == max(own.values()) else own.most_common(1)[0][0]
    exceptions = defaultdict(list)
    for release, value in by_release.items():
        if value != usual:
            exceptions["", value].append(release)
    for (release, collector), value in values.items():
        if value != by_release[release]:
            exceptions[f"/{collector}", value].append(release)
    entries = [f"{listed(releases)}{collector}={value}" for (collector, value), releases in exceptions.items()]
    return " ".join([usual, *entries]).rstrip()


def listed(releases: list[int]) -> str:
    return ",".join(map(str, releases))


def main() -> None:
    kinds = dict(OLD_FLAGS)
    defaults, limits, locks = (defaultdict(dict) for _ in range(3))
    for release in RELEASES:
        spans = ranges(release)
        for collector in COLLECTORS.values():
            if collector is EPSILON:
                continue
            selected = [f"-XX:+{collector.flag}", "-XX:+PrintFlagsFinal"]
            small, large = (ROW.findall(java(release, *selected, *machine)) for machine in MACHINES)
            for (kind, name, value, origin), (_, _, other, _) in zip(small, large, strict=True):
                kinds[name] = KINDS.get(kind, "int")
                if kinds[name] == "bool":
                    chosen_here = name.startswith("Unlock") or name in SELECTORS
                    value = "false" if chosen_here else value
                elif kinds[name] == "double":
                    value = f"{float(value):.10g}"
                elif value != other or (kinds[name] == "text" and not value.isalnum()):
                    value = "" if kinds[name] == "text" else "0"
                defaults[name][release, collector.name] = value
                limits[name][release, ""] = spans.get(name, "")
                locks[name][release, ""] = next((lock for lock in ("experimental", "diagnostic") if lock in origin), "")
    for name in ("NewSize", "MaxNewSize", "OldSize", "MinHeapSize"):  # a collector that has no use for one leaves it be
        defaults[name] = dict.fromkeys(defaults[name], "0")

    for name in (*ALIASES_ON_8, "UnlockCommercialFeatures"):  # JDK 8 takes these without a word
        defaults[name] = {(8, ""): "0"}

    ignored, deprecated = defaultdict(list), defaultdict(list)
    for release in RELEASES:
        for found, names in zip((ignored, deprecated), warned_of(release, kinds), strict=True):
            for name in names:
                found[name].append(release)

    rows = ["# name\ttype\treleases\tdefault\trange\tlock\tdeprecated in\tignored by"]
    for name, kind in sorted(kinds.items()):
        releases = sorted({release for release, _ in defaults[name]} | set(deprecated[name]) - set(ignored[name]))
        cells = [cell(column[name]) if column[name] else "" for column in (defaults, limits, locks)]
        row = [name, kind, listed(releases), *cells, listed(deprecated[name]), listed(ignored[name])]
        rows.append("\t".join(row).rstrip())
    LOG_TAGS.write_text("".join(f"{release} {' '.join(log_tags(release))}\n" for release in RELEASES[1:]))
    TABLE.write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
