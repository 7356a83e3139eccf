MESSAGES = {
    "help": """\
Examples:
  gcwhy export gc.log -o pauses.parquet
  gcwhy export logs/ -o safepoints.csv --table safepoints

Writes one table of the logs' events. Sizes are bytes and times are seconds.""",
    "output": "The file to write. Its ending picks the format: .parquet, .csv or .jsonl.",
    "which": "pauses (the default), phases, cycles, concurrent_phases, heap, stalls, safepoints, ages, printouts "
    "or notices.",
    "format": "Cannot tell the format of {path}. End its name in one of {formats:list}.",
    "table": "There is no table {table!r}. The tables are {tables:list}.",
    "done": "Wrote {rows:count} {rows:plural|row|rows} of {table} to {path}.",
}
