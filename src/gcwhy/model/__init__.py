"""`Run`, the schemas of its tables, and what each format of log can tell."""

from gcwhy.model.arrays import Arrays, Texts
from gcwhy.model.formats import FORMATS, Format
from gcwhy.model.omissions import Omission, Place
from gcwhy.model.run import CountedPauses, Gap, Run, Setup
from gcwhy.model.tables import SCHEMAS, SPACES
from gcwhy.model.wall_clock import WallSpan

__all__ = [
    "FORMATS",
    "SCHEMAS",
    "SPACES",
    "Arrays",
    "CountedPauses",
    "Format",
    "Gap",
    "Omission",
    "Place",
    "Run",
    "Setup",
    "Texts",
    "WallSpan",
]
