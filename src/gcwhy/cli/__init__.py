"""The command line: a thin layer over the Python API, one module per verb."""

import io
import os
import sys
from importlib import import_module

import click

from gcwhy.cli.options import Verb, choose_language
from gcwhy.errors import GcwhyError
from gcwhy.messages import say

VERBS = ("analyze", "explain", "report", "export", "compare", "check", "watch", "fleet", "simulate", "whatif", "tune")


class Gcwhy(Verb, click.Group):
    """Loads only the verb that is asked for. Anything that is no verb is a path for `analyze`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in VERBS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, args if args[0] in VERBS else ["analyze", *args])

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(say("cli.verbs")):
            formatter.write_dl([(verb, say(f"cli.verb.{verb}")) for verb in VERBS])


@click.group(
    "gcwhy", cls=Gcwhy, context_settings={"ignore_unknown_options": True, "help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="gcwhy", message="gcwhy %(version)s", help="cli.version")
def gcwhy() -> None:
    pass


def main() -> None:
    # OpenBLAS starts a thread per core on import, which costs more than all our linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    choose_language(None)
    try:
        gcwhy(prog_name="gcwhy")
    except GcwhyError as error:
        from gcwhy.render.terminal import console

        console(stderr=True).print(f"gcwhy: {error}", soft_wrap=True)
        sys.exit(2)
