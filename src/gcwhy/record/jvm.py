"""A running JVM, and the `jcmd` that talks to it."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import psutil

from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message

_LIBRARIES = ("libjvm.so", "jvm.dll")
# In a container these often hold the application's heap size, agents and ports, which jcmd's own JVM would take too.
_OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS")
_SMALL_JVM = ("-J-Xmx64m", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1")
_SHUTDOWN_S = 10
_PATIENCE_S = 600  # a histogram of a very large heap takes minutes


class Scratch(NamedTuple):
    """One folder, which a JVM in a container knows by another path."""

    ours: Path
    theirs: PurePath


class Jvm:
    def __init__(self, pid: int) -> None:
        self.pid = pid
        try:
            self._process = psutil.Process(pid)
            # jcmd attaches by sending SIGQUIT, which ends most other programs.
            if not self._is_hotspot():
                raise UsageError(Message("record.not_a_jvm", pid=pid, name=self._process.name()))
            self._root = self._other_root()
            self._owner = self._other_owner()
            self._jcmd = self._find_jcmd()
        except (psutil.NoSuchProcess, OverflowError) as error:
            raise UsageError(Message("record.no_process", pid=pid)) from error
        except (psutil.AccessDenied, PermissionError) as error:
            raise UsageError(Message("record.denied", pid=pid)) from error

    def _is_hotspot(self) -> bool:
        if not hasattr(self._process, "memory_maps"):  # macOS
            return self._process.name() == "java"
        return any(library in each.path for each in self._process.memory_maps() for library in _LIBRARIES)

    def _other_root(self) -> Path | None:
        """The JVM's file system, where its /tmp is not ours."""
        root = Path(f"/proc/{self.pid}/root")
        return root if (root / "tmp").exists() and not (root / "tmp").samefile("/tmp") else None

    def _other_owner(self) -> dict[str, Any]:
        """Root acts as the JVM's user: JDK 8 accepts no other, and that user's jcmd is not root's to trust."""
        if not psutil.POSIX or os.geteuid() != 0 or (user := self._process.uids().effective) == 0:
            return {}
        return {"user": user, "group": self._process.gids().effective, "extra_groups": []}

    def _find_jcmd(self) -> str:
        # JDK 8 runs jre/bin/java.
        homes = [] if self._root else list(Path(self._process.exe()).parents[1:3])
        homes += [Path(home)] if (home := os.environ.get("JAVA_HOME")) else []
        folders = [*(str(home / "bin") for home in homes), os.environ.get("PATH", os.defpath)]
        if not (found := shutil.which("jcmd", path=os.pathsep.join(folders))):
            raise UsageError(Message("record.no_jcmd"))
        return found

    @property
    def alive(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            return self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE
        return False

    def exits_soon(self) -> bool:
        """A JVM stops answering as it shuts down, and then writes its recording out."""
        deadline = time.monotonic() + _SHUTDOWN_S
        while self.alive and time.monotonic() < deadline:
            time.sleep(0.1)
        return not self.alive

    def resident_bytes(self) -> int:
        with suppress(psutil.NoSuchProcess):
            if size := self._process.memory_info().rss:
                return int(size)
        raise InputError(Message("record.exited", pid=self.pid))

    def command(self, *words: str) -> str:
        """The JVM's answer, without jcmd's first line."""
        if not self.alive:  # its pid may be another program's by now
            raise InputError(Message("record.exited", pid=self.pid))
        try:
            done = subprocess.run(
                [self._jcmd, *_SMALL_JVM, str(self.pid), *words],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env={name: value for name, value in os.environ.items() if name not in _OPTION_VARIABLES},
                timeout=_PATIENCE_S,
                start_new_session=True,  # out of reach of Ctrl-C
                **self._owner,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise InputError(Message("record.failed", command=words[0], said=error)) from error
        answer = str(done.stdout).removeprefix(f"{self.pid}:\n")
        if done.returncode:
            said = (done.stderr + answer).strip().partition("\n")[0]
            raise InputError(Message("record.failed", command=words[0], said=said))
        return answer

    @contextmanager
    def scratch_folder(self) -> Iterator[Scratch]:
        """A folder in which the JVM can read and write."""
        parent = self._root / "tmp" if self._root else "/tmp" if psutil.LINUX else None
        try:
            made = tempfile.TemporaryDirectory(prefix="gcwhy-", dir=parent, ignore_cleanup_errors=True)
        except OSError as error:
            raise UsageError(Message("common.cannot_write", path=parent, reason=error.strerror)) from error
        with made as name:
            yield Scratch(Path(name), PurePath("/tmp", Path(name).name) if self._root else Path(name))

    def hand_over(self, *paths: Path) -> None:
        for path in paths if self._owner else ():
            os.chown(path, self._owner["user"], self._owner["group"], follow_symlinks=False)
