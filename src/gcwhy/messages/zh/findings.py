MESSAGES = {
    "healthy": "健康：日志中没有需要处理的问题。",
    "out-of-memory": "OutOfMemoryError",
    "oom.thrown": "JVM 抛出了 {count:count} 次 OutOfMemoryError。",
    "oom.dump": "让 JVM 在下次发生时转储堆。",
}
