"""The pages and parts of pages that only the app has."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gcwhy.diagnosed import DiagnosedRun
from gcwhy.hotspot.collectors import traits
from gcwhy.hotspot.releases import RELEASES
from gcwhy.messages import say
from gcwhy.prediction import WhatIf
from gcwhy.render.html.names import FileNames
from gcwhy.render.html.page import Frame, fragment, render
from gcwhy.render.html.report import looks
from gcwhy.render.html.report.page import HELPERS
from gcwhy.render.html.report.results import ExplainedPause
from gcwhy.render.html.report.zoom import Zoom
from gcwhy.render.screen.prediction import FORMATS, headline

_EDITOR = "vendor/codemirror"


class Lesson(NamedTuple):
    name: str
    title: str
    source: str
    jdk: int
    flags: str


def home_page(logs: Sequence[Any], frame: Frame) -> str:
    return render("app/home.html", frame, logs=logs, subject=say("serve.tab.logs"), **HELPERS)


def waiting_page(frame: Frame) -> str:
    """For a log that is still being read, or could not be."""
    return render("app/waiting.html", frame, subject=frame.log.name)


def error_page(text: str, frame: Frame) -> str:
    return render("app/error.html", frame, text=text, subject=say("serve.error"))


def choose_sides_page(frame: Frame) -> str:
    return render("app/choose_sides.html", frame, subject=say("serve.tab.compare"))


def zoomed(zoom: Zoom, frame: Frame) -> str:
    """What replaces the whole run's parts."""
    points = [looks.series_data(each) | {"chart": chart} for chart, each in zoom.series]
    names, data = FileNames(zoom.stretch.summary.files if zoom.stretch else ()), {"points": points, "flame": zoom.flame}
    return fragment("app/zoomed.html", stretch=zoom.stretch, data=data, names=names, app=frame, **HELPERS)


def pause_dialog(run: DiagnosedRun, told: ExplainedPause, *, timed: bool) -> str:
    numbers, number = run.pauses["number"], told.pause.number
    beside = (("left", number - 1), ("right", number + 1))
    neighbours = [(side, other) for side, other in beside if numbers[0] <= other <= numbers[-1]]
    names = FileNames(run.files)
    return fragment("report/pause.html", told=told, names=names, timed=timed, neighbours=neighbours, **HELPERS)


def whatif_page(unchanged: WhatIf, frame: Frame) -> str:
    return render(
        "app/whatif.html",
        frame,
        styles=["static/tables.css"],
        scripts=["static/axes.js", "static/app/whatif.js"],
        result=unchanged,
        subject=frame.log.name,
    )


def prediction(result: WhatIf, *, moved: bool) -> str:
    return fragment("app/prediction.html", result=result, moved=moved, formats=FORMATS, headline=headline)


def editor_page(lessons: Sequence[Lesson], collectors: Sequence[str | None], frame: Frame) -> str:
    return render(
        "app/learn.html",
        frame,
        styles=[f"{_EDITOR}/codemirror.min.css", "static/stepper.css", "static/app/learn.css"],
        scripts=[f"{_EDITOR}/LICENSE", f"{_EDITOR}/codemirror.min.js", "static/stepper.js", "static/app/learn.js"],
        lessons=[lesson._asdict() for lesson in lessons],
        releases=RELEASES,
        collectors=list(map(traits, collectors)),
        subject=say("serve.tab.learn"),
    )
