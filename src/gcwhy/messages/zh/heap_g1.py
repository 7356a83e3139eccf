MESSAGES = {
    "layout": "G1 把堆划分为 {count:count} 个 {region:k} 的 Region。按停顿时间目标估算，"
    "Eden 区目前最多用 {eden:count} 个。超过 {half:k} 的对象是 Humongous 大对象。",
    "layout_fixed": "G1 把堆划分为 {count:count} 个 {region:k} 的 Region。JVM 参数把新生代固定为 {eden:count} 个，"
    "停顿时间目标不再影响它的大小。超过 {half:k} 的对象是 Humongous 大对象。",
    "humongous": "{name}（{size:k}）超过了 Region 的一半，是 Humongous 大对象：不进 Eden 区，"
    "独占 {count:count} 个连续的 Region。",
    "humongous_crosses": "加上它，老年代和 Humongous Region 共 {old:k}，超过了阈值 {threshold:k}（堆的 {share:share}，"
    "即 InitiatingHeapOccupancyPercent），所以先做一次 Young GC 来启动并发标记。",
    "already_marking": "它本会触发并发标记，但上一轮还没结束。",
    "eden_full": "Eden 区的 {count:count} 个 Region 已经用完。",
    "no_free_region": "Eden 区还需要一个 Region，但已经没有空闲的了。",
    "no_run": "这个对象需要 {count:count} 个连续的空闲 Region；现在空闲 {free:count} 个，最多连续 {run:count} 个。",
    "preventive": "空闲 Region 只剩 {free:count} 个，G1 趁存活对象还放得下，提前做一次 GC。",
    "young_in_vain": "Young GC 之后仍放不下 {size}，G1 只好退化为 Full GC。",
    "upgraded": "Young GC 之后没有任何空闲 Region，G1 紧接着做 Full GC。",
    "never_fits": "{size:k} 比整个堆（{heap:k}）还大。",
    "no_room": "{count:count} 个 Region 里都有存活对象，而 G1 只能在空闲 Region 里分配，所以连 {size} 也放不下。",
    "eager_reclaim": "有 {count:count} 个基本类型的 Humongous 数组不再被引用，"
    "Young GC 不必等并发标记就能回收它们（Eager Reclaim）。",
    "evacuation_failed": "转移失败（Evacuation Failure / To-space exhausted）："
    "没有空闲 Region 可以存放 {size} 存活对象，它们所在的 Region 连同垃圾一起原地变为老年代。",
    "over_threshold": "老年代和 Humongous Region 共 {old:k}，超过了阈值 {threshold:k}（堆的 {share:share}），"
    "下一次 Young GC 会启动并发标记。",
    "marking_starts": "并发标记开始，在程序运行的同时找出老年代里的垃圾。",
    "undone": "老年代和 Humongous Region 现在共 {old:k}，没有超过阈值，并发标记取消（Concurrent Undo Cycle）。",
    "remark": "并发标记结束，这次 STW 停顿完成最终标记，并清除指向垃圾的弱引用。",
    "cleanup": "这次 STW 停顿结束本轮标记。没有存活对象的 Region 此时都已释放。",
    "candidates": "有 {count:count} 个老年代 Region 值得回收，再做一次 Young GC 之后就开始 Mixed GC。",
    "no_candidates": "老年代 Region 里的垃圾都不多，不需要 Mixed GC。",
    "prepare_mixed": "下一次将是 Mixed GC。",
    "mixed": "除新生代外，还回收垃圾最多的 {count:count} 个老年代 Region，Garbage First 由此得名。"
    "还剩 {left:count} 个。",
    "aborted": "正在进行的并发标记作废。",
    "eden_resized": "根据停顿时间目标和空闲 Region 的数量，下一个 Eden 区为 {count:count} 个 Region。",
    "grows": "GC 时间占比超过了 GCTimeRatio 的要求，堆从 {before:count} 个 Region 扩容到 {after:count} 个。",
    "resized": "为了让空闲比例保持在 MinHeapFreeRatio 和 MaxHeapFreeRatio 之间，"
    "堆从 {before:count} 个 Region 调整为 {after:count} 个。",
    "note.timing": "并发标记与程序同时运行，它的停顿落在哪里、分配 Humongous 大对象时它是否已经结束，都取决于时序。"
    "真实运行可能与此不同，每次也可能不一样。",
    "note.sizing": "G1 按实测耗时调整 Eden 区和堆的大小，这里的耗时是估算的，真实运行的 Young GC 可能多几次或少几次。",
}
