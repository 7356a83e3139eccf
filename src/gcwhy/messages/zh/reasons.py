MESSAGES = {
    "eden_full": "Eden 区已满：{eden:k} 中用了 {used:k}。",
    "eden_short": "Eden 区只剩 {eden:k} - {used:k} = {free:k}，可见新对象比这更大。",
    "startup_share": "第一次回收时，Eden 区里的并不都是程序自己的对象：main 开始之前，JVM 以及 agent、IDE "
    "启动器就已经在这里分配了。",
    "tenure_at_once": "MaxTenuringThreshold 为 0，所以存活对象一律立即晋升。",
    "overflow": "存活了 {survived:k}，而 Survivor 区只有 {survivor:k}，所以至少有 {excess:k} "
    "不论年龄都只能进入老年代。",
    "overflow_whole": "Survivor 区只装了 {kept:k}，是因为对象不能拆开：放不下的对象会被整个直接复制到老年代。",
    "promoted_from_eden": "此前熬过回收的对象最多只有 {aged:k}，所以至少有 {least:k} 从 Eden 区直接进了老年代。"
    "Survivor 区放不下的对象就会这样。",
    "promoted_all_new": "新生代里没有熬过回收的对象，所以这 {least:k} 是从 Eden 区直接进入老年代的。"
    "Survivor 区放不下的对象就会这样。",
    "aged_out": "Survivor 区本来装得下全部存活对象，所以晋升的是年龄达到晋升阈值 {threshold} 的对象。",
    "aged_out_unknown": "Survivor 区本来装得下全部存活对象，所以晋升的是年龄达到晋升阈值的对象。",
    "estimate": "日志不打印预计晋升量，这里按 HotSpot 的算法重算：历次晋升量的平均值加三倍偏差。",
    "archived": "老年代一开始就有的 {size:k} 来自 JDK 的类数据归档，较新的版本会把它直接载入老年代。",
    "old_at_start": "还没发生回收，老年代就有 {size:k}。较新的 JDK 可能从类数据归档载入约 1M，"
    "其余都是直接分配在老年代的，特别大的对象就是如此。",
    "straight_to_old": "此前没有发生回收，老年代却从 {before:k} 涨到了 {after:k}，可见有 {growth:k} "
    "直接分配在了老年代。",
    "as_one_object": "如果这是一个没能进入 Eden 区的对象：{rule}",
    "old_as_overflow": "上一次 Full GC 之后 Eden 区仍被占着，所以新对象改放到了老年代。",
    "old_rule_parallel": "对象达到 Eden 区的一半且剩余空间放不下时，Parallel 就会这样做。Eden 区已满又无法清空时也会："
    "例如 Full GC 之后，或本地代码挡住了 GC（GCLocker）的时候。",
    "old_rule": "对象比整个 Eden 区还大或达到 PretenureSizeThreshold 时就会这样。Eden 区已满又无法清空时也会：例如 "
    "Full GC 之后，或本地代码挡住了 GC（GCLocker）的时候。",
    "promotion_failed": "晋升失败：老年代放不下某个存活对象，新生代回收无法完成，只能靠 Full GC 收场。",
    "promotion_failed_sizes": "晋升失败：当时新生代有 {young:k}，老年代的 {capacity:k} 已用 {old:k}，"
    "存活对象搬到一半就放不下了，只能靠 Full GC 收场。",
    "bigger_than_eden": "新生代回收已经清空了 Eden 区，对象仍然放不下，可见它比 Eden 区的 {eden:k} 还大，"
    "而老年代当时也放不下它。",
    "bigger_than_eden_unsized": "新生代回收已经清空了 Eden 区，对象仍然放不下，可见它比 Eden 区还大，"
    "而老年代当时也放不下它。",
    "scavenge_first": "这次停顿只是随后那次 Full GC 的第一步：Parallel 在 Full GC "
    "之前会先做一次新生代回收（ScavengeBeforeFullGC）。",
    "too_big_for_old": "因此它超过了 Eden 区的一半（{half:k}）。这样的对象 Parallel 会先尝试放进老年代，"
    "但老年代（空闲 {free:k}）放不下。",
    "under_half": "它不到 Eden 区的一半（{half:k}）：更大的对象 Parallel 会直接放进老年代，不触发回收。",
    "under_half_or_old_full": "它要么不到 Eden 区的一半（{half:k}），要么连老年代（空闲 {free:k}）也放不下；否则 "
    "Parallel 会把它直接放进老年代，不触发回收。",
    "after_promotion_failure": "紧挨着的上一次新生代回收晋升失败，所以必须接着做 Full GC。",
    "precaution": "紧挨着的上一次新生代回收成功了，但老年代剩下的空间小于下一次的预计晋升量，"
    "所以预防性地做了这次回收。",
    "young_skipped": "它取代了一次新生代回收：老年代可能装不下晋升对象时，Parallel 会跳过新生代回收。",
    "no_young_first": "之前没有先做新生代回收，可见老年代空间不足：要么装不下晋升对象，要么装不下某个很大的对象。",
    "young_refused": "新生代回收实际上什么也没做：老年代可能装不下存活对象时，Serial 会放弃它。",
    "young_left_out": "它取代了一次新生代回收。",
    "turned_full": "这次停顿以新生代回收开始，接着回收了整个堆，所以算作 Full GC。",
    "after_refusal": "紧挨着的上一次新生代回收因空间分配担保不成立而被放弃，改由这次回收完成。",
    "tight": "上一次 Full GC 只能把 {left:k} 留在新生代。老年代这么满，新生代回收没有担保，所以没有尝试。",
    "pretenured": "之前没有先做新生代回收，可见对象达到了 PretenureSizeThreshold（{threshold:k}），而老年代放不下它。",
    "no_young_first_serial": "之前没有先做新生代回收：要么老年代可能装不下存活对象，"
    "要么这个对象本就该进老年代（PretenureSizeThreshold）。",
    "unmet_or_grown": "新生代回收因担保不成立被放弃、把老年代填满或迫使其扩容，或者回收后 Eden 区仍放不下对象时，"
    "Serial 就会接着做 Full GC。这份日志看不出是哪一种。",
    "stays_in_young": "有 {left:k} 留在了新生代，因为按当时的容量老年代放不下。",
    "last_resort": "这是最后的手段。上一次 Full GC 没能腾出空间，所以第二次会清除所有软引用并彻底整理堆。"
    "第一次不会这样做，它保留最近用过的软引用。",
    "attempts": "同一次分配接连引起了这些回收：{kinds:list}。",
    "soft_freed": "它释放了上一次 Full GC 留下的 {freed}：这些是只被软引用持有的对象，"
    "或是上次为了少搬动而留在原地的垃圾。",
    "soft_little": "它只释放了 {freed}，可见软引用几乎没有持有什么。",
    "out_of_memory_sizes": "随后抛出了 OutOfMemoryError。对象必须完整地放在一个区里，而它比 Eden 区空闲的 {eden:k} "
    "和老年代空闲的 {capacity:k} - {live:k} = {free:k} 都大。",
    "out_of_memory": "随后抛出了 OutOfMemoryError：{capacity} 中仍有 {live} 在用，放不下这个对象。",
    "error_follows": "这次停顿之后，日志中出现了 OutOfMemoryError（{detail}）。",
    "outcome_unseen": "如果现在放得下，程序就继续运行；否则会抛出 OutOfMemoryError，而单凭 GC 日志看不到它。",
    "heap_was": "停顿开始时，堆的 {capacity} 已用 {used}（{share:share}）。",
    "mostly_live": "回收之后大部分空间仍被占用，说明堆对存活数据来说太小，或者存在内存泄漏。",
    "mostly_garbage": "回收之后空出了不少空间，说明存活数据放得下，只是垃圾没来得及回收，或者某次申请特别大。",
    "g1_humongous": "这里一个 Region 是 {region:bytes}，所以这个对象超过了 {half:bytes}。",
    "g1_eden": "G1 按停顿目标给 Eden 区定的大小是 {eden}，此时已经用完。",
    "g1_starts_marking": "这次停顿还启动了并发标记，用来找出老年代中的垃圾。",
    "g1_occupancy": "老年代和大对象共占 {old}，是堆的 {share:share}。",
    "g1_threshold": "老年代（加上正在申请的大对象）超过堆的 InitiatingHeapOccupancyPercent（默认 45%）时，G1 "
    "就开始标记。",
    "g1_threshold_set": "老年代（加上正在申请的大对象）超过堆的 InitiatingHeapOccupancyPercent（这里是 "
    "{percent}%）时，G1 就开始标记。",
    "g1_threshold_adaptive": "老年代（加上正在申请的大对象）超过阈值时，G1 就开始标记。该阈值默认从堆的 45% 起步，"
    "之后自适应调整。",
    "g1_threshold_initial": "老年代（加上正在申请的大对象）超过阈值时，G1 就开始标记。该阈值从堆的 {percent}% 起步，"
    "之后自适应调整。",
    "g1_prepare_mixed": "标记已经结束，并找到了值得回收的老年代 Region，接下来是混合回收。",
    "g1_mixed": "它还清空了上次标记中垃圾最多的一部分老年代 Region。G1 正是这样不靠 Full GC 就回收老年代的。",
    "g1_pinned": "本地代码固定了一些对象，它们所在的 Region 无法清空，并非内存不足。",
    "g1_evacuation_failed": "G1 没有空闲 Region 可供复制了，剩下的存活对象留在原地，所在的 Region 转为老年代。"
    "这个过程很慢，随后还可能发生 Full GC。",
    "g1_full": "G1 的设计目标就是避免这种情况：只有常规停顿无法为对象腾出位置时，它才退回到 Full GC。",
    "g1_full_after_failures": "它之前的 {pauses} 次停顿中有 {failures} 次转移失败。",
    "g1_full_during_marking": "当时并发周期还没结束，没来得及腾出空间。",
    "g1_no_run_of_regions": "当时还有 {free} 空闲，但大对象需要连续的 Region，而没有哪一段足够长。",
    "cms_remark": "它必须扫描整个新生代（当时有 {young:k}）：新生代越满，耗时越长。",
    "cms_occupancy": "老年代的 {capacity:k} 已用 {old:k}（{share:share}）。",
    "cms_threshold": "这达到了 CMSInitiatingOccupancyFraction（{percent}%）。",
    "cms_triggers": "老年代超过阈值或预计将满、类元数据需要回收，或者有人要求时，CMS 都会启动周期。"
    "日志没有写明是哪一种。",
    "cms_fragmented": "老年代还有 {free:k} 空闲，比整个新生代还多，可见这些空间太零碎，用不上。CMS "
    "的并发周期从不整理碎片。",
    "cms_mode_failure": "并发模式失败：CMS 周期还没结束，老年代就装不下了。于是放弃该周期，停下应用，"
    "用单线程回收整个堆。",
    "cms_interrupted": "当时有 CMS 周期在运行，因这次回收而被放弃。",
    "cms_turned_full": "老年代可能装不下新生代的存活对象，或者放不下新对象，于是用单线程回收了整个堆。",
    "brief_pause": "这种回收器的例行停顿做的事很少，主要工作都在应用运行的同时完成。",
    "part_of_cycle": "它属于这个周期：{cycle}。",
    "failed_request": "刚刚有一次 {size:bytes} 的申请失败了。",
    "degenerated": "并发周期还没结束，应用就用光了空闲内存，于是周期的剩余部分在这次停顿中完成。",
    "degenerated_outside": "内存耗尽时没有周期在运行，于是整个周期都在这次停顿中完成。",
    "full_after_degenerated": "之前的退化回收释放得太少，于是整理了整个堆。",
    "cycle": "周期进行时应用照常运行，只有几次短暂的停顿。周期的时长不是停顿时间。",
    "cycle_g1": "G1 在应用运行的同时标记老年代的存活对象。这只能释放完全没有存活对象的 Region，"
    "其余的靠随后的混合回收。",
    "cycle_cms": "CMS 在应用运行的同时标记并清除老年代，只有初始标记和重新标记会让应用停下。",
    "cycle_aborted": "这个周期没做完就被放弃了。",
    "stalls": "其间线程等待内存 {count:count} 次，最长 {longest:seconds}。分配阻塞不算停顿，"
    "但这些线程上的请求照样得等。",
    "pauses_unprinted": "这份日志不记录单次停顿，使用 -Xlog:gc* 即可记录。",
    "exit_survivor": "From 区的 {size:k} 是最后一次新生代回收留在那里的存活对象。",
    "exit_eden": "最后一次回收清空了 Eden 区，所以其中的 {size:k} 都是之后分配的。",
    "exit_collected": "From 区有 {size:k}，说明发生过回收，只是它的记录不在这里。",
    "exit_no_collection": "这里没有回收记录，Eden 区却已用了 {size:k}。即使是空程序也会占用一些：JVM 在 main "
    "开始前就要分配对象，而且每个线程（包括负责退出的线程）的分配缓冲区都整块计入。",
    "exit_no_collection_heap": "日志中没有回收，堆已用 {size:k}。即使是空程序也会占用一些：JVM 在 main "
    "开始前就要分配对象，而且每个线程的分配缓冲区都整块计入。",
    "exit_startup": "直接启动时，JDK {jdk} 在 main 之前约分配 {size:k}；通过 IDE 启动或带 agent 会更多。",
    "waited": "停顿时间远大于它用掉的 CPU 时间，说明 JVM 大部分时间在等待：等 CPU（容器限额或宿主机繁忙）、等交换区，"
    "或者等日志写盘。",
    "kernel": "内核用掉的 CPU 时间比回收器还多，可能与缺页、内存交换或透明大页有关。",
    "full_is_slower": "它的耗时是这份日志中典型新生代停顿（{usual:seconds}）的 {ratio:.1f} 倍。",
    "last_resort_single": "这是最后的手段：做一次清除所有软引用并彻底整理堆的 Full GC。",
    "no_fixed_ratio": "Full GC 比新生代回收慢多少并没有固定的倍数：前者要遍历并移动全部存活数据，"
    "后者只处理新生代中存活的部分。",
    "exit_old_unseen": "如果在此之前确实没有发生过回收，那么老年代的 {size:k} 就是直接分配进去的，而不是晋升来的。",
    "error_alone": "这个错误本身不说明原因。请把那次运行的 GC 日志交给 gcwhy，它能分辨是泄漏还是堆太小。",
    "stall_alone": "有线程需要内存，却没有空闲的可用，只好等 ZGC 释放。这不算停顿，但该线程上的请求照样得等。",
    "straight_to_old_if_whole": "自上一条记录以来，老年代从 {before:k} 涨到了 {after:k}。如果中间没有遗漏记录，就有 "
    "{growth:k} 直接分配在了老年代。",
}
