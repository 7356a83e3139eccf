MESSAGES = {
    "help": """\
Examples:
  gcwhy tune gc.log                     less pause time in the same heap
  gcwhy tune gc.log --max-heap 8g       the same, with up to 8 GB
  gcwhy tune gc.log --memory-limit 2Gi  the same, within a container's limit
  gcwhy tune gc.log --goal memory       the smallest heap that does as well

Searches flags for the work in a log, and gives a line to paste.""",
    "option.memory_limit": "The container's memory limit, such as 2Gi. The heap gets what the rest of the JVM leaves.",
    "option.max_heap": "The largest heap that you can afford, such as 4g. Default: the current one.",
    "option.goal": "Least pause time in all (the default), shortest pauses, or smallest heap.",
    "bad_budget": "{option} needs a size of at least 8m, such as 512m or 4g, not {size}.",
    "two_budgets": "Give --max-heap or --memory-limit, not both.",
    "no_room": "A limit of {limit:bytes} leaves no room for a heap: the rest of this JVM may take {rest:bytes}.",
    "bad_goal": "{goal} is not a goal. Choose from {goals:list}.",
    "nothing_fits": "No flags were found that are safe in {budget:bytes}: up to {live:bytes} stays live.",
    "leave.throughput": "Leave it: with up to {heap:bytes} of heap, no safe change would clearly cut pause time.",
    "leave.pause": "Leave it: with up to {heap:bytes} of heap, no flags would clearly shorten pauses at a fair cost.",
    "leave.memory": "Leave it: a clearly smaller heap would pause more or risk running out.",
    "short_of_memory": "Do not shrink this heap: it is short of room already. See gcwhy analyze.",
    "plan_grows": "This saves memory at the cost of pauses. For less pause time, gcwhy analyze advises a larger heap.",
    "other_trouble": "No sizes within {heap:bytes} would clearly help with what gcwhy analyze finds. {summary}",
    "over_limit": "A heap of {heap:bytes} needs a limit of {needed:bytes}. Within {limit:bytes}, the heap can be at "
    "most {most:bytes}.",
    "pinned": "Set {flags} as well. In a container, the JVM otherwise chooses by the limit.",
    "plan_only": "Apply the plan that gcwhy analyze gives. Its effect cannot be predicted from this log.",
    "trial": "With up to {heap:bytes} of heap, no change is sure to help. Choice 1 may cut total pause from "
    "{before:seconds} to about {after:seconds}, but this log cannot rule out a loss. Try it on one JVM, or with gcwhy "
    "trial.",
    "needs_memory": "No flags are sure to help within {heap_before:bytes}, but memory would: with {heap:bytes}, total "
    "pause should go from {before:seconds} to about {after:seconds} (likely {low:seconds} to {high:seconds}). Say what "
    "you can afford with --max-heap.",
    "needs_room": "No flags are sure to help within {heap_before:bytes}. A heap of {heap:bytes} would give the program "
    "room, but promises no less total pause: {before:seconds} now, and likely {low:seconds} to {high:seconds} then. "
    "Say what you can afford with --max-heap.",
    "change.throughput": "Total pause can fall from {before:seconds} to about {after:seconds} (likely {low:seconds} to "
    "{high:seconds}).",
    "change.probably": "Total pause will probably fall from {before:seconds} to about {after:seconds}, but the range "
    "reaches {high:seconds}, so there may be no gain. gcwhy trial can prove it.",
    "change.failures": "Failed evacuations can fall from {failed_before:count} to about {failed:count}. Total pause "
    "goes from {before:seconds} to about {after:seconds}.",
    "change.plan": "Apply the plan that gcwhy analyze gives. This log promises no sure gain in total pause: "
    "{before:seconds} now, and likely {low:seconds} to {high:seconds} then.",
    "change.pause": "The longer pauses can fall from about {long_before:seconds} to about {long:seconds}. Total pause "
    "goes from {before:seconds} to about {after:seconds}.",
    "change.memory": "The heap can shrink from {heap_before:bytes} to {heap:bytes}. Total pause goes from "
    "{before:seconds} to about {after:seconds}.",
    "paste": "Add after your current flags:",
    "resources": "For Kubernetes:",
    "zgc.leave": "Leave it: ZGC kept up in {heap:bytes}, and no thread stalled.",
    "zgc.change": "ZGC should keep up without stalls in {heap:bytes}.",
    "zgc.tight": "Threads may stall in {heap:bytes}, the most that is allowed. ZGC needs up to {wanted:bytes}.",
    "zgc.needs_memory": "Threads stall because the heap is too small for ZGC to keep up. "
    "It should in {heap:bytes}. Say what you can afford with --max-heap.",
    "choice.throughput": "Least total pause",
    "choice.pause": "Shortest pauses",
    "choice.memory": "Smallest heap",
    "choice.trial": "Worth a trial",
    "choice.halfway": "Part of the budget",
    "choice.plan": "The plan of analyze",
    "choice.collector": "Switch to {collector}",
    "choice.stall_free": "No stalls",
    "choice.within": "Within the budget",
    "choice.double": "Twice the heap",
    "column.heap_bytes": "Heap",
    "column.total_pause_s": "Total pause",
    "column.typical_pause_s": "Typical",
    "column.full_pauses": "Full",
    "column.gc_cpu_s": "CPU",
    "column.out_of_memory": "OOM",
    "range": "total pause likely {low:seconds} to {high:seconds}; process about {memory:bytes}",
}
