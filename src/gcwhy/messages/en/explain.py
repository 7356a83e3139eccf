MESSAGES = {
    "help": """\
Examples:
  gcwhy explain gc.log                 the collections that matter most
  gcwhy explain -                      paste a line, a console dump or a post
  gcwhy explain gc.log --event 12      one collection in full
  gcwhy explain gc.log --at 14:03:07   was GC behind this timeout?

Names each field of a collection's record, shows its arithmetic and says why it
happened. What the log does not prove is marked as inferred.""",
    "option.event": "Explain the Nth collection, counted from 1 across all runs.",
    "option.at": "Say whether GC held the application up just before T: an uptime (90s) or a time (14:03:07).",
    "option.within": "With --at: how far back to look, such as the length of the timeout. Default: 10s.",
    "bad_within": "--within needs --at, and a duration above zero such as 500ms or 30s.",
    "event_or_at": "Give --event or --at, not both.",
    "no_such_event": "There is no collection {number}: this input has {first} to {last}.",
    "no_events": "There is no collection {number}: this input has none.",
    "inferred": "Inferred: {text}",
    "heading.why": "Why",
    "heading.arithmetic": "Arithmetic",
    "heading.fields": "Fields",
    "heading.background": "Good to know",
    "tone.normal": "normal",
    "tone.notable": "worth a look",
    "tone.trouble": "trouble",
    "with_cause": "{kind} ({cause})",
    "timed": "{name}, {duration:seconds}",
    "run": "{first}, {second}",
    "numbered_run": "Run {number}: {title}",
    "pauses": "{count:count} {count:plural|pause|pauses}",
    "cycles": "{count:count} {count:plural|collection|collections}",
    "line": "line {line}",
    "file_line": "{file}, line {line}",
    "uptime": "uptime {time} s",
    "wall": "{time}",
    "printout.exit": "The heap at exit",
    "printout.before": "The heap before this collection",
    "printout.after": "The heap after this collection",
    "printout.alone": "A heap printout",
    "no_collection": "These lines hold no whole collection",
    "tally": "{name}: {count:count}",
    "tally_timed": "{name}: {count:count}, longest {longest:seconds}",
    "more": "Explain any of the {count:count} with --event N, or ask about a moment with --at TIME.",
    "more_runs": "{count:count} more {count:plural|run is|runs are} not shown.",
    "chosen.error": "the last before OutOfMemoryError",
    "chosen.longest": "the longest",
    "chosen.failure": "the longest of {count:count} such failures",
    "chosen.kind": "the longest of {count:count} like it",
    "chosen.typical": "a typical one",
    "chosen.stall": "the longest stall was here",
    "chosen.cycle": "a cycle from the middle of the run",
    "at.yes": "Yes: GC held the application up at that moment.",
    "at.perhaps": "Perhaps: compare these delays with the timeout.",
    "at.no": "No: GC did not hold the application up for long.",
    "at.unknown": "This log cannot tell.",
    "at.paused": "From {within:seconds} before that moment to {slack:seconds} after it, GC stopped the application "
    "for {stopped:seconds} in {count:count} {count:plural|pause|pauses}.",
    "at.no_pause": "The log has no GC pause from {within:seconds} before that moment to {slack:seconds} after it.",
    "at.longest": "The longest took {duration:seconds} and {when}.",
    "at.stall": "Threads waited for memory {count:count} {count:plural|time|times}, one of them for {stalled:seconds} "
    "in all. The longest wait took {duration:seconds} and {when}.",
    "at.before": "ended {gap:seconds} before that moment",
    "at.after": "began {gap:seconds} after that moment",
    "at.during": "was under way at that moment",
    "at.reach": "Before one GC pause, threads took {duration:seconds} to stop. The pause's own time leaves that out.",
    "at.safepoint": "The JVM also stopped the application for {duration:seconds} for something other than GC "
    "(operation: {operation}).",
    "at.cycle": "A concurrent cycle was running. It takes CPU from the application but does not stop it.",
    "at.missing": "The log does not cover all of that time. If the JVM hung or was killed in a pause, that pause was "
    "never logged.",
    "at.no_safepoints": "The JVM also stops for reasons other than GC, which this log does not record. To see those, "
    "add -Xlog:safepoint (JDK 8: -XX:+PrintGCApplicationStoppedTime).",
    "at.outside": "That moment is outside the log, which runs from {start} to {end}.",
    "chosen.only": "the only one like it",
    "nothing": "no collection",
    "only_counters": "jstat counts collections but shows no single one. Use gcwhy analyze for its totals.",
}
