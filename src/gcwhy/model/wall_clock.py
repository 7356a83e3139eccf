"""The wall clock over a run. Daylight saving changes its zone, and it drifts and may be set."""

from datetime import datetime, timedelta, timezone
from typing import NamedTuple


class WallSpan(NamedTuple):
    """From `start` until the next span's, Unix time is the run's `time` plus `offset_s`, to within half a second."""

    start: float
    offset_s: float
    zone_s: int
    """How far the log's stamps are ahead of UTC."""

    def at(self, time: float) -> datetime:
        return datetime.fromtimestamp(time + self.offset_s, timezone(timedelta(seconds=self.zone_s)))

    def time_of(self, moment: datetime) -> float:
        """Without a zone, the span's own is meant."""
        return moment.replace(tzinfo=moment.tzinfo or self.at(self.start).tzinfo).timestamp() - self.offset_s
