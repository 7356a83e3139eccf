MESSAGES = {
    "help": """\
示例：
  gcwhy check gc.log                                有警告即失败
  gcwhy check gc.log --max-pause 200ms --p99 50ms   限制停顿时间
  gcwhy check gc.log --min-throughput 98% --from 30s

全部达标时退出码为 0，有指标超限为 1，日志无法回答某项限制为 2。""",
    "option.max_pause": "允许的最长停顿，例如 200ms。",
    "option.p99": "停顿时间第 99 百分位的上限。",
    "option.max_full": "允许的 Full GC 次数上限。",
    "option.min_throughput": "非停顿时间占比的下限，例如 98%。",
    "option.fail_on": "出现该级别或更严重的发现即失败。未指定其他限制时默认为 warning。",
    "bad_share": "{option} 需要一个比例，例如 98%，而不是 {text!r}。",
    "bad_limit": "{name} 不能是 {limit}。",
    "max_pause": "最长停顿为 {value:seconds}，上限为 {limit:seconds}。",
    "p99": "p99 停顿为 {value:seconds}，上限为 {limit:seconds}。",
    "max_full": "Full GC 共 {value:count} 次，上限为 {limit:count} 次。",
    "min_throughput": "吞吐量为 {value:.2%}，下限为 {limit:.2%}。",
    "found": "有 {count:count} 项发现达到“{level}”或更严重的级别。",
    "none_found": "没有达到“{level}”或更严重级别的发现。",
    "unanswerable": "无法检查{what}：{why}",
    "what.max_pause": "最长停顿",
    "what.p99": "p99 停顿",
    "what.max_full": "Full GC 次数",
    "what.min_throughput": "吞吐量",
    "what.fail_on": "各项发现",
    "why.jstat": "jstat 的采样反映不出这一项。",
    "why.no_pauses": "当前日志级别不输出停顿。请用 -Xlog:gc* 记录。",
    "why.no_clock": "日志没有时间戳。",
    "why.too_short": "日志内容太少。",
    "why.unread": "{file}:{line} 像是一次停顿，却无法识别。",
    "why.dropped": "异步日志丢弃了部分行。请调高 AsyncLogBufferSize。",
    "of_run": "第 {number} 次运行，{source}：{text}",
    "outcome.passed": "{all:count} 项检查通过了 {count:count} 项。",
    "outcome.failed": "{all:count} 项检查中有 {count:count} 项未通过。",
    "outcome.unanswerable": "{all:count} 项检查中有 {count:count} 项无法从日志判断，按错误处理。",
}
