MESSAGES = {
    "stdin": "standard input",
    "empty": "There is nothing in {paths:list}.",
    "no_gc_log": "There is no GC log in {paths:list}.",
    "how_to_log": """\
{problem}
To record a GC log, start the JVM with:
  JDK 9 and later   -Xlog:gc*,safepoint:file=gc.log:time,uptime,level,tags
  JDK 8             -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps""",
    "too_many_shapes": "{file} has more than {limit:count} differently shaped GC lines, which no JVM prints.",
    "long_record": "{file} has GC output in a line longer than {limit:bytes}. Restore its line breaks.",
    "too_many_runs": "{file} holds more than {limit:count} JVM runs. Read it in parts.",
    "bad_time": "{text!r} is not a time. Give an uptime such as 90s or 1h30m, or a time such as 14:03:07 or "
    "2027-01-02T14:03:07.",
    "no_clock": "This log has no timestamps, so a time cannot be found in it.",
    "no_dates": "This log has uptimes but no dates. Give an uptime, such as 90s.",
    "which_day": "The log passes {time} on more than one day. Add the date, as in {example}.",
    "empty_window": "No part of the log lies between those times. It runs from {start:seconds} to {end:seconds}.",
    "passes_twice": "The clock was set back, so the log passes {time} twice. Give an uptime instead: {first:.0f}s or "
    "{last:.0f}s.",
    "omission.gap": "{length:seconds} of the log are missing before {file}:{line}.",
    "omission.skipped": "By the GC ids, {count:count} {count:plural|collection is|collections are} missing before "
    "{file}:{line}.",
    "omission.hole": "{file}:{line} has NUL bytes where text was lost.",
    "omission.unread": "At {file}:{line}, {count:count} {count:plural|line looks|lines look} like part of a GC "
    "record and could not be read.",
    "omission.unfinished": "The log ends inside the pause that begins at {file}:{line}.",
    "omission.unfinished_full": "The log ends inside the full collection that begins at {file}:{line}.",
    "omission.dropped": "Asynchronous logging dropped {count:count} messages at {file}:{line}.",
    "omission.mixed": "Several JVMs wrote to {file} at once, so a pause may be given to the wrong one. Give each its "
    "own file.",
    "omission.never_started": 'The application never started: {file}:{line} says "{error}".',
    "omission.exited_at_once": "The JVM exited after {length:seconds}, before any collection, so the application may "
    "never have run.",
    "error_of_no_run": "{file}:{line} has an OutOfMemoryError, which is left out: by its date or its place it is not "
    "clearly of any run in these GC logs.",
    "only_a_part": "There is only a part of a GC record in {paths:list}. Include the lines before and after it, or "
    "run gcwhy explain on it.",
    "lookalike.elasticsearch": "The lines in {paths:list} are from the GC monitor of Elasticsearch or OpenSearch, "
    "which reports only slow collections. Give the JVM's own log: logs/gc.log* beside the node's log, which is "
    "written by default.",
    "lookalike.cassandra": "The lines in {paths:list} are from Cassandra's GCInspector, which reports only long "
    "pauses. Give the JVM's own log: gc.log* beside system.log, usually in /var/log/cassandra.",
    "lookalike.hadoop": "The lines in {paths:list} are from the JvmPauseMonitor of Hadoop, HBase or Hive, which sees "
    "that the process stood still and not why. Give the JVM's own log: the file that -Xloggc or -Xlog names in "
    'hadoop-env.sh or hbase-env.sh. Where it says "No GCs detected", look at the host: swapping, CPU limits or a '
    "slow disk.",
    "lookalike.android": "The lines in {paths:list} are from Android's runtime, which is not a JVM and has other "
    "collectors. gcwhy does not read them. Use Android Studio's Memory Profiler or a Perfetto trace.",
}
