MESSAGES = {
    "healthy": "Healthy: nothing in this log needs attention.",
    "out-of-memory": "OutOfMemoryError",
    "oom.thrown": "The JVM threw OutOfMemoryError {count:count} times.",
    "oom.dump": "Have the JVM dump its heap the next time.",
}
