MESSAGES = {
    "help": """\
Examples:
  gcwhy tune gc.log                    less pause time in the same heap
  gcwhy tune gc.log --max-heap 8g      the same, with up to 8 GB
  gcwhy tune gc.log --goal memory      the smallest heap that does as well

Searches flags for the work in a Serial, Parallel or G1 log, and gives a line
to paste.""",
    "option.max_heap": "The largest heap that you can afford, such as 4g. Default: the current one.",
    "option.goal": "Least pause time in all (the default), shortest pauses, or smallest heap.",
    "bad_budget": "--max-heap needs a size of at least 8m, such as 512m or 4g, not {size}.",
    "bad_goal": "{goal} is not a goal. Choose from {goals:list}.",
    "nothing_fits": "No flags were found that are safe in {budget:bytes}: up to {live:bytes} stays live.",
    "leave.throughput": "Leave it: within this heap size, no flags would cut pause time by more than noise.",
    "leave.pause": "Leave it: within this heap size, no flags would clearly shorten the pauses at a fair cost.",
    "leave.memory": "Leave it: a clearly smaller heap would pause more or risk running out.",
    "trial": "Within this heap size, no change is sure to help. Choice 1 may cut total pause from {before:seconds} to "
    "about {after:seconds}, but this log cannot rule out a loss. Try it on one JVM, and check with gcwhy compare.",
    "needs_memory": "No flags help within {heap_before:bytes}, but memory would: with {heap:bytes}, total pause "
    "falls from {before:seconds} to about {after:seconds}. Say what you can afford with --max-heap.",
    "change.throughput": "Total pause can fall from {before:seconds} to about {after:seconds}.",
    "change.pause": "The longer pauses can fall from about {long_before:seconds} to about {long:seconds}. Total pause "
    "goes from {before:seconds} to about {after:seconds}.",
    "change.memory": "The heap can shrink from {heap_before:bytes} to {heap:bytes}. Total pause goes from "
    "{before:seconds} to about {after:seconds}.",
    "paste": "Add after your current flags:",
    "free_young": "NewSize and MaxNewSize here let G1 size the young generation itself. Removing -Xmn, NewSize, "
    "MaxNewSize and NewRatio from your flags does the same.",
    "choice.throughput": "Least total pause",
    "choice.pause": "Shortest pauses",
    "choice.memory": "Smallest heap",
    "choice.trial": "Worth a trial",
    "choice.halfway": "Part of the budget",
    "choice.double": "Twice the heap",
    "column.heap_bytes": "Heap",
    "column.total_pause_s": "Total pause",
    "column.typical_pause_s": "Typical",
    "column.full_pauses": "Full",
    "column.out_of_memory": "Out of memory",
    "range": "total pause likely {low:seconds} to {high:seconds}",
}
