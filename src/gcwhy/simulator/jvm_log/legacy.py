"""JDK 8's log: -verbose:gc, -XX:+PrintGCDetails and their companions."""

from gcwhy.hotspot.causes import SYSTEM_GC
from gcwhy.simulator.heap.records import Collection, HeapState
from gcwhy.simulator.jvm_log.dump import LogWriter, Metaspace, age_table, stamp
from gcwhy.simulator.result import Simulation
from gcwhy.units import format_k as k


def _change(before: int, after: int, capacity: int) -> str:
    return f"{k(before)}->{k(after)}({k(capacity)})"


def _young(event: Collection) -> str:
    return _change(event.before.young_used, event.collected.young_used, event.collected.young_capacity)


def _old(event: Collection) -> str:
    return _change(event.before.old.used, event.collected.old.used, event.collected.old.capacity)


def _heap(pause: list[Collection]) -> str:
    return _change(pause[0].before.used, pause[-1].collected.used, pause[-1].collected.capacity)


class LegacyLog(LogWriter):
    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self._to_file = any(option.startswith("-Xloggc") for option in self.flags.options)
        self._details = self.flags.on("PrintGCDetails")
        self._records = self._details or self._implied("PrintGC")
        self._ages, self._dumps = self.flags.on("PrintTenuringDistribution"), self.flags.on("PrintHeapAtGC")
        self.enabled = self._records or self._ages or self._dumps

    def _implied(self, flag: str) -> bool:
        """-Xloggc turns it on, unless it is set."""
        return self.flags.on(flag) if flag in self.flags else self._to_file

    def opening(self) -> str:
        return ""

    def closing(self) -> str:
        return "Heap\n" + self._dump(self.simulation.final) if self._details and not self.simulation.stopped else ""

    def pause(self, pause: list[Collection]) -> str:
        if not self._records:
            text = self._tenuring(pause[0])
        elif self._details:
            seconds = sum(event.estimated_duration_s for event in pause)
            body = self._serial(pause) if self.serial else self._parallel(pause[0])
            heading = self._heading(pause[0], pause[0].kind == "full" and not pause[0].nesting)
            text = f"{heading}{body}, {seconds:.7f} secs] {self._times(seconds)}\n"
        else:
            text = "".join(self._brief(event) for event in pause if event.outcome != "refused")
        return self._with_dumps(pause, text)

    def _times(self, seconds: float, *, busy: bool = True) -> str:
        return f"[Times: user={self.cpu(seconds) if busy else 0:.2f} sys=0.00, real={seconds:.2f} secs] "

    def _with_dumps(self, pause: list[Collection], text: str) -> str:
        if not self._dumps:
            return text
        before, after = self.invocations(pause)
        opening = f"{{Heap before GC {before}\n{self._dump(pause[0].before)}"
        return f"{opening}{text}Heap after GC {after}\n{self._dump(pause[-1].after)}}}\n"

    def _dump(self, state: HeapState) -> str:
        return "".join(f"{line}\n" for line in (*self.dump(state), *self.metaspace_dump(state)))

    def _stamps(self, uptime: float) -> str:
        date = f"{stamp(self.date(uptime))}: " if self.flags.on("PrintGCDateStamps") else ""
        seconds = f"{uptime:.3f}: " if self._implied("PrintGCTimeStamps") else ""
        return date + seconds

    def _heading(self, event: Collection, full: bool) -> str:
        cause = f" ({event.cause}) " if self.flags.on("PrintGCCause") else ""
        return f"{self._stamps(event.start_s)}[{'Full GC' if full else 'GC'}{cause}"

    def _tenuring(self, event: Collection) -> str:
        if not (self._ages and (t := event.tenuring)):
            return ""
        limit = f"new threshold {t.threshold} (max {t.max_threshold})"
        desired = f"Desired survivor size {t.desired_survivor_bytes} bytes, {limit}"
        return "".join(f"{line}\n" for line in ("", desired, *age_table(t)))

    def _metaspace(self, event: Collection) -> str:
        metaspace = Metaspace.of(event.after, self.jdk)
        return (
            f", [Metaspace: {metaspace.used}K->{metaspace.used}K({metaspace.reserved}K)]"
            if event.kind == "full"
            else ""
        )

    def _brief(self, event: Collection) -> str:
        failed = event.outcome == "failed"
        sizes = "" if failed and self.serial else f"{'--' if failed else ''} {_heap([event])}"
        heading = self._heading(event, event.kind == "full")
        return f"{heading}{self._tenuring(event)}{sizes}, {event.estimated_duration_s:.7f} secs]\n"

    def _parallel(self, event: Collection) -> str:
        old = f" [ParOldGen: {_old(event)}]" if event.kind == "full" else ""
        failed = "--" if event.outcome == "failed" else ""
        sizes = f"[PSYoungGen: {_young(event)}]{old} {_heap([event])}"
        return f"{self._tenuring(event)}{failed}{sizes}{self._metaspace(event)}"

    def _serial(self, pause: list[Collection]) -> str:
        text = ""
        for event in pause:
            if event.kind == "young":
                failed = " (promotion failed) " if event.outcome == "failed" else ""
                failed = failed if self.traits.single_threaded else failed.rstrip()
                part = f"{self.names.young}{self._tenuring(event)}{failed}: {_young(event)}"
            else:
                how = "interrupted" if event.cause == SYSTEM_GC else "failure"
                aborted = f" (concurrent mode {how})" if event.cycle == "abort" else ""
                part = f"{self.names.old}{aborted}: {_old(event)}"
            text += f"{self._stamps(event.start_s)}[{part}, {event.estimated_duration_s:.7f} secs]"
        return f"{text} {_heap(pause)}{self._metaspace(pause[-1])}"
