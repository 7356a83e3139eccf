MESSAGES = {
    "help": "Examples:\n  gcwhy gc.log",
}
