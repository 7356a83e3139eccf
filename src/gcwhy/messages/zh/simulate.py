MESSAGES = {
    "help": """\
示例：
  gcwhy simulate Main.java -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --jdk 21 -- -Xmx20M -Xlog:gc
  gcwhy simulate GcTest.java --entry testAllocation -- -XX:+UseSerialGC
  gcwhy simulate Main.java --like my-gc.log -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --html heap.html -- -Xmx20M

在模拟的堆上运行一个 Java 小程序，讲清每个对象分配到哪里、为什么。支持
Serial、Parallel、ParNew、CMS 和 G1 收集器，不需要安装 JDK。加上
-XX:+PrintGCDetails 或 -Xlog:gc 等参数，则改为输出与 JVM 一样的 GC 日志。
其他文件中的类会从包的根目录自动查找。""",
    "option.jdk": "JDK 版本：8、11、17、21 或 25。默认为 8；带 -Xlog 时为 17。",
    "option.entry": "入口：类名、方法名或 JUnit 测试方法。默认为第一个 main 方法，没有则为第一个测试。",
    "option.startup_used": "main 方法执行前 JVM 已在 Eden 区分配的大小，例如 2250K。",
    "option.startup_live": "其中一直存活的部分。",
    "option.like": "根据同一程序的真实 GC 日志推算上面两项。",
    "option.trace": "即使带了 GC 日志参数，也输出逐步讲解。",
    "option.all": "输出逐步讲解，不折叠已记录的步骤。",
    "option.max_steps": "最多执行多少步。默认为 1000000000。",
    "option.html": "生成一个可以单步查看堆变化的网页。",
    "no_program": "请指定要模拟的 Java 文件，或用 - 从标准输入读取。",
    "bad_size": "{option} 的值应写成 2250K、3M 这样的大小，而不是 {text}。",
    "like_or_startup": "--like 会自动推算启动时的内存占用，不能与 --startup-used、--startup-live 同时使用。",
    "note.escape_analysis": "逃逸分析消除了 {types:list} 的分配：这些对象没有逃逸出热点循环，JIT 编译器对它们做了"
    "标量替换（常说的“栈上分配”），不再占用堆。这里从第 {rounds:count} 次循环起生效，真实 JVM 的时机不固定。"
    "用 -XX:-DoEscapeAnalysis 可以关闭。",
    "note.jit": "真实 JVM 会对热点循环做 JIT 编译，之后不再使用的局部变量可能提前失效。加 -Xint 可以避免。",
    "note.log": "这份 GC 日志是模拟出来的，耗时为估算值。加 --trace 可以查看每次 GC 的原因。",
    "title": "{file}（JDK {jdk}，{collector} 收集器）",
    "died": "线程 {thread} 因 {error} 退出。",
    "died_at": "线程 {thread} 在 {file}:{line} 抛出 {error} 后退出。",
    "step.stopped": "模拟中止",
    "step.folded": "…… 省略 {young:count} 次 Young GC 和 {full:count} 次 Full GC，加 --all 查看更多 ……",
    "step.folded_others": "…… 省略 {young:count} 次 Young GC、{full:count} 次 Full GC 和 {others:count} 次其他 STW "
    "停顿，加 --all 查看更多 ……",
    "thread": "线程 {name}",
    "space.eden": "Eden 区",
    "space.from": "Survivor 区",
    "space.to": "Survivor 区",
    "space.survivor": "Survivor 区",
    "space.old": "老年代",
    "space.humongous": "Humongous 区",
    "move.allocated": "-> {space}",
    "move.copied": "-> {space}，年龄 {age}",
    "move.aged": "-> {space}：年龄 {age}，达到晋升阈值",
    "move.overflowed": "-> {space}：Survivor 区放不下",
    "move.compacted": "-> {space}",
    "move.stuck": "留在原地：没有空间可去",
    "move.freed": "被回收",
    "move.weak": "被回收：只剩弱引用",
    "move.soft": "被回收：软引用被清除",
    "move.phantom": "被回收：虚引用已入队",
    "more_moves": "其余 {count:count} 组较小的对象",
    "more_kept": "存活",
    "legend.program": "程序的对象",
    "legend.jvm": "JVM 自身的对象",
    "legend.unused": "已占用但没有对象",
    "legend.regions": "Region：E Eden，S Survivor，O 老年代，H Humongous 大对象（h 为其后续 Region），· 空闲",
}
