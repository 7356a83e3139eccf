MESSAGES = {
    "help": """\
Examples:
  gcwhy watch logs/gc.log                 a live view; Ctrl-C stops it
  gcwhy watch logs/gc.log >> pauses.txt   a line per pause and per new finding

Follows a growing log through rotation, truncation and restarts of the JVM.""",
    "interval": "How often to look for new lines. Default: 1.",
    "plain": "Append lines even in a terminal.",
    "waiting": "Waiting for the first GC lines. Ctrl-C stops.",
    "catching_up": "Reading what the log already holds. Ctrl-C stops.",
    "following": "Following. Ctrl-C stops.",
    "quiet": "Nothing new for {time:seconds}. Ctrl-C stops.",
    "restarts": "restarted {count:count} {count:plural|time|times}",
    "restarted": "The JVM restarted.",
    "totals": "So far: {count:count} {count:plural|pause|pauses}, {full:count} full, longest {longest:seconds}, "
    "throughput {throughput:share}.",
    "no_pauses": "So far: no pauses in the log.",
    "critical": "CRITICAL: {title}. {text}",
    "warning": "WARNING: {title}. {text}",
    "also": "Also: {titles:list}",
    "of": "{name}  {text}",
    "last": "Last {time:seconds}",
    "all": "All",
    "all_of": "All {time:seconds}",
    "column.pauses": "Pauses",
    "column.full": "Full",
    "column.longest": "Longest",
    "column.throughput": "Throughput",
    "column.allocation": "Allocation",
    "heap": "Heap after GC",
    "heap_used": "Heap in use",
    "heap_of": "{used:bytes} of {limit:bytes}",
    "heap_now": "{used:bytes}",
    "latest": "Latest pauses",
    "failure.evacuation": "evacuation failed",
    "failure.promotion": "promotion failed",
    "failure.concurrent-mode": "concurrent mode failure",
}
