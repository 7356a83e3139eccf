import sys
from pathlib import Path

import click

from gcwhy.cli.options import Verb, echo_json, force_option, json_option
from gcwhy.messages import say


@click.command("fleet", cls=Verb)
@click.argument("paths", metavar="FOLDER...", nargs=-1, required=True, type=click.Path(readable=False))
@json_option
@click.option("--all", "everything", is_flag=True, help="fleet.all")
@click.option("--html", "page", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="fleet.html")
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
    from gcwhy.render.files import refuse_existing, whole_file
    from gcwhy.render.screen.fleet import fleet_view
    from gcwhy.render.terminal import console

    if page:
        refuse_existing(page, force=force)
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

        with whole_file(page, force=force) as scratch:
            scratch.write_text(fleet_page(fleet), encoding="utf-8")
    if as_json:
        echo_json(fleet)
    else:
        out = console()
        out.print(fleet_view(fleet, out.width, everything=everything))
