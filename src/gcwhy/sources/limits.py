"""Input past these is refused. docs/inputs.md states them."""

LINE_BYTES = 64 << 20
NESTING = 8
MEMBERS = 50_000
STREAMS = 5_000

# NUL holes and repeated stack traces pack a thousand to one, so a ratio alone would refuse real logs.
EXPANSION_ALLOWANCE = 1 << 30
EXPANSION_RATIO = 200
# Empty lines and empty frames take time too, so each counts as at least this many bytes.
LEAST_LINE_BYTES = 32
LEAST_BLOCK_BYTES = 4096

FREE_STREAMS = 64
"""A system log has a stream for each cron job. After this many, one starts at its first line that may be a JVM's."""
