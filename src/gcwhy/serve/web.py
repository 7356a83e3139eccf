"""What the routes share: addresses, parameters and responses."""

import json
import math
from typing import Any
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse

from gcwhy.errors import LimitError, UsageError
from gcwhy.messages import Message, current_language
from gcwhy.render.html.page import Frame

_MOST_BODY_BYTES = 4 << 20


class NotFound(UsageError):
    """The address names nothing that the app has."""


def frame(request: Request, tab: str = "", log: Any = None, run: int | None = None) -> Frame:
    always = {"token": request.query_params["token"], "lang": current_language()}

    def link(path: str, **query: object) -> str:
        return f"{path}?{urlencode(always | {name: value for name, value in query.items() if value is not None})}"

    return Frame(link, always, request.query_params, tab, log, run)


def html(request: Request, text: str, status: int = 200) -> HTMLResponse:
    return HTMLResponse(request.app.state.uploads.as_dropped(text), status)


def number(request: Request, name: str) -> float:
    try:
        value = float(request.query_params[name])
    except KeyError, ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise UsageError(Message("serve.bad_request", name=name))
    return value


def optional_count(request: Request, name: str) -> int | None:
    return int(number(request, name)) if request.query_params.get(name) else None


async def body_of(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MOST_BODY_BYTES:
            raise LimitError(Message("serve.too_large", limit=_MOST_BODY_BYTES))
    return bytes(body)


async def json_body(request: Request) -> Any:
    try:
        return json.loads(await body_of(request))
    except ValueError, RecursionError:
        raise UsageError(Message("serve.bad_request", name="JSON")) from None
