"""`gcwhy record`: collects from a running JVM, then analyses what it got."""

lazy from datetime import datetime

import click

from gcwhy.cli import analyze
from gcwhy.cli.inputs import progress_bar, warn
from gcwhy.cli.options import Verb, duration, json_option
from gcwhy.errors import UsageError
from gcwhy.messages import Message, say
lazy from gcwhy.record import record

_SHORTEST_S, _LONGEST_S = 1, 86_400


@click.command("record", cls=Verb)
@click.argument("pid", type=click.IntRange(1))
@click.option("--for", "seconds", metavar="TIME", default="60s", callback=duration, help="record.option.for")
@click.option("-o", "--output", "folder", metavar="FOLDER", help="record.option.output")
@click.option("--leak", is_flag=True, help="record.option.leak")
@json_option
@click.pass_context
def command(context: click.Context, pid: int, seconds: float, folder: str | None, leak: bool, as_json: bool) -> None:
    if not _SHORTEST_S <= seconds <= _LONGEST_S:
        raise UsageError(Message("record.bad_length"))
    folder = folder or f"gcwhy-{pid}-{datetime.now():%Y%m%d-%H%M%S}"
    with progress_bar(say("record.recording", pid=pid)) as progress:
        files = record(pid, folder, seconds, leak=leak, progress=progress, warn=warn)
    if not files:
        raise UsageError(Message("record.nothing"))
    warn(Message("record.saved", folder=folder, files=[file.name for file in files]))
    context.invoke(analyze.command, paths=tuple(map(str, files)), as_json=as_json)
