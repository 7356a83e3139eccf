MESSAGES = {
    "help": """\
示例：
  gcwhy trial -- java -Xmx1g -jar job.jar        堆大小不变，找更好的参数
  gcwhy trial --max-heap 2g -- mvn test          通过构建工具或启动脚本运行
  gcwhy trial --load "./load.sh" -- java -jar server.jar

反复运行你的命令，每次根据上一份 GC 日志挑选下一组 JVM 参数，
只有收益超过实测波动时才给出建议。命令每次的工作量必须相同，且可以重复执行。""",
    "option.max_heap": "堆最大可以试到多大，例如 2g。默认不超过命令原有的堆。",
    "option.memory_limit": "容器的内存上限，进程占用超过它即算失败。",
    "option.goal": "优化目标：总停顿时间（默认）、p99 停顿或内存峰值。",
    "option.runs": "最多运行几次，默认 10 次。",
    "option.load": "用于常驻服务：一条向它施加固定负载的压测命令。",
    "option.ready": "一条在服务就绪后返回成功的命令。默认等到服务开始监听端口。",
    "option.timeout": "单次运行的超时时间。默认 1h，之后约为首次运行时长的 3 倍。",
    "no_command": "请在 -- 之后给出命令，例如：gcwhy trial -- java -jar app.jar",
    "two_budgets": "--max-heap 和 --memory-limit 只能二选一。",
    "bad_runs": "--runs 的范围是 {least} 到 {most}：原参数和新参数至少各要运行两次。",
    "ready_alone": "--ready 需要和 --load 一起使用。",
    "cannot_start": "无法运行 {name}：{reason}。",
    "start_failed": """\
命令在原参数下就失败了，退出码 {status}。最后的输出：
{output}""",
    "start_hung": "命令运行 {timeout:seconds} 后仍未结束。如果它是常驻服务，请加上 --load；否则请调大 --timeout。",
    "no_log": "没有任何 JVM 写出 GC 日志。命令必须在本机启动 HotSpot JVM，并把环境变量 _JAVA_OPTIONS 传给它；容器里的 "
    "JVM 和已在运行的构建守护进程都无法调整。",
    "will_run": "最多运行 {runs} 次：先用原参数，再换其他参数。按 Ctrl-C 可随时停止。",
    "ran": "第 {number}/{most} 次：{outcome}。{flags}",
    "took": "耗时 {wall:seconds}，停顿 {paused:seconds}",
    "the_start": "原参数",
    "failure.crashed": "运行失败",
    "failure.out-of-memory": "OOM",
    "failure.hung": "超时",
    "failure.over-limit": "超出内存上限",
    "start.out-of-memory": "原参数下会 OOM。",
    "start.hung": "原参数下无法按时跑完。",
    "start.over-limit": "原参数下内存占用超过上限。",
    "rescued": "{why}换成下面的参数后，每次都在限额内跑完。",
    "none_works": "{why}试过的参数都没能解决：请放宽内存限额，或排查内存泄漏。",
    "nothing_better": "保持现有参数即可。试了 {count:count} 组参数，都没有明显更好。",
    "unproven": "保持现有参数即可。最好的一组参数下{change}，但没有超出波动范围，或者总耗时变长了。可以调大 --runs "
    "再试。",
    "better": "实测{change}，改善 {gain:share}；相同参数多次运行的波动不超过 {noise:share}。",
    "change.throughput": "总停顿时间从 {before:seconds} 降到 {after:seconds}",
    "change.pause": "p99 停顿从 {before:seconds} 降到 {after:seconds}",
    "change.memory": "内存峰值从 {before:bytes} 降到 {after:bytes}",
    "add": "把这些参数加在现有 JVM 参数之后：",
    "column.runs": "次数",
    "column.total_pause_s": "总停顿",
    "column.p99_pause_s": "p99",
    "column.full_pauses": "Full GC",
    "column.wall_s": "耗时",
    "column.cpu_s": "CPU",
    "column.peak_rss_bytes": "内存峰值",
}
