MESSAGES = {
    "rate.none": "持续",
    "rate.second": "以每秒 {size:bytes} 的速度",
    "rate.minute": "以每分钟 {size:bytes} 的速度",
    "rate.hour": "以每小时 {size:bytes} 的速度",
    "rate.day": "以每天 {size:bytes} 的速度",
    "floor": "回收完老年代，堆里仍有 {size:bytes}。",
    "left": "最后一次 GC 后，堆里还有 {size:bytes}。",
    "leak.filled": "存活对象{rate}增长，从 {first:bytes} 涨到 {last:bytes}，直到把堆占满。",
    "leak.relieved": "{text}之后回落到 {live:bytes}：要么是大任务跑完了，要么是持有这些对象的线程因 OOM 退出了。",
    "leak.short": "存活对象{rate}增长，从 {first:bytes} 涨到 {last:bytes}。日志很短，缓存还没预热完也会是这个走势。",
    "leak.runs_out": "存活对象{rate}增长，从 {first:bytes} 涨到 {last:bytes}。照这个速度，再过 {left:seconds} "
    "就会占满可用的 {room:bytes}。",
    "leak.outgrows": "存活对象{rate}增长，从 {first:bytes} 涨到 {last:bytes}。照这个速度，再过 {left:seconds} "
    "就会超过目前的 {room:bytes}。",
    "leak.steady": "它随业务量同步上涨了 {rise:bytes}，没有像预热那样走平。",
    "undecided": "GC 后的堆占用{rate}上涨，从 {first:bytes} 涨到 {last:bytes}（堆共 {heap:bytes}）。"
    "此后老年代还没回收过，所以也可能只是垃圾。",
    "undecided.once": "GC 后的堆占用{rate}上涨，从 {first:bytes} 涨到 {last:bytes}（堆共 {heap:bytes}）。"
    "此后老年代只回收过一次，涨上去的部分大多没能回收掉。",
    "small.heap": "存活对象有 {live:bytes}，占了 {limit:bytes} 堆的 {share:share}，收集器几乎没有腾挪空间。",
    "small.old": "存活对象有 {live:bytes}，占了 {limit:bytes} 老年代的 {share:share}，收集器几乎没有腾挪空间。",
    "small.floors": "有 {count:count} 次回收完老年代，堆里仍有 {least:bytes} 到 {most:bytes}。",
    "small.peaks": "{text}这是峰值，平时为 {usual:bytes}。",
    "small.sampled": "连续 {count:count} 次 Full GC 后，老年代占用仍在 {share:share} 以上。不是内存泄漏就是堆太小，看 "
    "GC 日志才能分清。",
    "resizing.churn": "堆在 {low:bytes} 和 {high:bytes} 之间来回变动，大幅缩容了 {count:count} 次。",
    "resizing.growth": "初始堆太小：从 {low:bytes} 扩容到 {high:bytes}，做了 {count:count} 次 Full GC，共停顿 "
    "{cost:seconds}。",
    "oversized": "{span:seconds} 内存活对象从没超过 {live:bytes}，堆却占着 {heap:bytes}。",
    "oom.heap": "Java 堆耗尽。",
    "oom.classes": "元空间（或永久代）耗尽，与堆无关。",
    "oom.direct": "直接内存耗尽，它属于堆外内存。",
    "oom.threads": "操作系统不让再创建线程，与堆无关。",
    "oom.array": "程序申请的数组超过了 JVM 的长度上限。",
    "oom.other": "JVM 内存耗尽。",
    "oom.thrown": "{error}（共 {count:count} 次）。",
    "meta.leak": "元空间{rate}增长，从 {first:bytes} 涨到 {last:bytes}：类只加载、不卸载。",
    "meta.limit": "元空间到了上限，JVM 在 OOM 之前做了 {count:count} 次兜底 GC。",
    "meta.churn": "有 {count:count} 次 GC 是元空间不够触发的，与堆无关：应用在不停地加载类。",
    "meta.startup": "类加载触发了 {count:count} 次 Full GC，共停顿 {cost:seconds}。",
    "meta.loading": "JVM 还在启动：元空间从 {first:bytes} 涨到 {last:bytes}，并不断触发 GC。会不会停下来，"
    "要看更长的日志。",
    "code.full": "有 {count:count} 次 Full GC 是 CodeCache 触发的，与堆无关，共停顿 {cost:seconds}。",
    "code.exhausted": "CodeCache 已满，JIT 编译器被关闭。"
    "还没编译的代码只能解释执行，会慢很多倍。",
    "code.cycles": "有 {count:count} 轮并发标记是 CodeCache 触发的，与堆无关。",
    "full": "{count:count} 次 Full GC 共让应用停顿 {cost:seconds}。",
    "full.some": "{all:count} 次 Full GC 中有 {count:count} 次是堆不够触发的，共让应用停顿 {cost:seconds}。",
    "full.futile": "{text}其中 {count:count} 次几乎什么都没回收掉，一般只有 {freed:bytes}。",
    "full.worst": "这一次把堆从 {before:bytes} 回收到 {after:bytes}。",
    "small.young": "{text}其余 {young:bytes} 都给了新生代。",
}
