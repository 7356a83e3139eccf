MESSAGES = {
    "help": """\
示例：
  gcwhy tune gc.log                     堆不变，减少停顿
  gcwhy tune gc.log --max-heap 8g       同上，堆最多给到 8 GB
  gcwhy tune gc.log --memory-limit 2Gi  同上，不超过容器的内存上限
  gcwhy tune gc.log --goal memory       效果不变差的最小堆

针对日志里的负载搜索 JVM 参数，给出一行可以直接粘贴的配置。""",
    "option.memory_limit": "容器的内存上限，如 2Gi。扣除堆外内存后，剩下的给堆。",
    "option.max_heap": "堆最多能给多大，如 4g。默认不超过现在的堆。",
    "option.goal": "总停顿最少（默认）、单次停顿最短，还是堆最小。",
    "bad_budget": "{option} 要写一个不小于 8m 的大小，如 512m 或 4g，而不是 {size}。",
    "two_budgets": "--max-heap 和 --memory-limit 只能选一个。",
    "no_room": "上限只有 {limit:bytes} 的话，堆就没有空间了：这个 JVM 的堆外内存可能就要 {rest:bytes}。",
    "bad_goal": "没有 {goal} 这个目标，可选的有 {goals:list}。",
    "nothing_fits": "在 {budget:bytes} 以内找不到安全的参数：存活对象最多有 {live:bytes}。",
    "leave.throughput": "无需调整：堆不超过 {heap:bytes} 的前提下，没有哪组稳妥的参数能明显减少总停顿。",
    "leave.pause": "无需调整：堆不超过 {heap:bytes} 的前提下，没有哪组参数能以合理的代价明显缩短单次停顿。",
    "leave.memory": "无需调整：堆再明显缩小，停顿就会增加，或者有 OOM 的风险。",
    "short_of_memory": "不要缩小这个堆：它现在就已经不够用了。详见 gcwhy analyze。",
    "plan_grows": "这是用停顿换内存。如果想减少停顿，gcwhy analyze 的建议是加大堆。",
    "other_trouble": "堆不超过 {heap:bytes} 的前提下，调整各区大小解决不了 gcwhy analyze 发现的问题。{summary}",
    "over_limit": "{heap:bytes} 的堆需要 {needed:bytes} 的容器内存。上限是 {limit:bytes} 的话，"
    "堆最多只能给 {most:bytes}。",
    "pinned": "请同时显式设置 {flags}，否则 JVM 在容器里会根据内存上限自行选择。",
    "plan_only": "按 gcwhy analyze 给出的方案改。从这份日志预测不了它的效果。",
    "trial": "堆不超过 {heap:bytes} 的前提下，没有十拿九稳的改法。方案 1 可能把总停顿从 {before:seconds} "
    "降到约 {after:seconds}，但仅凭这份日志不能排除变差。请先在一个 JVM 上试，或者用 gcwhy trial 实测。",
    "needs_memory": "在 {heap_before:bytes} 以内调参未必有用，加内存才有用：堆给到 {heap:bytes}，总停顿预计从 "
    "{before:seconds} 降到约 {after:seconds}（很可能在 {low:seconds} 至 {high:seconds} 之间）。"
    "请用 --max-heap 指定堆的上限。",
    "needs_room": "在 {heap_before:bytes} 以内调参未必有用。堆给到 {heap:bytes} 能缓解内存紧张，但总停顿不一定减少："
    "现在是 {before:seconds}，改后很可能在 {low:seconds} 至 {high:seconds} 之间。请用 --max-heap 指定堆的上限。",
    "change.throughput": "总停顿可以从 {before:seconds} 降到约 {after:seconds}（很可能在 {low:seconds} 至 "
    "{high:seconds} 之间）。",
    "change.probably": "总停顿多半会从 {before:seconds} 降到约 {after:seconds}，但区间上限是 {high:seconds}，"
    "也可能没有收益。可以用 gcwhy trial 实测。",
    "change.failures": "转移失败可以从 {failed_before:count} 次降到约 {failed:count} 次，总停顿从 {before:seconds} "
    "变为约 {after:seconds}。",
    "change.plan": "按 gcwhy analyze 给出的方案改。仅凭这份日志不能保证总停顿会减少：现在是 {before:seconds}，"
    "改后很可能在 {low:seconds} 至 {high:seconds} 之间。",
    "change.pause": "较长的停顿可以从约 {long_before:seconds} 缩短到约 {long:seconds}，总停顿从 {before:seconds} "
    "变为约 {after:seconds}。",
    "change.memory": "堆可以从 {heap_before:bytes} 缩到 {heap:bytes}，"
    "总停顿从 {before:seconds} 变为约 {after:seconds}。",
    "paste": "加在现有 JVM 参数的后面：",
    "resources": "Kubernetes 配置：",
    "zgc.leave": "无需调整：ZGC 在 {heap:bytes} 的堆里跟得上，没有出现分配阻塞。",
    "zgc.change": "堆设为 {heap:bytes}，ZGC 应该跟得上，不会出现分配阻塞。",
    "zgc.tight": "堆最多只能给 {heap:bytes}，可能出现分配阻塞。ZGC 最多需要 {wanted:bytes} 才跟得上。",
    "zgc.needs_memory": "堆太小，ZGC 回收跟不上分配，线程才会阻塞。给到 {heap:bytes} 应该就够了。"
    "请用 --max-heap 指定堆的上限。",
    "choice.throughput": "总停顿最少",
    "choice.pause": "单次停顿最短",
    "choice.memory": "堆最小",
    "choice.trial": "值得一试",
    "choice.halfway": "只用部分预算",
    "choice.plan": "analyze 的方案",
    "choice.collector": "换成 {collector}",
    "choice.stall_free": "不再阻塞",
    "choice.within": "预算之内",
    "choice.double": "堆翻倍",
    "column.heap_bytes": "堆",
    "column.total_pause_s": "总停顿",
    "column.typical_pause_s": "单次",
    "column.full_pauses": "Full GC",
    "column.gc_cpu_s": "CPU",
    "column.out_of_memory": "OOM",
    "range": "总停顿很可能在 {low:seconds} 至 {high:seconds} 之间；进程内存约 {memory:bytes}",
}
