MESSAGES = {
    "help": """\
示例：
  gcwhy fleet logs/                       logs/ 下的所有 JVM，问题最严重的在前
  gcwhy fleet logs/ --html fleet.html     同时生成一个离线页面
  gcwhy fleet /shared/logs --scheduler tcp://HOST:8786

为多个 JVM 的日志排序，按根因分组，并指出明显异常的 JVM。
滚动产生的多个文件算作一份日志。无法读取的日志会单独列出，不影响其余日志。""",
    "all": "列出所有 JVM，而不只是最严重的 20 个。",
    "workers": "同时读取的日志数。默认与 CPU 核数相同。",
    "scheduler": "在此 Dask 集群上读取。各 worker 须装有 gcwhy，并能访问相同的路径。",
    "verdict": "{count:count} 个 JVM 中有 {ill:count} 个需要关注：{critical:count} 个严重，{warning:count} 个警告。",
    "healthy": "{count:count} 个 JVM 均未发现 GC 问题。",
    "title.jvms": "按严重程度排序",
    "title.causes": "根因",
    "title.outliers": "明显异常",
    "title.failures": "未能读取或只读取了一部分",
    "title.skipped": "不含 GC 日志的文件",
    "column.jvm": "JVM",
    "column.throughput": "吞吐量",
    "column.max_pause": "最长停顿",
    "column.full": "Full GC",
    "column.live": "存活对象",
    "column.duration": "时长",
    "column.cause": "根因",
    "run": "（第 {run}/{runs} 次运行）",
    "cause": "{title}：{count:count} 个 JVM",
    "of": "{name}：{text}",
    "names": "{names:list}",
    "some": "{names:list} 及另外 {more:count} 个",
    "more": "另有 {count:count} 个（用 --all 全部列出）",
    "outlier.paused_share": "停顿占总时间的 {value:share}；{peers:count} 个同类 JVM 的中位数为 {median:share}。",
    "outlier.p99_pause_s": "p99 停顿为 {value:seconds}；{peers:count} 个同类 JVM 的中位数为 {median:seconds}。",
    "outlier.allocation_bytes_per_s": "分配速率为 {value:bytes}/s；{peers:count} 个同类 JVM 的中位数为 "
    "{median:bytes}/s。",
    "outlier.live_bytes": "存活对象为 {value:bytes}；{peers:count} 个同类 JVM 的中位数为 {median:bytes}。",
    "none_read": "没有一份日志能够读取。{name}：{reason}",
    "no_stdin": "fleet 只读取目录和文件，不读取标准输入。要分析单个输入流，请运行：gcwhy -",
    "worker_died": "读取它的进程意外退出。如果是内存不足，请减少 worker 数量。",
    "unexpected": "读取时出错：{error}。",
    "no_address": "--scheduler 需要一个地址，例如 tcp://HOST:8786。",
    "no_dask": "--scheduler 需要 Dask。请这样安装：pip install 'gcwhy[dask]'",
    "no_scheduler": "无法连接 {address} 上的 Dask 调度器：{reason}",
    "lost_scheduler": "日志还没读完，{address} 上的 Dask 调度器就断开了。",
    "unjudged": "{count:count} 份日志数据不足，无法判断。",
    "unread": "{count:count} 份日志未能读取或只读取了一部分。",
}
