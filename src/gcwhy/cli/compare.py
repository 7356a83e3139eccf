"""`gcwhy compare`."""

from pathlib import Path

import click

from gcwhy.cli.inputs import load_longest_run, window_options
from gcwhy.cli.options import Verb, echo_json, force_option, json_option, markdown_option, one_format
from gcwhy.cli.pages import check_output, html_option, write_page
lazy from gcwhy.comparison import compare
lazy from gcwhy.render.html import comparison_page
lazy from gcwhy.render.markdown import comparison_markdown
lazy from gcwhy.render.screen.comparison import show_comparison


@click.command("compare", cls=Verb)
@click.argument("before", type=click.Path(readable=False))
@click.argument("after", type=click.Path(readable=False))
@html_option()
@force_option
@window_options
@json_option
@markdown_option
def command(
    before: str,
    after: str,
    page: Path | None,
    force: bool,
    start: str | None,
    end: str | None,
    as_json: bool,
    markdown: bool,
) -> None:
    one_format(as_json, markdown)
    check_output(page, (before, after), force=force)
    comparison = compare(load_longest_run(before, start, end), load_longest_run(after, start, end))
    if page:
        write_page(page, comparison_page(comparison), force=force)
    if markdown:
        click.echo(comparison_markdown(comparison))
    else:
        (echo_json if as_json else show_comparison)(comparison)
