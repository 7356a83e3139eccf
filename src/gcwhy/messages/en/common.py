MESSAGES = {
    "unknown": "unknown",
    "comma": ", ",
    "cannot_write": "Cannot write {path}: {reason}.",
    "exists": "{path} already exists. Choose another name, or pass --force to replace it.",
}
