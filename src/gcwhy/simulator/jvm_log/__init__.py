"""A simulation as the JVM would print it: the GC log that the flags ask for, between the program's own lines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gcwhy.hotspot.collectors import CMS, G1
from gcwhy.hotspot.flags import Flags
from gcwhy.hotspot.releases import UNIFIED_LOGGING
from gcwhy.simulator.heap.records import Collection, Output
from gcwhy.simulator.jvm_log.cms import LegacyCmsLog, UnifiedCmsLog
from gcwhy.simulator.jvm_log.legacy import LegacyLog
from gcwhy.simulator.jvm_log.legacy_g1 import LegacyG1Log
from gcwhy.simulator.jvm_log.unified import UnifiedLog
from gcwhy.simulator.jvm_log.unified_g1 import UnifiedG1Log
from gcwhy.simulator.result import Simulation

_G1_PHASE = re.compile(r"   +\[(?!Eden)")  # JDK 8's two dozen lines of times
_WRITERS: dict[str | None, tuple[type[LegacyLog], type[UnifiedLog]]] = {
    G1.name: (LegacyG1Log, UnifiedG1Log),
    CMS.name: (LegacyCmsLog, UnifiedCmsLog),
}


def _writer(simulation: Simulation) -> LegacyLog | UnifiedLog:
    legacy, unified = _WRITERS.get(simulation.collector, (LegacyLog, UnifiedLog))
    return unified(simulation) if simulation.jdk in UNIFIED_LOGGING else legacy(simulation)


def asks_for_log(simulation: Simulation) -> bool:
    return _writer(simulation).enabled


def jvm_log(simulation: Simulation) -> str:
    writer = _writer(simulation)
    body = (entry.text if isinstance(entry, Output) else writer.pause(entry) for entry in _pauses(simulation))
    return writer.opening() + "".join(body) + writer.closing()


def event_text(simulation: Simulation, index: int) -> str:
    """The log record of one collection's pause, whatever the logging flags were."""
    unified = simulation.jdk in UNIFIED_LOGGING
    flags = Flags(options=("-Xlog:gc,gc+heap::none",)) if unified else Flags({"PrintGCDetails": True})
    events = simulation.events
    writer = _writer(replace(simulation, jvm_flags=flags.under(simulation.jdk)))
    first = index - 1 if events[index].nesting == "inside" else index
    writer.resume(events[:first])
    inner = [event for event in events[first + 1 : first + 2] if event.nesting == "inside"]
    text = writer.pause([events[first], *inner]).rstrip()
    return "\n".join(line for line in text.split("\n") if not _G1_PHASE.match(line))


def _pauses(simulation: Simulation) -> Iterator[Output | list[Collection]]:
    pause: list[Collection] = []
    for entry in simulation.transcript:
        if pause and not (isinstance(entry, Collection) and entry.nesting == "inside"):
            yield pause
            pause = []
        if isinstance(entry, Output):
            yield entry
        else:
            pause.append(entry)
    if pause:
        yield pause
