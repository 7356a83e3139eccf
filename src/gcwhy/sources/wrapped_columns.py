"""Takes one wrapper off a whole column of lines."""

import polars as pl

from gcwhy.sources.text import INVISIBLE, scrub
from gcwhy.sources.wrappers import ESCAPES, EXPORTED, ISO, ISO_FORMAT, LOKI_PAIR, STRING, Wrapper, syslog_date

_DOCKER_END = r'", ?"stream": ?"(std(?:out|err))", ?(?:"attrs": ?\{.*\}, ?)?"time": ?"[^"]*"\} *$'


def peel(wrapper: Wrapper, lines: pl.Series, saved_at: float) -> pl.DataFrame:
    """The lines' `text`, and any of `stream`, `clock`, `channel` and `partial`."""
    if wrapper.form == "prefix":
        return _prefixed(wrapper, lines, saved_at)
    return {"docker": _docker, "journal": _journal, "export": _exported}[wrapper.form](lines)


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


def _with_date(found: pl.DataFrame, saved_at: float) -> pl.Expr:
    dates = {month + day: syslog_date(month, day, saved_at) for month, day in found["month", "day"].unique().rows()}
    return (pl.col("month") + pl.col("day")).replace_strict(dates, return_dtype=pl.String) + pl.col("second")


def _prefixed(wrapper: Wrapper, lines: pl.Series, saved_at: float) -> pl.DataFrame:
    found = lines.str.extract_groups(f"(?P<prefix>{wrapper.pattern})").struct.unnest()
    fields = found.columns
    columns = [pl.lit(lines).str.strip_prefix(pl.col("prefix")).alias("text")]
    if "second" in fields:
        second = _with_date(found, saved_at) if "month" in fields else pl.col("second")
        columns.append(_clock(second, wrapper.layout, fields))
    if "stream" in fields:
        columns.append(pl.col("stream"))
    if "flag" in fields:
        columns += [pl.col("channel"), (pl.col("flag") == "P").alias("partial")]
    return found.select(columns)


def _field(name: str, value: str = '[^"]*') -> pl.Expr:
    return pl.col("text").str.extract(f'"{name}" ?: ?"({value})"')


def _unescaped(strings: pl.Series) -> pl.Series:
    """The content of JSON strings. A JSON parser is slow, so it gets only those with an unusual escape."""
    text = strings.str.replace_many(ESCAPES)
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
    found = stamp.str.extract_groups(f"^{ISO}").struct.unnest()
    return found.select(_clock(pl.col("second"), ISO_FORMAT, found.columns)).to_series()


def _docker(lines: pl.Series) -> pl.DataFrame:
    """Records exactly as Docker writes them are cut at `","stream":"`, which escaped text cannot hold."""
    record, rest = lines.str.slice(len('{"log":"')).str.splitn('","stream":"', 2).struct.unnest()
    found = rest.str.extract_groups(f'^(?P<channel>std(?:out|err))","time":"{ISO}"\\}}$').struct.unnest()
    exact = lines.str.starts_with('{"log":"') & found["channel"].is_not_null()
    if not exact.any():
        return _shipped(lines)
    text = _unescaped(record)
    rows = found.select(
        text=_scrubbed(text.str.strip_suffix("\n")),
        clock=_clock(pl.col("second"), ISO_FORMAT, found.columns),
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
        record=pl.col("text").str.extract(f'"log" ?: ?"({STRING})'),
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


def _exported(lines: pl.Series) -> pl.DataFrame:
    """An application's own JSON log has a `message` too, so only fields that a shipper adds name a stream."""
    line = pl.col("text")
    pod = pl.coalesce(_field("(?:pod|pod_name|@logStream|logStreamName)"), _nested("pod", "name"))
    file = pl.coalesce(_nested("file", "path"), _field("filename"))
    host = pl.when(file.is_not_null()).then(pl.coalesce(_nested("host", "name"), _field("(?:host|instance)"), file))
    record, stamp, number, stream = lines.to_frame("text").select(
        record=pl.coalesce(line.str.extract(f"{EXPORTED}({STRING})"), line.str.extract(f"{LOKI_PAIR}({STRING})", 2)),
        # CloudWatch's queries write UTC with a space and no zone.
        stamp=_field("(?:@?timestamp|_?time)").str.replace("^(.{10}) ([0-9:.]+)$", "${1}T${2}Z"),
        number=pl.coalesce(line.str.extract('"timestamp" ?: ?"?([0-9]{13})'), line.str.extract(LOKI_PAIR).str.head(13)),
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


def _journal(lines: pl.Series) -> pl.DataFrame:
    program = pl.coalesce(_field("CONTAINER_NAME"), _field("SYSLOG_IDENTIFIER"), _field("_COMM"), pl.lit(""))
    process = program + ("[" + _field("_PID") + "]").fill_null("")
    record, clock, stream = lines.to_frame("text").select(
        record=pl.col("text").str.extract(f'"MESSAGE" ?: ?"({STRING})'),
        clock=_field("__REALTIME_TIMESTAMP").cast(pl.Float64, strict=False) / 1e6,
        stream=pl.concat_str(_field("_HOSTNAME"), process, separator=" ", ignore_nulls=True),
    )
    text = _unescaped(record)
    if len(rare := text.is_null().arg_true()):  # A message with a control code is a list of its bytes.
        codes = lines[rare].str.extract(r'"MESSAGE" ?: ?\[([0-9, ]*)').str.extract_all("[0-9]+")
        ascii_only = pl.element().cast(pl.UInt8, strict=False).fill_null(255).replace(range(128, 256), ord("?"))
        text = text.scatter(rare, codes.list.eval(ascii_only).cast(pl.Binary).cast(pl.String))
    return pl.DataFrame({"text": _scrubbed(text.str.strip_suffix("\n")), "clock": clock, "stream": stream})
