MESSAGES = {
    "help": """\
Examples:
  gcwhy gc.log                          what is wrong, and what to change
  gcwhy explain gc.log --at 14:03:07    was GC behind this timeout?
  gcwhy report gc.log -o report.html    one offline page for the incident ticket
  gcwhy whatif gc.log -- -Xmx4g         predict other flags before restarting
  gcwhy simulate Main.java -- -Xmx20M   see where each object goes, and why

gcwhy tells you why your JVM collects garbage as it does, and what to change.
A PATH is a file, a folder, an archive, or - for standard input.""",
    "no_option": "There is no option {name}.",
    "missing": "{name} is missing.",
    "bad_usage": "{detail}",
    "see_help": "{problem} See `{command} --help`.",
    "choices": "{name} takes one of {choices:list}.",
    "usage": "Usage: ",
    "options": "Options:",
    "verbs": "Verbs:",
    "show_help": "Show this help.",
    "version": "Show the version.",
    "lang": "The language of the output. Default: the locale's.",
    "json": "Print JSON.",
    "from": "Leave out what came before T: an uptime (90s, 1h30m) or a time (14:03, 2027-01-02T14:03).",
    "to": "Leave out what came after T.",
    "reading": "Reading",
    "force": "Replace the output file if it exists.",
    "verb.analyze": "Give the verdict and the figures (the default verb).",
    "verb.explain": "Explain collections field by field.",
    "verb.report": "Write one offline HTML report.",
    "verb.export": "Write the events as Parquet, CSV or JSON Lines.",
    "verb.compare": "Say what got better or worse between two logs.",
    "verb.check": "Fail a CI job on pauses, throughput or findings.",
    "verb.watch": "Follow a growing log.",
    "verb.fleet": "Rank many JVMs' logs, worst first.",
    "verb.simulate": "Run a small Java program on a simulated heap.",
    "verb.whatif": "Predict the same work under other flags.",
    "verb.tune": "Search for better flags.",
    "failed": "The system refused: {reason}.",
    "not_html": "This writes an HTML page, so {path} would be misnamed. End the name with .html. For a ticket or a "
    "script, use `gcwhy analyze --markdown` or `--json`.",
    "markdown": "Print Markdown, for a ticket or a pull request.",
    "was": "The flags that the JVM ran with, where the log does not show them.",
    "verb.record": "Record a running JVM, and name the code behind its GC.",
    "verb.trial": "Run your command under other flags, and measure the gain.",
    "verb.flags": "Say what a command line really sets, or translate it.",
    "verb.serve": "Open the local app: drop in a log, or edit a program.",
    "bad_duration": "{option} needs a time with its unit, such as 200ms or 1.5s, not {text!r}.",
    "two_formats": "Give --json or --markdown, not both.",
}
