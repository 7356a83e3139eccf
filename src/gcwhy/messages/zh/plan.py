MESSAGES = {
    "heading": "调优方案：下一步这样改",
    "remove": "如有则删除：{flags}",
    "other_collector": "--was 指定的是 {named} 收集器，而这份日志来自 {logged}。请填写它运行时实际使用的 JVM 参数。",
}
