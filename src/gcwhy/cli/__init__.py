"""The command line: a thin layer over the Python API, one module per verb."""

import atexit
import gc
import io
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click
from click.shell_completion import CompletionItem

from gcwhy.cli.options import Verb, choose_language, write_list
from gcwhy.errors import GcwhyError
from gcwhy.messages import say
from gcwhy.render.text import printable

VERBS = (
    *("analyze", "explain", "report", "export", "compare", "check", "watch", "fleet", "record"),
    *("whatif", "tune", "trial", "flags", "simulate", "serve"),
)

# As a shell reports these signals. 1 is for a failed `check`.
_INTERRUPTED, _CLOSED_PIPE = 130, 141


class ClosedPipe(Exception):
    """Gets past Click, which would turn a BrokenPipeError into status 1."""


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

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise ClosedPipe from None

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return super().shell_complete(ctx, incomplete)
        verbs = [CompletionItem(verb, help=say(f"cli.verb.{verb}")) for verb in VERBS if verb.startswith(incomplete)]
        return verbs or [CompletionItem(incomplete, type="file")]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_list(formatter, say("cli.verbs"), [(verb, say(f"cli.verb.{verb}")) for verb in VERBS])


@click.group(
    "gcwhy", cls=Gcwhy, context_settings={"ignore_unknown_options": True, "help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="gcwhy", message="gcwhy %(version)s", help="cli.version")
def gcwhy() -> None:
    pass


def _complain(error: click.UsageError) -> str:
    """Click's own complaints, in the user's language."""
    if isinstance(error, click.NoSuchOption):
        problem = say("cli.no_option", name=error.option_name)
    elif isinstance(error, click.MissingParameter) and error.param and error.ctx:
        problem = say("cli.missing", name=error.param.get_error_hint(error.ctx))
    elif isinstance(error, click.BadParameter) and error.param and isinstance(error.param.type, click.Choice):
        problem = say("cli.choices", name=error.param.opts[0], choices=error.param.type.choices)
    else:
        problem = say("cli.bad_usage", detail=error.format_message())
    return say("cli.see_help", problem=problem, command=error.ctx.command_path if error.ctx else "gcwhy")


def _run() -> int:
    try:
        # Click expands `gc.log*` on Windows, whose shells do not, but only if it fetches the arguments itself.
        status = gcwhy(prog_name="gcwhy", args=None if sys.argv[1:] else ["--help"], standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except (GcwhyError, click.UsageError) as error:
        text = _complain(error) if isinstance(error, click.UsageError) else str(error)
        click.echo(f"gcwhy: {printable(text)}", err=True)
        return 2
    except click.Abort, KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError, ClosedPipe:
        _drop_output()
        return _CLOSED_PIPE
    except OSError as error:  # such as a full disk under `> out.json`
        _drop_output()
        with suppress(OSError):
            click.echo(f"gcwhy: {printable(say('cli.failed', reason=error.strerror or error))}", err=True)
        return 2


def _drop_output() -> None:
    """What is still buffered would fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    # OpenBLAS starts a thread per core on import, which costs more than all our linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # In a virtual machine, a fresh huge page can take longer to get than the small ones that it replaces.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    # Imports make many objects and no garbage, and the default would search them again and again.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Before Click parses, so that help and complaints are in that language too.
    asked = re.search(r"\0--lang[=\0](en|zh)(\0|$)", "\0".join(sys.argv))
    choose_language(asked[1] if asked else None)
    status: list[int] = []
    # Registered first, so run last: it spares the tenth of a short run that Python spends taking modules apart.
    atexit.register(lambda: _leave(*status) if status else None)
    status.append(_run())
    sys.exit(*status)


def _leave(status: int) -> None:
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
