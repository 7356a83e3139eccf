"""`Run` and the schemas of its tables."""

from gcwhy.model.run import Gap, Place, Run, Setup, Tally
from gcwhy.model.tables import SCHEMAS, SPACES, conform

__all__ = ["SCHEMAS", "SPACES", "Gap", "Place", "Run", "Setup", "Tally", "conform"]
