"""Lets in only the browser of whoever started the app. Other users share the loopback, and any site can aim at it."""

import re
from hmac import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gcwhy.messages import LANGUAGES, current_language, language, say

# Any port, since a tunnel may end on another. Another name would be a site that points its own at the loopback.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token travels in every address. A cookie would also go to every other port of this machine."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token, self._language = app, token.encode(), current_language()

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "")
        if not _LOOPBACK.fullmatch(host):
            return say("serve.bad_host")
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return say("serve.bad_origin")
        if not compare_digest(request.query_params.get("token", "").encode(), self._token):
            return say("serve.bad_token")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = HTTPConnection(scope)
        asked = request.query_params.get("lang", "")
        with language(asked if asked in LANGUAGES else self._language):
            refusal = self._refusal(request)
            return await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_with_headers)
