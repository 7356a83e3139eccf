"""One recording in a running JVM, from its start to a file that holds no secret."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.reading.jfr.callers import SLEEP
from gcwhy.reading.jfr.events import EVENTS
from gcwhy.record.jvm import Jvm, Scratch
from gcwhy.record.scrubbing import scrubbed
from gcwhy.units import M

_SETTINGS, _DUMPED, _AT_EXIT = "gcwhy.jfc", "dumped.jfr", "at-exit.jfr"
_MOST_ON_DISK = "250M"
# If gcwhy is killed outright, the JVM ends the recording by itself this much later.
_GRACE_S = 600
_EACH_SECOND = ("tracked", "resident", "direct")
_EACH_CHUNK = ("jvm", "collectors", "heap_limits", "young_limits", "cpu", "machine", "container")
# The events for allocation buffers tell more than these throttled samples, and every release has them.
_UNWANTED = ("samples",)


def settings() -> str:
    """Exactly the events that gcwhy reads. A JVM ignores those that it does not have."""
    events = [_event(SLEEP, {"threshold": "20 ms", "stackTrace": "true"})]
    for table, (event, paths) in EVENTS.items():
        values = {"threshold": "0 ms", "stackTrace": str("stack" in paths).lower()}
        if table in _EACH_SECOND + _EACH_CHUNK:
            values["period"] = "1 s" if table in _EACH_SECOND else "beginChunk"
        if table == "old_objects":
            values["cutoff"] = "0 ns"  # no search for paths from the roots, unless a dump asks for one
        if table not in _UNWANTED:
            events.append(_event(event, values))
    return "\n".join(['<configuration version="2.0" label="gcwhy">', *events, "</configuration>"])


def _event(name: str, values: dict[str, str]) -> str:
    body = "".join(f'<setting name="{key}">{value}</setting>' for key, value in {"enabled": "true", **values}.items())
    return f'<event name="jdk.{name}">{body}</event>'


class FlightRecording:
    """Runs within a `with` block. Other recordings in the JVM go on as they were."""

    def __init__(self, jvm: Jvm, scratch: Scratch, seconds: float) -> None:
        self._jvm, self._scratch, self._seconds = jvm, scratch, seconds
        self._name = f"name={scratch.ours.name}"
        self.refusal: str | None = None
        """What the JVM said, if it would not record."""

    def __enter__(self) -> Self:
        ours, theirs = self._scratch
        (ours / _SETTINGS).write_text(settings(), encoding="utf-8")
        self._jvm.hand_over(ours / _SETTINGS, ours)
        self._jvm.command("VM.uptime")  # fails where the JVM cannot be reached at all
        try:
            answer = self._jvm.command(
                "JFR.start",
                self._name,
                f'settings="{theirs / _SETTINGS}"',
                f'filename="{theirs / _AT_EXIT}"',
                "dumponexit=true",
                f"duration={self._seconds + _GRACE_S:.0f}s",
                f"maxsize={_MOST_ON_DISK}",
            )
        except InputError as error:
            answer = str(error.message)
        if "Started recording" not in answer:
            self.refusal = answer.strip().partition("\n")[0]
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(InputError):  # the JVM has gone, or never started it
            self._jvm.command("JFR.stop", self._name)

    def dump(self, *, paths_to_roots: bool) -> None:
        if self.refusal is None:
            options = ["path-to-gc-roots=true"] if paths_to_roots else []
            self._jvm.command("JFR.dump", self._name, f'filename="{self._scratch.theirs / _DUMPED}"', *options)

    def save(self, target: Path) -> None:
        """The dump, or else what the JVM wrote as it exited, if there is either."""
        written = (self._scratch.ours / name for name in (_DUMPED, _AT_EXIT))
        if not (source := next((path for path in written if path.is_file() and path.stat().st_size), None)):
            return
        try:
            # The folder is the JVM's user's, who could point a link at a file that only we may read.
            descriptor = os.open(source, os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0))
            with os.fdopen(descriptor, "rb") as file, target.open("xb") as out:
                out.writelines(scrubbed(iter(partial(file.read, M), b"")))
        except OSError as error:
            target.unlink(missing_ok=True)
            raise UsageError(Message("common.cannot_write", path=target, reason=error.strerror)) from error
