"""Runs programs in worker processes, which are ended when a program passes a limit or is no longer wanted."""

import asyncio
import json
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import psutil

from gcwhy.errors import LimitError
from gcwhy.messages import Message
from gcwhy.units import G, M

MOST_SECONDS = 60
MOST_BYTES = 2 * G
_MOST_AT_ONCE = 4
_MOST_IDLE = 2
_MOST_IDLE_BYTES = 300 * M
_MOST_ANSWER_BYTES = 256 * M
# Also the time that an outdated program has to finish in, which saves starting another worker.
_CHECK_EVERY_S = 0.2


def _resident_bytes(worker: Process) -> int:
    with suppress(psutil.Error):
        return int(psutil.Process(worker.pid).memory_info().rss)
    return 0


class Runner:
    def __init__(self) -> None:
        self._workers: set[Process] = set()
        self._idle: list[Process] = []
        self._places = asyncio.Semaphore(_MOST_AT_ONCE)

    async def _spawn(self) -> Process:
        # -P keeps the current folder's modules out; a session of its own keeps Ctrl-C for the server.
        command = sys.executable, "-P", "-m", "gcwhy.serve.worker"
        worker = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=_MOST_ANSWER_BYTES, start_new_session=True
        )
        self._workers.add(worker)
        return worker

    async def _end(self, worker: Process) -> None:
        self._workers.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()

    async def warm_up(self) -> None:
        """Has a worker ready for the next program."""
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        if not self._idle:
            self._idle.append(await self._spawn())

    async def run(self, job: dict[str, Any], is_unwanted: Callable[[], Awaitable[bool]]) -> dict[str, Any]:
        """The worker's answer. Raises LimitError if it had to be stopped."""
        async with self._places:
            await self.warm_up()
            worker, reusable = self._idle.pop(), False
            try:
                answer: dict[str, Any] = await self._ask(worker, job, is_unwanted)
                reusable = len(self._idle) < _MOST_IDLE and _resident_bytes(worker) < _MOST_IDLE_BYTES
                return answer
            finally:
                if reusable:
                    self._idle.append(worker)
                else:
                    await self._end(worker)

    async def _ask(self, worker: Process, job: dict[str, Any], is_unwanted: Callable[[], Awaitable[bool]]) -> Any:
        assert worker.stdin and worker.stdout
        worker.stdin.write(json.dumps(job).encode() + b"\n")
        reply, began = asyncio.ensure_future(worker.stdout.readline()), time.monotonic()
        try:
            while not (await asyncio.wait([reply], timeout=_CHECK_EVERY_S))[0]:
                if await is_unwanted():
                    raise LimitError(Message("serve.stopped"))
                if time.monotonic() - began > MOST_SECONDS:
                    raise LimitError(Message("serve.too_slow", limit=MOST_SECONDS))
                if _resident_bytes(worker) > MOST_BYTES:
                    raise LimitError(Message("serve.too_much_memory", limit=MOST_BYTES))
                if time.monotonic() - began > 2 * _CHECK_EVERY_S:
                    await self.warm_up()  # The next edit should not wait for this program.
        finally:
            reply.cancel()
            await asyncio.wait([reply])
        if not reply.result():
            raise LimitError(Message("serve.worker_died"))
        return json.loads(reply.result())

    async def close(self) -> None:
        for worker in list(self._workers):
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()
