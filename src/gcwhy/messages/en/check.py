MESSAGES = {
    "help": """\
Examples:
  gcwhy check gc.log                                fail on any warning
  gcwhy check gc.log --max-pause 200ms --p99 50ms   hold pauses to limits
  gcwhy check gc.log --baseline main.log            fail on a regression

Exits with 0 if every limit is kept, 1 if one is broken, and 2 if the log
cannot answer one.""",
    "option.max_pause": "The longest pause, allocation stall or other stop allowed, such as 200ms.",
    "option.p99": "The limit on the 99th percentile of pauses.",
    "option.max_full": "The most full pauses allowed.",
    "option.min_throughput": "The least share of the time outside pauses, such as 98%.",
    "option.fail_on": "Fail on a finding this severe or worse. Default: warning, if no other limit is given.",
    "bad_share": "{option} needs a share such as 98%, not {text!r}.",
    "bad_limit": "{name} cannot be {limit}.",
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
    "of_run": "Run {number}, {source}: {text}",
    "outcome.passed": "Passed {count:count} of {all:count} {all:plural|check|checks}.",
    "outcome.failed": "Failed {count:count} of {all:count} {all:plural|check|checks}.",
    "outcome.unanswerable": "The log cannot answer {count:count} of {all:count} {all:plural|check|checks}, which is "
    "an error.",
    "option.baseline": "An earlier log of the same work. Fail if pause time, allocation or the live set has grown.",
    "longest.pause": "The longest pause is {value:seconds}; the limit is {limit:seconds}.",
    "longest.stall": "The longest stop is an allocation stall of {value:seconds}; the limit is {limit:seconds}.",
    "longest.safepoint": "The longest stop is a safepoint of {value:seconds}; the limit is {limit:seconds}.",
    "died": "The run did not survive ({title}).",
    "no_pauses": "Neither this run nor the baseline paused.",
    "against": "{title} is {value}; the baseline's is {was}.",
    "baseline.allocated": "The run allocated {value:bytes}; the baseline {was:bytes}, which allows {limit:bytes}.",
    "baseline.allocation_rate": "The run allocates {value:bytes}/s; the baseline {was:bytes}/s, which allows "
    "{limit:bytes}/s.",
    "baseline.live": "The live set is {value:bytes}; the baseline's is {was:bytes}, which allows {limit:bytes}.",
    "baseline.left": "Collections leave {value:bytes}; the baseline's leave {was:bytes}, which allows {limit:bytes}.",
    "what.baseline_pauses": "pause time against the baseline",
    "what.baseline_allocation": "allocation against the baseline",
    "what.baseline_live": "the live set against the baseline",
    "why.no_allocation": "the two logs do not both show allocation.",
    "why.no_live_set": "a log has no collection that shows it. End the test with System.gc().",
}
