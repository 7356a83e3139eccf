"""Input past these is refused. docs/inputs.md states them."""

LINE_BYTES = 64 << 20
NESTING = 8
MEMBERS = 100_000
STREAMS = 5_000

# NUL holes and repeated stack traces pack a thousand to one, so a ratio alone would refuse real logs.
EXPANSION_ALLOWANCE = 2 << 30
EXPANSION_RATIO = 200
