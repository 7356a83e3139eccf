"""Why a log or a set of flags cannot carry a prediction, and what to do about it."""

import numpy as np

from gcwhy.findings import Advice
from gcwhy.hotspot import releases
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.prediction.history import YOUNG_KINDS, History, history_of
from gcwhy.prediction.results import Refusal, Risk
from gcwhy.prediction.threads import collector_of

LEAST_YOUNG = 5
BETTER_INPUT = (Advice(Message("whatif.advice.give_flags")), Advice(Message("whatif.advice.choose_stretch")))
MEASURE = Advice(Message("whatif.advice.measure"), command="gcwhy trial -- java -jar app.jar")


class TooSmall(Refusal):
    def __init__(self, risk: Risk, live: float, room: float) -> None:
        super().__init__(Message(f"whatif.too_small.{risk}", live=live, room=room))
        self.risk = risk


def no_sizes(run: Run) -> Refusal:
    flags = ("-Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags",)
    older = ("-Xloggc:gc.log", "-XX:+PrintGCDetails", "-XX:+PrintTenuringDistribution")
    return Refusal(
        Message("whatif.no_sizes"), Advice(Message("whatif.advice.log"), older if run.format.print_flags else flags)
    )


def thin(count: int) -> Refusal:
    return Refusal(Message("whatif.thin", count=count, least=LEAST_YOUNG), Advice(Message("whatif.advice.longer")))


def usable_history(run: Run, flags: Flags) -> History:
    kind = run.pauses["kind"]
    young, full = int(kind.is_in(YOUNG_KINDS).sum()), int((kind == "full").sum())
    least = 1 if full >= 2 * LEAST_YOUNG else LEAST_YOUNG
    if run.prints_pauses and young < least:
        raise thin(young)
    if run.collector is None or not all(run.pauses[f"{part}_after_bytes"].count() for part in ("young", "heap")):
        raise no_sizes(run)
    history = history_of(run, flags.jdk or releases.RELEASES[-1])
    if (plain := int(history.plain[np.concatenate(history.sample())].sum())) >= least:
        return history
    if history.failed.sum() > young / 2:
        reason = Message("whatif.all_failed", failed=int(history.failed.sum()), count=young)
        raise Refusal(reason, Advice(Message("whatif.advice.more_room")))
    raise thin(plain)


def check_policy(flags: Flags, history: History) -> None:
    collector = collector_of(flags)
    adapts = collector.adapts_sizes and flags.on("UseAdaptiveSizePolicy")
    if adapts and (history.jdk not in releases.PARALLEL_CLASSIC_SIZING or "MaxGCPauseMillis" in flags):
        raise Refusal(Message("whatif.parallel_policy"), MEASURE)
    if (adapts or collector.pause_goal) and not history.timed:
        raise Refusal(Message("whatif.no_clock"), Advice(Message("whatif.advice.log"), ("-XX:+PrintGCTimeStamps",)))
