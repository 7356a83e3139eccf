"""Runs one function over many jobs, here or on a Dask cluster. A job that fails gives a message instead of a result."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from importlib import import_module
from threading import Thread
from typing import Any

from gcwhy.errors import UsageError
from gcwhy.messages import Message

_CONNECT_TIMEOUT_S = 10


def _start_worker() -> None:
    # The processes already fill the cores.
    os.environ.update(POLARS_MAX_THREADS="1", OPENBLAS_NUM_THREADS="1")
    # Ctrl-C reaches every process of the group, and only the parent should speak.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_ctrl_c(False)
    Thread(target=_end_with_parent, daemon=True).start()


def _hold_ctrl_c(held: bool) -> None:
    """A new process inherits the hold, and so cannot be interrupted before it is ready to end in silence."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _end_with_parent() -> None:
    """A pool's workers would wait for ever if the parent were killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _failure(error: BaseException, *, died: bool) -> Message:
    return Message("fleet.worker_died") if died else Message("fleet.unexpected", error=repr(error)[:300])


def on_this_machine[Job, Result](
    function: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None = None
) -> Iterator[tuple[Job, Result | Message]]:
    """Each worker is a pool of its own, since a death breaks its whole pool and does not say which job caused it."""
    waiting = list(reversed(jobs))
    running: dict[Future[Result], tuple[Job, ProcessPoolExecutor]] = {}
    with ExitStack() as pools:

        def hand_out(pool: ProcessPoolExecutor | None) -> None:
            # Polars' threads do not survive a fork.
            pool = pool or pools.enter_context(
                ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
            )
            try:
                _hold_ctrl_c(True)
                future = pool.submit(function, waiting[-1])
            except BrokenProcessPool:  # It died between two jobs.
                hand_out(None)
            else:
                running[future] = waiting.pop(), pool
            finally:
                _hold_ctrl_c(False)

        for _ in range(min(workers or _cores(), len(jobs))):
            hand_out(None)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                (job, pool), error = running.pop(future), future.exception()
                died = isinstance(error, BrokenProcessPool)
                if waiting:
                    hand_out(None if died else pool)
                yield job, _failure(error, died=died) if error else future.result()


def on_cluster[Job, Result](
    function: Callable[[Job], Result], jobs: Sequence[Job], address: str
) -> Iterator[tuple[Job, Result | Message]]:
    # Given no address, Dask would start a cluster or take one from its own settings.
    if not address.strip():
        raise UsageError(Message("fleet.no_address"))
    try:
        distributed: Any = import_module("distributed")
    except ImportError:
        raise UsageError(Message("fleet.no_dask")) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(Message("fleet.no_scheduler", address=address, reason=str(error))) from error
    with client:
        job_of = dict(zip(client.map(function, jobs, pure=False), jobs, strict=True))
        for future in distributed.as_completed(job_of, loop=client.loop):
            try:
                result = future.result()
            except Exception as error:
                # Only a task's own failure is "error". Any other state means that the cluster has gone.
                if future.status != "error":
                    raise UsageError(Message("fleet.lost_scheduler", address=address)) from error
                result = _failure(error, died=isinstance(error, distributed.KilledWorker))
            yield job_of[future], result
