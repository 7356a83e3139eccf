"""G1's log from JDK 11 on."""

from collections.abc import Iterator

from gcwhy.hotspot import releases
from gcwhy.hotspot.policy.g1 import full_collection_workers
from gcwhy.simulator.heap.records import Collection, HeapState
from gcwhy.simulator.jvm_log.unified import Entry, UnifiedLog, phases
from gcwhy.units import M

# Each with its share of the pause.
_YOUNG_PHASES = {
    "Pre Evacuate Collection Set": 0.05,
    "Merge Heap Roots": 0.02,
    "Evacuate Collection Set": 0.7,
    "Post Evacuate Collection Set": 0.1,
    "Other": 0.1,
}
_BRIEF_MS = "0.010ms"


def _marking(*lines: str) -> list[Entry]:
    return [("info", "gc,marking", line) for line in lines]


def _brief(*names: str) -> list[Entry]:
    return _marking(*(line for name in names for line in (f"Concurrent {name}", f"Concurrent {name} {_BRIEF_MS}")))


class UnifiedG1Log(UnifiedLog):
    @property
    def _cycle_name(self) -> str:
        return "Concurrent Mark Cycle" if self.jdk in releases.G1_UNDOES_MARKING else "Concurrent Cycle"

    def _header(self) -> list[Entry]:
        region = f"{(self.simulation.final.region_bytes or 0) // M}M"
        if self.jdk in releases.VERSION_IN_LOG_HEADER:
            using, version, *sizes = super()._header()
            return [using, version, ("info", "gc,init", f"Heap Region Size: {region}"), *sizes]
        return [("info", "gc,heap", f"Heap region size: {region}"), *super()._header()]

    def pause(self, pause: list[Collection]) -> str:
        (event,) = pause
        before, after = self.invocations(pause)
        end = event.start_s + event.estimated_duration_s
        if event.kind in ("remark", "cleanup"):
            return self._marking_pause(event)
        number, title = self._next_number(), self._title(event)
        opening = [("info", "gc,start", title), *self._dump("before", before, event.before), self._workers(event)]
        closing = [*self._work(event), *self._regions(event.before, event.after), self._metaspace(event.after)]
        closing += self._dump("after", after, event.after)
        if event.outcome == "failed" and self.jdk not in releases.G1_FAILURE_IN_TITLE:
            closing.insert(0, ("info", "gc", "To-space exhausted"))
        elif event.outcome == "failed":
            title += (
                " (Evacuation Failure: Allocation)" if self.jdk in releases.G1_PINS_REGIONS else " (Evacuation Failure)"
            )
        closing += self._summary(title, event.before, event.after, event.estimated_duration_s)
        text = self._text(event.start_s, self._attempt(event))
        text += self._text(event.start_s, opening, number) + self._text(end, closing, number)
        if event.cycle in ("start", "undo"):
            self.cycle_number = self._next_number()
        return text + self._text(end, self._after(event), self.cycle_number)

    def _title(self, event: Collection) -> str:
        if event.kind == "full":
            return f"Pause Full ({event.cause})"
        return f"Pause Young ({(event.phase or '').replace('-', ' ').title()}) ({event.cause})"

    def _attempt(self, event: Collection) -> list[Entry]:
        if event.kind != "full" or event.cause != "G1 Compaction Pause":
            return []
        utmost = "maximal" if self.jdk in releases.G1_MOVES_HUMONGOUS else "maximum"
        what = f"{utmost} full compaction" if event.phase == "last-resort" else "full compaction"
        return [("info", "gc,ergo", f"Attempting {what}{' clearing soft references' if event.phase else ''}")]

    def _workers(self, event: Collection) -> Entry:
        if event.kind != "full":
            return "info", "gc,task", f"Using {self.workers} workers of {self.workers} for evacuation"
        regions = event.before.capacity // (event.before.region_bytes or M)
        count = full_collection_workers(self.flags, self.jdk, self.workers, regions)
        return "info", "gc,task", f"Using {count} workers of {self.workers} for full compaction"

    def _work(self, event: Collection) -> Iterator[Entry]:
        if event.kind == "full":
            recent = self.jdk in releases.G1_SCRUBS_REGIONS
            names = ["Mark live objects", "Prepare compaction" if recent else "Prepare for compaction"]
            names += ["Adjust pointers", "Compact heap", *(["Reset Metadata"] if recent else [])]
            yield from phases([f"Phase {number}: {name}" for number, name in enumerate(names, 1)], event)
            return
        yield from self._ages(event)
        merges = self.jdk in releases.G1_MERGES_HEAP_ROOTS
        for name, share in _YOUNG_PHASES.items():
            if merges or name != "Merge Heap Roots":
                yield (
                    "info",
                    "gc,phases",
                    f"  {name}: {event.estimated_duration_s * 1000 * share:.{2 if merges else 1}f}ms",
                )

    def _regions(self, before: HeapState, after: HeapState) -> list[Entry]:
        was, now = before.regional, after.regional
        assert was and now
        region, archived = now.region_bytes, now.archive_regions
        lines = [
            f"Eden regions: {before.eden.regions}->{after.eden.regions}({after.eden.capacity // region})",
            f"Survivor regions: {before.from_space.regions}->{after.from_space.regions}"
            f"({after.from_space.capacity // region})",
            f"Old regions: {before.old.regions - archived}->{after.old.regions - archived}",
            f"Humongous regions: {was.humongous.regions}->{now.humongous.regions}",
        ]
        if self.jdk in releases.G1_ARCHIVE_REGIONS:
            lines.insert(3, f"Archive regions: {archived}->{archived}")
        return [("info", "gc,heap", line) for line in lines]

    def _after(self, event: Collection) -> list[Entry]:
        """What the marking thread logs straight after a young or full pause."""
        clears = ["Clear Claimed Marks"]
        at_start, at_end = ([], clears) if self.jdk in releases.G1_SCRUBS_REGIONS else (clears, [])
        if event.cycle == "undo":
            undo = "Concurrent Undo Cycle"
            return [("info", "gc", undo), *_brief(*at_end, "Cleanup for Next Mark"), ("info", "gc", f"{undo} 0.050ms")]
        if event.cycle == "abort":
            return [*_marking("Concurrent Mark Abort"), self._cycle_end(event)]
        if event.cycle != "start":
            return []
        mark = (
            "Concurrent Mark" if self.jdk in releases.G1_UNDOES_MARKING else f"Concurrent Mark ({event.start_s:.3f}s)"
        )
        return [
            ("info", "gc", self._cycle_name),
            *_brief(*at_start, "Scan Root Regions"),
            *_marking(mark, "Concurrent Mark From Roots"),
            ("info", "gc,task", "Using 1 workers of 1 for marking"),
        ]

    def _cycle_end(self, event: Collection) -> Entry:
        return (
            "info",
            "gc",
            f"{self._cycle_name} {(self.since_cycle_start(event) + event.estimated_duration_s) * 1000:.3f}ms",
        )

    def _marking_pause(self, event: Collection) -> str:
        title, since_s = f"Pause {event.kind.title()}", self.since_cycle_start(event)
        took = f"{since_s * 1000:.3f}ms"
        scrubs = self.jdk in releases.G1_SCRUBS_REGIONS
        rebuild = f"Concurrent Rebuild Remembered Sets{' and Scrub Regions' if scrubs else ''}"
        if event.kind == "cleanup":
            before = _marking(f"{rebuild} {_BRIEF_MS}")
            after = [
                *_brief(*(["Clear Claimed Marks"] if scrubs else []), "Cleanup for Next Mark"),
                self._cycle_end(event),
            ]
        else:
            before, after = [*_marking(f"Concurrent Mark From Roots {took}"), *_brief("Preclean")], _marking(rebuild)
            if self.jdk in releases.G1_UNDOES_MARKING:
                after = _marking(f"Concurrent Mark {took}") + after
            else:
                before += _marking(f"Concurrent Mark ({event.start_s - since_s:.3f}s, {event.start_s:.3f}s) {took}")
        seconds = event.estimated_duration_s
        text = self._text(event.start_s, [*before, ("info", "gc,start", title)], self.cycle_number)
        closing = [*self._summary(title, event.before, event.after, seconds), *after]
        return text + self._text(event.start_s + seconds, closing, self.cycle_number)
