"""One size for the heap and one for its young generation, whatever the number of findings that ask for room."""

import math
from collections.abc import Iterator, Sequence

from gcwhy.analysis.columns import median
from gcwhy.analysis.limits import is_fully_grown, old_limit
from gcwhy.findings.finding import Advice
from gcwhy.findings.plan import Cure
from gcwhy.findings.plan.jvm import Jvm, Room
from gcwhy.hotspot import flag_families
from gcwhy.hotspot.flag_doubts import WIDE_REFERENCES
from gcwhy.hotspot.flag_ergonomics import has_compressed_oops
from gcwhy.hotspot.flags import round_size, spell_size
from gcwhy.messages import Message
from gcwhy.units import G, M

_LARGE_LIVE_SET = 8 * G  # from here on, memory is dear enough to be sparing with
_LARGE_HEAP = 32 * G
_LEAST_GROWTH = 1.5
_WORTH_A_RESTART = 1.15
_SHORT_PAUSE_S = 0.1  # half of G1's default goal


def resized(jvm: Jvm, requests: Sequence[Room], *, may_grow: bool) -> list[Advice]:
    """The advice that answers all the requests."""
    if not requests:
        return []
    if not jvm.heap:
        return [Advice(Message("advice.heap.unknown"))] if may_grow else []
    room = Room(
        old=any(each.old for each in requests),
        young=max(each.young for each in requests),
        heap=max(each.heap for each in requests),
        start=any(each.start for each in requests),
    )
    wanted = _wanted_heap(jvm, room)
    heap = _allowed(jvm, wanted) if may_grow else jvm.heap
    advice = [*_heap(jvm, room, heap)] if may_grow else []
    advice += _young(jvm, room, heap) if jvm.traits.fixed_generations else _regions(jvm, room)
    if not may_grow and wanted > jvm.heap:
        advice.append(Advice(Message("advice.heap.swapping")))
    elif jvm.setup.memory_bytes and wanted > max(jvm.fitting_heap, jvm.heap):
        size = _outside_wide_references(jvm, round_size(wanted), math.inf)
        advice.append(Advice(Message("advice.heap.machine", size=size, memory=jvm.setup.memory_bytes)))
    return advice


def _old_needed(jvm: Jvm) -> float:
    """CMS also needs room for what is promoted during a cycle, and for the gaps between objects."""
    factor = 1.5 if jvm.live >= _LARGE_LIVE_SET else 2
    if not jvm.traits.sweeps:
        return jvm.live * factor
    # An old generation that CMS already fails in must not shrink.
    present = old_limit(jvm.run) or 0 if jvm.case.forced_full.any() else 0
    return max(jvm.live * (factor + 0.5), present)


def _young_is_held_down(jvm: Jvm) -> bool:
    """G1 takes less than it has room and time for, which it does only when told to."""
    # Garbage in the old generation takes its room as live data does.
    taken = max(jvm.live, median(jvm.case["heap_after_bytes"][jvm.case.young]) or 0)
    small = jvm.young < min(jvm.largest_heap / 4, (jvm.largest_heap - taken) / 3)
    told = jvm.may_have(*flag_families.YOUNG_LIMITS, "-XX:MaxGCPauseMillis")
    return jvm.traits.young_regions and small and told and (jvm.flags_known or jvm.young_pause_s < _SHORT_PAUSE_S)


def _young_is_held_by_goal(jvm: Jvm) -> bool:
    """G1's pauses take all of its goal with the smallest eden that it allows. A larger heap would not change that."""
    if not jvm.traits.pause_goal or _young_is_held_down(jvm):
        return False
    smallest = jvm.largest_heap * jvm.flags.number("G1NewSizePercent") / 100
    return jvm.young < 1.5 * smallest and 1000 * jvm.young_pause_s >= 0.75 * jvm.flags.number("MaxGCPauseMillis")


def _young_crowds_old(jvm: Jvm) -> bool:
    """The young generation has more than its usual third, and the heap would do if it gave some back."""
    return jvm.traits.fixed_generations and jvm.young > 0.4 * jvm.heap and _old_needed(jvm) <= 0.75 * jvm.heap


def _lacks_regions(jvm: Jvm) -> bool:
    if _young_is_held_by_goal(jvm):
        return False
    return not _young_is_held_down(jvm) or jvm.heap < 2.5 * jvm.live


def _wanted_heap(jvm: Jvm, room: Room) -> float:
    if not is_fully_grown(jvm.run) and not room.heap:
        # It has room that it did not use, unless the live set says otherwise.
        return max(jvm.heap, _old_needed(jvm) if room.old else 0)
    # Requests for a multiple of the heap are rules of thumb, which a large heap makes dear.
    wanted = max(jvm.heap, min(room.heap, _LEAST_GROWTH * jvm.heap) if jvm.heap >= _LARGE_HEAP else room.heap)
    if room.old and not _young_crowds_old(jvm):
        # By default old is two thirds of the heap, and more with CMS.
        wanted = max(wanted, (1.25 if jvm.traits.sweeps else 1.5) * _old_needed(jvm), _LEAST_GROWTH * jvm.heap)
    if room.young and jvm.traits.fixed_generations:
        if jvm.heap - _old_needed(jvm) < 0.75 * room.young * jvm.young:
            wanted = max(wanted, min(_old_needed(jvm) + room.young * jvm.young, 3 * jvm.heap))
    elif room.young and _lacks_regions(jvm):
        wanted = max(wanted, min(_old_needed(jvm) + room.young * jvm.young, 3 * jvm.heap), _LEAST_GROWTH * jvm.heap)
    return wanted


