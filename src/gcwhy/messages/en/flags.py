MESSAGES = {
    "help": """\
Examples:
  gcwhy flags --jdk 17 --memory 2g --cpus 1 -- -XX:MaxRAMPercentage=75 -Xmx1g
  gcwhy flags --to 21 -- -Xmx4g -XX:+UseConcMarkSweepGC -Xloggc:gc.log

Shows the heap and collector that JVM flags really give, and what is refused,
ignored, conflicting or harmful. It takes a whole java command line too.""",
    "bad_size": "The JVM refuses {flag}. A size is a whole number with k, m or g after it, as in -Xmx512m.",
    "malformed": "The JVM refuses {flag}. Write -XX:+Name, -XX:-Name or -XX:Name=value, without spaces.",
    "needs_hyphen": "{flag} does not start with a plain hyphen (-). Text copied from a web page often loses it.",
    "argument_file": "Argument files such as {flag} are not read. Give the flags themselves.",
    "after_main": "{flag} comes after {main}, so the JVM would pass it to the program. Put JVM flags first.",
    "needs_number": "The JVM refuses {flag}. Write -XX:{name}=NUMBER.",
    "needs_sign": "The JVM refuses {flag}. Write -XX:+{name} or -XX:-{name}.",
    "at_least": "The JVM refuses {flag}: the value must be at least {low}.",
    "out_of_range": "The JVM refuses {flag}: the value must be from {low} to {high}.",
    "exceeds": "The JVM refuses {flag}: it must not exceed {other}.",
    "two_collectors": "The JVM refuses two collectors at once: {flags:list}.",
    "unrecognized": "JDK {jdk} has no option {name}, and would not start.",
    "did_you_mean": "JDK {jdk} has no option {name}, and would not start. Did you mean {close}?",
    "use_xlog": "JDK {jdk} has no option {name}, and would not start. From JDK 9 on, use -Xlog:gc* instead.",
    "no_xlog": "JDK 8 has no -Xlog, and would not start. Use -XX:+PrintGCDetails, or a later JDK.",
    "bad_xlog": "The JVM refuses {flag}. Write -Xlog:TAGS=LEVEL:OUTPUT:DECORATORS, as in -Xlog:gc*=info:stdout:uptime.",
    "heap_too_small": "The JVM refuses a heap of {size:bytes} as too small. Is the unit missing, as in -Xmx512m?",
    "initial_above_maximum": "The JVM refuses an initial heap (-Xms, {initial:bytes}) larger than the maximum "
    "(-Xmx, {maximum:bytes}).",
    "needs_value": "The JVM refuses {flag}. Write -XX:{name}=VALUE.",
    "needs_point": "JDK {jdk} refuses {flag}: it needs a decimal point, as in {flag}.0.",
    "option.jdk": "The release that the flags are for. By default, the newest that has them.",
    "option.to": "Translate the flags for this release.",
    "option.memory": "The memory of the machine or container, such as 2g.",
    "option.cpus": "The CPUs of the machine or container.",
    "some_builds": "Only some vendors' builds of JDK {jdk} have {name}. The others would not start.",
    "one_of": "The JVM refuses {flag}. The value must be one of {values:list}.",
    "no_collector": "{flag} turns the default collector off, and no other is named, so the JVM would not start.",
}
