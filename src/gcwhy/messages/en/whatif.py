MESSAGES = {
    "help": """\
Examples:
  gcwhy whatif gc.log -- -Xms4g -Xmx4g
  gcwhy whatif gc.log -- -XX:+UseG1GC -XX:ParallelGCThreads=4
  gcwhy whatif gc.log --was="-Xmx2g -Xmn256m" --remove=-Xmn

Predicts what the work in a log would do under other flags or another
collector: its pauses, GC's CPU time and the process's memory. Each new flag
overrides only itself.""",
    "option.remove": "Drop the current flags that begin so, such as -Xmn. May be repeated.",
    "no_flags": "Give the heap flags to try after --, as in: gcwhy whatif gc.log -- -Xmx4g",
    "other_log": "--was selects {given}, but this log was written by {logged}.",
    "above_maximum": "--was gives a heap of at most {given:bytes}, but the log shows one of {logged:bytes}.",
    "no_memory": "The log does not say how much memory the machine has. Give the size with -Xmx instead.",
    # Refusals
    "refused": "No prediction. {reason}",
    "collector": "Logs of {collector} cannot be predicted from. Those of Serial, Parallel, CMS, G1 and "
    "generational ZGC can.",
    "other_collector": "This log cannot tell how {collector} would do. It can for {known:list}.",
    "parallel_policy": "Parallel's adaptive sizing is modelled up to JDK 25, and without MaxGCPauseMillis.",
    "thin": "The log has {count:count} usable young {count:plural|collection|collections}, and at least {least} are "
    "needed.",
    "no_sizes": "The log does not show the sizes of the generations.",
    "no_clock": "This collector sizes itself by time, and the log has no timestamps.",
    "only_unmodelled": "The effect of {flags:list} is not modelled.",
    "self_check_failed": "The model does not describe this run: it gives {replayed:count} collections and "
    "{replayed_s:seconds} of pauses for the log's own flags, where the log has {logged:count} and {logged_s:seconds}.",
    "advice.log": "Record a log with:",
    "advice.longer": "Record a longer run under normal load.",
    "advice.give_flags": 'Give all the JVM\'s flags with --was="...".',
    "advice.choose_stretch": "Choose a steady stretch with --from and --to.",
    "advice.more_room": "Remove -Xmn or raise -Xmx, then ask again with the new log.",
    "advice.measure": "Measure it instead. Compare the logs of two runs with gcwhy compare, "
    "or let gcwhy make the runs:",
    "too_small.likely": "The program would probably end in OutOfMemoryError: about {live:bytes} stays live, and these "
    "flags leave room for {room:bytes}.",
    "too_small.possible": "The program may end in OutOfMemoryError: these flags leave room for {room:bytes}, and "
    "about {live:bytes} seems to stay live. A log with a full or mixed collection would tell.",
    # Notes
    "which_run": "The input holds {count} JVM runs. This is about run {number}.",
    "log_wins": "--was has {given}, but the log shows {logged}, which is used.",
    "inferred": "Read off the sizes in the log: {flags}. If the JVM had other flags, give them with --was.",
    "assumed_jdk": "The log does not name its JDK. The rules of JDK {jdk} are used.",
    "assumed_maximum": "The log does not state -Xmx. It is taken to be {size:bytes}, the least that allows the sizes "
    "in the log. If it is more, say so with --was.",
    "assumed_goal": "G1 keeps its young generation as small as a pause goal of about {goal} ms would, so that goal is "
    "assumed. Give the real MaxGCPauseMillis with --was.",
    "assumed_cpus": "The log does not say how many processors there are, so {cpus} are assumed. Give the number with "
    "-XX:ActiveProcessorCount.",
    "stretch": "All figures are for the steady stretch from {start:seconds} to {end:seconds} of the run. The model "
    "does not describe the run as a whole.",
    "brief": "The log does not show the generations' sizes, so they are guessed and the ranges are wide. -Xlog:gc* "
    "shows them, and on JDK 8 -XX:+PrintGCDetails.",
    "loose_fit": "The model describes this run only roughly, so the ranges are wide.",
    "failures_missed": "The log has {logged:count} full or failed collections, and the replay of its flags "
    "{replayed:count}. The difference is carried into the predictions.",
    "size_beats_share": "{share} has no effect beside {size}.",
    "share_needs_no_size": "{share} takes effect only if the JVM is given no size for it, such as -Xmx.",
    "generational": "This is for generational ZGC, which needs -XX:+ZGenerational on this JDK.",
    "zgc_foreseen": "ZGC's figures are inferred from another collector's pauses, and assume spare processors. Ask "
    "again with a log of ZGC itself.",
    "unseen_humongous": "This log does not show which objects G1 would treat as humongous, and many of them "
    "would make it pause far more.",
    "unmodelled": "Not modelled, and so left out: {flags:list}.",
    "lower_initial": "The initial heap of {initial:bytes} is taken down to {maximum:bytes}. Lower -Xms too if you set "
    "it, or the JVM will not start.",
    "size_beats_ratio": "NewRatio has little or no effect while -Xmn or NewSize is set.",
    "young_stays": "The young generation stays at {young:bytes}, as it is set. Change -Xmn to resize it with the heap.",
    "no_floor": "The old generation was never collected in this log, so the live set is an estimate. It is at most "
    "{most:bytes}.",
    "all_failed": "{failed:count} of {count:count} young collections found no room to copy into, so the log does not "
    "show how long objects live.",
    "tight_goal": "This pause goal is near what G1 expects of any pause. It may keep eden at its smallest, with many "
    "more collections than predicted.",
    "far": "Eden would be many times its logged size, so the gain is uncertain and tends to be overstated. Ask again "
    "with the new log.",
    "mostly_full": "Most of this run went by without a young collection, so their cost is little more than a guess.",
    "forced": "{count:count} full {count:plural|collection was|collections were} not caused by a full heap, but by "
    "System.gc(), metaspace or the like. No heap size changes that.",
    "humongous": "The region size would change, and with it which objects are humongous. The log does not give their "
    "sizes, so they are taken to stay humongous.",
    "compressed": "From 32 GB up, references take twice the space, so objects change size. That is not modelled.",
    "leak": "The live set grows by {rate:bytes} an hour. No flag cures a leak: a larger heap only delays the end.",
    "leak_untimed": "The live set keeps growing. No flag cures a leak: a larger heap only delays the end.",
    "leak_delayed": "{leak} With {heap:bytes}, it comes about {by:seconds} later.",
    "leak_hastened": "{leak} With {heap:bytes}, it comes about {by:seconds} sooner.",
    "host": "The trouble is the host, and heap flags will not cure it. {summary}",
    "explicit": "The trouble is System.gc(), and no heap size cures it. {summary}",
    "ran_out": "This run hit OutOfMemoryError, so it needs more than the log shows. The figures cover the work that "
    "it got done.",
    "checked": "Self-check: replaying the log's own flags gives {collections:.0%} of its collections and {pause:.0%} "
    "of its pause time.",
    # The table
    "headline.falls": "Total pause would fall from {before:seconds} to about {after:seconds}.",
    "headline.rises": "Total pause would rise from {before:seconds} to about {after:seconds}.",
    "headline.unclear": "Total pause would be about {after:seconds}, which is not clearly different from "
    "{before:seconds} now.",
    "headline.stalls.unlikely": "Threads should not stall: ZGC needs about {need:bytes} to keep up, "
    "and has {heap:bytes}.",
    "headline.stalls.possible": "Threads may stall: ZGC needs about {need:bytes} to keep up, "
    "and {safe:bytes} to be safe.",
    "headline.stalls.likely": "Threads would probably stall in {heap:bytes}: ZGC needs about {need:bytes} to keep up.",
    "remove": "Remove",
    "was": "Current flags",
    "changes": "New flags",
    "now": "Now",
    "predicted": "Predicted",
    "range": "Likely range",
    "span": "{low} to {high}",
    "row.heap_bytes": "Heap",
    "row.collector": "Collector",
    "row.failed_pauses": "Failed evacuations",
    "row.gc_cpu_s": "GC's CPU time",
    "row.footprint_bytes": "Process memory",
    "row.memory_limit_bytes": "Container limit",
    "row.stall_free_heap_bytes": "Heap without stalls",
    "row.stalls": "Allocation stalls",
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
