"""GC logging in the other dialect: JDK 8's Print flags as one -Xlog, and back."""

import re

from gcwhy.flag_review.words import Word
from gcwhy.hotspot.flags import Flags, parse_size, spell_size
from gcwhy.hotspot.xlog import Xlog

# Each flag of JDK 8, and what -Xlog selects to log the same.
_SELECTIONS = {
    "PrintGC": "gc",
    "PrintGCDetails": "gc*",
    "PrintTenuringDistribution": "gc+age=trace",
    "PrintHeapAtGC": "gc+heap=debug",
    "PrintReferenceGC": "gc+ref=debug",
    "PrintAdaptiveSizePolicy": "gc+ergo*=debug",
    "PrintTLAB": "gc+tlab=trace",
    "PrintPLAB": "gc+plab=debug",
    "PrintClassHistogramBeforeFullGC": "gc+classhisto*=trace",
    "PrintClassHistogramAfterFullGC": "gc+classhisto*=trace",
    "PrintStringDeduplicationStatistics": "stringdedup*=debug",
    "PrintGCApplicationStoppedTime": "safepoint",
    "PrintGCApplicationConcurrentTime": "safepoint",
    "PrintSafepointStatistics": "safepoint",
}
# These become -Xlog's decorators and options, or it has nothing like them.
_WITHOUT_TAGS = (
    *("PrintGCDateStamps", "PrintGCTimeStamps", "PrintGCCause", "PrintGCID", "PrintGCTaskTimeStamps"),
    *("UseGCLogFileRotation", "NumberOfGCLogFiles", "GCLogFileSize"),
    *("PrintPromotionFailure", "PrintFLSStatistics", "PrintSafepointStatisticsCount"),
)
_XLOG = re.compile(r"""-Xlog(?::[^:]*(?::(?:file=)?("[^"]*"|(?:[A-Za-z]:[\\/])?[^:]*)(?::[^:]*(?::(.*))?)?)?)?""")
_DEFAULT_ROTATION = {"filecount": "5", "filesize": "20m"}


def is_print_flag(word: Word) -> bool:
    return word.name in _SELECTIONS or word.name in _WITHOUT_TAGS or word.text.startswith("-Xloggc:")


def is_xlog(word: Word) -> bool:
    return word.text.split(":")[0] == "-Xlog"


def as_xlog(words: list[Word]) -> list[str]:
    flags = Flags.of_words(word.text for word in words).well_typed()
    file = next((word.text.removeprefix("-Xloggc:") for word in words[::-1] if word.text.startswith("-Xloggc:")), None)
    selections = [selection for name, selection in _SELECTIONS.items() if flags.values.get(name)]
    if "gc*" in selections:
        selections = [each for each in selections if each != "gc"]
    elif file:
        selections.insert(0, "gc")
    if not selections:
        return []
    what, decorators = ",".join(dict.fromkeys(selections)), "time,uptime,level,tags"
    if file in (None, "/dev/stdout", "/dev/stderr"):
        return [f"-Xlog:{what}:{(file or 'stdout').removeprefix('/dev/')}:{decorators}"]
    # Unlike -Xloggc, -Xlog rotates unless it is told not to.
    rotation = "filecount=0"
    if flags.on("UseGCLogFileRotation") and (count := flags.number("NumberOfGCLogFiles")):
        rotation = f"filecount={count},filesize={spell_size(flags.number('GCLogFileSize'))}"
    file = f'"{file}"' if ":" in str(file)[2:] else file
    return [f"-Xlog:{what}:file={file}:{decorators}:{rotation}"]


def as_print_flags(words: list[Word]) -> list[str]:
    """JDK 8 has one GC log, so the first file that gets collections is taken."""
    xlog = Xlog.of(Flags.of_words(word.text for word in words))
    if not xlog.logs("info", "gc"):
        return []
    by_selection = {selection: name for name, selection in reversed(_SELECTIONS.items()) if _has(xlog, selection)}
    names = [name for selection, name in by_selection.items() if selection != "gc*" or xlog.logs("info", "gc,cpu")]
    flags = [f"-XX:+{name}" for name in (*names[::-1], "PrintGCDateStamps", "PrintGCTimeStamps")]
    for word in words:
        match = _XLOG.fullmatch(word.text)
        if match and match[1] not in (None, "", "stdout", "stderr") and Xlog.of(word.flags).logs("info", "gc"):
            return ["-Xloggc:" + match[1].strip('"'), *flags, *_rotation(match[2] or "")]
    return flags


def _has(xlog: Xlog, selection: str) -> bool:
    tags, _, level = selection.partition("=")
    return xlog.logs(level or "info", tags.rstrip("*").replace("+", ","))


def _rotation(options: str) -> list[str]:
    given = _DEFAULT_ROTATION | dict(option.partition("=")[::2] for option in options.split(","))
    count, size = parse_size(given["filecount"]), parse_size(given["filesize"])
    if not count or not size:
        return []
    return ["-XX:+UseGCLogFileRotation", f"-XX:NumberOfGCLogFiles={count}", f"-XX:GCLogFileSize={spell_size(size)}"]
