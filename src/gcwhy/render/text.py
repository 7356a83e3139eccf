"""Text from logs and programs, made safe to show."""

import re

# C0 and C1 controls but tab and newline, the marks that reorder text, and the surrogates
# that stand for the bytes of a file name that is not Unicode.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)
