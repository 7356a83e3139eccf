"""The routes for logs. Those that compute are plain functions, which Starlette runs in threads."""

from collections.abc import Callable
from functools import wraps

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from gcwhy.comparison import compare
from gcwhy.errors import InputError, UsageError
from gcwhy.messages import Message
from gcwhy.prediction import tune, whatif
from gcwhy.render.html import app as views
from gcwhy.render.html import comparison_page, fleet_page, report_page, tuning_page
from gcwhy.render.html.page import Frame
from gcwhy.render.html.report import report
from gcwhy.render.html.report.pauses import explained, pause_at
from gcwhy.render.html.report.zoom import zoom
from gcwhy.serve.logs import Library, Log, OpenRun
from gcwhy.serve.sliders import slider_flags
from gcwhy.serve.web import NotFound, frame, html, json_body, number, optional_count

# A small log is shown at once; only a longer wait gets a page of its own.
_PATIENCE_S = 0.5


def _library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


def _log(request: Request) -> Log:
    return _library(request)[request.path_params["log"]]


def _run_of(log: Log, index: int | None) -> tuple[int, OpenRun]:
    log.start()
    log.ready.wait()
    runs = log.runs
    if not runs and log.error:
        raise InputError(log.error)
    index = log.first_run if index is None else index
    if not 0 <= index < len(runs):
        raise NotFound(Message("serve.not_found"))
    return index, runs[index]


def _about_a_run(tab: str) -> Callable[[Callable[[Request, OpenRun, Frame], str]], Callable[[Request], Response]]:
    """Makes a route of a function that gives HTML about the run that the address names."""

    def decorate(view: Callable[[Request, OpenRun, Frame], str]) -> Callable[[Request], Response]:
        @wraps(view)
        def route(request: Request) -> Response:
            log = _log(request)
            index, opened = _run_of(log, optional_count(request, "run"))
            request.state.frame = frame(request, tab, log, index)
            return html(request, view(request, opened, request.state.frame))

        return route

    return decorate


def start(request: Request) -> Response:
    named = next((log for log in _library(request) if log.named), None)
    return RedirectResponse(frame(request).link(f"/logs/{named.id}"), 303) if named else home(request)


def home(request: Request) -> Response:
    return html(request, views.home_page([log for log in _library(request) if not log.parent], frame(request, "logs")))


def begin_drop(request: Request) -> Response:
    return JSONResponse({"drop": request.app.state.uploads.begin()})


async def drop_file(request: Request) -> Response:
    if not (size := request.headers.get("content-length", "")).isdecimal():
        raise UsageError(Message("serve.bad_request", name="Content-Length"))
    name = request.query_params.get("name", "")
    await request.app.state.uploads.save(request.path_params["drop"], name, int(size), request.stream())
    return Response(status_code=204)


def finish_drop(request: Request) -> Response:
    folder = request.app.state.uploads.finish(request.path_params["drop"])
    if not (paths := sorted(map(str, folder.iterdir()))):
        raise InputError(Message("serve.nothing_dropped"))
    log = _library(request).add(paths, named=False)
    log.folder = folder
    log.start()
    return JSONResponse({"log": log.id})


def news(request: Request) -> Response:
    """How far the reading is. With `follow`, a log that has grown is read again."""
    log = _log(request)
    if "follow" in request.query_params and log.named:
        log.refresh()
    log.ready.wait(0.2)
    error = log.error and request.app.state.uploads.as_dropped(str(log.error))
    latest = log.latest_run(optional_count(request, "run") or 0)
    return JSONResponse({"version": log.version, "progress": log.progress, "error": error, "latest": latest})


def close(request: Request) -> Response:
    _library(request).close(_log(request))
    return Response(status_code=204)


@_about_a_run("report")
def _report(request: Request, opened: OpenRun, around: Frame) -> str:
    return report_page(opened.report, around)


def show(request: Request) -> Response:
    log = _log(request)
    log.start()
    if not log.ready.wait(_PATIENCE_S) or not (log.runs or log.fleet):
        return html(request, views.waiting_page(frame(request, "logs", log)))
    if log.fleet:
        return html(request, fleet_page(log.fleet, frame(request, "fleet", log)))
    return _report(request)


