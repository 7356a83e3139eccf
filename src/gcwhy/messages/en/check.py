MESSAGES = {
    "help": """\
Examples:
  gcwhy check gc.log                                fail on any warning
  gcwhy check gc.log --max-pause 200ms --p99 50ms   hold pauses to limits
  gcwhy check gc.log --min-throughput 98% --from 30s

Exits with 0 if every limit is kept, 1 if one is broken, and 2 if the log
cannot answer one.""",
    "option.max_pause": "The longest pause allowed, such as 200ms.",
    "option.p99": "The limit on the 99th percentile of pauses.",
    "option.max_full": "The most full pauses allowed.",
    "option.min_throughput": "The least share of the time outside pauses, such as 98%.",
    "option.fail_on": "Fail on a finding this severe or worse. Default: warning, if no other limit is given.",
    "bad_share": "{option} needs a share such as 98%, not {text!r}.",
    "bad_limit": "{name} cannot be {limit}.",
    "max_pause": "The longest pause is {value:seconds}; the limit is {limit:seconds}.",
    "p99": "The p99 pause is {value:seconds}; the limit is {limit:seconds}.",
    "max_full": "There {value:plural|is|are} {value:count} full {value:plural|pause|pauses}; the limit is "
    "{limit:count}.",
    "min_throughput": "Throughput is {value:.2%}; the least allowed is {limit:.2%}.",
    "found": '{count:count} {count:plural|finding is|findings are} at the level "{level}" or worse.',
    "none_found": 'No finding is at the level "{level}" or worse.',
    "unanswerable": "Cannot check {what}: {why}",
    "what.max_pause": "the longest pause",
    "what.p99": "the p99 pause",
    "what.max_full": "full pauses",
    "what.min_throughput": "throughput",
    "what.fail_on": "findings",
    "why.jstat": "jstat's samples do not show it.",
    "why.no_pauses": "the log's level prints no pauses. Log with -Xlog:gc*.",
    "why.no_clock": "the log has no timestamps.",
    "why.too_short": "the log holds too little.",
    "why.unread": "{file}:{line} looks like a pause and could not be understood.",
    "why.dropped": "asynchronous logging dropped lines. Raise AsyncLogBufferSize.",
    "of_run": "Run {number}, {source}: {text}",
    "outcome.passed": "Passed {count:count} of {all:count} {all:plural|check|checks}.",
    "outcome.failed": "Failed {count:count} of {all:count} {all:plural|check|checks}.",
    "outcome.unanswerable": "The log cannot answer {count:count} of {all:count} {all:plural|check|checks}, which is "
    "an error.",
}
