"""What container runtimes, loggers and service managers put around each line of a JVM's output.

A pattern added here must also pass `may_be_wrapped` in `lines.py`.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

import polars as pl

from gcwhy.sources.text import INVISIBLE, scrub

_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_TIME = "[0-9]{2}:[0-9]{2}:[0-9]{2}"
_FRACTION = r"(?P<fraction>\.[0-9]+)?"
# The JVM's own date stamp has a colon where the patterns that use this one have a space.
_ISO = f"(?P<second>{_DATE}T{_TIME}){_FRACTION}(?P<zone>Z|[+-][0-9]{{2}}:?[0-9]{{2}})"
_ISO_FORMAT = "%Y-%m-%dT%H:%M:%S"
_NAME = "[0-9A-Za-z][0-9A-Za-z_.@-]*"
_TAG = r"[0-9A-Za-z_(/][0-9A-Za-z_.@/()-]*"
_PRIORITY = "<[0-9]{1,3}>"
_SPACE = "(?: |$)"
_LEVEL = "(?:TRACE|DEBUG|INFO|NOTICE|STATUS|ADVICE|WARN|WARNING|ERROR|SEVERE|FATAL)"
_MONTH = r"[A-Za-zà-ÿ]{3,5}\.?|[А-я]{3,4}|[0-9]{1,2}[月월]"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_MONTH_NUMBERS = {name: n for n, month in enumerate(_MONTHS, 1) for name in (month, f"{n}月", f"{n}월")}

_STRING = r'(?:[^"\\]|\\.)*'
_DOCKER_END = r'", ?"stream": ?"(std(?:out|err))", ?(?:"attrs": ?\{.*\}, ?)?"time": ?"[^"]*"\} *$'
# Where Loki, CloudWatch, Filebeat, Google Cloud, Splunk and others put the line when they export it.
_EXPORTED = '"(?:line|@?message|textPayload|_raw|body|content)" ?: ?"'
_LOKI_PAIR = r'\["([0-9]{19})", ?"'
JSON_TEXT = f'"(?:log|MESSAGE)" ?: ?"|{_EXPORTED}'
_ESCAPES = {
    **{f"\\{letter}": meaning for letter, meaning in zip('"\\/bfnrt', '"\\/\b\f\n\r\t', strict=True)},
    **{f"\\u{code:04x}": chr(code) for code in b"<>&='"},
}

Peel = Callable[[pl.Series, float], pl.DataFrame]
"""From wrapped lines and the file's date, to their `text` and any of `stream`, `clock`, `channel` and `partial`."""


class Wrapper(NamedTuple):
    pattern: str
    peel: Peel
    sample: str


def split_lines(data: bytes) -> pl.Series:
    lines: pl.Series = pl.Series([data.decode(errors="replace")]).str.split("\n")[0]
    return lines


def join_lines(text: pl.Series) -> bytes:
    data: bytes = text.str.join("\n").cast(pl.Binary).item()
    return data


def _clock(second: pl.Expr, layout: str, fields: list[str]) -> pl.Expr:
    """A time without a zone is taken as UTC, so that it is shown as it was written."""
    if "zone" in fields:
        second, layout = second + pl.col("zone"), layout + "%#z"
    whole = second.str.to_datetime(layout, time_unit="ms", strict=False).dt.epoch("s")
    return (whole + pl.col("fraction").cast(pl.Float64, strict=False).fill_null(0)).alias("clock")


def _with_year(saved_at: float) -> pl.Expr:
    """Syslog writes no year. It is the last one that puts the date before the file's own, give or take a time zone."""
    latest = datetime.fromtimestamp(saved_at + 2 * 86400, UTC)
    month = pl.col("month").replace_strict(_MONTH_NUMBERS, default=None, return_dtype=pl.Int32)
    day = month * 100 + pl.col("day").str.strip_chars().cast(pl.Int32)
    year = latest.year - (day > latest.month * 100 + latest.day).cast(pl.Int32)
    return (year * 10000 + day).cast(pl.String) + pl.col("second")


def _prefix(pattern: str, sample: str, layout: str = _ISO_FORMAT) -> Wrapper:
    def peel(lines: pl.Series, saved_at: float) -> pl.DataFrame:
        found = lines.str.extract_groups(f"^(?P<prefix>{pattern})").struct.unnest()
        fields = found.columns
        columns = [pl.lit(lines).str.strip_prefix(pl.col("prefix")).alias("text")]
        if "second" in fields:
            columns.append(_clock(_with_year(saved_at) if "month" in fields else pl.col("second"), layout, fields))
        if "stream" in fields:
            columns.append(pl.col("stream"))
        if "flag" in fields:
            columns += [pl.col("channel"), (pl.col("flag") == "P").alias("partial")]
        return found.select(columns)

    return Wrapper(f"^{pattern}", peel, sample)


