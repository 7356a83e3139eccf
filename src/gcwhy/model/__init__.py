"""`Run`, the schemas of its tables, and what each format of log can tell."""

from gcwhy.model.formats import FORMATS, Format
from gcwhy.model.run import CountedPauses, Gap, Place, Run, Setup
from gcwhy.model.tables import SCHEMAS, SPACES, conform

__all__ = ["FORMATS", "SCHEMAS", "SPACES", "CountedPauses", "Format", "Gap", "Place", "Run", "Setup", "conform"]
