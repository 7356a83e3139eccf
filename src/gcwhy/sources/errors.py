"""What can be wrong with a path, where callers need to tell the cases apart."""

from gcwhy.errors import InputError


class NoLogHere(InputError):
    """The path does not exist, or is a file of another kind. Its user may need to be told how to record a log."""
