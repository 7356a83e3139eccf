"""Everything that gcwhy raises on purpose. The command line prints these and exits with 2."""

from gcwhy.messages import Message


class GcwhyError(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class InputError(GcwhyError):
    """A log or program cannot be read, or does not hold what was asked of it."""


class LimitError(InputError):
    """The input is past a stated limit."""


class UsageError(GcwhyError):
    """An option, a JVM flag or an output path is wrong."""
