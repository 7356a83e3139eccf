MESSAGES = {
    "step.sweep": "并发清除：老年代 {before:k} -> {after:k}",
    "initial_mark": "这次 STW 停顿只标记 GC Roots 和新生代直接引用的对象，其余交给并发标记，与程序同时进行。",
    "remark": "这次 STW 停顿修正并发标记期间被程序改动的那部分标记。",
    "sweep": "程序继续运行，老年代的垃圾被原地清除。对象不移动，所以会产生内存碎片：空闲 {free}，最大的一块是 {hole}。",
    "explicit": "加了 ExplicitGCInvokesConcurrent，System.gc() 触发的是一轮并发收集，而不是 Full GC。",
    "fragmented": "老年代虽然空闲 {free:k}，但 CMS 不整理内存，最大的连续空间只有 {hole}。",
    "failure": "并发失败（Concurrent Mode Failure）：并发收集还没结束，老年代就不够用了。本轮收集作废，"
    "改由 Serial Old 单线程整理整个堆。",
    "interrupted": "并发收集被打断（concurrent mode interrupted），本轮作废。",
    "compacts": "CMS 自己不做 Full GC，而是交给 Serial Old 单线程整理整个堆。",
    "grows_to_maximum": "由于空间分配担保失败，老年代从 {before:k} 一次扩容到最大值 {after:k}。",
    "note.timing": "CMS 与程序并发运行，它的停顿落在哪里、能否及时结束，都取决于时序。真实运行可能与此不同，"
    "每次也可能不一样。",
}
