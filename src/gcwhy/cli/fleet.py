from pathlib import Path

import click

from gcwhy.cli.inputs import progress_bar
from gcwhy.cli.options import Verb, echo_json, force_option, json_option
from gcwhy.cli.pages import check_output, html_option, write_page
from gcwhy.messages import say
lazy from gcwhy.fleet import survey
lazy from gcwhy.render.html import fleet_page
lazy from gcwhy.render.screen.fleet import fleet_view
lazy from gcwhy.render.terminal import console


@click.command("fleet", cls=Verb)
@click.argument("paths", metavar="FOLDER...", nargs=-1, required=True, type=click.Path(readable=False))
@json_option
@click.option("--all", "everything", is_flag=True, help="fleet.all")
@html_option()
@force_option
@click.option("--workers", metavar="N", type=click.IntRange(1), help="fleet.workers")
@click.option("--scheduler", metavar="ADDRESS", help="fleet.scheduler")
def command(
    paths: tuple[str, ...],
    as_json: bool,
    everything: bool,
    page: Path | None,
    force: bool,
    workers: int | None,
    scheduler: str | None,
) -> None:
    check_output(page, paths, force=force)
    with progress_bar(say("cli.reading")) as progress:
        fleet = survey(paths, workers=workers, scheduler=scheduler, progress=progress)
    if page:
        write_page(page, fleet_page(fleet), force=force)
    if as_json:
        echo_json(fleet)
    else:
        out = console()
        out.print(fleet_view(fleet, out.width, everything=everything))
