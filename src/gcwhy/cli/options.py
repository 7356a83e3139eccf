"""What the verbs share: `--lang`, `--json`, `--force`, and help that is worded from the catalogue.

A verb's help is the catalogue's `<verb>.help`, and an option's `help=` is a message key.
"""

import locale
import os
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import click
from click.shell_completion import CompletionItem

from gcwhy.errors import UsageError
from gcwhy.messages import LANGUAGES, Message, say, set_language
from gcwhy.units import parse_seconds
lazy from gcwhy.render.document import dumps
lazy from gcwhy.render.wrapping import hanging


def choose_language(code: str | None) -> None:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    spoken = code or next(filter(None, names), None) or locale.getlocale()[0] or ""
    set_language("zh" if spoken.lower().startswith(("zh", "chinese")) else "en")


def _help_of(option: click.Option) -> str:
    return say("cli.show_help" if "--help" in option.opts else str(option.help))


class Verb(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params.append(
            click.Option(
                ["--lang"],
                type=click.Choice(LANGUAGES),
                expose_value=False,
                help="cli.lang",
            )
        )

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return [
            CompletionItem(name, help=_help_of(option))
            for option in self.get_params(ctx)
            for name in option.opts
            if isinstance(option, click.Option) and incomplete.startswith("-") and name.startswith(incomplete)
        ]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(say("cli.help" if isinstance(self, click.Group) else f"{self.name}.help") + "\n\n")
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), say("cli.usage"))
        self.format_options(ctx, formatter)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if isinstance(self, click.Group):
            self.format_commands(ctx, formatter)
        rows = [
            (record[0], _help_of(option))
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        ]
        write_list(formatter, say("cli.options"), rows)


class VerbWithFlags(Verb):
    """What follows `--` goes to `ctx.meta["flags"]` beforehand, since Click would read it as more arguments."""

    tail = "-- JVM FLAGS"

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        own: list[str] = []
        flags: list[str] = []
        for before, arg in pairwise(["", *args[:cut]]):
            (flags if arg.startswith("-X") and before not in ("--was", "--remove") else own).append(arg)
        ctx.meta["flags"] = flags + args[cut + 1 :]
        return super().parse_args(ctx, own)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), self.tail]


def write_list(formatter: click.HelpFormatter, heading: str, rows: Sequence[tuple[str, str]]) -> None:
    """Click's own list wraps only at spaces, which Chinese lacks."""
    column = max(len(name) for name, _ in rows) + 4
    lines = (line for name, text in rows for line in hanging(text, formatter.width, f"  {name}".ljust(column)))
    formatter.write("\n".join(["", heading, *lines, ""]))


def duration(_context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    """An option's callback. A bare 200, meant as milliseconds and read as seconds, would let any check pass."""
    if text is None:
        return None
    if (seconds := parse_seconds(text)) is None or not text.strip()[-1].isalpha():
        raise UsageError(Message("cli.bad_duration", option=option.opts[0], text=text))
    return round(seconds, 9)


json_option = click.option("--json", "as_json", is_flag=True, help="cli.json")
markdown_option = click.option("--markdown", is_flag=True, help="cli.markdown")
was_option = click.option("--was", metavar='"JVM FLAGS"', default="", help="cli.was")
force_option = click.option("--force", is_flag=True, help="cli.force")
paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False))


def one_format(as_json: bool, markdown: bool) -> None:
    if as_json and markdown:
        raise UsageError(Message("cli.two_formats"))


def echo_json(result: Any) -> None:
    click.echo(dumps(result))
