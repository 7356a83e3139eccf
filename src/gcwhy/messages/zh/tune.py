MESSAGES = {
    "help": """\
示例：
  gcwhy tune gc.log                    堆大小不变，减少停顿时间
  gcwhy tune gc.log --max-heap 8g      同上，但堆最多可用 8 GB
  gcwhy tune gc.log --goal memory      表现相当的最小堆

根据 Serial、Parallel 或 G1 的日志搜索更好的参数，并给出可直接粘贴的一行。""",
    "option.max_heap": "能够承受的最大堆，如 4g。默认为当前大小。",
    "option.goal": "总停顿最少（默认）、单次停顿最短，或堆最小。",
    "bad_budget": "--max-heap 需要一个不小于 8m 的大小，如 512m 或 4g，而不是 {size}。",
    "bad_goal": "没有 {goal} 这个目标。可选：{goals:list}。",
    "nothing_fits": "没有找到能在 {budget:bytes} 内安全运行的参数：存活数据最多可达 {live:bytes}。",
    "leave.throughput": "保持现状：在这个堆大小之内，换任何参数带来的改善都在正常波动范围内。",
    "leave.pause": "保持现状：在这个堆大小之内，没有参数能以合理的代价明显缩短停顿。",
    "leave.memory": "保持现状：明显缩小堆会增加停顿，或有内存耗尽的风险。",
    "trial": "在这个堆大小之内，没有十拿九稳的改法。方案 1 可能把总停顿从 {before:seconds} 降到约 "
    "{after:seconds}，但仅凭这份日志不能排除变差的可能。请先在一个 JVM 上试用，再用 gcwhy compare 核对。",
    "needs_memory": "在 {heap_before:bytes} 之内调参数无济于事，加内存才有用：堆为 {heap:bytes} 时，总停顿可从 "
    "{before:seconds} 降到约 {after:seconds}。请用 --max-heap 给出能承受的大小。",
    "change.throughput": "总停顿可从 {before:seconds} 降到约 {after:seconds}。",
    "change.pause": "较长的停顿可从约 {long_before:seconds} 降到约 {long:seconds}。总停顿从 {before:seconds} "
    "变为约 {after:seconds}。",
    "change.memory": "堆可从 {heap_before:bytes} 缩小到 {heap:bytes}。"
    "总停顿从 {before:seconds} 变为约 {after:seconds}。",
    "paste": "加在现有参数之后：",
    "free_young": "这里的 NewSize 和 MaxNewSize 是为了让 G1 自行调整新生代。从现有参数中去掉 -Xmn、NewSize、"
    "MaxNewSize 和 NewRatio，效果相同。",
    "choice.throughput": "总停顿最少",
    "choice.pause": "单次停顿最短",
    "choice.memory": "堆最小",
    "choice.trial": "值得一试",
    "choice.halfway": "只用部分预算",
    "choice.double": "堆加倍",
    "column.heap_bytes": "堆",
    "column.total_pause_s": "总停顿",
    "column.typical_pause_s": "典型停顿",
    "column.full_pauses": "Full GC",
    "column.out_of_memory": "内存溢出",
    "range": "总停顿可能在 {low:seconds} 至 {high:seconds} 之间",
}
