MESSAGES = {
    "humongous.drives": "{all:count} 次 GC 中有 {count:count} 次由 {half:bytes} 以上的 Humongous 大对象触发。"
    "每个大对象都要独占老年代 Region。",
    "humongous.crowds": "有 {count:count} 次 Full GC 或转移失败发生时，堆里挤满了 {half:bytes} 以上的 Humongous "
    "大对象。",
    "humongous.held": "大对象最多时占 {size:bytes}，即堆的 {share:share}。",
    "evacuation": "有 {count:count} 次 G1 找不到空闲 Region 来放存活对象。",
    "evacuation.worst": "这次 GC 之前，{heap:bytes} 的堆已用了 {used:bytes}。",
    "cms": "有 {count:count} 次 CMS 还没跑完老年代就满了，只能退化成单线程 Full GC，共停顿 {cost:seconds}。",
    "cms.starts": "CMS 一般在老年代占用 {share:share} 时才启动。",
    "promotion_failed": "有 {count:count} 次 Young GC 的晋升对象老年代放不下，连同随后的 Full GC 共停顿 "
    "{cost:seconds}。",
    "promotion_failed.fragmented": "晋升失败 {count:count} 次，共停顿 {cost:seconds}，可当时老年代还空着 "
    "{free:bytes}：碎片太多了。",
    "early": "新分配的对象有 {share:share} 晋升到老年代，随后就成了垃圾。",
    "early.threshold": "MaxTenuringThreshold 只有 {most:count}，对象来不及在新生代被回收。",
    "early.overflow": "启动之后 {share:share} 的 Young GC 里 Survivor 区都放不下，对象被提前晋升（动态年龄判定）。",
    "early.died": "累计晋升 {total:bytes}，而存活对象只有 {live:bytes}。",
    "preventive": "{all:count} 次 Young GC 中有 {count:count} 次是 G1 担心 Region 不够而提前做的，做完堆的占用为 "
    "{share:share}。",
    "goal": "{all:count} 次 Young GC 和 Mixed GC 中有 {count:count} 次超过了 {goal:seconds} 的停顿目标，一般要 "
    "{usual:seconds}。",
    "goal.default": "{all:count} 次 Young GC 和 Mixed GC 中有 {count:count} 次超过了 G1 默认的 {goal:seconds} "
    "停顿目标，一般要 {usual:seconds}。日志里看不出是否改过这个目标。",
    "growth": "要复制的对象没有变多，Young GC 却从 {first:seconds} 一路涨到 {last:seconds}。每次都要扫描的 GC Roots "
    "在变大，比如字符串常量池或已加载的类。",
    "growth.phase": "变慢的是{phase}。",
    "stall": "ZGC 回收跟不上分配，线程等内存等了 {count:count} 次，累计 {cost:seconds}。这在 STW 停顿时间里看不出来。",
    "stall.longest": "线程 {thread} 等了 {longest:seconds}。",
    "stall.failed": "有 {count:count} 次 Shenandoah 还没跑完堆就用光了，应用只能停下来等。",
    "stall.paced": "Shenandoah 回收跟不上分配，只能给线程限速（Pacing），累计 {cost:seconds}。这在 STW "
    "停顿时间里看不出来。",
    "stall.pacing": "仅一轮回收，Pacing 就让线程等了 {longest:seconds}。",
    "degenerated": "有 {count:count} 轮并发回收退化成 STW，共停顿 {cost:seconds}。",
    "cycles": "连续 {count:count} 轮并发标记几乎没回收到内存：剩下的 {used:bytes} 占老年代的 {share:share}，"
    "马上又触发下一轮。",
    "cycles.empty": "老年代只用了 {share:share}，却连续跑了 {count:count} 轮并发标记，几乎没回收到内存。"
    "日志里看不出触发原因。",
    "cycles.every": "每 {period:seconds} 启动一轮，每轮 {length:seconds}。",
    "incremental": "CMS 开了增量模式（i-CMS）。它是给一两个 CPU 的机器设计的，会拖长每一轮回收，"
    "而且不管需不需要都会启动。",
    "locker": "{all:count} 次 Young GC 中有 {count:count} 次被 JNI 临界区推迟，其间要分配内存的线程只能等着。",
    "locker.retries": "有 {count:count} 次分配因为 JNI 临界区迟迟不退出而失败，这会在堆还有空间时抛出 OOM。",
    "locker.request": "第一次申请的是 {size:bytes}。",
    "phase": "在 {count:count} 次较长的停顿里，{phase}占了 {share:share}。",
    "phase.worst": "这次停顿 {longest:seconds}，它占了 {share:share}。",
    "phase.references": "引用处理",
    "phase.remembered": "记忆集（RSet）处理",
    "phase.roots": "GC Roots 扫描",
    "phase.unloading": "类卸载和字符串清理",
    "phase.rescan": "重新标记阶段的 Rescan",
    "long": "有 {count:count} 次停顿超过 {least:seconds}，最长 {longest:seconds}。",
    "long.others": "超过 {least:seconds} 的停顿共 {all:count} 次，其中 {count:count} 次既不是 Full GC，"
    "也不能用其他问题解释，最长 {longest:seconds}。",
    "overhead": "每 {period:seconds} 就有一次 Young GC，占运行时间的 {share:share}。",
    "overhead.part": "日志中有 {span:seconds}，每 {period:seconds} 就有一次 Young GC，占这段时间的 {share:share}。",
    "overhead.size": "新生代约 {young:bytes}，每次停顿一般 {usual:seconds}。",
    "evacuation.full": "有 {count:count} 次 G1 找不到空闲 Region 来放存活对象，其中 {full:count} 次引发了 Full GC。",
    "long.one": "有一次停顿长达 {longest:seconds}。",
}
