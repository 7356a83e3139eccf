"""The flags that a run's JVM is known to have had: those in its log, or those that the user gave with `--was`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gcwhy.analysis.columns import per_run
from gcwhy.errors import UsageError
from gcwhy.hotspot import releases
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flags import Flags
from gcwhy.messages import Message
from gcwhy.model import Run


def possible_releases(run: Run) -> list[int]:
    """The log's release, or else the measured ones that could have written it."""
    if run.jdk or run.format.print_flags:
        return [release_of(run)]
    return [jdk for jdk in releases.RELEASES if releases.Releases(jdk, jdk).maybe(run.jdk_range)] or [release_of(run)]


def release_of(run: Run) -> int:
    """Where the log does not name its JDK, the newest long-term release that could have written it."""
    if run.jdk or run.format.print_flags:
        return run.jdk or releases.RELEASES[0]
    fitting = [jdk for jdk in releases.RELEASES[:-1] if releases.Releases(jdk, jdk).maybe(run.jdk_range)]
    if run.from_start and run.setup.heap_max_bytes and not run.setup.version:
        fitting = [jdk for jdk in fitting if jdk not in releases.VERSION_IN_LOG_HEADER]
    return max(fitting, default=run.jdk_range[0] or releases.RELEASES[-1])


@per_run
def known_flags(run: Run) -> Flags:
    """With the defaults of the run's release and collector. `run.setup.flags` is empty where none are known."""
    try:
        flags = Flags.parse(run.setup.flags)
    except UsageError:
        # A torn header is no reason to withhold a verdict.
        flags = Flags()
    return flags.well_typed().under(release_of(run), run.collector)


def with_flags[AnyRun: Run](runs: Sequence[AnyRun], was: str | Iterable[str]) -> list[AnyRun]:
    """The runs, told the flags that they ran with. What a log states itself takes precedence."""
    given = Flags.parse(was)
    # Text values, such as OnOutOfMemoryError's command, may hold secrets.
    given = Flags({name: value for name, value in given.values.items() if not isinstance(value, str)})
    if not given.values:
        return list(runs)
    told = [_told(run, given) if _could_have_had(run, given) else run for run in runs]
    if runs and not any(_could_have_had(run, given) for run in runs):
        named, logged = traits(given.collector).title, runs[-1].traits.title
        raise UsageError(Message("plan.other_collector", named=named, logged=logged))
    return told


def _could_have_had(run: Run, given: Flags) -> bool:
    named = traits(given.collector)
    if named.name is None or run.collector in (None, named.name):
        return True
    # A thin log of ParNew reads as Serial's or as CMS's.
    return named.turns_full and named.promotion_buffers and run.traits.turns_full


def _told[AnyRun: Run](run: AnyRun, given: Flags) -> AnyRun:
    setup = run.setup
    logged = known_flags(run)
    words = Flags({name: value for name, value in given.values.items() if name not in logged}).spelled()
    setup = replace(
        setup,
        flags=(*words, *setup.flags),
        heap_max_bytes=setup.heap_max_bytes or given.number("MaxHeapSize") or None,
        heap_initial_bytes=setup.heap_initial_bytes or given.number("InitialHeapSize") or None,
    )
    return replace(run, setup=setup)
