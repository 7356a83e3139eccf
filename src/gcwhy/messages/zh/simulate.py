MESSAGES = {
    "help": """\
示例：
  gcwhy simulate Main.java -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --jdk 17 -- -XX:+UseSerialGC -Xmx20M -Xlog:gc
  gcwhy simulate Main.java --like my-gc.log -- -Xms20M -Xmx20M -Xmn10M
  gcwhy simulate Main.java --html heap.html -- -Xmx20M

在模拟的 Serial 或 Parallel 堆上运行一个 Java 小程序，说明每个对象去了哪里、
为什么。不需要安装 JDK。带上 -XX:+PrintGCDetails、-Xlog:gc 等日志参数时，
改为输出 JVM 格式的日志。""",
    "option.jdk": "JDK 版本：8、11、17、21 或 25。默认为 8；带 -Xlog 时为 17。",
    "option.startup_used": "JVM 在 main 之前已在 Eden 区分配的大小，例如 2250K。",
    "option.startup_live": "其中一直存活的部分。",
    "option.like": "根据同一程序的真实日志拟合这两个值。",
    "option.trace": "即使带有日志参数，也输出分步说明。",
    "option.all": "输出分步说明，不折叠已记录的步骤。",
    "option.max_steps": "程序执行这么多步之后停止。默认为 500000000。",
    "option.html": "生成一个可以逐步查看堆的网页。",
    "bad_size": "{option} 需要 2250K 或 3M 这样的大小，而不是 {text}。",
    "unknown_jdk": "不支持模拟 JDK {jdk}。可选版本：{known:list}。",
    "other_collector": "不支持模拟 {flags:list} 所选的回收器。请使用 -XX:+UseSerialGC 或 -XX:+UseParallelGC。",
    "heap_too_large": "最大只能模拟 {limit:bytes} 的堆。",
    "alignment": "ObjectAlignmentInBytes 必须是 2 的幂，否则 JVM 不接受。",
    "live_above_used": "--startup-live（{live:bytes}）是 --startup-used（{used:bytes}）的一部分，不能比它更大。",
    "startup_too_large": "{heap:bytes} 的堆放不下 JVM 的启动对象。",
    "like_or_startup": "--like 会拟合启动数据，因此不能与 --startup-used、--startup-live 同时使用。",
    "like.collector": "{path} 是 {collector} 的日志，而模拟器只支持 Serial 和 Parallel。",
    "like.no_sizes": "{path} 中没有带大小的回收记录，无法拟合。请用 -XX:+PrintGCDetails 或 -Xlog:gc* 记录该程序。",
    "like.fitted": "根据 {path} 拟合：那个 JVM 在 main 之前已分配约 {used:k}，其中 {live:k} 存活；"
    "直接用命令行启动时分别为 {plain_used:k} 和 {plain_live:k}。",
    "like.differs": "这就是结果不同的原因：直接启动时，这个程序会发生 {young} 次新生代回收和 {full} 次 Full GC，"
    "第一次在第 {line} 行。IDE、agent 和很长的类路径都会在 main 之前分配对象。",
    "like.none": "这就是结果不同的原因：直接启动时根本不会发生回收。"
    "IDE、agent 和很长的类路径都会在 main 之前分配对象。",
    "like.same": "直接启动时发生的回收与此相同。",
    "like.mismatch": "即便如此，日志中有 {real:count} 次回收，模拟中有 {count:count} 次，或者种类不同。"
    "请确认程序和参数与日志一致。",
    "like.capacity": "日志中的堆容量为 {real:k}，而这些参数得到的是 {simulated:k}。请给出那次运行的参数。",
    "note.jdk": "默认按 JDK {jdk} 模拟，可用 --jdk 选择其他版本。",
    "note.parallel": "默认使用 Parallel（JDK {jdk} 的默认回收器），可用 -XX:+UseSerialGC 选择 Serial。",
    "note.not_g1": "JDK {jdk} 默认使用 G1，而模拟器不支持 G1。"
    "这里按 Parallel 模拟：真实 JVM 也请加上 -XX:+UseParallelGC。",
    "note.memory": "没有 -Xms 和 -Xmx 时，堆的大小取决于机器；这里假定内存为 {memory:bytes}。",
    "note.pretenure": "Parallel 会忽略 -XX:PretenureSizeThreshold，它只对 Serial 有效。",
    "note.unmodelled": "以下参数没有模拟，但可能改变真实 JVM 的行为或输出：{flags:list}。",
    "note.agent": "agent 会在 main 之前分配对象，这部分没有模拟。请使用 --like 或 --startup-used。",
    "note.adaptive": "Parallel 根据估算的耗时调整了各区大小。真实运行会与此不同，而且每次都不一样。",
    "note.jit": "这里的程序始终是解释执行的。真实 JVM 会编译热点循环，并可能省去一些分配；-Xint 可以避免这一点。",
    "note.log": "这份日志是模拟的，其中的时间是估算值。加上 --trace 可以查看原因。",
    "title": "{file}，JDK {jdk}，{collector}",
    "step.start": "main 之前",
    "step.exit": "退出，共 {count:count} 次回收",
    "step.stopped": "已停止",
    "step.folded": "…… 省略 {young:count} 次新生代回收和 {full:count} 次 Full GC，--all 可显示更多 ……",
    "start.rounded": "堆的大小向上取整为 2M 的倍数，从 {asked:k} 变为 {heap:k}。",
    "start.layout": "新生代共 {young:k}，但新对象只能使用 Eden 区的 {eden:k}，其余是两个 {survivor:k} 的 Survivor 区。"
    "日志只统计 Eden 区和一个 Survivor 区，即 {printed:k}。老年代为 {old:k}。",
    "start.used": "Eden 区此时已用 {used:k}：启动对象占 {objects:k}（其中 {live:k} 存活），"
    "各线程分配缓冲区（TLAB）的未用部分占 {tails:k}。",
    "start.archived": "老年代一开始就有 {size:k} 来自类数据归档的对象。",
    "exit.thread": "退出时启动器会再附加一个线程，它的 TLAB 使 Eden 区多用了 {size:k}。",
    "exit.full": "堆已经放不下启动器在退出时附加的线程。",
    "exit.metaspace": "类约占用 {used:k} 元空间。元空间是本地内存，既不属于堆，也不是直接内存；"
    "日志中的 reserved 只是预留的地址空间。",
    "space.eden": "Eden 区",
    "space.from": "Survivor 区",
    "space.to": "Survivor 区",
    "space.old": "老年代",
    "move.allocated": "-> {space}",
    "move.copied": "-> {space}，年龄 {age}",
    "move.aged": "-> {space}：年龄 {age} 达到阈值",
    "move.overflowed": "-> {space}：Survivor 区放不下",
    "move.compacted": "-> {space}",
    "move.stuck": "留在原地：哪里都放不下",
    "move.freed": "已释放",
    "move.weak": "已释放：弱引用被清除",
    "move.soft": "已释放：软引用被清除",
    "move.phantom": "已释放：虚引用已入队",
    "more_moves": "另有 {count:count} 组较小的对象",
    "legend.program": "程序的对象",
    "legend.jvm": "JVM 自身的对象",
    "legend.unused": "算作已用的空隙",
}
