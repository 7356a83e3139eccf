"""Logs for the reader's tests: real ones from data/, and text given in place."""

import json
import lzma
from functools import cache
from pathlib import Path

from gcwhy import Run
from gcwhy.reading import runs_in
from gcwhy.sources import Chunk

DATA = Path(__file__).parent / "data"
TRUTH = json.loads((DATA / "truth.json").read_text())
"""Each run's figures from the JVM's own management beans, and from a plain extraction checked against them."""


@cache
def text_of(name):
    return lzma.decompress((DATA / f"{name}.log.xz").read_bytes()).decode()


def runs_of(*texts, lines_per_chunk=None, names=None, **options):
    def chunks():
        for number, text in enumerate(texts):
            lines = text.encode().splitlines(keepends=True)
            step = lines_per_chunk or len(lines) or 1
            for start in range(0, len(lines), step):
                yield Chunk(names[number] if names else f"gc.log.{number}", b"".join(lines[start : start + step]))

    return [Run.of(run) for run in runs_in(chunks(), **options)]


def run_of(*texts, **options):
    (run,) = runs_of(*texts, **options)
    return run


def pause_of(text):
    (pause,) = run_of(text).pauses.to_dicts()
    return pause


def events(*runs):
    """What must not depend on how a log was cut up."""
    return [row for run in runs for row in run.pauses.select("kind", "cause", "duration_s", "heap_after_bytes").rows()]
