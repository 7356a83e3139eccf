MESSAGES = {
    "help": """\
Examples:
  gcwhy gc.log                          the verdict and the figures
  gcwhy gc.log --all                    every finding, with all its advice
  gcwhy logs/ --from 14:00 --to 14:30   half an hour of a rotated set
  kubectl logs shop-7d9f | gcwhy -      a container's output

Names what is wrong, root cause first, and says what to change.""",
    "run": "Of several JVM runs, show this one. Default: the worst.",
    "all": "Show every finding in full, every cause of a pause and every run.",
    "no_such_run": "There is no run {number}: the input holds {count:count}.",
    "generational": "generational {collector}",
    "cost": "cost {cost:seconds}",
    "line": "line {line}",
    "at": "at {time}, {place}",
    "cited": "{text} ({place})",
    "remove": "remove if set: {flags}",
    "symptom": "{title} ({cost:seconds})",
    "symptoms": "It leads to: {names:list}.",
    "also": "Also: {names:list}.",
    "see_all": "--all gives the evidence and advice.",
    "files": "{name} and {more:count} more",
    "since": "{duration:seconds} from {start}",
    "throughput": "Throughput",
    "worst": "{share:share} in the worst {span} s, at {time}",
    "allocation": "Allocation",
    "promotion": "Promotion",
    "in_all": "{size:bytes} in all",
    "live": "Live set",
    "of_heap": "in a heap of {heap:bytes}",
    "pauses": "Pauses",
    "others": "others",
    "stalls": "Stalls",
    "safepoints": "Other safepoints",
    "concurrent": "Concurrent cycles",
    "count": "count",
    "total": "total",
    "max": "max",
    "no_pauses": "There were no pauses.",
    "chart.legend": "heap: ░ before GC  █ after",
    "chart.samples": "█ heap in use",
    "understood": "Read {lines:count} {lines:plural|line|lines}, and understood every GC record.",
    "unread": "Read {lines:count} lines. {count:count} that {count:plural|looks|look} like a pause could not be "
    "understood, first {place}.",
    "gaps": "{text} The log lacks {span:seconds} in {count:count} {count:plural|gap|gaps}, which rates leave out.",
    "runs.note": "Above is run {shown}, the worst of {count:count}; {alarmed:count} {alarmed:plural|needs|need} "
    "attention. --run N shows another.",
    "runs.run": "run",
    "runs.source": "source",
    "runs.start": "start",
    "runs.length": "length",
    "runs.throughput": "throughput",
    "runs.longest": "longest",
    "runs.verdict": "verdict",
    "runs.healthy": "Healthy",
    "runs.short": "Too little to judge",
}
