"""Middleware that needs no database: safe headers and errors, and limits on the body."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping

from pydantic_core import from_json
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http import problems
from api.logs import report

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Each unknown key would cost an error of its own.
_MOST_KEYS = 1_000
_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")


class Safety:
    """Sets the headers that a route did not, and keeps tracebacks out of the server's log."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        async def sending(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._app(scope, receive, sending)
        except ClientDisconnect:
            await problems.problem(400, "The body ended early.")(scope, receive, sending)
        except Exception as error:
            if started:
                # The server then drops the connection, so half an answer cannot pass as whole.
                report(error)
            else:
                await problems.answer(error)(scope, receive, sending)


class BodyLimit:
    """Refuses a body of more than `limit` bytes, chunked or not, and JSON that cannot be stored.

    `uploads` gives the paths that take a multipart form, with their own limits.
    """

    def __init__(self, app: ASGIApp, limit: int, uploads: Mapping[str, int] | None = None) -> None:
        self._app, self._limit, self._uploads = app, limit, uploads or {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        is_upload = kind == "multipart/form-data" and scope["path"] in self._uploads
        limit = self._uploads[scope["path"]] if is_upload else self._limit
        refusal = HTTPException(413, f"The body is larger than the limit of {limit:,} bytes.")
        if int(headers.get("content-length") or 0) > limit:
            raise refusal
        size = 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limit:
                raise refusal
            return message

        if is_upload:
            return await self._app(scope, counting, send)
        body = await Request(scope, counting).body()
        if body and scope["path"] not in self._uploads:
            _validate_json(body)
            # Clients such as curl call any body a form, unless they are told otherwise.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replaying() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replaying, send)


def _validate_json(body: bytes) -> None:
    """Python's own parser lets lone surrogates and NaN in, and overflows on deep nesting."""
    try:
        value = from_json(body.removeprefix(BOM_UTF8), allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        raise HTTPException(400, f"The body is not valid JSON in UTF-8: {error}.") from error
    if isinstance(value, dict) and len(value) > _MOST_KEYS:
        raise HTTPException(422, f"The body has more than {_MOST_KEYS:,} keys.")
    if b"\\u0000" in body and _ESCAPED_NUL.search(body):
        raise HTTPException(422, "The body holds a NUL character, which is not text.")
