"""One dump, and what the lines above it say of when and where it was taken."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import polars as pl

_HEADING = 400  # characters above a dump that may hold its date and jcmd's "8936:"
_PID = re.compile(r"^(\d{1,10}):\s*$", re.MULTILINE)
_DATES = re.compile(
    r"^\W{0,9}(?:(?P<iso>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?)"
    r"|[A-Z][a-z]{2} (?P<day>[A-Z][a-z]{2} +\d+ \d\d:\d\d:\d\d) (?P<zone>\S+) (?P<year>\d{4})\s*$)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Snapshot:
    table: str
    """`histograms` or `memory`."""
    rows: pl.DataFrame
    file: str
    line: int
    pid: int | None
    taken: datetime | None
    """As the text states it, perhaps with no zone."""
    modified: float | None
    is_baseline: bool = False
    """It was worked out from the differences in a later one."""


class DumpText:
    def __init__(self, file: str, text: str, first_line: int, modified: float | None) -> None:
        self.file, self.text, self.modified = file, text, modified
        self._first_line = first_line
        self._counted = (0, first_line)

    def line_at(self, position: int) -> int:
        start, line = self._counted if position >= self._counted[0] else (0, self._first_line)
        self._counted = (position, line + self.text.count("\n", start, position))
        return self._counted[1]

    def snapshot(self, table: str, rows: pl.DataFrame, position: int) -> Snapshot:
        line_end = self.text.find("\n", position)
        heading = self.text[max(position - _HEADING, 0) : max(line_end, position)]
        pids = _PID.findall(heading)
        pid = int(pids[-1]) if pids else None
        return Snapshot(table, rows, self.file, self.line_at(position), pid, _last_date(heading), self.modified)


def _last_date(heading: str) -> datetime | None:
    """As a log or `date -Is` prints it, or plain `date`."""
    for found in reversed(list(_DATES.finditer(heading))):
        with suppress(ValueError):
            if found["iso"]:
                return datetime.fromisoformat(found["iso"])
            moment = datetime.strptime(f"{found['year']} {found['day']}", "%Y %b %d %H:%M:%S")
            return moment.replace(tzinfo=UTC) if found["zone"] in ("UTC", "GMT") else moment
    return None
