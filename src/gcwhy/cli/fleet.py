import sys
from pathlib import Path

import click

from gcwhy.cli.options import Verb, echo_json, force_option, json_option
from gcwhy.cli.pages import check_output, html_option, write_page
from gcwhy.messages import say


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
    from rich import progress

    from gcwhy.fleet import survey
    from gcwhy.render.screen.fleet import fleet_view
    from gcwhy.render.terminal import console

    check_output(page, paths, force=force)
    columns = say("cli.reading"), progress.BarColumn(), progress.MofNCompleteColumn()
    bar = progress.Progress(*columns, console=console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with bar:
        task = bar.add_task("", total=None)
        fleet = survey(
            paths,
            workers=workers,
            scheduler=scheduler,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if page:
        from gcwhy.render.html import fleet_page

        write_page(page, fleet_page(fleet), force=force)
    if as_json:
        echo_json(fleet)
    else:
        out = console()
        out.print(fleet_view(fleet, out.width, everything=everything))
