MESSAGES = {
    "heading": "Plan: the one change to make next",
    "remove": "Remove, if set: {flags}",
    "other_collector": "--was names {named}, but this log is of {logged}. Give the flags that it ran with.",
}
