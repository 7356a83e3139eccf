MESSAGES = {
    "stdin": "标准输入",
    "empty": "{paths:list} 是空的。",
    "no_gc_log": "{paths:list} 中没有找到 GC 日志。",
    "how_to_log": """\
{problem}
开启 GC 日志需要加上以下 JVM 参数：
  JDK 9 及以上      -Xlog:gc*,safepoint:file=gc.log:time,uptime,level,tags
  JDK 8             -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps""",
    "too_many_shapes": "{file} 中 GC 行的格式超过 {limit:count} 种，不像是 JVM 输出的日志。",
    "long_record": "{file} 中有一行 GC 输出超过 {limit:bytes}，可能是换行符丢失了，请先还原。",
    "too_many_runs": "{file} 包含超过 {limit:count} 次 JVM 运行，请分批读取。",
    "bad_time": "{text!r} 不是有效的时间。请输入 JVM 运行时长（如 90s、1h30m）或时刻（如 "
    "14:03:07、2027-01-02T14:03:07）。",
    "no_clock": "这份日志没有时间戳，无法按时间定位。",
    "no_dates": "这份日志只有运行时长，没有日期。请输入 JVM 运行时长，如 90s。",
    "which_day": "日志跨越多天，{time} 出现了不止一次。请加上日期，如 {example}。",
    "empty_window": "这个时间段内没有日志。日志覆盖的范围是 {start:seconds} 到 {end:seconds}。",
    "passes_twice": "时钟曾被回拨，日志中 {time} 出现了两次。请改用运行时长：{first:.0f}s 或 {last:.0f}s。",
    "omission.gap": "{file}:{line} 之前缺少 {length:seconds} 的日志。",
    "omission.skipped": "从 GC 编号看，{file}:{line} 之前缺少 {count:count} 次 GC。",
    "omission.hole": "{file}:{line} 处有一段 NUL 字节，原有内容已丢失。",
    "omission.unread": "{file}:{line} 处有 {count:count} 行像是 GC 记录的一部分，但无法解析。",
    "omission.unfinished": "日志在 {file}:{line} 开始的那次停顿中途结束。",
    "omission.unfinished_full": "日志在 {file}:{line} 开始的那次 Full GC 中途结束。",
    "omission.dropped": "异步日志在 {file}:{line} 处丢弃了 {count:count} 条消息。",
    "omission.mixed": "多个 JVM 同时写入了 {file}，个别停顿可能被算到别的 JVM 上。请让每个 JVM 写各自的文件。",
    "omission.never_started": "应用没有启动成功：{file}:{line} 报错“{error}”。",
    "omission.exited_at_once": "JVM 启动 {length:seconds} 后就退出了，没有发生任何 GC，应用可能根本没有运行。",
    "error_of_no_run": "{file}:{line} 有 OutOfMemoryError，但从时间和所在位置看，无法确定它属于这些 GC "
    "日志中的哪次运行，因此未计入。",
    "only_a_part": "{paths:list} 中只有一条 GC 记录的片段。请把前后几行一并贴上，或改用 gcwhy explain。",
    "lookalike.elasticsearch": "{paths:list} 中是 Elasticsearch（或 OpenSearch）的 GC 监控日志，只记录较慢的 GC。"
    "请提供 JVM 自己的 GC 日志：默认就会写在节点日志目录下，即 logs/gc.log*。",
    "lookalike.cassandra": "{paths:list} 中是 Cassandra 的 GCInspector 日志，只记录较长的停顿。请提供 JVM 自己的 GC "
    "日志：与 system.log 同目录的 gc.log*，通常在 /var/log/cassandra。",
    "lookalike.hadoop": "{paths:list} 中是 Hadoop（或 HBase、Hive）的 JvmPauseMonitor 日志，它只能发现进程卡住，"
    "说不出原因。请提供 JVM 自己的 GC 日志：hadoop-env.sh 或 hbase-env.sh 中 -Xloggc 或 -Xlog 指定的文件。"
    "若日志写着“No GCs detected”，请排查宿主机：swap、CPU 限额或磁盘慢。",
    "lookalike.android": "{paths:list} 中是 Android 运行时（ART）的日志。它不是 JVM，收集器也不同，gcwhy 无法分析。"
    "请使用 Android Studio 的 Memory Profiler 或 Perfetto。",
}
