"""The logs that are open. Each is read in a thread, and again whenever it is followed and has grown."""

import gc
import os
import shutil
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from threading import Event, Lock, Thread

from gcwhy.diagnosed import DiagnosedRun, read
from gcwhy.errors import GcwhyError
from gcwhy.findings.plan.known import with_flags
from gcwhy.fleet import Fleet, Jvm, survey
from gcwhy.fleet.logs import find_logs
from gcwhy.messages import Message
from gcwhy.render.html.names import FileNames
from gcwhy.render.html.report import Report, report
from gcwhy.render.html.report.axis import Positions
from gcwhy.render.html.report.building import worst_run
from gcwhy.render.html.report.detail import Detail
from gcwhy.render.html.report.page import run_labels
from gcwhy.serve.allocator import return_freed_memory
from gcwhy.serve.web import NotFound

# Past this, many logs are not read into one process to see whether they are one JVM's.
_FLEET_BYTES = 100 << 20
# Following takes at most a fifth of the time, however long the log is.
_REST_PER_READ = 4


class OpenRun:
    """A run, with what its pages need again and again."""

    def __init__(self, run: DiagnosedRun) -> None:
        self.run = run
        self.predicting = Lock()
        """Predictions share one fitted model, so they take turns."""

    @cached_property
    def report(self) -> Report:
        return report(self.run)

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.run)

    @cached_property
    def detail(self) -> Detail:
        return Detail(self.run)


class Log:
    """What was named or dropped at once, or one JVM of it. Once read it has `runs`, a `fleet` or an `error`."""

    def __init__(self, library: Library, paths: Sequence[str], *, named: bool, jvm: Jvm | None = None) -> None:
        self.id, self.paths, self.named = library.register(self), tuple(paths), named
        self.name = jvm.name if jvm else FileNames(paths).label(paths)
        self.folder: Path | None = None
        """Where its dropped files lie."""
        self.parent: Log | None = None
        self.members: list[Log] = []
        """A log for each JVM of the fleet."""
        self.runs: list[OpenRun] = []
        self.first_run = 0
        self.fleet: Fleet | None = None
        self.error: Message | None = None
        self.warnings: list[Message] = []
        self.was = ""
        """The JVM's flags, as the user gave them."""
        self.progress: float | None = None
        self.version = 0
        """How many times it has been read."""
        self.ready = Event()
        self._library, self._jvm, self._reading = library, jvm, Lock()
        self._plain_runs: list[DiagnosedRun] = []
        self._files_read: list[tuple[int, int]] | None = None
        self._rest_until = 0.0

    def start(self) -> None:
        if self._files_read is None:
            self.refresh()

    def refresh(self) -> None:
        """Reads the log, unless it is being read or is as it was."""
        if self.fleet or time.monotonic() < self._rest_until or not self._reading.acquire(blocking=False):
            return
        if (files := list(self._files())) == self._files_read:
            self._reading.release()
            return
        self._files_read = files
        Thread(target=self._load, args=(sum(size for size, _ in files),), daemon=True).start()

    def _files(self) -> Iterator[tuple[int, int]]:
        """Each file's size and time."""
        for path in map(Path, self.paths):
            for file in (path, *path.rglob("*")):
                with suppress(OSError):
                    status = file.stat()
                    yield status.st_size, status.st_mtime_ns

    def _load(self, size: int) -> None:
        began = time.monotonic()
        try:
            self._read(size)
            self.error = None
        except GcwhyError as error:
            self.error = error.message
        except Exception as error:
            traceback.print_exc()
            self.error = Message("serve.unexpected", error=repr(error))
        self._rest_until = time.monotonic() + _REST_PER_READ * (time.monotonic() - began)
        self.version += 1
        self.ready.set()
        self._reading.release()

    def _note_progress(self, done: int, total: int | None) -> None:
        self.progress = done / total if total else None

    def _read(self, size: int) -> None:
        warnings: list[Message] = []

        def read_runs() -> list[DiagnosedRun]:
            return read(self.paths, keep_text=True, fragments=True, progress=self._note_progress, warn=warnings.append)

        may_be_fleet = not self._jvm and not self.runs
        large = may_be_fleet and size > _FLEET_BYTES and len(find_logs(self.paths)[0]) > 1
        runs = [] if large else read_runs()
        if may_be_fleet and len({(run.files, run.stream) for run in runs}) != 1:
            # For small logs, starting a worker takes longer than reading them.
            fleet = survey(self.paths, workers=None if large else 1, progress=self._note_progress)
            if len(fleet.jvms) > 1:
                self._set_fleet(fleet)
                return
        self._plain_runs, self.warnings = runs or read_runs(), warnings
        self.set_flags(self.was)

    def _set_fleet(self, fleet: Fleet) -> None:
        paths = {path for log in find_logs(self.paths)[0] for path in log.paths}
        for jvm in fleet.jvms:
            # A member of an archive is named after the archive.
            files = [os.path.abspath(file) for file in jvm.files]  # noqa: PTH100 (links are not to be resolved)
            own = [file for file in files if file in paths] or [path for path in paths if files[0].startswith(path)]
            self.members.append(Log(self._library, own, named=self.named, jvm=jvm))
            self.members[-1].parent = self
        self.fleet = fleet

    def set_flags(self, was: str) -> None:
        """Raises UsageError, and changes nothing, if they cannot be this JVM's."""
        runs = with_flags(self._plain_runs, was) if was.strip() else self._plain_runs
        opened = list(map(OpenRun, runs))
        first = self._run_to_show(runs)
        # Worked out now, so that the first page and the first zoom come at once.
        _ = opened[first].report, opened[first].detail
        self.was, self.runs, self.first_run = was, opened, first

    def forget(self) -> None:
        """Lets go of the tables now, though a request may still hold this log."""
        self.runs, self._plain_runs = [], []

    def latest_run(self, index: int) -> int:
        """The last run of the same JVM as this one. A file may hold those of several pods."""
        streams = [each.run.stream for each in self.runs]
        own = streams[index : index + 1] or streams
        return max((number for number, stream in enumerate(streams) if stream in own), default=0)

    def run_labels(self) -> list[str]:
        return run_labels([(each.run.summary, each.run.findings) for each in self.runs])

    def _run_to_show(self, runs: Sequence[DiagnosedRun]) -> int:
        """The one that the fleet ranked, or the worst."""
        jvm = self._jvm
        ranked = (i for i, run in enumerate(runs) if jvm and (run.files, run.duration_s) == (jvm.files, jvm.duration_s))
        return next(ranked, worst_run(runs))


class Library:
    def __init__(self) -> None:
        self._logs: dict[int, Log] = {}
        self._ids = count(1)

    def register(self, log: Log) -> int:
        self._logs[number := next(self._ids)] = log
        return number

    def add(self, paths: Sequence[str], *, named: bool) -> Log:
        """Logs are nearly all called gc.log, so a second one of a name gets a number."""
        taken = {each.name for each in self if not each.parent}
        log = Log(self, paths, named=named)
        names = chain([log.name], (f"{log.name} ({number})" for number in count(2)))
        log.name = next(name for name in names if name not in taken)
        return log

    def __iter__(self) -> Iterator[Log]:
        return iter(list(self._logs.values()))

    def __getitem__(self, number: int) -> Log:
        if number not in self._logs:
            raise NotFound(Message("serve.closed"))
        return self._logs[number]

    def close(self, log: Log) -> None:
        for each in (log, *log.members):
            self._logs.pop(each.id, None)
            each.forget()
        gc.collect()
        return_freed_memory()
        if log.folder:
            shutil.rmtree(log.folder, ignore_errors=True)
