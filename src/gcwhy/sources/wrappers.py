"""What container runtimes, loggers and service managers put around each line of a JVM's output.

A pattern added here must also pass `may_be_wrapped` in `lines.py`.
"""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

LAYERS = 6
"""The most wrappers that one line may have."""

_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_TIME = "[0-9]{2}:[0-9]{2}:[0-9]{2}"
_FRACTION = r"(?P<fraction>\.[0-9]+)?"
# The JVM's own date stamp has a colon where the patterns that use this one have a space.
ISO = f"(?P<second>{_DATE}T{_TIME}){_FRACTION}(?P<zone>Z|[+-][0-9]{{2}}:?[0-9]{{2}})"
ISO_FORMAT = "%Y-%m-%dT%H:%M:%S"
_NAME = "[0-9A-Za-z][0-9A-Za-z_.@-]*"
_TAG = r"[0-9A-Za-z_(/][0-9A-Za-z_.@/()-]*"
_PRIORITY = "<[0-9]{1,3}>"
_SPACE = "(?: |$)"
_LEVEL = "(?:TRACE|DEBUG|INFO|NOTICE|STATUS|ADVICE|WARN|WARNING|ERROR|SEVERE|FATAL)"
_MONTH = r"[A-Za-zà-ÿ]{3,5}\.?|[А-я]{3,4}|[0-9]{1,2}[月월]"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_MONTH_NUMBERS = {name: n for n, month in enumerate(_MONTHS, 1) for name in (month, f"{n}月", f"{n}월")}

STRING = r'(?:[^"\\]|\\.)*'
# Where Loki, CloudWatch, Filebeat, Google Cloud, Splunk and others put the line when they export it.
EXPORTED = '"(?:line|@?message|textPayload|_raw|body|content)" ?: ?"'
LOKI_PAIR = r'\["([0-9]{19})", ?"'
JSON_TEXT = f'"(?:log|MESSAGE)" ?: ?"|{EXPORTED}'
ESCAPES = {
    **{f"\\{letter}": meaning for letter, meaning in zip('"\\/bfnrt', '"\\/\b\f\n\r\t', strict=True)},
    **{f"\\u{code:04x}": chr(code) for code in b"<>&='"},
}


class Wrapper(NamedTuple):
    pattern: str
    """A prefix's groups may give the line's `stream`, its time, and a `flag` that is P for a piece of a long line."""
    sample: str
    form: Literal["prefix", "docker", "journal", "export"]
    layout: str = ISO_FORMAT
    """Of the group `second`, after the year, month and day if those stand apart."""


def _prefix(pattern: str, sample: str, layout: str = ISO_FORMAT) -> Wrapper:
    return Wrapper(f"^{pattern}", sample, "prefix", layout)


def syslog_date(month: str, day: str, saved_at: float) -> str | None:
    """Syslog writes no year. It is the last one that puts the date before the file's own, give or take a time zone."""
    if month not in _MONTH_NUMBERS:
        return None
    latest, date = datetime.fromtimestamp(saved_at + 2 * 86400, UTC), (_MONTH_NUMBERS[month], int(day))
    year = latest.year - 1 if date > (latest.month, latest.day) else latest.year
    return f"{year}{date[0]:02}{date[1]:02}"


