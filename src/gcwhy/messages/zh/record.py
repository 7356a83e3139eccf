MESSAGES = {
    "help": """\
示例：
  gcwhy record 8936 -o rec                   录制 1 分钟，查看分配热点
  gcwhy record 8936 --for 10m --leak -o rec  定位内存泄漏及其引用链

通过 jcmd 对运行中的 JVM 录制 JFR，保存文件并立即分析。
按 Ctrl-C 可提前结束，已录制的内容会保留。""",
    "option.for": "录制时长，例如 30s、10m。默认 60s。",
    "option.output": "保存文件的目录，须为新目录或空目录。默认 gcwhy-PID-日期-时间。",
    "option.leak": "同时定位内存泄漏及其到 GC Roots 的引用链。这会造成 3 次 STW，每次与一次 Full GC 相当。",
    "is_a_pid": "没有名为 {pid} 的文件。如果这是 JVM 的进程号，请用：gcwhy record {pid}",
    "bad_length": "--for 须在 1s 到 24h 之间。",
    "recording": "正在录制 {pid}",
    "saved": "已保存到 {folder}：{files:list}。",
    "not_empty": "{folder} 里已有文件，请指定新目录或空目录。",
    "no_process": "进程 {pid} 不存在。不带参数执行 jcmd 可以列出运行中的 JVM。",
    "not_a_jvm": "进程 {pid}（{name}）不是 JVM。不带参数执行 jcmd 可以列出运行中的 JVM。",
    "denied": "进程 {pid} 属于其他用户，请以该用户或 root 身份运行 gcwhy。",
    "no_jcmd": "在该 JVM 的安装目录、JAVA_HOME 和 PATH 中都没有找到 jcmd。它随 JDK 提供，JRE 里没有。",
    "failed": "jcmd {command} 执行失败：{said}",
    "no_recorder": "这个 JVM 无法启动 JFR，只记录内存数据。JVM 的回复：{said}",
    "exited": "进程 {pid} 在录制期间退出了。",
    "nothing": "没有录到任何内容。",
}
