"""JDK 8's log of G1."""

from gcwhy.simulator.heap.records import Collection, HeapState
from gcwhy.simulator.jvm_log.legacy import LegacyLog
from gcwhy.units import G, K, M

# Each with its share of the pause.
_WORKER_PHASES = {
    "Ext Root Scanning": 0.25,
    "Update RS": 0,
    "Scan RS": 0,
    "Code Root Scanning": 0,
    "Object Copy": 0.6,
    "Termination": 0,
    "GC Worker Other": 0,
    "GC Worker Total": 0.85,
}
_COUNTS = {"Update RS": ("Processed Buffers", 0), "Termination": ("Termination Attempts", 1)}
_OTHER_PHASES = ("Choose CSet", "Ref Proc", "Ref Enq", "Redirty Cards", "Humongous Register", "Humongous Reclaim")


def _unit(size: int) -> tuple[int, str]:
    """The largest of which there are at least a hundred."""
    return next(((unit, name) for unit, name in ((G, "G"), (M, "M"), (K, "K")) if size >= 100 * unit), (1, "B"))


def _whole(size: int) -> str:
    unit, name = _unit(size)
    return f"{size // unit}{name}"


def _decimal(size: int) -> str:
    unit, name = _unit(size)
    return f"{size / unit:.1f}{name}"


class LegacyG1Log(LegacyLog):
    def pause(self, pause: list[Collection]) -> str:
        (event,) = pause
        if event.kind in ("remark", "cleanup"):
            self.invocations(pause)
            return self._marking_pause(event) if self._records else ""
        if not self._records:
            return self._with_dumps(pause, self._tenuring(event))
        text = self._with_dumps(pause, self._full_pause(event) if event.kind == "full" else self._young(event))
        if self._details:
            text += f" {self._times(event.estimated_duration_s)}\n"
        if event.cycle == "start":
            phases = ["root-region-scan-start", "root-region-scan-end, 0.0001000 secs", "mark-start"]
            text += self._concurrent(event, *phases)
        elif event.cycle == "abort":
            text += self._concurrent(event, "mark-abort")
        return text

    def _concurrent(self, after: Collection, *phases: str) -> str:
        stamps = self._stamps(after.start_s + after.estimated_duration_s)
        return "".join(f"{stamps}[GC concurrent-{phase}]\n" for phase in phases)

    def _sizes(self, event: Collection) -> str:
        return f"{_whole(event.before.used)}->{_whole(event.after.used)}({_whole(event.after.capacity)})"

    def _marking_pause(self, event: Collection) -> str:
        stamps, seconds = self._stamps(event.start_s), event.estimated_duration_s
        times = f" {self._times(seconds)}\n" if self._details else ""
        if event.kind == "cleanup":
            return f"{stamps}[GC cleanup {self._sizes(event)}, {seconds:.7f} secs]\n{times}"
        names = ("Finalize Marking", "GC ref-proc", "Unloading") if self._details else ()
        parts = "".join(f" {stamps}[{name}, {seconds / 4:.7f} secs]" for name in names)
        ended = f"{stamps}[GC concurrent-mark-end, {self.since_cycle_start(event):.7f} secs]\n"
        return f"{ended}{stamps}[GC remark{parts}, {seconds:.7f} secs]\n{times}"

    def _full_pause(self, event: Collection) -> str:
        text = f"{self._heading(event, True)} {self._sizes(event)}, {event.estimated_duration_s:.7f} secs]\n"
        return f"{text}{self._spaces(event.before, event.after)}{self._metaspace(event)}\n" if self._details else text

    def _young(self, event: Collection) -> str:
        cause = f" ({event.cause})" if self.flags.on("PrintGCCause") else ""
        kind = "(young) (initial-mark)" if event.cycle == "start" else f"({event.kind})"
        heading = f"{self._stamps(event.start_s)}[GC pause{cause} {kind}{self._tenuring(event)}"
        failed, seconds = event.outcome == "failed", f"{event.estimated_duration_s:.7f} secs]"
        if not self._details:
            return f"{heading}{'--' if failed else ''} {self._sizes(event)}, {seconds}\n"
        lines = [f"{heading}{' (to-space exhausted)' if failed else ''}, {seconds}", *self._phases(event)]
        return "".join(f"{line}\n" for line in (*lines, self._spaces(event.before, event.after)))

    def _phases(self, event: Collection) -> list[str]:
        ms, start, workers = event.estimated_duration_s * 1000, event.start_s * 1000, self.workers

        def spread(name: str, value: float) -> str:
            return f"      [{name} (ms): Min: {value:.1f}, Avg: {value:.1f}, Max: {value:.1f}, Diff: 0.0"

        lines = [
            f"   [Parallel Time: {0.85 * ms:.1f} ms, GC Workers: {workers}]",
            f"{spread('GC Worker Start', start)}]",
        ]
        for name, share in _WORKER_PHASES.items():
            lines.append(f"{spread(name, share * ms)}, Sum: {share * ms * workers:.1f}]")
            if name in _COUNTS:
                what, n = _COUNTS[name]
                lines.append(f"         [{what}: Min: {n}, Avg: {n}.0, Max: {n}, Diff: 0, Sum: {n * workers}]")
        lines.append(f"{spread('GC Worker End', start + 0.85 * ms)}]")
        lines += [f"   [{name}: 0.0 ms]" for name in ("Code Root Fixup", "Code Root Purge", "Clear CT")]
        failure = ["Evacuation Failure"] if event.outcome == "failed" else []
        others = [f"      [{name}: 0.0 ms]" for name in (*failure, *_OTHER_PHASES, "Free CSet")]
        return [*lines, f"   [Other: {0.15 * ms:.1f} ms]", *others]

    def _spaces(self, before: HeapState, after: HeapState) -> str:
        region = before.region_bytes or 0
        eden = (
            f"{_decimal(state.eden.regions * region)}({_decimal(state.eden.capacity)})" for state in (before, after)
        )
        survivors = (_decimal(state.from_space.regions * region) for state in (before, after))
        heap = (f"{_decimal(state.used)}({_decimal(state.capacity)})" for state in (before, after))
        return f"   [Eden: {'->'.join(eden)} Survivors: {'->'.join(survivors)} Heap: {'->'.join(heap)}]"
