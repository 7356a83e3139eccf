from pathlib import Path

import click

from gcwhy.cli.inputs import load_runs, warn, window_options
from gcwhy.cli.options import Verb, force_option, paths_argument
from gcwhy.messages import Message
from gcwhy.render.files import refuse_existing, refuse_input
lazy from gcwhy.render.tables import check_format, export


@click.command("export", cls=Verb)
@paths_argument
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="export.output")
@click.option("--table", metavar="NAME", help="export.which")
@window_options
@force_option
def command(
    paths: tuple[str, ...], output: Path, table: str | None, start: str | None, end: str | None, force: bool
) -> None:
    check_format(output)
    refuse_input(output, paths)
    refuse_existing(output, force=force)
    runs = load_runs(paths, start, end, printouts=table == "printouts", all_phases=table == "phases")
    if table is None:
        # ZGC at the lowest level prints cycles and no pauses.
        table = "cycles" if all(run.cycles.height and not run.prints_pauses for run in runs) else "pauses"
    rows = export(runs, output, table=table, force=force)
    warn(Message("export.done", rows=rows, table=table, path=output))