def _field(name: str, value: str = '[^"]*') -> pl.Expr:
    return pl.col("text").str.extract(f'"{name}" ?: ?"({value})"')


def _unescaped(strings: pl.Series) -> pl.Series:
    """The content of JSON strings. A JSON parser is slow, so it gets only those with an unusual escape."""
    text = strings.str.replace_many(_ESCAPES)
    if len(rare := text.str.contains(r"\u", literal=True).arg_true()):
        parsed = ('"' + strings[rare] + '"').str.json_path_match("$")
        text = text.scatter(rare, parsed.fill_null(text[rare]))
    return text


def _scrubbed(text: pl.Series) -> pl.Series:
    """Cleans what escapes hid from `text.py`. A line end inside a record becomes a CR, where lines are broken later."""
    if not text.str.contains(f"[\\x00\\n\\r\\x1b{''.join(INVISIBLE)}]").any():
        return text
    text = text.str.replace_all(r"\r*\n", "\r").str.replace_all("\0", "", literal=True)
    return split_lines(scrub(join_lines(text.extend_constant("", 1))))[:-1]


def from_json(strings: pl.Series) -> pl.Series:
    return _scrubbed(_unescaped(strings).str.strip_suffix("\n"))


def _json_clock(stamp: pl.Series) -> pl.Series:
    found = stamp.str.extract_groups(f"^{_ISO}").struct.unnest()
    return found.select(_clock(pl.col("second"), _ISO_FORMAT, found.columns)).to_series()


def _docker(lines: pl.Series, _: float) -> pl.DataFrame:
    """Records exactly as Docker writes them are cut at `","stream":"`, which escaped text cannot hold."""
    record, rest = lines.str.slice(len('{"log":"')).str.splitn('","stream":"', 2).struct.unnest()
    found = rest.str.extract_groups(f'^(?P<channel>std(?:out|err))","time":"{_ISO}"\\}}$').struct.unnest()
    exact = lines.str.starts_with('{"log":"') & found["channel"].is_not_null()
    if not exact.any():
        return _shipped(lines)
    text = _unescaped(record)
    rows = found.select(
        text=_scrubbed(text.str.strip_suffix("\n")),
        clock=_clock(pl.col("second"), _ISO_FORMAT, found.columns),
        stream=pl.lit(""),
        channel="channel",
        partial=~text.str.ends_with("\n"),
    )
    if exact.all():
        return rows
    others = (~exact).arg_true()
    return pl.DataFrame([rows[column.name].scatter(others, column) for column in _shipped(lines[others])])


def _shipped(lines: pl.Series) -> pl.DataFrame:
    """In Docker's layout, a record without a line end is a piece of a long line. Log shippers drop it from all."""
    record, stamp, stream, channel = lines.to_frame("text").select(
        record=pl.col("text").str.extract(f'"log" ?: ?"({_STRING})'),
        stamp=_field("(?:time|@timestamp)"),
        stream=pl.concat_str(_field("pod_name"), _field("container_name"), separator="/", ignore_nulls=True),
        channel=pl.col("text").str.extract(_DOCKER_END),
    )
    text = _unescaped(record)
    return pl.DataFrame(
        {
            "text": _scrubbed(text.str.strip_suffix("\n")),
            "clock": _json_clock(stamp),
            "stream": stream,
            "channel": channel,
            "partial": lines.str.starts_with('{"log"') & channel.is_not_null() & ~text.str.ends_with("\n"),
        }
    )


def _exported(lines: pl.Series, _: float) -> pl.DataFrame:
    """An application's own JSON log has a `message` too, so only fields that a shipper adds name a stream."""
    line = pl.col("text")
    pod = pl.coalesce(_field("(?:pod|pod_name|@logStream|logStreamName)"), _nested("pod", "name"))
    file = pl.coalesce(_nested("file", "path"), _field("filename"))
    host = pl.when(file.is_not_null()).then(pl.coalesce(_nested("host", "name"), _field("(?:host|instance)"), file))
    record, stamp, number, stream = lines.to_frame("text").select(
        record=pl.coalesce(
            line.str.extract(f"{_EXPORTED}({_STRING})"), line.str.extract(f"{_LOKI_PAIR}({_STRING})", 2)
        ),
        # CloudWatch's queries write UTC with a space and no zone.
        stamp=_field("(?:@?timestamp|_?time)").str.replace("^(.{10}) ([0-9:.]+)$", "${1}T${2}Z"),
        number=pl.coalesce(
            line.str.extract('"timestamp" ?: ?"?([0-9]{13})'), line.str.extract(_LOKI_PAIR).str.head(13)
        ),
        stream=pl.concat_str(pl.coalesce(pod, host), _field("container(?:_name)?"), separator="/", ignore_nulls=True),
    )
    # A logger puts the stack trace in a field of its own.
    error = lines.str.extract(r'(?:": ?"|Caused by: )(java\.lang\.OutOfMemoryError[^"\\]*)')
    if error.count():
        record = record.zip_with(error.is_null() | record.str.contains("OutOfMemoryError"), record + r"\n" + error)
    clock = _json_clock(stamp).fill_null(number.cast(pl.Float64) / 1000)
    return pl.DataFrame({"text": from_json(record), "clock": clock, "stream": stream})


