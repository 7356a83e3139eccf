"""A fleet's page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gcwhy.messages import say
from gcwhy.render.html.page import render

if TYPE_CHECKING:
    from gcwhy.fleet import Fleet


def _sparkline(sizes: Sequence[int], limit: int | None) -> str:
    """Points in a box of 100 by 100 whose top is the heap's limit."""
    top = max(*sizes, limit or 1)
    return " ".join(f"{100 * i / (len(sizes) - 1):.0f},{100 - 100 * size / top:.0f}" for i, size in enumerate(sizes))


def fleet_page(fleet: "Fleet") -> str:
    return render(
        "fleet.html",
        styles=["static/tables.css"],
        scripts=["static/sorting.js"],
        fleet=fleet,
        subject=say("page.fleet", count=len(fleet.jvms)),
        sparkline=_sparkline,
    )