@_about_a_run("report")
def zoomed(request: Request, opened: OpenRun, around: Frame) -> str:
    low, high = sorted((number(request, "from"), number(request, "to")))
    return views.zoomed(zoom(opened.run, opened.detail, low, high), around)


@_about_a_run("report")
def pause(request: Request, opened: OpenRun, around: Frame) -> str:
    run, asked = opened.run, optional_count(request, "number")
    if not run.pauses.height:
        raise NotFound(Message("serve.not_found"))
    chosen = pause_at(run, opened.positions, number(request, "at")) if asked is None else asked
    return views.pause_dialog(run, explained(run, opened.positions, chosen), timed=opened.positions.timed)


def save(request: Request) -> Response:
    log = _log(request)
    log.start()
    log.ready.wait()
    if log.fleet:
        name, page = "fleet.html", fleet_page(log.fleet)
    else:
        _, opened = _run_of(log, None)
        name, page = (
            "report.html",
            report_page(report([each.run for each in log.runs]) if log.runs[1:] else opened.report),
        )
    response = html(request, page)
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


async def set_flags(request: Request) -> Response:
    log, was = _log(request), await json_body(request)
    if not isinstance(was, str):
        raise UsageError(Message("serve.bad_request", name="JSON"))
    await run_in_threadpool(_run_of, log, None)
    await run_in_threadpool(log.set_flags, was)
    return Response(status_code=204)


@_about_a_run("whatif")
def sliders(request: Request, opened: OpenRun, around: Frame) -> str:
    with opened.predicting:
        unchanged = whatif(opened.run, slider_flags(opened.run), was=around.log.was)
    return views.whatif_page(unchanged, around)


@_about_a_run("whatif")
def predict(request: Request, opened: OpenRun, around: Frame) -> str:
    query = request.query_params
    flags = slider_flags(opened.run, optional_count(request, "heap"), optional_count(request, "young"), query.get("gc"))
    with opened.predicting:
        result = whatif(opened.run, f"{flags} {query.get('flags', '')}", was=around.log.was)
    return views.prediction(result, moved=any(query.get(name) for name in ("heap", "young", "gc", "flags")))


@_about_a_run("tune")
def search(request: Request, opened: OpenRun, around: Frame) -> str:
    query = request.query_params
    limits = {name: query.get(name, "").strip() or None for name in ("max_heap", "memory_limit")}
    with opened.predicting:
        result = tune(opened.run, was=around.log.was, goal=query.get("goal", "throughput"), **limits)
    return tuning_page(result, around)


def _side(request: Request, name: str) -> tuple[str, OpenRun] | None:
    """A log's name and one of its runs. `3` is the log with that id, and `3.1` its second run."""
    log, _, run = request.query_params.get(name, "").partition(".")
    if not log:
        return None
    if not (log + run).isdecimal() or len(log + run) > 18:
        raise UsageError(Message("serve.bad_request", name=name))
    chosen = _library(request)[int(log)]
    return chosen.name, _run_of(chosen, int(run) if run else None)[1]


def side_by_side(request: Request) -> Response:
    before, after = _side(request, "before"), _side(request, "after")
    logs = [log for log in _library(request) if log.runs or (log.parent and not log.error)]
    around = frame(request, "compare")._replace(choices=logs)
    request.state.frame = around
    if not before or not after:
        return html(request, views.choose_sides_page(around))
    (before_name, earlier), (after_name, later) = before, after
    return html(request, comparison_page(compare(earlier.run, later.run), around, (before_name, after_name)))


ROUTES = [
    Route("/", start),
    Route("/logs", home),
    Route("/drops", begin_drop, methods=["POST"]),
    Route("/drops/{drop:int}", drop_file, methods=["PUT"]),
    Route("/drops/{drop:int}", finish_drop, methods=["POST"]),
    Route("/logs/{log:int}", show),
    Route("/logs/{log:int}", close, methods=["DELETE"]),
    Route("/logs/{log:int}/news", news),
    Route("/logs/{log:int}/zoom", zoomed),
    Route("/logs/{log:int}/pause", pause),
    Route("/logs/{log:int}/save", save),
    Route("/logs/{log:int}/flags", set_flags, methods=["PUT"]),
    Route("/logs/{log:int}/whatif", sliders),
    Route("/logs/{log:int}/prediction", predict),
    Route("/logs/{log:int}/tune", search),
    Route("/compare", side_by_side),
]