# The first that matches a line takes it.
WRAPPERS = (
    _prefix(
        f"{ISO} (?P<channel>stdout|stderr) (?P<flag>[FP]){_SPACE}",
        "2026-03-04T05:06:07.123456789Z stdout F TEXT",
    ),
    Wrapper(
        r'^\{ ?(?:".*, ?)??"log" ?: ?"',
        r'{"log":"TEXT\n","stream":"stdout","time":"2026-03-04T05:06:07.123456789Z"}',
        "docker",
    ),
    Wrapper(
        r'^\{ ?(?:".*)?"MESSAGE" ?: ?(?:"|\[ ?[0-9])',
        '{"__REALTIME_TIMESTAMP":"1772600767123456","_PID":"812","SYSLOG_IDENTIFIER":"java","MESSAGE":"TEXT"}',
        "journal",
    ),
    Wrapper(
        rf'^(?:\{{ ?(?:".*?[,{{] ?)??{EXPORTED}|{LOKI_PAIR})',
        '{"labels":{"app":"shop"},"line":"TEXT","timestamp":"2026-03-04T05:06:07.123456789Z"}',
        "export",
    ),
    _prefix(rf"\[(?P<stream>pod/[^\] ]+)\]{_SPACE}", "[pod/shop-7d9f/app] TEXT"),
    _prefix(
        f"(?:{_PRIORITY})?(?P<month>{_MONTH}) (?P<day>[ 0-3]?[0-9]) (?P<second>{_TIME}){_FRACTION} "
        f"(?P<stream>(?:{_NAME} )?{_TAG}(?:\\[[0-9]+\\])?):{_SPACE}",
        "Mar  4 05:06:07 host1 java[812]: TEXT",
        "%Y%m%d%H:%M:%S",
    ),
    _prefix(
        f"(?:{_PRIORITY})?{ISO} (?P<stream>(?:{_NAME} )?{_TAG}\\[[0-9a-z.]+\\]):{_SPACE}",
        "2026-03-04T05:06:07+0000 host1 java[812]: TEXT",
    ),
    # Without a pid, only rsyslog's exact stamp and a host's lower case tell this from "CommandLine flags: ".
    _prefix(
        f"(?P<second>{_DATE}T{_TIME})(?P<fraction>\\.[0-9]{{6}})(?P<zone>[+-][0-9]{{2}}:[0-9]{{2}}) "
        f"(?P<stream>[a-z][0-9a-z.-]* [a-z][0-9a-z_.-]*):{_SPACE}",
        "2026-03-04T05:06:07.123456+00:00 host1 java: TEXT",
    ),
    _prefix(
        f"[A-Z][a-z]{{2}} (?P<second>{_DATE} {_TIME}){_FRACTION} [0-9A-Z+-]+ "
        f"(?P<stream>(?:{_NAME} )?{_TAG}\\[[0-9]+\\]):{_SPACE}",
        "Wed 2026-03-04 05:06:07 UTC host1 java[812]: TEXT",
        "%Y-%m-%d %H:%M:%S",
    ),
    _prefix(
        f'{_PRIORITY}1 (?:{ISO}|-) (?P<stream>[!-~]+ [!-~]+ [!-~]+) [!-~]+ (?:-|(?:\\[(?:[^\\]"]|"{STRING}")*\\])+)'
        f"{_SPACE}",
        '<14>1 2026-03-04T05:06:07.123Z host1 java 812 - [origin ip="10.0.0.1"] TEXT',
    ),
    _prefix(
        f"{ISO} \\[(?P<stream>APP/[0-9A-Z/]+)\\] (?:OUT|ERR){_SPACE}",
        "2026-03-04T05:06:07.12+0000 [APP/PROC/WEB/0] OUT TEXT",
    ),
    # A stamp with nothing after it is what `date` prints above a histogram.
    _prefix(f"{ISO} ", "2026-03-04T05:06:07.123456789Z TEXT"),
    _prefix(
        f"(?:{_LEVEL} *\\| )?(?P<stream>jvm [0-9]+) *\\|(?: (?P<second>[0-9/]{{10}} {_TIME}){_FRACTION} \\|)?{_SPACE}",
        "INFO   | jvm 1    | 2026/03/04 05:06:07 | TEXT",
        "%Y/%m/%d %H:%M:%S",
    ),
    _prefix(
        f"{_LEVEL}\\|(?P<stream>[0-9]+/[0-9]+)\\|[^|]*\\|(?P<second>[0-9-]{{8}} {_TIME}){_FRACTION}\\|",
        "INFO|812/0|shop|26-03-04 05:06:07|TEXT",
        "%y-%m-%d %H:%M:%S",
    ),
    # A level is not the name of a container.
    _prefix(f"{_LEVEL} +\\|{_SPACE}", "INFO  | TEXT"),
    _prefix(f"(?P<stream>{_NAME}) +\\|{_SPACE}", "shop-1  | TEXT"),
)