def _allowed(jvm: Jvm, wanted: float) -> int:
    """As near as the machine and compressed references allow. It is never less than the present heap."""
    size = int(min(round_size(wanted) if wanted > jvm.heap else jvm.heap, jvm.fitting_heap))
    size = _outside_wide_references(jvm, size, jvm.fitting_heap)
    return size if size >= _WORTH_A_RESTART * jvm.heap else jvm.heap


def _outside_wide_references(jvm: Jvm, size: int, most: float) -> int:
    below, above = WIDE_REFERENCES
    if has_compressed_oops(jvm.flags, below) and not has_compressed_oops(jvm.flags, size) and size < above:
        return above if below < _WORTH_A_RESTART * jvm.heap and above <= most else below
    return size


def _start(jvm: Jvm, room: Room) -> int:
    """Not simply the limit, which by default is a quarter of the machine."""
    size = round_size(max(jvm.largest_heap * (room.young or 2), 1.5 * _old_needed(jvm)))
    return int(min(size, jvm.heap // M * M, jvm.fitting_heap))


def _heap(jvm: Jvm, room: Room, heap: int) -> Iterator[Advice]:
    if heap > jvm.heap:
        flags = (f"-Xms{spell_size(heap)}", f"-Xmx{spell_size(heap)}")
        text = Message("advice.heap.larger", now=jvm.heap, size=heap)
        if heap == WIDE_REFERENCES[0] and jvm.traits.compressed_oops:
            text = Message("advice.heap.narrow", text=text)
        if not jvm.setup.heap_max_bytes:
            text = Message("advice.heap.unstated", text=text)
        soft_limit = ("-XX:SoftMaxHeapSize",) if jvm.traits.moves_concurrently else ()
        yield Cure(text, flags, (*soft_limit, *(flag_families.SHARES_OF_MEMORY if jvm.flags_known else ())))
    elif (room.start or _started_small(jvm)) and (start := _start(jvm, room)) > (jvm.setup.heap_initial_bytes or 0):
        yield Cure(Message("advice.heap.start", size=start), (f"-Xms{spell_size(start)}",))


def _started_small(jvm: Jvm) -> bool:
    return not is_fully_grown(jvm.run) or (jvm.setup.heap_initial_bytes or jvm.heap) < jvm.heap / 2


def _young(jvm: Jvm, room: Room, heap: int) -> Iterator[Advice]:
    """For collectors whose young generation has a size of its own."""
    starts_larger = heap == jvm.heap and (room.start or _started_small(jvm))
    usable = _start(jvm, room) if starts_larger else heap
    spare = max(usable - _old_needed(jvm), usable / 5)
    if room.young:
        young = _round_down(min(max(room.young * jvm.young, usable / 3), spare, 0.75 * usable))
        if young >= _LEAST_GROWTH * jvm.young:
            text = Message("advice.young.larger", now=jvm.young or None, size=young)
            yield Cure(text, (f"-Xmn{spell_size(young)}",))
            return
    if room.old and jvm.young > 0.4 * heap and (young := _round_down(min(spare, usable / 2))) < 0.8 * jvm.young:
        yield Cure(Message("advice.young.smaller", now=jvm.young, size=young), (f"-Xmn{spell_size(young)}",))


def _regions(jvm: Jvm, room: Room) -> Iterator[Advice]:
    """G1 sizes its young generation itself, unless flags keep it from doing so."""
    if room.young and _young_is_held_by_goal(jvm):
        now = jvm.flags.number("MaxGCPauseMillis")
        text = Message("advice.goal.trade", young=jvm.young, now=now / 1000, goal=2 * now / 1000)
        yield Cure(text, (f"-XX:MaxGCPauseMillis={2 * now}",), ("-XX:GCPauseIntervalMillis",))
    if not (room.young and _young_is_held_down(jvm)):
        return
    text = Message("advice.young.free" if jvm.flags_known else "advice.young.free.unknown", young=jvm.young)
    if "MaxGCPauseMillis" not in jvm.flags:
        yield Cure(text, remove=(*flag_families.YOUNG_LIMITS, "-XX:MaxGCPauseMillis"))
        return
    yield Cure(text, remove=flag_families.YOUNG_LIMITS)
    yield from looser_goal(jvm)


def looser_goal(jvm: Jvm) -> Iterator[Advice]:
    """A goal that leaves time to copy: G1 meets a tighter one only by collecting a tiny eden very often."""
    now = jvm.flags.number("MaxGCPauseMillis")
    goal = next((ms for ms in (50, 100, 200) if ms >= 2000 * jvm.young_pause_s and ms >= 2 * now), 200)
    if goal > now:
        text = Message("advice.goal.looser", now=now / 1000, goal=goal / 1000)
        # The JVM refuses an interval that is shorter than the goal.
        yield Cure(text, (f"-XX:MaxGCPauseMillis={goal}",), ("-XX:GCPauseIntervalMillis",))


def _round_down(size: float) -> int:
    return round_size(size) if round_size(size) <= size else round_size(size / 1.25)
