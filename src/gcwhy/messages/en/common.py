MESSAGES = {
    "unknown": "unknown",
    "comma": ", ",
    "cannot_write": "Cannot write {path}: {reason}.",
    "exists": "{path} already exists. Choose another name, or pass --force to replace it.",
    "not_a_file": "{path} is a folder or a device. Name a file to write.",
    "is_input": "{path} is one of the inputs, so it is not replaced. Choose another name.",
    "bad_size": "{text!r} is not a size such as 512m, 4g or 2Gi.",
}
