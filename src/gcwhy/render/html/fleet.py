"""A fleet's page."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from gcwhy.messages import say
from gcwhy.render.html.page import Frame, render
lazy from gcwhy.fleet import Fleet, Jvm


def _sparkline(sizes: Sequence[int], limit: int | None) -> str:
    """Points in a box of 100 by 100 whose top is the heap's limit."""
    top = max(*sizes, limit or 1)
    return " ".join(f"{100 * i / (len(sizes) - 1):.0f},{100 - 100 * size / top:.0f}" for i, size in enumerate(sizes))


def _on_disk(file: str) -> Path:
    """The file itself or, for a member of an archive, the archive."""
    path = Path(file).absolute()
    return next((each for each in path.parents if each.is_file()), path)


def fleet_page(fleet: Fleet, frame: Frame | None = None) -> str:
    folder = os.path.commonpath([_on_disk(file).parent for jvm in fleet.jvms for file in jvm.files] or [Path()])

    def report_command(jvm: Jvm) -> list[str]:
        """To run in the folder that the logs share."""
        paths = dict.fromkeys(os.path.relpath(_on_disk(file), folder) for file in jvm.files)
        return ["gcwhy", "report", *(shlex.quote(f"./{path}" if path[0] == "-" else path) for path in paths)]

    return render(
        "fleet.html",
        frame,
        report_command=report_command,
        styles=["static/tables.css"],
        scripts=["static/sorting.js"],
        fleet=fleet,
        subject=say("page.fleet", count=len(fleet.jvms)),
        sparkline=_sparkline,
    )
