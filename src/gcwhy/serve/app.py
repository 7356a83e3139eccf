"""The app's routes, and what becomes of an error."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from gcwhy.errors import GcwhyError
from gcwhy.messages import say
from gcwhy.render.html.app import error_page
from gcwhy.render.text import printable
from gcwhy.serve import log_routes, program_routes
from gcwhy.serve.guard import Guard
from gcwhy.serve.logs import Library
from gcwhy.serve.runner import Runner
from gcwhy.serve.uploads import Uploads
from gcwhy.serve.web import NotFound, frame, html


def _refuse(request: Request, error: Exception) -> Response:
    """A browser that navigates gets a page; a page's script gets the sentence alone."""
    if isinstance(error, GcwhyError):
        text, status = str(error), 404 if isinstance(error, NotFound) else 400
    elif isinstance(error, HTTPException):
        text, status = say("serve.not_found"), error.status_code
    else:
        text, status = say("serve.unexpected", error=repr(error)), 500
    if "text/html" in request.headers.get("accept", ""):
        return html(request, error_page(text, getattr(request.state, "frame", None) or frame(request)), status)
    return PlainTextResponse(printable(request.app.state.uploads.as_dropped(text)), status)


def _ignore(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    yield
    await app.state.runner.close()


def make_app(token: str, library: Library, uploads: Uploads) -> Starlette:
    app = Starlette(
        routes=[*log_routes.ROUTES, *program_routes.ROUTES],
        middleware=[Middleware(Guard, token)],
        exception_handlers=dict.fromkeys((GcwhyError, HTTPException, Exception), _refuse) | {ClientDisconnect: _ignore},
        lifespan=_lifespan,
    )
    app.state.library, app.state.uploads, app.state.runner = library, uploads, Runner()
    return app
