"""The routes for learners."""

from io import BytesIO
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from gcwhy.errors import UsageError
from gcwhy.messages import Message, current_language
from gcwhy.render.html.app import editor_page
from gcwhy.serve.lessons import lessons
from gcwhy.serve.web import body_of, frame, html, json_body
from gcwhy.simulator import Source
from gcwhy.simulator.setup import HEAPS


async def editor(request: Request) -> Response:
    await request.app.state.runner.warm_up()
    return html(request, editor_page(lessons(), list(HEAPS), frame(request, "learn")))


def _job(body: Any) -> dict[str, Any]:
    match body:
        case {"files": dict(files), "flags": str(flags), "jdk": int(jdk)} if files and all(
            isinstance(text, str) for text in files.values()
        ):
            offline = bool(body.get("offline"))
            return {"files": files, "flags": flags, "jdk": jdk, "offline": offline, "language": current_language()}
    raise UsageError(Message("serve.bad_request", name="JSON"))


async def run(request: Request) -> Response:
    """A page stops a program by giving up on the request."""
    job = _job(await json_body(request))
    return JSONResponse(await request.app.state.runner.run(job, request.is_disconnected))


async def decode(request: Request) -> Response:
    """A dropped source file's text, read as `simulate` reads one."""
    source = Source.load(request.query_params.get("name", ""), BytesIO(await body_of(request)))
    return PlainTextResponse(source.text)


ROUTES = [
    Route("/learn", editor),
    Route("/sources", decode, methods=["POST"]),
    Route("/programs", run, methods=["POST"]),
]
