MESSAGES = {
    "missing": "{path} does not exist.",
    "unreadable": "Cannot read {path}: {reason}.",
    "not_a_log": "{path} is {kind}, not a GC log.",
    "heap_dump": "a heap dump",
    "page": "a page written by gcwhy",
    "binary": "a binary file",
    "unsupported": "{path} is packed with {packing}, which gcwhy does not read; unpack it first.",
    "encrypted": "{path} needs a password; unpack it first.",
    "truncated": "{path} is cut short, so only its first part was read.",
    "damaged": "{path} is damaged, so lines from it may be missing or wrong.",
    "not_followable": "{path} is not a plain file, so it cannot be followed as it grows.",
    "long_line": "{path} has a line longer than {limit:bytes}, which is the limit.",
    "expansion": "{path} unpacks to more than {allowance:bytes} plus {ratio} times its size, which is the limit; if "
    "it really is a log, unpack it first.",
    "nesting": "{path} is packed more than {limit} layers deep, which is the limit.",
    "members": "{path} holds more than {limit:count} files, which is the limit.",
    "streams": "{path} mixes the output of more than {limit:count} JVMs, which is the limit; split it first.",
}
