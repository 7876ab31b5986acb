"""The HTTP side: who gets an answer at all, and how much they may ask. It has a thread, and never reads the table."""

import asyncio
import json
import logging
import socket
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.base import limits
from referee.base.text import LANGUAGES, speaking, tr
from ui.phones.wire import Picture, Screen, Tap

T = TypeVar("T")
_HEARTBEAT_SECONDS = 3
_BODY_SECONDS = 5
_COOKIE_SECONDS = 400 * 24 * 3600
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Backend(Protocol):
    """The table's side. Only the first four may be used from the server's thread, and the others through `soon`."""

    cookie_name: str

    def is_code(self, code: str) -> bool: ...

    def guest_with(self, cookie: str) -> str | None: ...

    def soon(self, errand: Callable[[], T]) -> Future[T]: ...

    def admit(self, language: str) -> str | None: ...

    def file(self, name: str) -> tuple[str, str] | None: ...

    def connect(self, guest: str, change: int) -> None: ...

    def tap(self, guest: str, tap: Tap) -> tuple[str, Screen]: ...

    def picture(self, name: str) -> Picture | None: ...


@dataclass
class _Allowance:
    """It fills at a steady rate, up to two seconds' worth."""

    a_second: int
    used: float = 0
    at: float = field(default_factory=time.monotonic)

    def take(self) -> bool:
        now = time.monotonic()
        self.used, self.at = max(0, self.used - (now - self.at) * self.a_second), now
        if self.used + 1 > 2 * self.a_second:
            return False
        self.used += 1
        return True


@dataclass(eq=False)
class _Stream:
    """It holds only the newest screen, so a slow phone skips updates and holds up nobody."""

    screen: Screen = field(default_factory=dict)
    news: asyncio.Event = field(default_factory=asyncio.Event)
    is_over: bool = False

    def end(self) -> None:
        self.is_over = True
        self.news.set()


