_HOW = """
  JDK 9 及以上   -Xlog:gc*,gc+age=trace:file=gc.log:time,uptime,level,tags
  JDK 8          -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintTenuringDistribution"""

MESSAGES = {
    "help": """\
示例：
  gcwhy whatif gc.log -- -Xms4g -Xmx4g
  gcwhy whatif gc.log -- -Xmn1g -XX:SurvivorRatio=4
  gcwhy whatif gc.log --was="-XX:MaxGCPauseMillis=50" -- -Xmx4g

根据 Serial、Parallel 或 G1 的日志，预测同样的负载换一组参数后的表现。
每个新参数只覆盖同名的旧参数。""",
    "option.was": "JVM 当时使用的参数。日志里看不到的参数需要在这里给出。",
    "no_flags": "请在 -- 之后给出要尝试的堆参数，例如：gcwhy whatif gc.log -- -Xmx4g",
    "other_log": "--was 选的是 {given}，但这份日志来自 {logged}。",
    "above_maximum": "--was 给出的堆最大为 {given:bytes}，但日志中的堆有 {logged:bytes}。",
    "no_memory": "日志没有记录机器的内存大小。请改用 -Xmx 给出堆大小。",
    "refused": "无法预测。{reason}",
    "collector": "模型只涵盖 HotSpot 的 Serial、Parallel 和 G1，而这份日志来自 {collector}。",
    "other_collector": "仅凭一份日志无法判断另一种回收器的表现。请实际运行一次，再用 gcwhy compare 比较两份日志。",
    "parallel_policy": "模型对 Parallel 自适应调整的支持只到 JDK 25，且不含设置了 MaxGCPauseMillis 的情形。",
    "thin": "日志中可用的新生代回收只有 {count:count} 次，至少需要 {least} 次。请在正常负载下记录更长时间。",
    "no_sizes": "日志没有记录各代的大小。请用以下参数重新记录：" + _HOW,
    "no_clock": "这种回收器按耗时调整各区大小，而日志没有时间戳。请用以下参数重新记录：" + _HOW,
    "no_maximum": '堆的大小发生过变化，而日志没有记录它的上限。请加上 --was="-Xms... -Xmx..."。',
    "only_unmodelled": "模型不涵盖 {flags:list} 的影响。可以预测的有堆和新生代大小、Survivor 区比例、晋升阈值，"
    "以及 G1 的停顿目标和 IHOP。",
    "self_check_failed": "按日志自身的参数重放，得到 {replayed:count} 次回收、{replayed_s:seconds} 停顿，"
    "而日志中是 {logged:count} 次、{logged_s:seconds}，说明模型与这次运行不符。"
    '请用 --was="..." 给出全部 JVM 参数，或用 --from 和 --to 选一段平稳的时间，或用以下参数重新记录：' + _HOW,
    "too_small.likely": "程序很可能抛出 OutOfMemoryError：存活数据约 {live:bytes}，而这组参数只容得下 {room:bytes}。",
    "too_small.possible": "程序可能抛出 OutOfMemoryError：这组参数只容得下 {room:bytes}，而存活数据估计有 "
    "{live:bytes}。含有 Full GC 或混合回收的日志才能确定。",
    "which_run": "输入包含 {count} 次 JVM 运行，这里分析的是第 {number} 次。",
    "log_wins": "--was 给出的是 {given}，但日志显示 {logged}，以日志为准。",
    "inferred": "根据日志中的大小推断出：{flags}。如果实际参数不同，请用 --was 给出。",
    "assumed_jdk": "日志没有注明 JDK 版本，按 JDK {jdk} 的规则计算。",
    "unmodelled": "以下参数不在模型之内，未计入：{flags:list}。",
    "lower_initial": "初始堆已按从 {initial:bytes} 降到 {maximum:bytes} 计算。如果设置了 -Xms，请一并调低，"
    "否则 JVM 无法启动。",
    "size_beats_ratio": "设置了 -Xmn 或 NewSize 时，NewRatio 基本不起作用。",
    "young_stays": "新生代按原有设置保持 {young:bytes}。要让它随堆变化，请同时修改 -Xmn。",
    "no_floor": "这份日志中老年代从未被回收，存活数据量只是估计值，最多为 {most:bytes}。",
    "all_failed": "{count:count} 次新生代回收中有 {failed:count} 次没有空间复制存活对象，日志因此看不出对象的寿命。"
    "请去掉 -Xmn 或调大 -Xmx，再用新日志算一次。",
    "tight_goal": "这个停顿目标已接近 G1 对单次停顿的最低估计。Eden 区可能一直保持最小，回收次数会远多于预测。",
    "far": "Eden 区将是日志中的许多倍，收益难以估准，而且往往偏高。调整后请用新日志再算一次。",
    "mostly_full": "这次运行的大部分时间没有发生新生代回收，因此其耗时只是粗略估计。",
    "forced": "有 {count:count} 次回收不是因为堆满（如 System.gc()、元空间），换成这些参数后仍会发生。",
    "humongous": "Region 大小会改变，哪些对象算大对象也随之改变。日志没有记录它们的大小，这里假定它们仍是大对象。",
    "compressed": "堆达到 32 GB 后引用占用的空间翻倍，对象大小随之改变，模型未计入这一点。",
    "leak": "存活数据每小时增长 {rate:bytes}。任何参数都治不了泄漏：加大堆只能推迟内存耗尽。",
    "leak_untimed": "存活数据持续增长。任何参数都治不了泄漏：加大堆只能推迟内存耗尽。",
    "leak_delayed": "{leak}堆为 {heap:bytes} 时，大约推迟 {by:seconds}。",
    "leak_hastened": "{leak}堆为 {heap:bytes} 时，大约提前 {by:seconds}。",
    "ran_out": "这次运行抛出了 OutOfMemoryError，实际需要的内存比日志显示的更多。以上数字只涵盖已完成的工作。",
    "checked": "自检：按日志自身的参数重放，回收次数为实际的 {collections:.0%}，停顿时间为实际的 {pause:.0%}。",
    "headline.falls": "总停顿将从 {before:seconds} 降到约 {after:seconds}。",
    "headline.rises": "总停顿将从 {before:seconds} 升到约 {after:seconds}。",
    "headline.unclear": "总停顿约为 {after:seconds}，与现在的 {before:seconds} 没有明显差别。",
    "was": "当前参数",
    "changes": "新参数",
    "now": "现在",
    "predicted": "预测",
    "range": "可能范围",
    "span": "{low} 至 {high}",
    "row.heap_bytes": "堆",
    "row.young_pauses": "新生代停顿次数",
    "row.full_pauses": "Full GC 次数",
    "row.total_pause_s": "总停顿",
    "row.typical_pause_s": "典型新生代停顿",
    "row.full_pause_s": "典型 Full GC 停顿",
    "row.throughput": "吞吐量",
    "row.promoted_bytes": "晋升量",
    "row.live_bytes": "存活对象",
    "row.out_of_memory": "内存溢出",
    "risk.unlikely": "不太可能",
    "risk.possible": "有可能",
    "risk.likely": "很可能",
}
