"""Bytes to runs."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

from gcwhy.errors import InputError
from gcwhy.messages import Message
from gcwhy.model import Run
from gcwhy.reading.assembly import assemble
from gcwhy.reading.attachments import Attachments
from gcwhy.reading.runs import Segment, is_console, split, stitch
from gcwhy.reading.scan import Scanner
from gcwhy.sources import Item, Progress, Warn, read_chunks
from gcwhy.sources.errors import NoLogHere
from gcwhy.sources.folders import warn_by_default
lazy from gcwhy.reading.consoles import with_consoles

__all__ = ["read", "runs_in"]

Path = str | PathLike[str]


class Reader:
    """Takes the options of `read`."""

    def __init__(
        self,
        *,
        keep_text: bool = False,
        printouts: bool = True,
        phases: str | None = None,
        fragments: bool = False,
        warn: Warn | None = None,
    ) -> None:
        self._fragments, self._warn = fragments, warn or warn_by_default
        self._attachments = Attachments(self._warn)
        self._scanner = Scanner(
            keep_text=keep_text, printouts=printouts, phases=phases, on_dump=self._attachments.add_dump
        )

    def runs(self, items: Iterable[Item]) -> list[Run]:
        self._scanner.feed(self._attachments.set_aside(items))
        labels = self._scanner.lexicon.labels()
        logs: list[Segment] = []
        consoles: list[Segment] = []
        for piece in self._scanner.pieces.values():
            segments = list(split(piece, piece.store.take(labels)))
            (consoles if is_console(segments) else logs).extend(segments)
        runs = self._attachments.with_recorded([assemble(chain) for chain in stitch(logs, fragments=self._fragments)])
        if consoles:
            runs = with_consoles(runs, consoles, self._warn)
        return self._attachments.with_damage(runs)

    def why_no_runs(self, paths: Sequence[Path | Message]) -> Message:
        labels = self._scanner.lexicon.labels()
        if "lookalike" in labels:
            return Message(f"reading.lookalike.{labels['lookalike'][0]['product']}", paths=paths)
        if labels.keys() & {"unread", "start"}:
            return Message("reading.only_a_part", paths=paths)
        blank = all(piece.text.is_blank for piece in self._scanner.pieces.values())
        return Message(
            "reading.how_to_log", problem=Message("reading.empty" if blank else "reading.no_gc_log", paths=paths)
        )


def runs_in(items: Iterable[Item], **options: Any) -> list[Run]:
    """The runs that these items hold, if any."""
    return Reader(**options).runs(items)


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
    reader = Reader(keep_text=keep_text, printouts=printouts, phases=phases, fragments=fragments, warn=warn)
    try:
        runs = reader.runs(read_chunks(flat, progress=progress, warn=warn))
    except NoLogHere as error:
        raise InputError(Message("reading.how_to_log", problem=error.message)) from error
    if not runs:
        raise InputError(reader.why_no_runs([Message("reading.stdin") if path == "-" else path for path in flat]))
    return runs
