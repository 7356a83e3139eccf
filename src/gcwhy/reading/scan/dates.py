"""When an application wrote a line, by the nearest date that its logger put at or above it."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

_MOST_LINES = 200  # of a chunk: an error may be repeated without end
_LOOK_BACK_BYTES = 20_000  # a few stack traces
_TIME = rb"[ T](\d\d:\d\d:\d\d)"
# ISO and its kin, Tomcat's, and Spark's.
_LAYOUTS = {
    rb"\d{4}[-/]\d\d[-/]\d\d": "%Y-%m-%d",
    rb"\d\d-[A-Z][a-z]{2}-\d{4}": "%d-%b-%Y",
    rb"\d\d/\d\d/\d\d": "%y-%m-%d",
}
_DATE = rb"(?m)^.{0,40}?(?<![\d/-])(" + b"|".join(_LAYOUTS) + b")" + _TIME + rb"(?:[.,]\d+)?(Z|[+-]\d\d:?\d\d)?"


def dates_above(data: bytes, ends: NDArray[np.int64]) -> dict[str, NDArray[np.float64]]:
    """For the lines that end here: the date read as UTC, its zone where it has one, and how many lines above it is."""
    found = np.full((len(ends), 3), np.nan)
    for row, end in enumerate(ends[:_MOST_LINES].tolist()):
        lines = data[max(end - _LOOK_BACK_BYTES, 0) : end].split(b"\n")
        for distance, line in enumerate(reversed(lines)):
            if match := re.match(_DATE, line):
                with suppress(ValueError):
                    found[row] = *_parsed(*match.groups()), distance
                break
    return dict(zip(("app_date", "app_zone", "app_distance"), found.T, strict=True))


def _parsed(date: bytes, time: bytes, zone: bytes | None) -> tuple[float, float]:
    layout = next(layout for pattern, layout in _LAYOUTS.items() if re.fullmatch(pattern, date))
    moment = datetime.strptime((date.replace(b"/", b"-") + time).decode(), f"{layout}%H:%M:%S").replace(tzinfo=UTC)
    offset = datetime.strptime(zone.decode(), "%z").utcoffset() if zone else None
    return moment.timestamp(), np.nan if offset is None else offset.total_seconds()
