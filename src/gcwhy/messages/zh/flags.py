MESSAGES = {
    "help": """\
示例：
  gcwhy flags --jdk 17 --memory 2g --cpus 1 -- -XX:MaxRAMPercentage=75 -Xmx1g
  gcwhy flags --to 21 -- -Xmx4g -XX:+UseConcMarkSweepGC -Xloggc:gc.log

不需要日志，直接算出一组 JVM 参数实际得到的堆大小和收集器，并指出哪些参数
会导致启动失败、不起作用、互相冲突或有害。也可以粘贴完整的 java 命令行。""",
    "bad_size": "JVM 不接受 {flag}。大小应写成整数加 k、m 或 g，例如 -Xmx512m。",
    "malformed": "JVM 不接受 {flag}。请写成 -XX:+名称、-XX:-名称 或 -XX:名称=值，中间不要有空格。",
    "needs_hyphen": "{flag} 的开头不是半角连字符（-）。从网页复制的文本常有这个问题。",
    "argument_file": "不会读取 {flag} 这类参数文件，请直接给出参数。",
    "after_main": "{flag} 位于 {main} 之后，JVM 会把它当作程序的参数。请把 JVM 参数放在前面。",
    "needs_number": "JVM 不接受 {flag}。请写成 -XX:{name}=数值。",
    "needs_sign": "JVM 不接受 {flag}。请写成 -XX:+{name} 或 -XX:-{name}。",
    "at_least": "JVM 不接受 {flag}：取值不能小于 {low}。",
    "out_of_range": "JVM 不接受 {flag}：取值必须在 {low} 到 {high} 之间。",
    "exceeds": "JVM 不接受 {flag}：它不能大于 {other}。",
    "two_collectors": "不能同时指定两种收集器：{flags:list}。",
    "unrecognized": "JDK {jdk} 没有 {name} 这个参数，JVM 无法启动。",
    "did_you_mean": "JDK {jdk} 没有 {name} 这个参数，JVM 无法启动。是不是想写 {close}？",
    "use_xlog": "JDK {jdk} 没有 {name} 这个参数，JVM 无法启动。JDK 9 及以上请改用 -Xlog:gc*。",
    "no_xlog": "JDK 8 不支持 -Xlog，JVM 无法启动。请改用 -XX:+PrintGCDetails，或选择更新的 JDK。",
    "bad_xlog": "JVM 不接受 {flag}。请写成 -Xlog:标签=级别:输出:修饰符，例如 -Xlog:gc*=info:stdout:uptime。",
    "heap_too_small": "{size:bytes} 的堆太小，JVM 不接受。是不是漏写了单位？例如 -Xmx512m。",
    "initial_above_maximum": "初始堆（-Xms，{initial:bytes}）大于最大堆（-Xmx，{maximum:bytes}），JVM 不接受。",
    "needs_value": "JVM 不接受 {flag}，应写成 -XX:{name}=值。",
    "needs_point": "JDK {jdk} 不接受 {flag}：必须带小数点，即 {flag}.0。",
    "option.jdk": "这些参数对应的 JDK 版本，默认取支持它们的最新版本。",
    "option.to": "把参数转换成这个 JDK 版本的写法。",
    "option.memory": "机器或容器的内存，例如 2g。",
    "option.cpus": "机器或容器的 CPU 数。",
    "some_builds": "只有部分厂商的 JDK {jdk} 支持 {name}，其他的无法启动。",
    "one_of": "JVM 不接受 {flag}，取值只能是 {values:list} 之一。",
    "no_collector": "{flag} 关闭了默认收集器，又没有指定别的收集器，JVM 无法启动。",
}
