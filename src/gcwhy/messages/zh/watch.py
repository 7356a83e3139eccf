MESSAGES = {
    "help": """\
示例：
  gcwhy watch logs/gc.log                 实时视图，按 Ctrl-C 退出
  gcwhy watch logs/gc.log >> pauses.txt   每次停顿、每个新问题各输出一行

持续跟踪增长中的日志，不受日志滚动、截断和 JVM 重启的影响。""",
    "interval": "每隔多少秒检查一次新内容。默认为 1。",
    "plain": "即使在终端中也逐行输出。",
    "waiting": "正在等待第一条 GC 日志。按 Ctrl-C 退出。",
    "catching_up": "正在读取已有的日志。按 Ctrl-C 退出。",
    "following": "跟踪中。按 Ctrl-C 退出。",
    "quiet": "已有 {time:seconds} 没有新内容。按 Ctrl-C 退出。",
    "restarts": "已重启 {count:count} 次",
    "restarted": "JVM 已重启。",
    "totals": "累计：停顿 {count:count} 次，其中 Full GC {full:count} 次，最长 {longest:seconds}，"
    "吞吐量 {throughput:share}。",
    "no_pauses": "累计：日志中没有停顿记录。",
    "critical": "严重：{title}。{text}",
    "warning": "警告：{title}。{text}",
    "also": "另有：{titles:list}",
    "of": "{name}  {text}",
    "last": "最近 {time:seconds}",
    "all": "全部",
    "all_of": "全部 {time:seconds}",
    "column.pauses": "停顿次数",
    "column.full": "Full GC",
    "column.longest": "最长停顿",
    "column.throughput": "吞吐量",
    "column.allocation": "分配速率",
    "heap": "回收后堆占用",
    "heap_used": "堆占用",
    "heap_of": "{used:bytes} / {limit:bytes}",
    "heap_now": "{used:bytes}",
    "latest": "最近的停顿",
    "failure.evacuation": "转移失败",
    "failure.promotion": "晋升失败",
    "failure.concurrent-mode": "并发模式失败",
}
