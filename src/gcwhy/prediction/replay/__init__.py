"""Runs a workload through a collector's policy. Objects are not followed one by one, but an eden at a time."""

from gcwhy.hotspot.flags import Flags
from gcwhy.prediction.replay.base import Replay, Totals
from gcwhy.prediction.replay.cms import CmsReplay
from gcwhy.prediction.replay.g1 import G1Replay
from gcwhy.prediction.replay.parallel import ParallelReplay
from gcwhy.prediction.replay.serial import SerialReplay
from gcwhy.prediction.workload import Workload

__all__ = ["REPLAYS", "Totals", "replay"]

REPLAYS: dict[str | None, type[Replay]] = {
    "serial": SerialReplay,
    "parallel": ParallelReplay,
    "cms": CmsReplay,
    "g1": G1Replay,
}


def replay(workload: Workload, flags: Flags) -> Totals:
    """`flags` must state the initial and the maximum heap."""
    workload = workload.under(flags)
    return REPLAYS[workload.costs.collector.name](workload, flags).run()