def _nested(name: str, field: str) -> pl.Expr:
    return pl.col("text").str.extract(f'"{name}(?:" ?: ?\\{{[^{{}}]*?"|\\.){field}" ?: ?"([^"]*)"')


def _journal(lines: pl.Series, _: float) -> pl.DataFrame:
    program = pl.coalesce(_field("CONTAINER_NAME"), _field("SYSLOG_IDENTIFIER"), _field("_COMM"), pl.lit(""))
    process = program + ("[" + _field("_PID") + "]").fill_null("")
    record, clock, stream = lines.to_frame("text").select(
        record=pl.col("text").str.extract(f'"MESSAGE" ?: ?"({_STRING})'),
        clock=_field("__REALTIME_TIMESTAMP").cast(pl.Float64, strict=False) / 1e6,
        stream=pl.concat_str(_field("_HOSTNAME"), process, separator=" ", ignore_nulls=True),
    )
    text = _unescaped(record)
    if len(rare := text.is_null().arg_true()):  # A message with a control code is a list of its bytes.
        codes = lines[rare].str.extract(r'"MESSAGE" ?: ?\[([0-9, ]*)').str.extract_all("[0-9]+")
        ascii_only = pl.element().cast(pl.UInt8, strict=False).fill_null(255).replace(range(128, 256), ord("?"))
        text = text.scatter(rare, codes.list.eval(ascii_only).cast(pl.Binary).cast(pl.String))
    return pl.DataFrame({"text": _scrubbed(text.str.strip_suffix("\n")), "clock": clock, "stream": stream})


# The first that matches a line takes it.
WRAPPERS = (
    _prefix(
        f"{_ISO} (?P<channel>stdout|stderr) (?P<flag>[FP]){_SPACE}",
        "2026-03-04T05:06:07.123456789Z stdout F TEXT",
    ),
    Wrapper(
        r'^\{ ?(?:".*, ?)??"log" ?: ?"',
        _docker,
        r'{"log":"TEXT\n","stream":"stdout","time":"2026-03-04T05:06:07.123456789Z"}',
    ),
    Wrapper(
        r'^\{ ?(?:".*)?"MESSAGE" ?: ?(?:"|\[ ?[0-9])',
        _journal,
        '{"__REALTIME_TIMESTAMP":"1772600767123456","_PID":"812","SYSLOG_IDENTIFIER":"java","MESSAGE":"TEXT"}',
    ),
    Wrapper(
        rf'^(?:\{{ ?(?:".*?[,{{] ?)??{_EXPORTED}|{_LOKI_PAIR})',
        _exported,
        '{"labels":{"app":"shop"},"line":"TEXT","timestamp":"2026-03-04T05:06:07.123456789Z"}',
    ),
    _prefix(rf"\[(?P<stream>pod/[^\] ]+)\]{_SPACE}", "[pod/shop-7d9f/app] TEXT"),
    _prefix(
        f"(?:{_PRIORITY})?(?P<month>{_MONTH}) (?P<day>[ 0-3]?[0-9]) (?P<second>{_TIME}){_FRACTION} "
        f"(?P<stream>(?:{_NAME} )?{_TAG}(?:\\[[0-9]+\\])?):{_SPACE}",
        "Mar  4 05:06:07 host1 java[812]: TEXT",
        "%Y%m%d%H:%M:%S",
    ),
    _prefix(
        f"(?:{_PRIORITY})?{_ISO} (?P<stream>(?:{_NAME} )?{_TAG}\\[[0-9a-z.]+\\]):{_SPACE}",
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
        f'{_PRIORITY}1 (?:{_ISO}|-) (?P<stream>[!-~]+ [!-~]+ [!-~]+) [!-~]+ (?:-|(?:\\[(?:[^\\]"]|"{_STRING}")*\\])+)'
        f"{_SPACE}",
        '<14>1 2026-03-04T05:06:07.123Z host1 java 812 - [origin ip="10.0.0.1"] TEXT',
    ),
    _prefix(
        f"{_ISO} \\[(?P<stream>APP/[0-9A-Z/]+)\\] (?:OUT|ERR){_SPACE}",
        "2026-03-04T05:06:07.12+0000 [APP/PROC/WEB/0] OUT TEXT",
    ),
    # A stamp with nothing after it is what `date` prints above a histogram.
    _prefix(f"{_ISO} ", "2026-03-04T05:06:07.123456789Z TEXT"),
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
