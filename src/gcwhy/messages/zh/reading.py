MESSAGES = {
    "stdin": "标准输入",
    "empty": "{paths:list} 是空的。",
    "no_gc_log": "{paths:list} 里没有 GC 日志。",
    "how_to_log": """\
{problem}
要记录 GC 日志，请在启动 JVM 时加上：
  JDK 9 及以上      -Xlog:gc*,safepoint:file=gc.log:time,uptime,level,tags
  JDK 8             -Xloggc:gc.log -XX:+PrintGCDetails -XX:+PrintGCDateStamps""",
    "too_many_shapes": "{file} 中 GC 行的格式超过 {limit:count} 种，这不可能是 JVM 打印的。",
    "long_record": "{file} 中有一行 GC 输出超过 {limit:bytes}，请先恢复它的换行。",
    "too_many_runs": "{file} 包含超过 {limit:count} 次 JVM 运行，请分批读取。",
    "bad_time": "{text!r} 不是有效的时间。请给出运行时长（如 90s、1h30m）或时刻（如 14:03:07、2027-01-02T14:03:07）。",
    "no_clock": "这份日志没有时间戳，无法按时间定位。",
    "no_dates": "这份日志只有运行时长，没有日期。请给出运行时长，如 90s。",
    "which_day": "日志在不止一天里经过了 {time}。请加上日期，如 {example}。",
    "empty_window": "这两个时间之间没有日志。日志的范围是 {start:seconds} 到 {end:seconds}。",
}
