"""Bytes to runs."""

from collections.abc import Iterable, Sequence
from os import PathLike

from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.reading.assembly import assemble
from gcwhy.reading.attachments import Attachments
from gcwhy.reading.runs import split, stitch
from gcwhy.reading.scan import Scanner
from gcwhy.sources import Chunk, Item, Progress, Warn, read_chunks
from gcwhy.sources.errors import NoLogHere
from gcwhy.sources.folders import warn_by_default

__all__ = ["read", "runs_in"]

Path = str | PathLike[str]


def runs_in(
    items: Iterable[Item],
    *,
    keep_text: bool = False,
    printouts: bool = True,
    phases: str | None = None,
    fragments: bool = False,
    warn: Warn | None = None,
) -> list[Run]:
    """The runs that these items hold, if any."""
    attachments = Attachments(warn or warn_by_default)
    scanner = Scanner(keep_text=keep_text, printouts=printouts, phases=phases)
    scanner.feed(attachments.set_aside(items))
    labels = scanner.lexicon.labels()
    segments = (each for piece in scanner.pieces.values() for each in split(piece, piece.store.take(labels)))
    return attachments.joined([assemble(chain) for chain in stitch(segments, fragments=fragments)])


def read(
    *paths: Path | Sequence[Path],
    keep_text: bool = False,
    printouts: bool = True,
    phases: str | None = None,
    fragments: bool = False,
    progress: Progress | None = None,
    warn: Warn | None = None,
) -> list[Run]:
    """The runs behind `gcwhy.read`, which describes the options."""
    flat = [path for each in paths for path in ([each] if isinstance(each, str | PathLike) else each)]
    size = 0

    def items() -> Iterable[Item]:
        nonlocal size
        for item in read_chunks(flat, progress=progress, warn=warn):
            size += not (isinstance(item, Chunk) and item.data.isspace())
            yield item

    try:
        runs = runs_in(items(), keep_text=keep_text, printouts=printouts, phases=phases, fragments=fragments, warn=warn)
    except NoLogHere as error:
        raise InputError(Message("reading.how_to_log", problem=error.message)) from error
    if not runs:
        names = [Message("reading.stdin") if path == "-" else path for path in flat]
        problem = Message("reading.no_gc_log" if size else "reading.empty", paths=names)
        raise InputError(Message("reading.how_to_log", problem=problem))
    return runs
