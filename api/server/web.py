"""The tools as an HTTP JSON API, and one page on which to try them."""

import json
from collections.abc import Awaitable, Callable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic import ConfigDict, create_model
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import groundo
from groundo.display import Line, printable, to_html
from groundo.server.schemas import RESPONSES, Error, Health
from groundo.server.tools import TOOLS, Reply, description, parameters
from groundo.server.workers import Busy, Failed, Workers

_STATUSES = {ValueError: 422, Failed: 500, Busy: 503, TimeoutError: 504}
_ON_THE_PAGE = ("solve", "correct", "scalars")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'"


def application(workers: Workers[Reply], *, max_body: int, hosts: Sequence[str] = ()) -> FastAPI:
    """The API. If `hosts` are given, it answers only to those names."""
    app = FastAPI(title="groundo", version=groundo.__version__, redoc_url=None)
    app.add_middleware(_Guard, max_body=max_body, hosts=hosts)
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))

    def page(text: str = "", result: str = "", status: int = 200) -> Response:
        content = template.substitute(text=escape(printable(text)), result=result)
        return HTMLResponse(content, status, {"Content-Security-Policy": _POLICY})

    @app.get("/health", response_model=Health)
    async def health() -> dict[str, str]:
        """Answers at once, however busy the workers are."""
        return {"status": "ok", "version": groundo.__version__}

    @app.get("/", include_in_schema=False)
    async def blank() -> Response:
        return page()

    @app.post("/", include_in_schema=False)
    async def filled(request: Request) -> Response:
        form = dict(parse_qsl((await request.body()).decode(errors="replace")))
        text, name = form.get("text", "").replace("\r\n", "\n"), form.get("tool", "solve")
        try:
            if name not in _ON_THE_PAGE:
                raise ValueError(f"the page offers {', '.join(_ON_THE_PAGE)}")
            return page(text, (await workers.call(name, {"text": text}, True)).html)
        except tuple(_STATUSES) as error:
            return page(text, to_html(Line(str(error), "bad", "Error")), _status(error))

    for name in TOOLS:
        app.post(
            f"/{name}",
            name=name,
            description=description(name),
            response_model=RESPONSES[name],
            responses={status: {"model": Error} for status in (400, 403, 413, *_STATUSES.values())},
        )(_endpoint(workers, name))
    for kind in (*_STATUSES, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    return app


def _endpoint(workers: Workers[Reply], name: str) -> Callable[..., Awaitable[Response]]:
    async def endpoint(body: Any) -> Response:
        return _json((await workers.call(name, dict(body))).json)

    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in parameters(name)
    }
    strict = ConfigDict(extra="forbid", strict=True)
    endpoint.__annotations__["body"] = create_model(name.title(), __config__=strict, **fields)
    return endpoint


async def _explain(request: Request, error: Exception) -> Response:
    """Every error is `{"error": message}`."""
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, RequestValidationError):
        faults = [f"{'.'.join(map(str, it['loc']))}: {it['msg']}" for it in error.errors()]
        if "json" not in request.headers.get("content-type", ""):
            faults = ["send JSON, with the header Content-Type: application/json"]
        return _json({"error": "; ".join(faults[:5])}, 422)
    return _json({"error": str(error)}, _status(error))


def _status(error: Exception) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


def _json(content: object, status: int = 200) -> Response:
    headers = {"Retry-After": "1"} if status == 503 else None
    return Response(json.dumps(content), status, headers, "application/json")


class _Guard:
    """Turns away bodies that are too large, and requests that another site had a browser send."""

    def __init__(self, app: ASGIApp, max_body: int, hosts: Sequence[str]) -> None:
        self._app, self._max_body, self._hosts = app, max_body, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, body = Request(scope), bytearray()
        if not self._welcome(request):
            message = "this server answers only its own page, and programs on its own machine"
            return await _json({"error": message}, 403)(scope, receive, send)
        more = True
        while more:
            part = await receive()
            if part["type"] != "http.request":
                return None
            body += part.get("body", b"")
            more = part.get("more_body", False)
            if len(body) > self._max_body:
                message = f"the body is larger than {self._max_body} bytes"
                return await _json({"error": message}, 413)(scope, receive, send)
        held: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return held.pop() if held else await receive()

        return await self._app(scope, replay, send)

    def _welcome(self, request: Request) -> bool:
        names = ["//" + request.headers.get("host", ""), *request.headers.getlist("origin")]
        try:
            return not self._hosts or all(urlsplit(name).hostname in self._hosts for name in names)
        except ValueError:
            return False
