"""`gcwhy check`."""

import re

import click

from gcwhy.cli.inputs import load_longest_run, load_runs, window_options
from gcwhy.cli.options import Verb, duration, echo_json, json_option, markdown_option, one_format, paths_argument
from gcwhy.errors import UsageError
from gcwhy.messages import Message
lazy from gcwhy.checking import check
lazy from gcwhy.findings import Severity
lazy from gcwhy.render.markdown import check_markdown
lazy from gcwhy.render.screen.check import show_check

_EXIT_STATUS = {"passed": 0, "failed": 1, "unanswerable": 2}


def _share(_context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]*\.?[0-9]+) ?(%?)\s*", text)
    if not match or float(match[1]) > 100:
        raise UsageError(Message("check.bad_share", option=option.opts[0], text=text))
    return float(match[1]) / 100 if match[2] or float(match[1]) > 1 else float(match[1])


@click.command("check", cls=Verb)
@paths_argument
@click.option("--max-pause", metavar="TIME", callback=duration, help="check.option.max_pause")
@click.option("--p99", metavar="TIME", callback=duration, help="check.option.p99")
@click.option("--max-full", metavar="N", type=click.IntRange(0), help="check.option.max_full")
@click.option("--min-throughput", metavar="SHARE", callback=_share, help="check.option.min_throughput")
@click.option("--fail-on", type=click.Choice(["critical", "warning", "info"]), help="check.option.fail_on")
@click.option("--baseline", metavar="LOG", type=click.Path(readable=False), help="check.option.baseline")
@window_options
@json_option
@markdown_option
def command(
    paths: tuple[str, ...],
    max_pause: float | None,
    p99: float | None,
    max_full: int | None,
    min_throughput: float | None,
    fail_on: Severity | None,
    baseline: str | None,
    start: str | None,
    end: str | None,
    as_json: bool,
    markdown: bool,
) -> None:
    one_format(as_json, markdown)
    runs = load_runs(paths, start, end)
    checked = check(
        runs,
        max_pause=max_pause,
        p99=p99,
        max_full=max_full,
        min_throughput=min_throughput,
        fail_on=fail_on,
        baseline=None if baseline is None else load_longest_run(baseline, start, end),
    )
    if as_json:
        echo_json(checked)
    elif markdown:
        click.echo(check_markdown(checked, runs))
    else:
        show_check(checked, runs)
    click.get_current_context().exit(_EXIT_STATUS[checked.status])
