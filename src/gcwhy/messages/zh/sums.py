MESSAGES = {
    "freed": "回收：{before} - {after} = {change}。",
    "grew": "堆占用不降反升：从 {before} 到 {after}，增加了 {change}。",
    "grew_copies": "堆从 {before} 变为 {after}，增加了 {change}：失败之前已经复制的对象被算了两次。",
    "promoted": "晋升：新生代减少 {before} - {after} = {left}，整个堆减少 {freed}，"
    "所以有 {left} - {freed} = {promoted} 进入了老年代。",
    "old_rose": "晋升：老年代从 {before} 变为 {after}。",
    "survived": "存活：Survivor 区的 {kept} + 晋升的 {promoted} = {total}。",
    "old_grew": "老年代不降反升：{after} - {before} = {growth}。Full GC 会把新生代的存活对象移入老年代，"
    "移入的比回收掉的还多。",
    "left": "GC 后：堆共 {capacity}，仍占用 {after}（{share:share}）。Full GC 后的占用基本就是存活对象的大小。",
    "g1_young": "新生代原有 {before}，其中 {kept} 进入 Survivor 区，{old} 晋升到老年代，其余是垃圾。",
    "g1_mixed": "老年代从 {before} 变为 {after}，这是回收掉的 Region 和新晋升的对象相抵后的结果。",
    "g1_humongous": "回收了 {freed} 的 Humongous 大对象，还剩 {after}。",
    "region": "Region 大小是 {region}。各区都按整个 Region 计算，所以加起来不一定等于堆的占用。",
    "resized": "{space}的容量从 {before} 调整为 {after}。",
    "longest_phase": "最耗时的阶段是“{name}”：{duration:seconds}（{share:share}）。",
    "cpu": "CPU：(user {user:.2f} + sys {sys:.2f}) / real {real:.2f} = 平均用了 {cores:.1f} 个核。",
    "used": "“已用”不等于存活对象，还包括尚未回收的垃圾，以及各线程 TLAB（线程本地分配缓冲区）中没用完的部分。",
    "one_survivor": "两个 Survivor 区总有一个要空着用于复制，不计入容量，所以堆的容量比 -Xmx 小。",
    "young_capacity": "新生代的 {young:k} = Eden 区（{eden:k}）+ 一个 Survivor 区（{survivor:k}）。"
    "另一个要空着用于复制，所以新生代实际占 {whole:k}，而新对象只能用 Eden 区的 {eden:k}。",
    "heap_capacity": "堆的 {heap:k} = 新生代（{young:k}）+ 老年代（{old:k}）。"
    "加上空着的 Survivor 区（{survivor:k}）共 {whole:k}。",
    "rounded": "{flag} 会向上取整到 2M 的倍数，即 {whole:k}，所以显示为 {whole:k} - {survivor:k} = {heap:k}。",
    "may_grow": "堆还可以扩容，最大到 {maximum:k}。",
    "rounded_to_m": "这里堆的大小向下取整到 M，所以差值可能有 1M 的误差。",
    "no_generations": "这条记录没有各分代的数据，算不出晋升量。"
    "加上 -Xlog:gc*（JDK 8 用 -XX:+PrintGCDetails）就能看到。",
    "exact": "{space}：{top} - {bottom} = {used:count} 字节 = {used:k}，占 {share}，显示为 {percent}%。",
    "young_used": "新生代已用的 {young:k} = Eden 区的 {eden:k} + From 区的 {survivor:k}（各自向下取整）。",
    "metaspace": "元空间实际占用 {committed:k}（committed），{reserved:k} 只是保留的虚拟地址（reserved）。"
    "元空间使用本地内存，不在堆里，也不属于直接内存。",
    "cycle_freed": "这个周期释放了 {freed}，同时应用又分配了约 {allocated}，所以堆从 {before} 变为 {after}。",
    "cycle_change": "堆从 {before} 变为 {after}。其间应用仍在分配，所以两者之差并不是释放量。",
    "cycle_released": "各并发阶段使堆的占用减少了 {freed}。",
    "cycle_live": "标记出的存活对象共 {live}。",
    "cycle_paused": "周期历时 {duration:seconds}，其中应用停顿 {count} 次，合计 {paused:seconds}。",
}
