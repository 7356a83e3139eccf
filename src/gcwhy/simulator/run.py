"""One run of a program on one JVM, from start-up to exit."""

from collections.abc import Sequence
from typing import NamedTuple

from gcwhy.messages import Message
from gcwhy.simulator.heap.journal import LimitReached
from gcwhy.simulator.heap.records import Output
from gcwhy.simulator.heap.startup import finish, start
from gcwhy.simulator.java.exceptions import Uncaught
from gcwhy.simulator.java.loops.escape import COMPILED_AFTER
from gcwhy.simulator.java.machine import Machine
from gcwhy.simulator.java.program import Program
from gcwhy.simulator.java.source import Source
from gcwhy.simulator.java.threads import NeverEnds
from gcwhy.simulator.java.values import CrowdTouched
from gcwhy.simulator.result import Simulation, Sizes, StartupUse
from gcwhy.simulator.setup import Jvm

_DEATHS_TOLD = 3


class Launch(NamedTuple):
    sources: Sequence[Source]
    entry: str | None


def run(launch: Launch, jvm: Jvm, max_steps: int, max_collections: int | None = None) -> Simulation:
    sources, entry = launch
    try:
        return _run(Machine(Program(sources), jvm, max_steps), jvm, max_collections, entry)
    except CrowdTouched:
        return _run(Machine(Program(sources), jvm, max_steps, crowds=False), jvm, max_collections, entry)


def _run(machine: Machine, jvm: Jvm, max_collections: int | None, wanted: str | None) -> Simulation:
    heap, journal, uncaught = machine.heap, machine.heap.journal, machine.exceptions.uncaught
    journal.max_collections = max_collections or journal.max_collections
    limit = None
    with machine.running():
        entry = machine.prepare(wanted)
        try:
            start(heap)
            exit_thread = machine.run(entry)
            finish(heap, exit_thread=exit_thread, reasons_first=[_died(error) for error in uncaught[:_DEATHS_TOLD]])
        except LimitReached as reached:
            limit = reached
            heap.step("exit", Message("simulate.step.stopped"), [reached.message])
    source = entry.method.owner.source
    out_of_memory = [error for error in uncaught if error.name == "java.lang.OutOfMemoryError"]
    return Simulation(
        file_name=source.name,
        jdk=jvm.jdk,
        collector=jvm.collector,
        flags=tuple(jvm.flags.spelled()),
        layout=Sizes(jvm.layout.eden, jvm.layout.survivor, jvm.layout.old_capacity),
        startup=StartupUse(jvm.startup.used, jvm.startup.live),
        notes=(*jvm.notes, *entry.notes, *heap.notes, *_jit_notes(machine)),
        events=tuple(journal.events),
        out_of_memory=bool(out_of_memory),
        uncaught=(out_of_memory or uncaught)[0].name if uncaught else None,
        stopped=limit.message if limit else None,
        never_ends=isinstance(limit, NeverEnds),
        output="".join(entry.text for entry in journal.transcript if isinstance(entry, Output)),
        source=source.text,
        sources={each.name: each.text for each in (source, *machine.program.files)},
        steps=journal.steps,
        transcript=tuple(journal.transcript),
        final=heap.spaces.state(),
        estimated_duration_s=heap.clock(),
        jvm_flags=jvm.flags,
        generations=jvm.layout,
    )


def _died(error: Uncaught) -> Message:
    key = "simulate.died_at" if error.line else "simulate.died"
    return Message(key, thread=error.thread, error=error.heading, file=error.file, line=error.line)


def _jit_notes(machine: Machine) -> list[Message]:
    if removed := machine.loops.removed_from:
        types = sorted({str(origin.type) for origin in removed})
        return [Message("simulate.note.escape_analysis", types=types, rounds=COMPILED_AFTER)]
    return [Message("simulate.note.jit")] if machine.loops.was_hot and "-Xint" not in machine.heap.flags.options else []
