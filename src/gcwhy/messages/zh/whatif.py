MESSAGES = {
    "help": """\
示例：
  gcwhy whatif gc.log -- -Xms4g -Xmx4g
  gcwhy whatif gc.log -- -XX:+UseG1GC -XX:ParallelGCThreads=4
  gcwhy whatif gc.log --was="-Xmx2g -Xmn256m" --remove=-Xmn

预测同样的负载换一组 JVM 参数或换一个收集器后的表现：STW 停顿、GC 的 CPU
开销和进程内存。没写到的参数保持原样。""",
    "option.remove": "去掉以此开头的现有参数，如 -Xmn。可以写多次。",
    "no_flags": "请把要试的 JVM 参数写在 -- 后面，例如：gcwhy whatif gc.log -- -Xmx4g",
    "other_log": "--was 里选的是 {given}，但这份日志是 {logged} 打印的。",
    "above_maximum": "按 --was，堆最大只有 {given:bytes}，但日志里的堆有 {logged:bytes}。",
    "no_memory": "日志里没有机器的内存大小，请直接用 -Xmx 指定堆大小。",
    # Refusals
    "refused": "无法预测。{reason}",
    "collector": "不支持根据 {collector} 的日志做预测，支持的有 Serial、Parallel、CMS、G1 和分代 ZGC。",
    "other_collector": "从这份日志推不出 {collector} 的表现，能推出的有 {known:list}。",
    "parallel_policy": "Parallel 的自适应调整只支持到 JDK 25，且不能设置 MaxGCPauseMillis。",
    "thin": "日志里可用的 Young GC 只有 {count:count} 次，至少要 {least} 次。",
    "no_sizes": "日志里没有新生代和老年代的大小。",
    "no_clock": "这个收集器按耗时调整各区大小，而日志里没有时间戳。",
    "only_unmodelled": "模型不考虑 {flags:list} 的影响。",
    "self_check_failed": "模型与这次运行对不上：按原参数回放得到 {replayed:count} 次 GC、停顿 {replayed_s:seconds}，"
    "而日志里是 {logged:count} 次、{logged_s:seconds}。",
    "advice.log": "加上这些参数重新采集日志：",
    "advice.longer": "在正常负载下多跑一段时间再采集。",
    "advice.give_flags": '用 --was="..." 给出完整的 JVM 参数。',
    "advice.choose_stretch": "用 --from 和 --to 选一段负载平稳的时间。",
    "advice.more_room": "去掉 -Xmn 或调大 -Xmx，再用新日志重新预测。",
    "advice.measure": "可以实测：跑两次，用 gcwhy compare 对比日志；或者让 gcwhy 替你跑：",
    "too_small.likely": "程序很可能 OOM：存活对象约 {live:bytes}，而这组参数下只放得下 {room:bytes}。",
    "too_small.possible": "程序可能 OOM：这组参数下只放得下 {room:bytes}，而存活对象估计有 {live:bytes}。"
    "日志里有 Full GC 或 Mixed GC 才能确定。",
    # Notes
    "which_run": "输入里有 {count} 次 JVM 运行，这里用的是第 {number} 次。",
    "log_wins": "--was 写的是 {given}，日志里却是 {logged}，以日志为准。",
    "inferred": "根据日志里的各区大小推断出的参数：{flags}。与实际不符的话，请用 --was 给出。",
    "assumed_jdk": "日志里没有 JDK 版本，按 JDK {jdk} 的规则计算。",
    "assumed_maximum": "日志里没有 -Xmx，按能容纳日志中各区大小的最小值 {size:bytes} 计算。"
    "实际更大的话，请用 --was 给出。",
    "assumed_goal": "G1 把新生代压得很小，像是设了约 {goal} ms 的停顿目标，这里就按它计算。"
    "请用 --was 给出实际的 MaxGCPauseMillis。",
    "assumed_cpus": "日志里没有 CPU 核数，按 {cpus} 核计算。可以用 -XX:ActiveProcessorCount 指定。",
    "stretch": "模型与整次运行对不上，所以各项数字只针对 {start:seconds} 到 {end:seconds} 这段平稳期。",
    "brief": "日志里没有新生代和老年代的大小，只能估算，所以区间较宽。用 -Xlog:gc*（JDK 8 用 "
    "-XX:+PrintGCDetails）可以打印出来。",
    "loose_fit": "模型与这次运行只是大致吻合，所以区间较宽。",
    "failures_missed": "日志里的 Full GC 和转移失败共 {logged:count} 次，按原参数回放是 {replayed:count} 次，"
    "差额已计入预测。",
    "size_beats_share": "设了 {size} 之后，{share} 不起作用。",
    "share_needs_no_size": "只有在没用 -Xmx 等参数指定大小时，{share} 才会生效。",
    "generational": "这里预测的是分代 ZGC，在这个 JDK 上要加 -XX:+ZGenerational。",
    "zgc_foreseen": "ZGC 的数字是从别的收集器的停顿推算的，并且假定 CPU 有富余。换成 ZGC 后请用新日志重新预测。",
    "unseen_humongous": "从这份日志看不出哪些对象在 G1 里会是 Humongous 大对象，这类对象多的话，停顿会多得多。",
    "unmodelled": "模型不考虑这些参数，已忽略：{flags:list}。",
    "lower_initial": "初始堆已从 {initial:bytes} 降到 {maximum:bytes}。-Xms 也要一起调小，否则 JVM 起不来。",
    "size_beats_ratio": "设了 -Xmn 或 NewSize 之后，NewRatio 基本不起作用。",
    "young_stays": "新生代仍固定在 {young:bytes}。想让它跟着堆变，请同时修改 -Xmn。",
    "no_floor": "这份日志里老年代一次也没回收过，存活对象只能估算，最多 {most:bytes}。",
    "all_failed": "{count:count} 次 Young GC 里有 {failed:count} 次转移失败（Evacuation Failure），"
    "看不出对象能活多久。",
    "tight_goal": "这个停顿目标已接近 G1 估算的单次停顿固定开销，"
    "Eden 区可能一直被压在最小值，GC 次数会比预测的多得多。",
    "far": "Eden 区会比日志里大好几倍，收益没有把握，而且往往偏乐观。改完后请用新日志重新预测。",
    "mostly_full": "这次运行大部分时间里没有 Young GC，它的开销只能粗略估计。",
    "forced": "有 {count:count} 次 Full GC 不是因为堆满，而是 System.gc()、元空间等触发的，调整堆大小对它们没有用。",
    "humongous": "Region 大小会变，哪些对象算 Humongous 大对象也随之改变。日志里没有对象大小，这里假定不变。",
    "compressed": "堆达到 32 GB 后压缩指针失效，对象会变大。模型没有考虑这一点。",
    "leak": "存活对象每小时增长 {rate:bytes}。内存泄漏靠调参解决不了，加大堆只能推迟 OOM。",
    "leak_untimed": "存活对象一直在增长。内存泄漏靠调参解决不了，加大堆只能推迟 OOM。",
    "leak_delayed": "{leak}堆改为 {heap:bytes} 后，大约推迟 {by:seconds}。",
    "leak_hastened": "{leak}堆改为 {heap:bytes} 后，大约提前 {by:seconds}。",
    "host": "问题出在宿主机上，调堆参数没有用。{summary}",
    "explicit": "问题出在 System.gc() 上，调整堆大小没有用。{summary}",
    "ran_out": "这次运行发生过 OOM，实际需要的内存比日志里看到的多。下面的数字只针对已完成的那部分工作。",
    "checked": "自检：按原参数回放，GC 次数是日志的 {collections:.0%}，停顿时间是日志的 {pause:.0%}。",
    # The table
    "headline.falls": "总停顿会从 {before:seconds} 降到约 {after:seconds}。",
    "headline.rises": "总停顿会从 {before:seconds} 升到约 {after:seconds}。",
    "headline.unclear": "总停顿约 {after:seconds}，与现在的 {before:seconds} 没有明显差别。",
    "headline.stalls.unlikely": "应该不会出现分配阻塞（Allocation Stall）："
    "ZGC 约需 {need:bytes} 就跟得上，而堆有 {heap:bytes}。",
    "headline.stalls.possible": "可能出现分配阻塞（Allocation Stall）："
    "ZGC 约需 {need:bytes} 才跟得上，{safe:bytes} 才稳妥。",
    "headline.stalls.likely": "堆只有 {heap:bytes} 时，很可能出现分配阻塞（Allocation Stall）："
    "ZGC 约需 {need:bytes} 才跟得上。",
    "remove": "去掉",
    "was": "现有参数",
    "changes": "新参数",
    "now": "现状",
    "predicted": "预测",
    "range": "可能区间",
    "span": "{low} 至 {high}",
    "row.heap_bytes": "堆",
    "row.collector": "收集器",
    "row.failed_pauses": "转移失败次数",
    "row.gc_cpu_s": "GC 的 CPU 时间",
    "row.footprint_bytes": "进程内存",
    "row.memory_limit_bytes": "容器内存上限",
    "row.stall_free_heap_bytes": "避免阻塞所需的堆",
    "row.stalls": "分配阻塞",
    "row.young_pauses": "Young GC 次数",
    "row.full_pauses": "Full GC 次数",
    "row.total_pause_s": "STW 总停顿",
    "row.typical_pause_s": "单次 Young GC",
    "row.full_pause_s": "单次 Full GC",
    "row.throughput": "吞吐量",
    "row.promoted_bytes": "晋升量",
    "row.live_bytes": "存活对象",
    "row.out_of_memory": "OOM",
    "risk.unlikely": "不太可能",
    "risk.possible": "有可能",
    "risk.likely": "很可能",
}
