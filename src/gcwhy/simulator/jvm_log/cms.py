"""The lines of CMS's cycle, in both dialects. Its young and full pauses are logged as Serial's."""

from gcwhy.simulator.heap.records import Collection
from gcwhy.simulator.jvm_log.legacy import LegacyLog
from gcwhy.simulator.jvm_log.unified import Entry, UnifiedLog
from gcwhy.units import K
from gcwhy.units import format_k as k

_REMARK_PARTS = ("weak refs processing", "class unloading", "scrub symbol table", "scrub string table")
_BRIEF_S = 0.0001
_BEFORE_ABORT = {"mark": _BRIEF_S}


def _before_remark(event: Collection, since_s: float) -> dict[str, float]:
    """The concurrent phases that have ended, with their seconds. The first began at the initial mark."""
    if event.phase == "precleaned":
        return {"mark": _BRIEF_S, "preclean": _BRIEF_S, "abortable-preclean": since_s}
    return {"mark": since_s, "preclean": _BRIEF_S}


class LegacyCmsLog(LegacyLog):
    def pause(self, pause: list[Collection]) -> str:
        event = pause[0]
        if event.kind in ("young", "full"):
            ended = _BEFORE_ABORT if self._details and pause[-1].cycle == "abort" else {}
            return self._concurrent(self._stamps(event.start_s), ended) + super().pause(pause)
        state, seconds, stamps = event.before, event.estimated_duration_s, self._stamps(event.start_s)
        heading, heap = self._heading(event, False), f" {k(state.used)}({k(state.capacity)}), {seconds:.7f} secs]"
        if not self._details:
            return f"{heading}{heap}\n" if self._records else ""
        old = f"[1 CMS-{event.kind}: {k(state.old.used)}({k(state.old.capacity)})]"
        record = f"{old}{heap} {self._times(seconds)}\n"
        if event.kind == "initial-mark":
            return f"{heading}{record}{stamps}[CMS-concurrent-mark-start]\n"
        young = f"[YG occupancy: {state.young_used // K} K ({state.young_capacity // K} K)]"
        parts = "".join(f"{stamps}[{name}, {seconds / 6:.7f} secs]" for name in ("Rescan (parallel) ", *_REMARK_PARTS))
        before = self._concurrent(stamps, _before_remark(event, self.since_cycle_start(event)))
        after = self._concurrent(stamps, {"sweep": _BRIEF_S, "reset": _BRIEF_S})
        return f"{before}{heading}{young}{parts}{record}{after}"

    def _concurrent(self, stamps: str, phases: dict[str, float]) -> str:
        text = ""
        for name, seconds in phases.items():
            if name != "mark":
                text += f"{stamps}[CMS-concurrent-{name}-start]\n"
            text += f"{stamps}[CMS-concurrent-{name}: 0.000/{seconds:.3f} secs] {self._times(seconds, busy=False)}\n"
        return text


class UnifiedCmsLog(UnifiedLog):
    def pause(self, pause: list[Collection]) -> str:
        event = pause[0]
        if event.kind in ("young", "full"):
            ended = _BEFORE_ABORT if pause[-1].cycle == "abort" else {}
            return self._text(event.start_s, self._concurrent(ended), self.cycle_number) + super().pause(pause)
        title = f"Pause {event.kind.replace('-', ' ').title()}"
        entries = [
            ("info", "gc,start", title),
            *self._summary(title, event.before, event.after, event.estimated_duration_s),
        ]
        if event.kind == "initial-mark":
            self.cycle_number = self._next_number()
            entries.append(("info", "gc", "Concurrent Mark"))
        else:
            before = self._concurrent(_before_remark(event, self.since_cycle_start(event)))
            entries = [*before, *entries, *self._concurrent({"sweep": _BRIEF_S, "reset": _BRIEF_S})]
        return self._text(event.start_s, entries, self.cycle_number)

    def _concurrent(self, phases: dict[str, float]) -> list[Entry]:
        entries = []
        for name, seconds in phases.items():
            title = f"Concurrent {name.replace('-', ' ').title()}"
            if name != "mark":
                entries.append(("info", "gc", title))
            entries.append(("info", "gc", f"{title} {seconds * 1000:.3f}ms"))
            entries.append(("info", "gc,cpu", f"User=0.00s Sys=0.00s Real={seconds:.2f}s"))
        return entries
