MESSAGES = {
    "help": """\
示例：
  gcwhy gc.log                          给出结论、关键指标和修改建议
  gcwhy explain gc.log --at 14:03:07    这次超时是不是 GC 造成的？
  gcwhy report gc.log -o report.html    生成可附在故障工单里的离线报告
  gcwhy whatif gc.log -- -Xmx4g         重启之前，先预测换一组参数的效果
  gcwhy simulate Main.java -- -Xmx20M   看每个对象去了哪里，以及为什么

gcwhy 告诉你 JVM 为什么这样回收垃圾，以及该改什么。
PATH 可以是文件、目录、压缩包，或表示标准输入的 -。""",
    "no_option": "没有 {name} 这个选项。",
    "missing": "缺少 {name}。",
    "bad_usage": "用法有误：{detail}",
    "see_help": "{problem}用法见 `{command} --help`。",
    "choices": "{name} 只能是 {choices:list} 之一。",
    "usage": "用法：",
    "options": "选项：",
    "verbs": "命令：",
    "show_help": "显示本帮助。",
    "version": "显示版本号。",
    "lang": "输出语言，默认跟随系统区域设置。",
    "json": "输出 JSON。",
    "from": "忽略 T 之前的内容。T 是运行时长（90s、1h30m）或时刻（14:03、2027-01-02T14:03）。",
    "to": "忽略 T 之后的内容。",
    "reading": "正在读取",
    "force": "输出文件已存在时覆盖它。",
    "verb.analyze": "给出结论和关键指标（默认命令）。",
    "verb.explain": "逐个字段讲解每次回收。",
    "verb.report": "生成单个离线 HTML 报告。",
    "verb.export": "把事件导出为 Parquet、CSV 或 JSON Lines。",
    "verb.compare": "比较两份日志，指出哪里变好、哪里变差。",
    "verb.check": "按停顿、吞吐量或诊断结果判定 CI 是否通过。",
    "verb.watch": "实时跟踪不断增长的日志。",
    "verb.fleet": "给大量 JVM 的日志排序，问题最严重的在前。",
    "verb.simulate": "在模拟的堆上运行一个小型 Java 程序。",
    "verb.whatif": "预测同样的负载在另一组参数下的表现。",
    "verb.tune": "搜索更合适的参数。",
    "failed": "系统调用失败：{reason}。",
    "not_html": "这里生成的是 HTML 页面，文件名 {path} 与内容不符，请以 .html 结尾。要贴进工单或供脚本使用，请用 "
    "`gcwhy analyze --markdown` 或 `--json`。",
    "markdown": "输出 Markdown，可直接贴进工单或 PR。",
    "was": "日志里没有记录 JVM 参数时，用它给出当时的参数。",
    "verb.record": "采集运行中的 JVM，定位引起 GC 问题的代码。",
    "verb.trial": "用不同的 JVM 参数实际运行你的命令，实测效果。",
    "verb.flags": "检查一组 JVM 参数的实际效果，或迁移到另一个 JDK 版本。",
    "verb.serve": "启动本地网页应用：拖入日志，或边改程序边看堆。",
    "bad_duration": "{option} 需要带单位的时间，例如 200ms 或 1.5s，而不是 {text!r}。",
    "two_formats": "--json 和 --markdown 只能二选一。",
}
