"""`gcwhy analyze`, the default verb."""

from pathlib import Path

import click

from gcwhy.cli.inputs import load_runs, window_options
from gcwhy.cli.options import Verb, echo_json, json_option, markdown_option, one_format, paths_argument, was_option
from gcwhy.errors import UsageError
from gcwhy.messages import Message
lazy from gcwhy.assessment import analyze
lazy from gcwhy.render.markdown import analysis_markdown
lazy from gcwhy.render.screen.analysis import show_analysis


@click.command("analyze", cls=Verb)
@paths_argument
@was_option
@click.option("--memory-limit", metavar="SIZE", help="analyze.memory_limit")
@window_options
@click.option("--run", "number", metavar="N", type=click.IntRange(1), help="analyze.run")
@click.option("--all", "everything", is_flag=True, help="analyze.all")
@json_option
@markdown_option
def command(
    paths: tuple[str, ...],
    was: str,
    memory_limit: str | None,
    start: str | None,
    end: str | None,
    number: int | None,
    everything: bool,
    as_json: bool,
    markdown: bool,
) -> None:
    one_format(as_json, markdown)
    if paths[0].isdecimal() and not Path(paths[0]).exists():
        raise UsageError(Message("record.is_a_pid", pid=paths[0]))
    analysis = analyze(load_runs(paths, start, end), was=was, memory_limit=memory_limit, only=number)
    if as_json:
        echo_json(analysis)
    elif markdown:
        click.echo(analysis_markdown(analysis))
    else:
        show_analysis(analysis, everything=everything)
