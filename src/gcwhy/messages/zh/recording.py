MESSAGES = {
    "unreadable": "{file} 是 JFR 文件，但没有一个 chunk 完整到可以解析。请重新导出：jcmd PID JFR.dump filename=app.jfr",
    "damaged": "{file} 从第 {offset:count} 字节开始的 chunk 被截断或已损坏，只分析了能读出的部分。",
    "incomplete": "JFR 文件 {file} 有一部分被截断或已损坏，可能缺少部分 GC。",
    "version": "{file} 的 JFR 格式版本是 {version}。gcwhy 支持 OpenJDK 8u262 和 JDK 9 及以上的 JFR 文件，"
    "不支持 Oracle JDK 7、8 的旧格式，请改用该 JVM 的 GC 日志。",
    "huge_chunk": "{file} 中有一个 chunk 超过 {limit:bytes}，超出了 gcwhy 的上限。",
    "heading.allocation": "内存分配热点",
    "heading.classes": "增长最多的类",
    "heading.largest": "占用最多的类（过一段时间再取一份直方图，就能看出哪些在增长）",
    "heading.native": "进程内存构成",
    "heading.crash": "崩溃原因",
    "column.share": "占比",
    "column.size": "大小",
    "column.method": "方法",
    "column.class": "类",
    "column.growth": "增长",
    "column.rate": "每分钟",
    "column.instances": "实例数",
    "column.area": "区域",
    "area.heap": "堆",
    "area.metaspace": "元空间",
    "area.code": "Code Cache",
    "area.threads": "线程栈",
    "area.gc": "GC 数据结构",
    "area.direct": "直接内存",
    "area.jvm": "JVM 其他部分",
    "area.untracked": "NMT 之外的内存",
    "area.resident": "常驻内存（RSS）",
    "area.limit": "内存上限",
    "unknown_method": "（未记录调用栈）",
    "site": "{place}：{share:share}，{count:count} 个样本",
    "site_of_class": "{place} 分配 {name}：{share:share}，{count:count} 个样本",
    "called_by": "调用方：{callers}",
    "held_by": "引用链：{path}",
    "class_grew": "{name} 增加 {size:bytes}（{count:count} 个实例）",
    "classes_grew": "增长最多的类：{classes:list}。",
    "no_class_grew": "{count} 份直方图之间没有类在增长。",
    "histograms_grew": "{count} 份类直方图之间，堆中对象从 {first:bytes} 涨到 {last:bytes}。如果应用已经预热完、"
    "负载也平稳，就是内存泄漏。",
    "find_holder": "录制一段 JFR，查看这些对象在哪里分配、被谁引用。",
    "survivors": "{method} 在录制期间陆续分配的对象还留在堆里，但从堆的数据还不能确定是内存泄漏。",
    "no_paths": "这份 JFR 没有记录到 GC Roots 的引用链，用 gcwhy record PID --leak 可以得到。",
    "by_class": "带调用栈的存活对象样本太少，下面列出的是创建这些类的实例的方法。",
    "no_stacks": "这份 JFR 只记录了存活对象的类，没有调用栈。"
    "请用 gcwhy record PID --leak 或 settings=profile 重新录制。",
    "few_survivors": "这份 JFR 只有 {count:count} 个存活对象样本，不足以定位泄漏点。请在堆持续增长时多录一会儿："
    "gcwhy record PID --for 10m --leak",
    "few_allocations": "这份 JFR 只有 {count:count} 个分配样本，不足以定位分配热点。"
    "请用 gcwhy record PID 或 settings=profile 重新录制。",
    "no_humongous": "从这份 JFR 的样本看不出是谁分配了 Humongous 大对象。gcwhy record PID 会记录每一次大对象分配。",
    "humongous_share": "至少 {share:share} 的分配量来自超过 {half:bytes} 的 Humongous 大对象。它们不经过新生代，"
    "不过目前还没有触发多少 GC。",
    "no_system_gc": "这份 JFR 没有录到 System.gc() 调用，请延长录制时间。",
    "no_survivors": "这份 JFR 没有存活对象的样本，请用 gcwhy record PID --leak 重新录制。"
    "较新的 JDK 在使用 Shenandoah 时不做这种采样。",
    "histograms_grew_a_little": "{count} 份类直方图之间，堆中对象从 {first:bytes} 涨到 {last:bytes}。"
    "涨幅还不足以断定是内存泄漏，请再观察一段时间。",
    "unproven": "录制期间没有回收过老年代，这些对象也可能已经是垃圾。用 gcwhy record PID --leak 可以确认，"
    "并得到引用链。",
    "no_collections": "这份 JFR 录制时没有开启 GC 事件。请同时提供 GC 日志，或用 gcwhy record PID 重新录制。",
    "one_array": "增长主要来自同一个数组：每次装满，它就扩容成更大的数组。",
    "weak_survivors": "存活对象的样本很少，下面的方法只能作为线索。要确认，请在堆持续增长时多录一会儿："
    "gcwhy record PID --for 10m --leak",
    "system_gc_around": "每次调用前后，这个线程都在下面的方法里，可以从它查起。",
    "system_gc_thread": "调用来自线程“{thread}”。JDK 17 起 JFR 才会记录调用方法。",
    "crash": "hs_err 文件记录的原因是 {reason}。",
    "crash.no_reason": "hs_err 文件开头记录崩溃原因的几行缺失了。",
    "crash.frame": "出错的栈帧：{frame}",
    "crash.thread": "出错的线程：{thread}",
    "crash.library": "问题出在 native 代码，与堆无关。请升级或替换这个库；hs_err 文件里的“Java frames”是它的调用方。",
    "crash.jvm": "调整 GC 参数解决不了这个问题。请升级到该 JDK 的最新补丁版本，"
    "并检查 hs_err 文件的“Java frames”里是否用到了 Unsafe 或 JNI。",
    "native.refused": "JVM 因操作系统拒绝分配内存而崩溃，不是堆满了：{reason}。",
    "native.sizes": "崩溃时：{parts:list}。",
    "native.make_room": "给机器加内存或 swap，或者调小 -Xms 和 -Xmx，并检查同机的其他进程。",
    "native.full": "进程已用 {used:bytes}，上限是 {limit:bytes}（{share:share}），其中堆外内存 {outside:bytes}。"
    "到达上限会被系统直接杀掉（OOMKilled），不会抛 OutOfMemoryError。",
    "native.no_room": "堆最大 {heap:bytes}，加上堆外内存 {outside:bytes}，超过了 {limit:bytes} 的上限。堆还没用满，"
    "进程就会被系统杀掉（OOMKilled）。",
    "native.grew": "堆外内存中，{area}增长了 {growth:bytes}，达到 {size:bytes}。这部分不受 -Xmx 限制。",
    "native.grows": "堆外内存中，{area}增长了 {growth:bytes}（每分钟 {rate:bytes}），达到 {size:bytes}。"
    "这部分不受 -Xmx 限制。",
    "native.calm": "堆外内存共 {outside:bytes}。容器的内存上限要同时容纳它和 -Xmx。",
    "native.part": "{area} {size:bytes}",
    "native.parts": "内存构成：{parts:list}。",
    "native.fit_heap": "把堆限制在 {size:bytes}，给堆外内存留出空间，另留一成余量。",
    "native.raise_limit": "如果堆不能缩小，就把内存上限提高到 {size:bytes}。",
    "native.track": "开启 NMT（Native Memory Tracking）后重启，才能看出是哪一部分。",
    "native.fix.direct": "排查一直被引用或没有释放的 DirectByteBuffer（常见于 Netty）。"
    "设置 -XX:MaxDirectMemorySize 后，进程不会被直接杀掉，而是抛出带调用栈的 OutOfMemoryError。",
    "native.fix.threads": "每个线程都有自己的栈。排查没有上限或没有关闭的线程池。",
    "native.fix.metaspace": "排查类加载器泄漏，或不断动态生成的类。",
    "native.fix.jvm": "用 -XX:NativeMemoryTracking=detail 重启，再执行 jcmd PID VM.native_memory detail，"
    "查看是 JVM 的哪一部分在占用。",
    "native.fix.untracked": "这部分不是 JVM 分配的。排查 native 库、没有关闭的 Inflater/Deflater 和 mmap 的文件；"
    "使用 glibc 时可以试试 MALLOC_ARENA_MAX=2。",
    "native.heap_limit": "堆上限 {size:bytes}",
    "native.machine": "机器或容器内存 {size:bytes}",
    "native.free": "系统剩余可分配内存 {size:bytes}",
    "native.neighbours": "这个 JVM 只占 {size:bytes}，内存是被其他进程用掉的。请停掉或迁走一部分进程，"
    "或者给机器加内存、swap（虚拟内存）。",
    "native.other_limit": "系统还有空闲内存，说明是触到了某项限制。"
    "请检查 ulimit -v、vm.max_map_count、vm.overcommit_memory，以及是否用了 32 位 JVM。",
    "native.thread_limit": "系统拒绝创建线程。请检查 ulimit -u 和容器的进程数上限（pids）。"
    "20.10.10 之前的 Docker 运行较新的镜像时也会这样。",
}
