"""Many JVMs' logs, ranked worst first."""

from collections.abc import Callable, Sequence
from os import PathLike

from gcwhy.errors import InputError
from gcwhy.fleet.logs import Outcome, examine, find_logs
from gcwhy.fleet.ranking import ranked
from gcwhy.fleet.results import Cause, Failure, Fleet, Jvm, Outlier, Problem
from gcwhy.fleet.workers import on_cluster, on_this_machine
from gcwhy.messages import Message

__all__ = ["Cause", "Failure", "Fleet", "Jvm", "Outlier", "Problem", "survey"]

Path = str | PathLike[str]


def survey(
    *paths: Path | Sequence[Path],
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Fleet:
    """Reads every log in these folders, files or archives, in `workers` processes or on a Dask cluster.

    A script that calls this needs the `if __name__ == "__main__":` guard, as with any use of `multiprocessing`.
    """
    flat = [path for each in paths for path in ([each] if isinstance(each, str | PathLike) else each)]
    logs, failures = find_logs(flat)
    finished = on_this_machine(examine, logs, workers) if scheduler is None else on_cluster(examine, logs, scheduler)
    outcomes = [Outcome(failures=tuple(failures))]
    for done, (log, result) in enumerate(finished, 1):
        outcomes.append(result if isinstance(result, Outcome) else Outcome(failures=(Failure(log.name, result),)))
        if progress:
            progress(done, len(logs))
    fleet = ranked(outcomes)
    if fleet.jvms:
        return fleet
    if fleet.failures:
        first = fleet.failures[0]
        raise InputError(Message("fleet.none_read", name=first.name, reason=first.reason))
    raise InputError(Message("reading.how_to_log", problem=Message("reading.no_gc_log", paths=flat)))
