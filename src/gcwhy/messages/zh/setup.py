MESSAGES = {
    "unknown_jdk": "暂不支持 JDK {jdk}，可选版本：{known:list}。",
    "other_collector": "暂不支持 {flags:list} 对应的收集器，请改用 -XX:+UseG1GC、"
    "-XX:+UseParallelGC 或 -XX:+UseSerialGC。",
    "heap_too_large": "最大只能模拟 {limit:bytes} 的堆。",
    "too_many_regions": "最多只能模拟 {limit:count} 个 Region，请调大 -XX:G1HeapRegionSize。",
    "alignment": "ObjectAlignmentInBytes 必须是 2 的幂，否则 JVM 无法启动。",
    "live_above_used": "--startup-live（{live:bytes}）是 --startup-used（{used:bytes}）的一部分，不能比它大。",
    "startup_too_large": "{heap:bytes} 的堆连 JVM 启动时创建的对象都放不下。",
    "note.jdk": "默认按 JDK {jdk} 模拟，可用 --jdk 换版本。",
    "note.collector": "JDK {jdk} 默认使用 {collector} 收集器。书上的例子多用 Serial，可加 -XX:+UseSerialGC。",
    "note.memory": "没有指定 -Xms 和 -Xmx，堆大小与真实 JVM 一样按本机内存（{memory:bytes}）计算；要模拟其他机器，"
    "可加 -XX:MaxRAM。",
    "note.pretenure": "-XX:PretenureSizeThreshold 对 {collector} 无效，加上 -XX:+UseSerialGC 才能看到效果。",
    "note.unmodelled": "以下 JVM 参数暂不支持，真实 JVM 的行为或输出可能因此不同：{flags:list}。",
    "note.agent": "agent 在 main 之前分配的对象没有计入，可用 --like 或 --startup-used 补上。",
    "like.collector": "{path} 是 {collector} 的日志，目前只支持 Serial、Parallel、ParNew、CMS 和 G1。",
    "like.no_sizes": "{path} 里没有带内存大小的 GC 记录，无法拟合。请加上 -XX:+PrintGCDetails 或 -Xlog:gc* 重新运行。",
    "like.fitted": "按 {path} 拟合：那次运行在 main 之前已分配约 {used:k}，其中 {live:k} 存活；"
    "用命令行直接启动则是 {plain_used:k} 和 {plain_live:k}。",
    "like.differs": "结果不同的原因就在这里：直接启动会发生 {young} 次 Young GC 和 {full} 次 Full GC，"
    "第一次在第 {line} 行。IDE、agent 和很长的 classpath 都会在 main 之前分配对象。",
    "like.none": "结果不同的原因就在这里：直接启动根本不会触发 GC。IDE、"
    "agent 和很长的 classpath 都会在 main 之前分配对象。",
    "like.same": "直接启动时，GC 过程也是一样的。",
    "like.no_fit": "无论启动时分配多少对象，这个程序都得不到 {path} 的结果；最接近的是已分配 {used:k}、存活 {live:k}。"
    "请确认程序和 JVM 参数与日志一致。",
    "like.mismatch": "日志里有 {real:count} 次 GC，模拟结果是 {count:count} 次，或者类型不同。",
    "like.sizes": "第 {number} 次 GC 之后，日志里堆已用 {real:k}，模拟结果是 {simulated:k}。",
    "like.exit": "退出时，日志里堆已用 {real:k}，模拟结果是 {simulated:k}。",
    "like.capacity": "日志里的堆容量是 {real:k}，按这些参数却是 {simulated:k}。请给出那次运行的 JVM 参数。",
}
