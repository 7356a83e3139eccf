MESSAGES = {
    "help": """\
Examples:
  gcwhy compare before.log after.log             did the new flags help?
  gcwhy compare before.log after.log --from 5m   leave out both warm-ups

Compares two logs per GB allocated, so that runs of different lengths compare
fairly, and says which differences are within noise.""",
    "several": "{path} holds {count:count} JVM runs. Comparing the longest, run {number}.",
    "jstat": "jstat's samples show no single pause and no allocation, so they cannot be compared. Use GC logs.",
    "no_basis": "These logs cannot be compared: they do not both show how much was allocated, or how much time passed.",
    "nothing_in_common": "These logs have no figure in common. Record both with -Xlog:gc*.",
    "outcome.better": "Better. {first}.",
    "outcome.worse": "Worse. {first}.",
    "outcome.mixed": "A trade-off. {first}. {second}.",
    "outcome.noise": "No clear difference: the changes in pause time are within noise.",
    "moved.better": "{title} fell from {before} to {after}",
    "moved.worse": "{title} rose from {before} to {after}",
    "findings.fixed": "Gone: {names:list}.",
    "findings.new": "New: {names:list}.",
    "findings.remaining": "Still there: {names:list}.",
    "before": "before",
    "after": "after",
    "change": "change",
    "better": "better",
    "worse": "worse",
    "noise": "within noise",
    "per.work": "per GB allocated",
    "per.time": "per hour",
    "pause_time": "Pause time {per}",
    "stall_time": "Stall time {per}",
    "pauses": "Pauses {per}",
    "full_pauses": "Full pauses {per}",
    "promoted": "Promoted {per}",
    "p50": "Median pause",
    "p99": "p99 pause",
    "max": "Longest pause",
    "throughput": "Throughput",
    "allocation_rate": "Allocation rate",
    "live_bytes": "Live set",
    "heap_limit_bytes": "Heap",
    "by_time": "A log does not show allocation, so amounts are per hour. That is only fair under the same load.",
    "few": "A log has very few collections, so only a large difference can show.",
    "other_load": "The live sets differ twofold or more. Check that the two runs did the same kind of work.",
    "concurrent": "Only one of these collectors works concurrently, and the CPU time that it takes for that is not "
    "counted.",
    "unread": "{count:count} {count:plural|line|lines} that could be a pause could not be understood.",
}
