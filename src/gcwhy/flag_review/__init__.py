"""`gcwhy flags`: what a command line really gives, with no log, and the same line for another release."""

from collections.abc import Iterable
from dataclasses import replace

from gcwhy.errors import LimitError, UsageError
from gcwhy.flag_review.outcome import Machine, outcome_of
from gcwhy.flag_review.results import FlagReview, Translation
from gcwhy.flag_review.translation import translated
from gcwhy.flag_review.words import Line
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.flag_table import find_flag
from gcwhy.hotspot.flags import split_command
from gcwhy.hotspot.releases import RELEASES
from gcwhy.hotspot.validation import lacks, lacks_option, refuses_value
from gcwhy.messages import Message
from gcwhy.options import size_given
from gcwhy.units import M

__all__ = ["FlagReview", "review_flags"]

_OLDEST = 6
_MOST_FLAGS = 300
_LEAST_MEMORY = 8 * M


def review_flags(
    flags: str | Iterable[str],
    *,
    jdk: int | None = None,
    to: int | None = None,
    memory: int | str | None = None,
    cpus: int | None = None,
) -> FlagReview:
    """`flags` may be a whole command line. `memory` and `cpus` are those of the machine or container."""
    if (jdk is not None and jdk < _OLDEST) or (to is not None and to < RELEASES[0]):
        raise UsageError(Message("flag_review.too_old", oldest=_OLDEST, target=RELEASES[0]))
    memory = size_given(memory)
    if memory is not None and memory < _LEAST_MEMORY:
        raise UsageError(Message("flag_review.bad_memory", memory=memory))
    command = split_command(flags)
    line, machine = Line.of(command), Machine(memory, cpus)
    if len(line.words) > _MOST_FLAGS:
        raise LimitError(Message("flag_review.too_many", most=_MOST_FLAGS))
    assumptions = [Message("flag_review.variable", name=name) for name in command.variables]
    if jdk is None:
        jdk = _likeliest_release(line, to)
        assumptions.append(Message("flag_review.assumed_jdk", jdk=jdk))
    outcome = outcome_of(line, jdk, machine)
    if memory is None and outcome.memory_bytes:
        assumptions.append(Message("flag_review.assumed_memory", memory=outcome.memory_bytes))
    if cpus is None and not line.names_collector and not traits(outcome.collector).single_threaded:
        assumptions.append(Message("flag_review.assumed_server"))
    for release in sorted({jdk, to or jdk} - set(RELEASES)):
        assumptions.append(Message("flag_review.unmeasured", jdk=release, releases=RELEASES))
    review = FlagReview(outcome, tuple(assumptions))
    if to is None:
        return review
    words, changes = translated(line, jdk, to, machine)
    after = outcome_of(Line.of(command._replace(options=words, late=[])), to, machine)
    return replace(review, translation=Translation(tuple(words), tuple(changes), after))


def _likeliest_release(line: Line, to: int | None) -> int:
    """The newest that has the most of these flags. A line that is to be translated is more likely an old one."""

    def misfits(jdk: int) -> int:
        obsolete = [name for name in line.flags.values if (flag := find_flag(name)) and flag.ignored(jdk)]
        lacking = [name for name in line.flags.values if lacks(jdk, name) and name not in obsolete]
        lacking += [word.text for word in line.words if not word.name and lacks_option(jdk, word.text)]
        lacking += [name for name in line.flags.values if refuses_value(line.flags, name, jdk)]
        return len(obsolete) + 2 * len(lacking)

    return min(sorted(RELEASES, key=lambda jdk: (to is not None and jdk >= to, -jdk)), key=misfits)
