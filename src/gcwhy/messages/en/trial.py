MESSAGES = {
    "help": """\
Examples:
  gcwhy trial -- java -Xmx1g -jar job.jar        better flags for the same heap
  gcwhy trial --max-heap 2g -- mvn test          through a build tool or script
  gcwhy trial --load "./load.sh" -- java -jar server.jar

Runs your command again and again under flags that the model picks from each
log, and reports only a gain beyond the noise that it measured. The command must
do the same work each time, and be safe to repeat.""",
    "option.max_heap": "The largest heap to try, such as 2g. Default: the command's own.",
    "option.memory_limit": "The container's memory limit. A run that takes more has failed.",
    "option.goal": "Cut total pause time (the default), the p99 pause, or peak memory.",
    "option.runs": "The most runs to make. Default: 10.",
    "option.load": "For a service: a shell command that sends it a fixed load.",
    "option.ready": "A shell command that succeeds once the service is up. Default: wait for an open port.",
    "option.timeout": "Give up on a run after this long. Default: 1h, or about three times the first run.",
    "no_command": "Give the command after --, as in: gcwhy trial -- java -jar app.jar",
    "two_budgets": "Give --max-heap or --memory-limit, not both.",
    "bad_runs": "--runs takes {least} to {most}: the start and one other setting must each run twice.",
    "ready_alone": "--ready needs --load.",
    "cannot_start": "Cannot run {name}: {reason}.",
    "start_failed": """\
The command failed with status {status} under its own flags. Its output ends:
{output}""",
    "start_hung": "The command had not ended after {timeout:seconds}. If it is a service, give --load; otherwise "
    "raise --timeout.",
    "no_log": "No JVM wrote a GC log. The command must start a HotSpot JVM on this machine and pass on _JAVA_OPTIONS; "
    "one inside a container, or a build daemon that is already running, is out of reach.",
    "will_run": "Running the command up to {runs} times: first as it is, then under other flags. Ctrl-C stops it.",
    "ran": "Run {number} of {most}: {outcome}. {flags}",
    "took": "{wall:seconds}, paused {paused:seconds}",
    "the_start": "start",
    "failure.crashed": "failed",
    "failure.out-of-memory": "out of memory",
    "failure.hung": "timed out",
    "failure.over-limit": "over the limit",
    "start.out-of-memory": "The start runs out of memory.",
    "start.hung": "The start does not finish in time.",
    "start.over-limit": "The start takes more memory than the limit.",
    "rescued": "{why} With these flags every run finished within the budget.",
    "none_works": "{why} No flags that were tried did better: allow more memory, or look for a leak.",
    "nothing_better": "Keep your flags. {count:count} other {count:plural|setting was|settings were} tried, and none "
    "was clearly better.",
    "unproven": "Keep your flags. With the best others, {change}, but that did not hold up against the noise or made "
    "the command slower. More --runs may settle it.",
    "better": "Measured: {change}, a gain of {gain:share}. Runs with the same flags differed by up to {noise:share}.",
    "change.throughput": "total pause time fell from {before:seconds} to {after:seconds}",
    "change.pause": "the p99 pause fell from {before:seconds} to {after:seconds}",
    "change.memory": "peak memory fell from {before:bytes} to {after:bytes}",
    "add": "Add these after your JVM flags:",
    "column.runs": "runs",
    "column.total_pause_s": "paused",
    "column.p99_pause_s": "p99",
    "column.full_pauses": "full",
    "column.wall_s": "wall",
    "column.cpu_s": "CPU",
    "column.peak_rss_bytes": "memory",
}
