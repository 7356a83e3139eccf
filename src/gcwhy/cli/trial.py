"""`gcwhy trial`."""

import signal

import click

from gcwhy.cli.inputs import warn
from gcwhy.cli.options import Verb, duration, echo_json, json_option
from gcwhy.messages import Message
lazy from gcwhy.render.screen.trial import run_line, show_trial
lazy from gcwhy.trials import Measured, check_options, trial


# Everything from the first word of the command on belongs to it, also without `--`.
@click.command("trial", cls=Verb, context_settings={"allow_interspersed_args": False})
@click.argument("words", metavar="-- COMMAND...", nargs=-1)
@click.option("--max-heap", metavar="SIZE", help="trial.option.max_heap")
@click.option("--memory-limit", metavar="SIZE", help="trial.option.memory_limit")
@click.option("--goal", metavar="throughput|pause|memory", default="throughput", help="trial.option.goal")
@click.option("--runs", metavar="N", type=int, default=10, help="trial.option.runs")
@click.option("--load", metavar="COMMAND", help="trial.option.load")
@click.option("--ready", metavar="COMMAND", help="trial.option.ready")
@click.option("--timeout", metavar="TIME", default="1h", callback=duration, help="trial.option.timeout")
@json_option
def command(
    words: tuple[str, ...],
    max_heap: str | None,
    memory_limit: str | None,
    goal: str,
    runs: int,
    load: str | None,
    ready: str | None,
    timeout: float,
    as_json: bool,
) -> None:
    def progress(number: int, measured: Measured) -> None:
        warn(run_line(number, runs, measured))

    # A closed terminal or a CI job's end must stop the command too, as Ctrl-C does.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    check_options(words, goal, max_heap, memory_limit, runs, load, ready)
    warn(Message("trial.will_run", runs=runs))
    result = trial(
        words,
        goal=goal,
        max_heap=max_heap,
        memory_limit=memory_limit,
        runs=runs,
        load=load,
        ready=ready,
        timeout_s=timeout,
        progress=progress,
    )
    (echo_json if as_json else show_trial)(result)
