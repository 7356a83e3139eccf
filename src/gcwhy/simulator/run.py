"""One run of a program on one JVM, from start-up to exit."""

from gcwhy.errors import UsageError
from gcwhy.messages import Message
from gcwhy.simulator.heap.base import Heap, OutOfMemory
from gcwhy.simulator.heap.journal import LimitReached
from gcwhy.simulator.heap.records import Output
from gcwhy.simulator.heap.startup import boot, shut_down
from gcwhy.simulator.java.machine import Machine
from gcwhy.simulator.java.program import Program
from gcwhy.simulator.java.source import Source
from gcwhy.simulator.result import Simulation, Sizes, StartupUse
from gcwhy.simulator.setup import Jvm


def run(source: Source, jvm: Jvm, max_steps: int, max_collections: int | None = None) -> Simulation:
    machine = Machine(Program(source), jvm.create_heap, jvm.objects, max_steps)
    heap = machine.heap
    heap.journal.max_collections = max_collections or heap.journal.max_collections
    machine.compile_program()
    uncaught = stopped = None
    try:
        _start(heap, jvm)
        uncaught = machine.run()
        _finish(heap, jvm, exit_thread=not machine.halted)
    except LimitReached as limit:
        stopped = limit.message
        heap.step("exit", Message("simulate.step.stopped"), [stopped])
    journal, error = heap.journal, uncaught.klass.binary_name if uncaught else None
    notes = [*heap.notes, Message("simulate.note.jit")] if machine.is_hot else heap.notes
    return Simulation(
        file_name=source.name,
        jdk=jvm.jdk,
        collector=jvm.collector,
        flags=tuple(jvm.flags.spelled()),
        layout=Sizes(jvm.layout.eden, jvm.layout.survivor, jvm.layout.old_capacity),
        startup=StartupUse(jvm.startup.used, jvm.startup.live),
        notes=(*jvm.notes, *notes),
        events=tuple(journal.events),
        out_of_memory=error == "java.lang.OutOfMemoryError",
        uncaught=error,
        stopped=stopped,
        output="".join(entry.text for entry in journal.transcript if isinstance(entry, Output)),
        source=source.text,
        steps=journal.steps,
        transcript=tuple(journal.transcript),
        final=heap.spaces.state(),
        estimated_duration_s=heap.clock(),
        jvm_flags=jvm.flags,
        generations=jvm.layout,
    )


def _start(heap: Heap, jvm: Jvm) -> None:
    try:
        boot(heap, jvm.startup)
    except OutOfMemory:
        raise UsageError(Message("simulate.startup_too_large", heap=jvm.layout.heap.maximum)) from None
    sizes, startup, used = jvm.layout, jvm.startup, heap.eden.used
    reasons = []
    if (asked := jvm.flags.number("MaxHeapSize") or sizes.heap.maximum) != sizes.heap.maximum:
        reasons.append(Message("simulate.start.rounded", asked=asked, heap=sizes.heap.maximum))
    young = {"young": sizes.young.initial, "eden": sizes.eden, "survivor": sizes.survivor}
    reasons.append(
        Message("simulate.start.layout", **young, printed=sizes.eden + sizes.survivor, old=sizes.old_capacity)
    )
    if not heap.journal.events:
        numbers = {"used": used, "objects": startup.used, "live": startup.live, "tails": max(0, used - startup.used)}
        reasons.append(Message("simulate.start.used", **numbers))
    if startup.archived:
        reasons.append(Message("simulate.start.archived", size=startup.archived))
    heap.step("start", Message("simulate.step.start"), reasons)


def _finish(heap: Heap, jvm: Jvm, *, exit_thread: bool) -> None:
    heap.catch_up()
    reasons = []
    if exit_thread:
        try:
            reasons.append(Message("simulate.exit.thread", size=shut_down(heap, jvm.startup)))
        except OutOfMemory:
            reasons.append(Message("simulate.exit.full"))
    reasons.append(Message("simulate.exit.metaspace", used=heap.spaces.metaspace))
    heap.step("exit", Message("simulate.step.exit", count=len(heap.journal.events)), reasons)
