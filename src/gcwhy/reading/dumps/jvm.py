"""What a recording or a crash file says of the JVM itself."""

import re
from dataclasses import fields, replace

from gcwhy.hotspot.flag_table import find_flag
from gcwhy.model import Run
from gcwhy.reading.assembly.identity import release_of_version

_SIZE_FLAG = re.compile(r"-X(?:m[sxn]|ss)\d+[kmgt]?", re.IGNORECASE)
_XX_FLAG = re.compile(r"-XX:(?:[+-](\w+)|(\w+)=(?:-?[\d.]+[kKmMgGtT]?|summary|detail|generational))", re.ASCII)
_VERSIONS = (r"\((1\.\d+\.\d[^)\s]*)\)", r"JRE \((\d[^)\s]*)\)", r"\((\d[^),\s]*)", r"^(\d\S*)$")
_HOTSPOT_OF_8 = re.compile(r"25\.\d+-b\d+")


def safe_flags(arguments: str) -> tuple[str, ...]:
    """The switches and numbers that HotSpot knows. Any other word may be part of a secret that holds a space."""
    return tuple(word for word in arguments.split() if _is_safe(word))


def _is_safe(word: str) -> bool:
    if found := _XX_FLAG.fullmatch(word):
        return find_flag(found[1] or found[2]) is not None
    return _SIZE_FLAG.fullmatch(word) is not None


def release_and_version(description: str) -> tuple[int | None, str | None]:
    """From `OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08)`, or the VM's number alone."""
    version = next((found[1] for pattern in _VERSIONS if (found := re.search(pattern, description))), None)
    if version and _HOTSPOT_OF_8.fullmatch(version):
        return 8, None
    return release_of_version((version or "")[:6]), version


def with_facts_of(run: Run, other: Run) -> Run:
    """Whatever the run does not know of its JVM, taken from another account of the same JVM."""
    unknown = [field.name for field in fields(run.setup) if getattr(run.setup, field.name) in (None, ())]
    setup = replace(run.setup, **{name: getattr(other.setup, name) for name in unknown})
    jdk = run.jdk or other.jdk
    return replace(
        run,
        files=tuple(dict.fromkeys(run.files + other.files)),
        jdk=jdk,
        jdk_range=(jdk, jdk) if jdk else run.jdk_range,
        collector=run.collector or other.collector,
        setup=setup,
    )


def may_be_one_jvm(run: Run, other: Run) -> bool:
    pairs = ((run.collector, other.collector), (run.jdk, other.jdk), (run.setup.pid, other.setup.pid))
    return run.format.hotspot and all(None in pair or pair[0] == pair[1] for pair in pairs)
