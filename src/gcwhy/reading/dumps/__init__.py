"""Text that a JVM prints about itself: class histograms, native memory summaries and crash files."""

from gcwhy.reading.dumps.crash import CrashFile, read_crash
from gcwhy.reading.dumps.histograms import read_histograms
from gcwhy.reading.dumps.joining import join
from gcwhy.reading.dumps.snapshots import DumpText, Snapshot
from gcwhy.reading.dumps.tracking import read_memory

__all__ = ["join", "read_dumps"]


def read_dumps(file: str, text: bytes, first_line: int, modified: float | None = None) -> list[Snapshot | CrashFile]:
    """`modified` is when the file was last written, in seconds since 1970."""
    source = DumpText(file, text.decode("utf-8", "replace"), first_line, modified)
    if crash := read_crash(source):
        return [crash, *read_histograms(source)]
    return [*read_histograms(source), *read_memory(source)]
