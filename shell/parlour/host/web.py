"""The browser's door: textual-serve's terminal, with our own page and the shared launcher."""

import asyncio
import contextlib
import hmac
import json
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from aiohttp import BasicAuth, WSMsgType, web
from textual_serve.server import Server, to_int

from parlour.host.accounts import login_of
from parlour.host.limits import INPUT_BURST, is_loopback, network
from parlour.host.visits import Seat, Visits

_PAGE = Path(__file__).with_name("page")
_PLAYER, _PASS, _ORIGIN = "parlour", "parlour-pass", "parlour-origin"
_COOKIE_SECONDS = 400 * 86400
_GUESSES = 10
"""Wrong passwords a minute, from one address."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "Parlour",
}
_ENV = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class WebDoor(Server):
    def __init__(self, visits: Visits, password: str | None, behind_proxy: bool) -> None:
        super().__init__("parlour", title="Parlour")
        self._seats, self._password, self._behind_proxy = visits, password, behind_proxy
        self._secret = secrets.token_bytes(32)
        self._guesses: list[tuple[float, str]] = []

    async def listen(self, host: str, port: int) -> web.AppRunner:
        runner = web.AppRunner(
            await self._make_app(), access_log=None, shutdown_timeout=1, keepalive_timeout=15
        )
        await runner.setup()
        await web.TCPSite(runner, host, port, backlog=256).start()
        return runner

    async def _make_app(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._check_password(request)
            return await handler(request)

        async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)

        app = web.Application(middlewares=[guard], client_max_size=1024)
        app.on_response_prepare.append(add_headers)
        app.add_routes(
            [
                web.get("/", self._handle_page),
                web.post("/hello", self._handle_hello),
                web.get("/ws", self.handle_websocket),
                web.static("/static", self.statics_path),
                web.static("/page", _PAGE),
            ]
        )
        return app

    async def _handle_page(self, request: web.Request) -> web.Response:
        page = (_PAGE / "index.html").read_text(encoding="utf-8")
        response = web.Response(
            text=page, content_type="text/html", headers={"Cache-Control": "no-store"}
        )
        self._set_cookie(request, response, _PLAYER, _token(request) or secrets.token_hex(32))
        if self._password:
            # Some browsers do not repeat a password for a websocket.
            self._set_cookie(request, response, _PASS, self._signed("pass"))
        return response

    async def _handle_hello(self, request: web.Request) -> web.Response:
        """A proxy may hide which name the browser used. Only our own page can send this header
        (a browser would first ask our leave), so the origin that it names is ours.
        """
        response = web.Response(status=204)
        if origin := request.headers.get("X-Parlour-Origin"):
            self._set_cookie(request, response, _ORIGIN, self._signed(f"origin {origin}"))
        return response

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        if not self._same_origin(request):
            raise web.HTTPForbidden(text="This socket is only for the parlour's own page.\n")
        socket = web.WebSocketResponse(
            heartbeat=30, max_msg_size=2 * INPUT_BURST, compress=False, timeout=2
        )
        await socket.prepare(request)
        seat = Seat(*(to_int(request.query.get(side, ""), 0) for side in ("width", "height")))
        login = login_of("browser", token.encode()) if (token := _token(request)) else None
        listening = asyncio.create_task(_listen(socket, seat))
        try:
            with contextlib.suppress(OSError):
                await self._seats.attend(
                    seat, login, self._address(request), _ENV, socket.send_bytes
                )
        finally:
            listening.cancel()
        await socket.close(message=(seat.reason or "").encode()[:120])
        return socket

    def _same_origin(self, request: web.Request) -> bool:
        origin = request.headers.get("Origin", "")
        with contextlib.suppress(ValueError):
            if origin and urlsplit(origin).netloc.lower() == request.host.lower():
                return True
        return bool(origin) and self._has_cookie(request, _ORIGIN, f"origin {origin}")

    def _check_password(self, request: web.Request) -> None:
        if self._password is None or self._has_cookie(request, _PASS, "pass"):
            return
        now, address = time.monotonic(), self._address(request)
        self._guesses = [guess for guess in self._guesses[-10_000:] if guess[0] > now - 60]
        if sum(who == address for _, who in self._guesses) >= _GUESSES:
            raise web.HTTPTooManyRequests(text="Too many wrong passwords. Wait a minute.\n")
        if header := request.headers.get("Authorization"):
            with contextlib.suppress(ValueError):
                given = BasicAuth.decode(header, "utf-8").password
                if hmac.compare_digest(self._signed(given), self._signed(self._password)):
                    return
            self._guesses.append((now, address))
        raise web.HTTPUnauthorized(
            headers={"WWW-Authenticate": 'Basic realm="Parlour", charset="UTF-8"'},
            text="This parlour needs its password, with any user name.\n",
        )

    def _address(self, request: web.Request) -> str:
        address = network(request.remote or "")
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", []))
        if self._behind_proxy and forwarded and is_loopback(address):
            return network(forwarded.rpartition(",")[2])
        return address

    def _signed(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(errors="replace"), "sha256").hexdigest()

    def _has_cookie(self, request: web.Request, name: str, text: str) -> bool:
        given = request.cookies.get(name, "").encode(errors="replace")
        return hmac.compare_digest(given, self._signed(text).encode())

    def _set_cookie(
        self, request: web.Request, response: web.Response, name: str, value: str
    ) -> None:
        secure = request.headers.get("X-Forwarded-Proto") == "https" or None
        response.set_cookie(
            name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
        )


def _token(request: web.Request) -> str | None:
    token = request.cookies.get(_PLAYER, "")
    return token if re.fullmatch("[0-9a-f]{64}", token) else None


async def _listen(socket: web.WebSocketResponse, seat: Seat) -> None:
    """Reads textual-serve's messages. Anything else costs its length, and is dropped."""
    try:
        async for message in socket:
            if message.type == WSMsgType.ERROR:
                break
            envelope: Any = None
            with contextlib.suppress(ValueError, RecursionError):
                envelope = json.loads(message.data)
            match envelope:
                case ["stdin", str(keys)]:
                    seat.feed(keys.encode(errors="ignore"))
                case ["resize", {"width": int(width), "height": int(height)}]:
                    seat.resize(width, height)
                case _:
                    seat.charge(len(message.data) + 10)
    finally:
        seat.end()
