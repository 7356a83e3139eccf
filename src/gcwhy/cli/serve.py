"""`gcwhy serve`: the local app."""

import click

from gcwhy.cli.options import Verb
from gcwhy.messages import say
lazy from gcwhy.serve.server import serve


@click.command("serve", cls=Verb)
@click.argument("paths", metavar="[PATH...]", nargs=-1, type=click.Path(readable=False))
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="serve.option.port")
@click.option("--open", "launch", is_flag=True, help="serve.option.open")
def command(paths: tuple[str, ...], port: int, launch: bool) -> None:
    def announce(address: str) -> None:
        click.echo(address)
        click.echo(say("serve.listening"), err=True)
        if launch:
            click.launch(address)

    serve(paths, port, announce)
