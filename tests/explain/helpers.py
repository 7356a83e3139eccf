from functools import cache
from pathlib import Path

import gcwhy
from gcwhy.explain import explain_pause, explain_runs

ROOT = Path(__file__).parents[2]
DATA = Path(__file__).parent / "data"
LESSONS = ROOT / "examples" / "lessons"


@cache
def recorded(name):
    (run,) = gcwhy.read(LESSONS / f"{name}.log" if (LESSONS / f"{name}.log").exists() else DATA / f"{name}.log.gz")
    return run


def pasted(tmp_path, text):
    path = tmp_path / "pasted.txt"
    path.write_text(text + "\n", encoding="utf-8")
    return gcwhy.read(path, fragments=True)


def everything(runs):
    return [each for run in explain_runs(runs).runs for each in run.explanations]


def first(run, **columns):
    return explain_pause(run, run.pauses.filter(**columns)["number"][0])


def said(explanation):
    """Each sentence by its key, without the topic."""
    messages = [*(reason.text for reason in explanation.reasons), *explanation.arithmetic, *explanation.background]
    return {message.key.split(".", 1)[1]: message.arguments for message in messages}


def inferred(explanation):
    return {reason.text.key.split(".", 1)[1] for reason in explanation.reasons if reason.inferred}


def pointed(explanation):
    return [
        (line.text[field.start : field.end], str(field.meaning)) for line in explanation.lines for field in line.fields
    ]
