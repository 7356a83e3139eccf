"""Runs a workload through a collector's policy. Objects are not followed one by one, but an eden at a time."""

from gcwhy.jvm.flags import Flags
from gcwhy.tuning.replay.base import Replay, Tally
from gcwhy.tuning.replay.g1 import G1Replay
from gcwhy.tuning.replay.parallel import ParallelReplay
from gcwhy.tuning.replay.serial import SerialReplay
from gcwhy.tuning.workload import Workload

__all__ = ["REPLAYS", "Tally", "replay"]

REPLAYS: dict[str, type[Replay]] = {"serial": SerialReplay, "parallel": ParallelReplay, "g1": G1Replay}


def replay(workload: Workload, flags: Flags) -> Tally:
    """`flags` must state the initial and the maximum heap."""
    return REPLAYS[workload.history.collector](workload, flags).run()
