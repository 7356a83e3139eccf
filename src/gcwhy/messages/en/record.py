MESSAGES = {
    "help": """\
Examples:
  gcwhy record 8936 -o rec                    who allocates, over one minute
  gcwhy record 8936 --for 10m --leak -o rec   what leaks, and what holds it

Records a running JVM through its jcmd, saves the files, and analyses them.
Ctrl-C ends the recording early and keeps what it has.""",
    "option.for": "How long to record, such as 30s or 10m. Default: 60s.",
    "option.output": "A new or empty folder for the files. Default: gcwhy-PID-DATE-TIME.",
    "option.leak": "Also find what leaks and what holds it. This stops the application three times, each for about as "
    "long as a full collection.",
    "is_a_pid": "There is no file {pid}. If that is a running JVM, use: gcwhy record {pid}",
    "bad_length": "--for must be between 1s and 24h.",
    "recording": "Recording {pid}",
    "saved": "Saved in {folder}: {files:list}.",
    "not_empty": "{folder} already holds files. Name a new or empty folder.",
    "no_process": "There is no process {pid}. jcmd, with no arguments, lists the running JVMs.",
    "not_a_jvm": "Process {pid} ({name}) is not a JVM. jcmd, with no arguments, lists the running JVMs.",
    "denied": "Process {pid} belongs to another user. Run gcwhy as that user, or as root.",
    "no_jcmd": "No jcmd was found beside the JVM, in JAVA_HOME or on PATH. It comes with a JDK, not with a JRE.",
    "failed": "jcmd {command} failed: {said}",
    "no_recorder": "This JVM would not start Flight Recorder, so only its memory is recorded. It said: {said}",
    "exited": "Process {pid} ended during the recording.",
    "nothing": "Nothing was recorded.",
}
