"""One pause or one cycle, explained."""

from collections.abc import Callable, Iterator

from gcwhy.explain import cms, cycles, exhaustion, g1, parallel, serial
from gcwhy.explain.arithmetic import LEAST_TIMED_S, arithmetic, background
from gcwhy.explain.fields import annotate, essential
from gcwhy.explain.records import RecordLines, read_record
from gcwhy.explain.results import Explanation, Reason, Tone, general, inferred, proven
from gcwhy.explain.story import Pause, Row, Story
from gcwhy.explain.vocabulary import event_name, kind_meaning
from gcwhy.hotspot.causes import ALLOCATION_FAILURE, G1_EVACUATION, G1_HUMONGOUS, find_cause, meaning
from gcwhy.messages import Message

_COLLECTORS: dict[str | None, Callable[[Story, Pause], Iterator[Reason]]] = {
    "serial": serial.reasons,
    "parallel": parallel.reasons,
    "cms": cms.reasons,
    "g1": g1.reasons,
    "zgc": cycles.pause_reasons,
    "shenandoah": cycles.pause_reasons,
}
_LONG_S = 1
_CYCLE_FACTS = ("cycle", "concurrent", "pause", "zgc_live", "zgc_freed", "zgc_promoted", "abort")


def pause_explanation(story: Story, pause: Pause) -> Explanation:
    reasons = [Reason(cause_meaning(pause.kind, pause.cause), scope="cause")]
    if own := _COLLECTORS.get(story.run.collector):
        reasons += own(story, pause)
    elif pause.failure == "promotion":
        reasons.append(proven("promotion_failed"))
    reasons += [*exhaustion.reasons(story, pause), *_time_reasons(story, pause)]
    if pause.number > 1 and story.lacks_between(story.any_before(pause), pause):
        reasons.append(proven("after_omission"))
    of_run = [reason.text for reason in reasons if reason.scope == "run"]
    return Explanation(
        Message("explain.timed", name=event_name(pause.kind, pause.cause), duration=pause.duration),
        _tone(story, pause),
        annotate(essential(story.record(pause)), pause.kind, pause.qualifiers),
        tuple(arithmetic(story, pause)),
        tuple(reason for reason in reasons if reason.scope != "run"),
        tuple(dict.fromkeys([*of_run, *background(story, pause)])),
        _where(story, pause.row),
    )


def cycle_explanation(story: Story, cycle: Row) -> Explanation:
    name, duration = event_name(cycle["kind"], cycle["cause"], cycle=True), cycle["duration_s"]
    tables = _CYCLE_FACTS if cycle["gc_id"] is not None else ("concurrent",)
    record = RecordLines(
        line for line in read_record(story.run, cycle) if any(fact.table in tables for fact in line.facts)
    )
    cause = find_cause(cycle["cause"])
    short = cycles.stalls_during(story, cycle).height or (cause and cause.origin == "shortage")
    return Explanation(
        Message("explain.timed", name=name, duration=duration) if duration else name,
        "trouble" if short else "notable" if cycle["aborted"] or (cause and cause.origin != "routine") else "normal",
        annotate(record),
        tuple(cycles.arithmetic(story, cycle)),
        tuple(cycles.reasons(story, cycle)),
        where=_where(story, cycle),
    )


def cause_meaning(kind: str, cause: str | None, *, cycle: bool = False) -> Message:
    """What the cause says, or what the kind does where it has none. It holds for every such collection."""
    if cause is None and (cycle or kind not in ("young", "full")):
        return kind_meaning(kind, cycle=cycle)
    if kind == "full" and cause in (ALLOCATION_FAILURE, G1_EVACUATION, G1_HUMONGOUS):
        return Message("causes.allocation_failure_full")
    return meaning(cause)


def _tone(story: Story, pause: Pause) -> Tone:
    concurrent = story.traits.marks_concurrently
    fell_back = pause.kind == "degenerated" or (pause.kind == "full" and concurrent and pause.for_allocation)
    exhausted = exhaustion.is_last_resort(story, pause) or story.notice_after("out-of-memory", pause)
    stuck = _waited(pause) and pause.duration >= _LONG_S
    if pause.failure or stuck or fell_back or exhausted or pause.origin == "shortage":
        return "trouble"
    unknown = pause.cause is not None and pause.origin is None
    prelude = pause.kind == "young" and story.at_once(story.previous(pause), pause) and pause.for_allocation
    unusual = pause.origin in ("request", "metadata") or pause.cause == G1_HUMONGOUS or _waited(pause)
    return "notable" if pause.kind == "full" or pause.duration >= _LONG_S or unknown or prelude or unusual else "normal"


def _waited(pause: Pause) -> bool:
    user, system, real = (pause.row[name] for name in ("user_s", "sys_s", "real_s"))
    return None not in (user, system, real) and real >= LEAST_TIMED_S and user + system + 0.02 < real * 0.7


def _time_reasons(story: Story, pause: Pause) -> Iterator[Reason]:
    user, system = pause.row["user_s"], pause.row["sys_s"]
    if _waited(pause):
        yield inferred("waited")
    elif user is not None and system is not None and system >= LEAST_TIMED_S and system > user:
        yield inferred("kernel")
    if pause.kind == "full" and (usual := story.usual_young_s) and pause.duration > 1.05 * usual:
        yield proven("full_is_slower", ratio=pause.duration / usual, usual=usual)
        yield general("no_fixed_ratio")


def _where(story: Story, row: Row) -> tuple[Message, ...]:
    run = story.run
    key = "explain.line" if len(run.files) == 1 else "explain.file_line"
    found = [Message(key, line=row["line"], file=row["file"])] if row["line"] else []
    if row["time"] is not None and run.clock == "uptime":
        found.append(Message("explain.uptime", time=f"{max(row['time'], 0):.3f}"))
    if row["time"] is not None and (wall := run.wall_clock(row["time"])):
        found.append(Message("explain.wall", time=f"{wall:%Y-%m-%d %H:%M:%S.%f}"[:-3]))
    return tuple(found)
