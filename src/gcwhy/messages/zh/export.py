MESSAGES = {
    "help": """\
示例：
  gcwhy export gc.log -o pauses.parquet
  gcwhy export logs/ -o safepoints.csv --table safepoints

把日志中的一张事件表写入文件。大小以字节计，时间以秒计。""",
    "output": "要写入的文件，格式由扩展名决定：.parquet、.csv 或 .jsonl。",
    "which": "pauses（默认）、phases、cycles、concurrent_phases、heap、stalls、safepoints、ages、printouts"
    " 或 notices。",
    "format": "无法判断 {path} 的格式。请使用以下扩展名之一：{formats:list}。",
    "table": "没有名为 {table!r} 的表。可选的表有：{tables:list}。",
    "done": "已把 {table} 表的 {rows:count} 行写入 {path}。",
}
