"""Sorts the facts of any number of files into JVM runs: cut wherever a run may end, then join what belongs together."""

from gcwhy.reading.runs.segment import Segment, is_console
from gcwhy.reading.runs.split import split
from gcwhy.reading.runs.stitch import stitch

__all__ = ["Segment", "is_console", "split", "stitch"]
