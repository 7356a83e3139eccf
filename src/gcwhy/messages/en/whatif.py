_HOW = """
  JDK 9 and later   -Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags
  JDK 8             -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintTenuringDistribution"""

MESSAGES = {
    "help": """\
Examples:
  gcwhy whatif gc.log -- -Xms4g -Xmx4g
  gcwhy whatif gc.log -- -Xmn1g -XX:SurvivorRatio=4
  gcwhy whatif gc.log --was="-XX:MaxGCPauseMillis=50" -- -Xmx4g

Predicts what the work in a Serial, Parallel or G1 log would do under other
flags. Each new flag overrides only itself.""",
    "option.was": "The flags that the JVM ran with. Needed for those that the log does not show.",
    "no_flags": "Give the heap flags to try after --, as in: gcwhy whatif gc.log -- -Xmx4g",
    "other_log": "--was selects {given}, but this log was written by {logged}.",
    "above_maximum": "--was gives a heap of at most {given:bytes}, but the log shows one of {logged:bytes}.",
    "no_memory": "The log does not say how much memory the machine has. Give the size with -Xmx instead.",
    # Refusals
    "refused": "No prediction. {reason}",
    "collector": "Only HotSpot's Serial, Parallel and G1 are modelled, and this log is from {collector}.",
    "other_collector": "A log says too little about how another collector would do. Run with it, then use "
    "gcwhy compare on the two logs.",
    "parallel_policy": "Parallel's adaptive sizing is modelled up to JDK 25, and without MaxGCPauseMillis.",
    "thin": "The log has {count:count} usable young {count:plural|collection|collections}, and at least {least} are "
    "needed. Record a longer run under normal load.",
    "no_sizes": "The log does not show the sizes of the generations. Record one with:" + _HOW,
    "no_clock": "This collector sizes itself by time, and the log has no timestamps. Record one with:" + _HOW,
    "no_maximum": 'The heap changed size, and the log does not say how far it may grow. Add --was="-Xms... -Xmx...".',
    "only_unmodelled": "The effect of {flags:list} is not modelled. Heap and young sizes, the survivor ratio, the "
    "tenuring threshold and, on G1, the pause goal and IHOP are.",
    "self_check_failed": "Replaying the log's own flags gives {replayed:count} collections and {replayed_s:seconds} "
    "of pauses, where the log has {logged:count} and {logged_s:seconds}, so the model does not describe this run. "
    'Give all the JVM\'s flags with --was="...", choose a steady stretch with --from and --to, or record a log '
    "with:" + _HOW,
    "too_small.likely": "The program would probably end in OutOfMemoryError: about {live:bytes} stays live, and these "
    "flags leave room for {room:bytes}.",
    "too_small.possible": "The program may end in OutOfMemoryError: these flags leave room for {room:bytes}, and "
    "about {live:bytes} seems to stay live. A log with a full or mixed collection would tell.",
    # Notes
    "which_run": "The input holds {count} JVM runs. This is about run {number}.",
    "log_wins": "--was has {given}, but the log shows {logged}, which is used.",
    "inferred": "Read off the sizes in the log: {flags}. If the JVM had other flags, give them with --was.",
    "assumed_jdk": "The log does not name its JDK. The rules of JDK {jdk} are used.",
    "unmodelled": "Not modelled, and so left out: {flags:list}.",
    "lower_initial": "The initial heap of {initial:bytes} is taken down to {maximum:bytes}. Lower -Xms too if you set "
    "it, or the JVM will not start.",
    "size_beats_ratio": "NewRatio has little or no effect while -Xmn or NewSize is set.",
    "young_stays": "The young generation stays at {young:bytes}, as it is set. Change -Xmn to resize it with the heap.",
    "no_floor": "The old generation was never collected in this log, so the live set is an estimate. It is at most "
    "{most:bytes}.",
    "all_failed": "{failed:count} of {count:count} young collections found no room to copy into, so the log does not "
    "show how long objects live. Remove -Xmn or raise -Xmx, then ask again with the new log.",
    "tight_goal": "This pause goal is near what G1 expects of any pause. It may keep eden at its smallest, with many "
    "more collections than predicted.",
    "far": "Eden would be many times its logged size, so the gain is uncertain and tends to be overstated. Ask again "
    "with the new log.",
    "mostly_full": "Most of this run went by without a young collection, so their cost is little more than a guess.",
    "forced": "{count:count} {count:plural|collection was|collections were} not caused by a full heap (System.gc(), "
    "metaspace and the like), and would happen under any of these flags.",
    "humongous": "The region size would change, and with it which objects are humongous. The log does not give their "
    "sizes, so they are taken to stay humongous.",
    "compressed": "From 32 GB up, references take twice the space, so objects change size. That is not modelled.",
    "leak": "The live set grows by {rate:bytes} an hour. No flag cures a leak: a larger heap only delays the end.",
    "leak_untimed": "The live set keeps growing. No flag cures a leak: a larger heap only delays the end.",
    "leak_delayed": "{leak} With {heap:bytes}, it comes about {by:seconds} later.",
    "leak_hastened": "{leak} With {heap:bytes}, it comes about {by:seconds} sooner.",
    "ran_out": "This run hit OutOfMemoryError, so it needs more than the log shows. The figures cover the work that "
    "it got done.",
    "checked": "Self-check: replaying the log's own flags gives {collections:.0%} of its collections and {pause:.0%} "
    "of its pause time.",
    # The table
    "headline.falls": "Total pause would fall from {before:seconds} to about {after:seconds}.",
    "headline.rises": "Total pause would rise from {before:seconds} to about {after:seconds}.",
    "headline.unclear": "Total pause would be about {after:seconds}, which is not clearly different from "
    "{before:seconds} now.",
    "was": "Current flags",
    "changes": "New flags",
    "now": "Now",
    "predicted": "Predicted",
    "range": "Likely range",
    "span": "{low} to {high}",
    "row.heap_bytes": "Heap",
    "row.young_pauses": "Young pauses",
    "row.full_pauses": "Full pauses",
    "row.total_pause_s": "Total pause",
    "row.typical_pause_s": "Typical young pause",
    "row.full_pause_s": "Typical full pause",
    "row.throughput": "Throughput",
    "row.promoted_bytes": "Promoted",
    "row.live_bytes": "Live set",
    "row.out_of_memory": "OutOfMemoryError",
    "risk.unlikely": "unlikely",
    "risk.possible": "possible",
    "risk.likely": "likely",
}