class Server:
    def __init__(self, backend: Backend, address: str, port: int) -> None:
        """Listens at once. Raises OSError if it cannot."""
        self._backend = backend
        self._socket = socket.create_server((address, port))
        # Else a small update waits 40 ms for the answer to the one before it.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]
        self.host = address if self.port == 80 else f"{address}:{self.port}"
        self._streams: defaultdict[str, list[_Stream]] = defaultdict(list)
        self._commands = defaultdict[str, _Allowance](lambda: _Allowance(limits.PHONE_TAPS_A_SECOND))
        self._pictures = defaultdict[str, _Allowance](lambda: _Allowance(limits.PHONE_FILES_A_SECOND))
        routes = [
            Route("/join/{code}", self._join),
            Route("/events", self._events),
            Route("/tap", self._tap, methods=["POST"]),
            Route("/picture/{name}", self._picture),
            Route("/{name:path}", self._file),
        ]
        # An access log would hold the code, and whatever a stranger sends is no news for the GM's terminal.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        config = uvicorn.Config(
            Starlette(routes=routes, middleware=[Middleware(self._guarded)]),
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            date_header=False,
            proxy_headers=False,
            limit_concurrency=limits.PHONE_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._server, self._loop = uvicorn.Server(config), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="phones", daemon=True)
        self._thread.start()

    def show(self, guest: str, screen: Screen) -> None:
        self._loop.call_soon_threadsafe(self._hand_to_streams, guest, screen)

    def shut_out(self, guest: str) -> None:
        self._loop.call_soon_threadsafe(self._end_streams, guest)

    def stop(self) -> None:
        """The streams end first, as uvicorn would wait for them."""
        self._loop.call_soon_threadsafe(self._finish)

    def wait(self) -> None:
        self._thread.join()

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.serve([self._socket]))

    def _finish(self) -> None:
        for guest in self._streams:
            self._end_streams(guest)
        self._server.should_exit = True

    def _hand_to_streams(self, guest: str, screen: Screen) -> None:
        for stream in self._streams[guest]:
            stream.screen = screen
            stream.news.set()

    def _end_streams(self, guest: str) -> None:
        for stream in self._streams[guest]:
            stream.end()

    def _guarded(self, app: ASGIApp) -> ASGIApp:
        async def guard(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    ours = {name.encode(): value.encode() for name, value in _HEADERS.items()}
                    message["headers"] = list((ours | dict(message["headers"])).items())
                await send(message)

            refusal = self._refusal_of(Request(scope))
            await (refusal or app)(scope, receive, send_with_headers)

        return guard

    def _refusal_of(self, request: Request) -> Response | None:
        """The one place that decides whether a request is looked at."""
        own, path = f"http://{self.host}", request.scope["path"]
        origin = request.headers.get("origin", own if request.method == "GET" else "")
        if request.headers.get("host") != self.host or origin != own:
            return _refusal(request, 403, "phones.scan")
        guest = self._backend.guest_with(request.cookies.get(self._backend.cookie_name, ""))
        has_code = path.startswith("/join/") and self._backend.is_code(path.removeprefix("/join/"))
        if guest is None and not has_code:
            return _refusal(request, 403, "phones.scan")
        allowances = self._commands if path.startswith(("/tap", "/events", "/join/")) else self._pictures
        if not allowances[guest or ""].take():
            return _refusal(request, 429, "phones.too_often")
        request.state.guest = guest
        return None

    async def _at_the_table(self, errand: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._backend.soon(errand))

    async def _join(self, request: Request) -> Response:
        """A phone that has joined before keeps its cookie, and so its hero."""
        response = RedirectResponse("/", 303)
        if request.state.guest is None:
            cookie = await self._at_the_table(lambda: self._backend.admit(_language_of(request)))
            if cookie is None:
                return _refusal(request, 503, "phones.full")
            response.set_cookie(self._backend.cookie_name, cookie, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def _file(self, request: Request) -> Response:
        found = await self._at_the_table(lambda: self._backend.file(request.path_params["name"]))
        return Response(found[1], media_type=found[0]) if found else _refusal(request, 404, "phones.malformed")

    async def _picture(self, request: Request) -> Response:
        picture = await self._at_the_table(lambda: self._backend.picture(request.path_params["name"]))
        if picture is None:
            return _refusal(request, 404, "phones.malformed")
        headers = {"cache-control": "private, max-age=86400, immutable"}
        return Response(await asyncio.to_thread(picture.packed), headers=headers, media_type=picture.kind)

    async def _tap(self, request: Request) -> Response:
        body = b""
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limits.PHONE_REQUEST_BYTES:
                        return _refusal(request, 413, "phones.too_large")
            tap = Tap.model_validate_json(body)
        except (ValidationError, TimeoutError, ClientDisconnect):
            return _refusal(request, 400, "phones.malformed")
        toast, screen = await self._at_the_table(lambda: self._backend.tap(request.state.guest, tap))
        return JSONResponse({"toast": toast, "parts": screen})

    async def _events(self, request: Request) -> Response:
        return StreamingResponse(self._updates(request.state.guest), media_type="text/event-stream")

    async def _updates(self, guest: str) -> AsyncIterator[str]:
        """First the whole screen, and then the parts that have changed. An empty update is the heartbeat."""
        streams, stream = self._streams[guest], _Stream()
        streams.append(stream)
        for oldest in streams[: -limits.PHONE_STREAMS]:
            oldest.end()
        self._backend.soon(lambda: self._backend.connect(guest, +1))
        sent: Screen = {}
        try:
            while not self._server.should_exit:
                try:
                    await asyncio.wait_for(stream.news.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield "data: {}\n\n"
                    continue
                stream.news.clear()
                if stream.is_over:
                    return
                changed = {name: part for name, part in stream.screen.items() if sent.get(name) != part}
                sent = stream.screen
                yield f"data: {json.dumps(changed, ensure_ascii=False)}\n\n"
        finally:
            streams.remove(stream)
            self._backend.soon(lambda: self._backend.connect(guest, -1))


def _language_of(request: Request) -> str:
    wanted = (tag.strip()[:2].lower() for tag in request.headers.get("accept-language", "").split(","))
    return next((code for code in wanted if code in LANGUAGES), LANGUAGES[0])


def _refusal(request: Request, status: int, key: str) -> Response:
    with speaking(_language_of(request)):
        return PlainTextResponse(tr(key), status)
