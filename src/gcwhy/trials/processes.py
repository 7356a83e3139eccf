"""A command and every process that it starts: what they used, and their end."""

import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import IO, Self

import psutil

# Children inherit it, so a JVM is found even after the script that put it in the background has gone.
_MARK = "GCWHY_TRIAL"
_SAMPLE_EVERY_S = 0.05
_GRACE_S = 5


@dataclass
class Member:
    process: psutil.Process
    command: list[str] = field(default_factory=list)
    cpu_s: float = 0
    peak_rss_bytes: int = 0

    @property
    def alive(self) -> bool:
        try:
            return self.process.is_running() and self.process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False


class Family:
    """Leaving the `with` block ends them all. A `command` that is one string goes to the shell."""

    def __init__(self, command: Sequence[str] | str, environment: Mapping[str, str], output: IO[bytes]) -> None:
        self.members: dict[int, Member] = {}
        self._token = token_hex(8)
        self._strangers = set(psutil.pids())
        self._doubted: set[int] = set()
        # In a session of its own, Ctrl-C reaches only gcwhy, which then stops the family in good order.
        self._root = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            env={**os.environ, **environment, _MARK: self._token},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    @property
    def status(self) -> int | None:
        """The command's exit status, or None while it runs."""
        return self._root.poll()

    @property
    def cpu_s(self) -> float:
        return sum(member.cpu_s for member in self.members.values())

    @property
    def living(self) -> list[psutil.Process]:
        return [member.process for member in self.members.values() if member.alive]

    def has_ended(self) -> bool:
        """The command has exited, and left nothing running in the background."""
        if self.status is None or self.living:
            return False
        # It may have started something since the last look.
        for _ in range(2):
            time.sleep(_SAMPLE_EVERY_S)
            self.sample()
        return not self.living

    def sample(self) -> None:
        pids = set(psutil.pids())
        self._strangers &= pids
        for pid in sorted(pids - self._strangers - self.members.keys()):
            if process := self._own(pid):
                self.members[pid] = Member(process)
            elif pid in self._doubted:
                self._strangers.add(pid)
        # A process that is just starting a program shows no environment, so each gets a second look.
        self._doubted = pids - self._strangers - self.members.keys()
        for pid in pids & self.members.keys():
            member = self.members[pid]
            with suppress(psutil.Error), member.process.oneshot():
                times = member.process.cpu_times()
                member.cpu_s = max(member.cpu_s, times.user + times.system)
                member.peak_rss_bytes = max(member.peak_rss_bytes, member.process.memory_info().rss)
                member.command = member.process.cmdline() or member.command  # a script may `exec` the JVM

    def _own(self, pid: int) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if pid == self._root.pid or process.ppid() in self.members or process.environ().get(_MARK) == self._token:
                return process
        return None

    def wait_for(self, condition: Callable[[], bool], deadline: float) -> bool:
        """Samples until the condition holds. False if the `time.monotonic` deadline came first."""
        while time.monotonic() < deadline:
            self.sample()
            if condition():
                return True
            time.sleep(_SAMPLE_EVERY_S)
        return False

    def listens(self) -> bool:
        for process in self.living:
            with suppress(psutil.Error):
                if any(each.status == psutil.CONN_LISTEN for each in process.net_connections("tcp")):
                    return True
        return False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._signal(psutil.Process.terminate)
            self.wait_for(lambda: not self.living, time.monotonic() + _GRACE_S)
        finally:  # also after a second Ctrl-C, and for what a dying script has just started
            deadline = time.monotonic() + _GRACE_S
            while self._signal(psutil.Process.kill) and time.monotonic() < deadline:
                time.sleep(_SAMPLE_EVERY_S)
            self._root.poll()

    def _signal(self, send: Callable[[psutil.Process], None]) -> bool:
        self.sample()
        living = self.living
        for process in living:
            with suppress(psutil.Error):
                send(process)
        return bool(living)
