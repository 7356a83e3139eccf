"""Collects a recording, native memory and class histograms from a running JVM, through its `jcmd`."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.record.flight import FlightRecording
from gcwhy.record.jvm import Jvm
from gcwhy.sources import Warn
from gcwhy.units import K

__all__ = ["record"]

_TICK_S = 0.2


def record(
    pid: int,
    folder: str | os.PathLike[str],
    seconds: float = 60,
    *,
    leak: bool = False,
    progress: Callable[[float, float], None] | None = None,
    warn: Warn = lambda _: None,
) -> list[Path]:
    """The files that were written. Ctrl-C ends the recording early, and keeps what it has.

    `leak` adds what stops the application for about a full collection each: a class histogram at both ends, and the
    search for what holds the sampled objects.
    """
    folder, jvm = Path(folder), Jvm(pid)
    _make_empty(folder)
    with _stop_requests() as stop, jvm.scratch_folder() as scratch, FlightRecording(jvm, scratch, seconds) as flight:
        if flight.refusal is not None:
            warn(Message("record.no_recorder", said=flight.refusal))
        try:
            _snapshot(jvm, folder, histogram="histogram-1.txt" if leak else None)
            start = time.monotonic()
            # A third snapshot tells steady growth from a step.
            for until, histogram in ((seconds / 2, None), (seconds, "histogram-2.txt" if leak else None)):
                while (elapsed := time.monotonic() - start) < until and jvm.alive and not stop.wait(_TICK_S):
                    if progress:
                        progress(int(elapsed), int(seconds))
                _snapshot(jvm, folder, histogram=None if stop.is_set() else histogram)
                if stop.is_set():
                    break
            flight.dump(paths_to_roots=leak and not stop.is_set())
        except InputError:
            if not jvm.exits_soon():
                raise
            warn(Message("record.exited", pid=pid))
        flight.save(folder / "recording.jfr")
    return sorted(folder.iterdir())


def _make_empty(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise UsageError(Message("record.not_empty", folder=folder))
    except OSError as error:
        raise UsageError(Message("common.cannot_write", path=folder, reason=error.strerror)) from error


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """A signal only sets the event, so that no step of putting the JVM back is cut short."""
    stop, earlier = threading.Event(), {}
    with suppress(ValueError):  # only the main thread may handle signals
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and signal.getsignal(number) is not signal.SIG_IGN:
                earlier[number] = signal.signal(number, lambda *_: stop.set())
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler or signal.SIG_DFL)


def _snapshot(jvm: Jvm, folder: Path, histogram: str | None) -> None:
    resident = f"VmRSS: {jvm.resident_bytes() // K} kB"
    _append(folder / "memory.txt", f"{resident}\n{jvm.command('VM.native_memory', 'summary')}")
    if histogram:
        _append(folder / histogram, jvm.command("GC.class_histogram"))


def _append(path: Path, text: str) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(f"# {datetime.now().astimezone().isoformat(timespec='milliseconds')}\n{text}\n")
    except OSError as error:
        raise UsageError(Message("common.cannot_write", path=path, reason=error.strerror)) from error
