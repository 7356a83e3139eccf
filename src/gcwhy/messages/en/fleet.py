MESSAGES = {
    "help": """\
Examples:
  gcwhy fleet logs/                       every JVM under logs/, worst first
  gcwhy fleet logs/ --html fleet.html     the same as one offline page
  gcwhy fleet /shared/logs --scheduler tcp://HOST:8786

Ranks many JVMs' logs, groups them by root cause and shows those that stand out.
Rotated files count as one log. An unreadable log is listed and stops nothing.""",
    "all": "List every JVM, not only the worst 20.",
    "workers": "How many logs to read at once. Default: one per core.",
    "scheduler": "Read on this Dask cluster. Its workers need gcwhy and the same paths.",
    "verdict": "{ill:count} of {count:count} {count:plural|JVM|JVMs} {ill:plural|needs|need} attention: "
    "{critical:count} critical, {warning:count} with warnings.",
    "healthy": "No GC problem found in {count:count} {count:plural|JVM|JVMs}.",
    "title.jvms": "Worst first",
    "title.causes": "Root causes",
    "title.outliers": "Outliers",
    "title.failures": "Not read, or only in part",
    "title.skipped": "Files with no GC log",
    "column.jvm": "JVM",
    "column.throughput": "Throughput",
    "column.max_pause": "Max pause",
    "column.full": "Full",
    "column.live": "Live set",
    "column.duration": "Covers",
    "column.cause": "Root cause",
    "run": "(run {run} of {runs})",
    "cause": "{title}: {count:count} {count:plural|JVM|JVMs}",
    "of": "{name}: {text}",
    "names": "{names:list}",
    "some": "{names:list} and {more:count} more",
    "more": "and {count:count} more (--all lists them)",
    "outlier.paused_share": "paused {value:share} of the time; the median of {peers:count} peers is {median:share}.",
    "outlier.p99_pause_s": "p99 pause {value:seconds}; the median of {peers:count} peers is {median:seconds}.",
    "outlier.allocation_bytes_per_s": "allocates {value:bytes}/s; the median of {peers:count} peers is "
    "{median:bytes}/s.",
    "outlier.live_bytes": "live set {value:bytes}; the median of {peers:count} peers is {median:bytes}.",
    "none_read": "No log could be read. {name}: {reason}",
    "no_stdin": "fleet reads folders and files, not standard input. For one stream, run: gcwhy -",
    "worker_died": "The process that was reading it died. If memory ran out, use fewer workers.",
    "unexpected": "Reading it failed with {error}.",
    "no_address": "--scheduler needs an address, such as tcp://HOST:8786.",
    "no_dask": "--scheduler needs Dask. Install it with: pip install 'gcwhy[dask]'",
    "no_scheduler": "Cannot reach a Dask scheduler at {address}: {reason}",
    "lost_scheduler": "The Dask scheduler at {address} went away before all logs were read.",
    "unjudged": "{count:count} {count:plural|log holds|logs hold} too little to judge.",
    "unread": "{count:count} could not be read, or only in part.",
}
