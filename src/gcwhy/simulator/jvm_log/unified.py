"""The log of JDK 11 and later: -Xlog."""

from collections.abc import Iterator, Sequence
from datetime import UTC

from gcwhy.hotspot import releases
from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.hotspot.flags import spell_size
from gcwhy.hotspot.xlog import Xlog
from gcwhy.simulator.heap.records import Collection, HeapState
from gcwhy.simulator.jvm_log.dump import LogWriter, Metaspace, age_table, stamp
from gcwhy.simulator.result import Simulation
from gcwhy.units import M
from gcwhy.units import format_k as k

Entry = tuple[str, str, str]  # level, tags, text
_SERIAL_PHASES = (
    *("Phase 1: Mark live objects", "Phase 2: Compute new object addresses"),
    *("Phase 3: Adjust pointers", "Phase 4: Move objects"),
)
_PARALLEL_PHASES = ("Marking Phase", "Summary Phase", "Adjust Roots", "Compaction Phase", "Post Compact")
_FORWARDING_PHASES = (*_PARALLEL_PHASES[:2], "Forward", "Adjust Pointers", *_PARALLEL_PHASES[3:])


class UnifiedLog(LogWriter):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._xlog = Xlog.of(self.flags)
        self.enabled = any(not selection.tags or "gc" in selection.tags for selection in self._xlog.selections)
        self._widths: dict[str, int] = {}
        self._logged: dict[tuple[str, str], bool] = {}

    def opening(self) -> str:
        warning = ("warning", "gc", "-XX:+PrintGCDetails is deprecated. Will use -Xlog:gc* instead.")
        return self._text(0.004, [warning, *self._header()] if self.flags.on("PrintGCDetails") else self._header())

    def _header(self) -> list[Entry]:
        heap = self.simulation.generations.heap
        entries = [("info", "gc", f"Using {'Concurrent Mark Sweep' if self.traits.sweeps else self.traits.title}")]
        if self.jdk in releases.VERSION_IN_LOG_HEADER:
            entries.append(("info", "gc,init", f"Version: {self.jdk}-simulated (release)"))
            for name, size in {"Min": heap.minimum, "Initial": heap.initial, "Max": heap.maximum}.items():
                entries.append(("info", "gc,init", f"Heap {name} Capacity: {spell_size(size).upper()}"))
        return entries

    def _next_number(self) -> int:
        self.count += 1
        return self.count - 1

    def _summary(self, title: str, before: HeapState, after: HeapState, seconds: float) -> list[Entry]:
        cpu = f"User={self.cpu(seconds):.2f}s Sys=0.00s Real={seconds:.2f}s"
        return [("info", "gc", _summary(title, before, after, seconds)), ("info", "gc,cpu", cpu)]

    def closing(self) -> str:
        final, tags = self.simulation.final, "gc,exit" if self.jdk in releases.TERSE_HEAP_DUMPS else "gc,heap,exit"
        lines = () if self.simulation.stopped else ("Heap", *self.dump(final), *self.metaspace_dump(final))
        return self._text(self.simulation.estimated_duration_s, [("info", tags, line) for line in lines])

    def pause(self, pause: list[Collection]) -> str:
        first, last = pause[0], pause[-1]
        seconds = sum(event.estimated_duration_s for event in pause)
        before, after = self.invocations(pause)
        title = f"Pause {first.kind.title()} ({first.cause})"
        opening = [[("info", "gc,start", title)], self._dump("before", before, first.before)]
        closing = [self._summary(title, first.before, last.after, seconds), self._dump("after", after, last.after)]
        if self.serial and self.jdk not in releases.NESTED_FULL_PAUSE:  # here the dumps are inside the pause
            closing.reverse()
        else:
            opening.reverse()

        number, end = self.count, first.start_s + seconds
        self.count += len(pause)
        text = self._text(first.start_s, [entry for part in opening for entry in part], number)
        text += self._text(first.start_s + first.estimated_duration_s, list(self._work(first)), number)
        if last is not first:
            inner = f"Pause Full ({last.cause})"
            done = _summary(inner, last.before, last.collected, last.estimated_duration_s)
            text += self._text(end, [("info", "gc,start", inner), *self._work(last), ("info", "gc", done)], number + 1)
        # The generations' figures of a full collection that follows a young one span both.
        start = self.previous if first.nesting == "follows" and self.previous else first
        self.previous = last
        return text + self._text(end, [*self._changes(start.before, last), *closing[0], *closing[1]], number)

    def _dump(self, when: str, counts: str, state: HeapState) -> list[Entry]:
        if not self._logs("debug", "gc,heap"):
            return []
        if self.jdk in releases.TERSE_HEAP_DUMPS:
            lines = [f"Heap {when.title()} GC {counts}", *self.dump(state)]
        else:
            lines = [f"Heap {when} GC {counts}", *self.dump(state), *self.metaspace_dump(state)]
        if self.jdk not in releases.LOGS_CAPACITY_BEFORE:
            lines[:2] = [lines[0] + lines[1]]
        return [("debug", "gc,heap", line) for line in lines]

    def _work(self, event: Collection) -> Iterator[Entry]:
        if event.kind == "young" and self.traits.sweeps and event.outcome != "refused":
            yield "info", "gc,task", f"Using {self.workers} workers of {self.workers} for evacuation"
        if event.outcome == "failed":
            yield "info", "gc,promotion", "Promotion failed"
        yield from self._ages(event)
        if event.cycle == "abort":
            yield "debug", "gc", f"Concurrent mode {'interrupted' if event.cause == SYSTEM_GC else 'failure'}"
        if event.kind == "full" and self.serial:
            yield from phases(_SERIAL_PHASES, event)
        elif event.kind == "full":
            yield from phases(
                _FORWARDING_PHASES if self.jdk in releases.PARALLEL_FORWARDING_FULL else _PARALLEL_PHASES, event
            )

    def _ages(self, event: Collection) -> Iterator[Entry]:
        if t := event.tenuring:
            limit = f"threshold {t.threshold} (max threshold {t.max_threshold})"
            yield "debug", "gc,age", f"Desired survivor size {t.desired_survivor_bytes} bytes, new {limit}"
            if not self.traits.adapts_sizes:
                heading = "Age table:" if self.jdk in releases.TERSE_HEAP_DUMPS else f"Age table with {limit}"
                yield from (("trace", "gc,age", line) for line in (heading, *age_table(t)))

    def _changes(self, before: HeapState, last: Collection) -> Iterator[Entry]:
        if last.precedes_full:
            return
        detailed = self.jdk in releases.LOGS_CAPACITY_BEFORE

        def change(name: str, used: int, capacity: int, used_after: int, capacity_after: int) -> str:
            was = f"{k(used)}({k(capacity)})" if detailed else k(used)
            return f"{name}: {was}->{k(used_after)}({k(capacity_after)})"

        after = last.after
        young = change(self.names[0], before.young_used, before.young_capacity, after.young_used, after.young_capacity)
        if detailed:
            for name, was, now in (("Eden", before.eden, after.eden), ("From", before.from_space, after.from_space)):
                young += f" {change(name, was.used, was.capacity, now.used, now.capacity)}"
        yield "info", "gc,heap", young
        yield (
            "info",
            "gc,heap",
            change(self.names[1], before.old.used, before.old.capacity, after.old.used, after.old.capacity),
        )
        yield self._metaspace(after)

    def _metaspace(self, state: HeapState) -> Entry:
        m = Metaspace.of(state, self.jdk)
        parts = {
            "Metaspace": f"{m.used}K({m.committed}K)",
            "NonClass": f"{m.used - m.class_used}K({m.committed - m.class_committed}K)",
            "Class": f"{m.class_used}K({m.class_committed}K)",
        }
        return "info", "gc,metaspace", " ".join(f"{name}: {size}->{size}" for name, size in parts.items())

    def _logs(self, level: str, tags: str) -> bool:
        if (level, tags) not in self._logged:
            self._logged[level, tags] = self._xlog.logs(level, tags)
        return self._logged[level, tags]

    def _text(self, uptime: float, entries: list[Entry], number: int | None = None) -> str:
        date = self.date(uptime)
        known = {
            "time": stamp(date),
            "utctime": stamp(date.astimezone(UTC)),
            "uptime": f"{uptime:.3f}s",
            "timemillis": f"{date.timestamp() * 1e3:.0f}ms",
            "uptimemillis": f"{uptime * 1e3:.0f}ms",
            **dict.fromkeys(("timenanos", "uptimenanos"), f"{uptime * 1e9:.0f}ns"),
            "hostname": "localhost",
            "pid": "1",
            "tid": "2",
        }
        text = ""
        for level, tags, message in entries:
            if self._logs(level, tags):
                known["level"], known["tags"] = level, tags
                for name in self._xlog.decorators:  # each is padded to its widest so far
                    self._widths[name] = max(self._widths.get(name, 0), len(known[name]))
                    text += f"[{known[name]:{self._widths[name]}}]"
                if self._xlog.decorators:
                    text += " "
                if number is not None and not (tags == "gc,promotion" and self.jdk in releases.NESTED_FULL_PAUSE):
                    text += f"GC({number}) "
                text += f"{message}\n"
        return text


def phases(names: Sequence[str], event: Collection) -> Iterator[Entry]:
    for name in names:
        yield "info", "gc,phases,start", name
        yield "info", "gc,phases", f"{name} {event.estimated_duration_s * 900 / len(names):.3f}ms"


def _summary(title: str, before: HeapState, after: HeapState, seconds: float) -> str:
    return f"{title} {before.used // M}M->{after.used // M}M({after.capacity // M}M) {seconds * 1000:.3f}ms"
