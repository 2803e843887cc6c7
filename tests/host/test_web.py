import asyncio
import os
import re
import signal
import threading
from urllib.parse import urlsplit

import aiohttp
import pyte
import pytest
from playwright.sync_api import sync_playwright

from scripts.terminal import UNKNOWN
from tests.host.support import Host
from tests.support import need, records, until


class Tab:
    """A page in Chromium. xterm.js paints on a canvas, so the text is read from its socket."""

    def __init__(self, context, url):
        self.page, self.requests, self.errors = context.new_page(), [], []
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("response", lambda r: r.status >= 400 and self.errors.append(r.url))
        self.page.on("websocket", self._connected)
        self.page.goto(url)

    def _connected(self, socket):
        def sized(text):
            if found := re.search(r"width\D+(\d+)\D+height\D+(\d+)", text):
                self.screen.resize(int(found[2]), int(found[1]))

        sized(socket.url)
        socket.on("framesent", sized)
        socket.on("framereceived", lambda data: self._stream.feed(UNKNOWN.sub(b"", data)))

    def find(self, text):
        for _ in range(600):
            for y, row in enumerate(self.screen.display):
                if text in row:
                    return row.index(text), y
            self.page.wait_for_timeout(50)
        raise AssertionError(f"no {text!r} in\n" + "\n".join(self.screen.display))

    def type(self, text):
        self.page.keyboard.type(text)

    def click(self, text, button="left"):
        x, y = self.find(text)
        box = self.page.locator(".xterm-screen").bounding_box()
        across, down = box["width"] / self.screen.columns, box["height"] / self.screen.lines
        self.page.mouse.click(
            box["x"] + (x + 0.5) * across, box["y"] + (y + 0.5) * down, button=button
        )


@pytest.fixture
def browser():
    chromium = need("chromium chromium-browser", "the web door is not tested in a browser")
    with sync_playwright() as playwright:
        # No name resolves but ours, so the browser can reach nothing else.
        rules = (
            "--host-resolver-rules=MAP parlour.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        )
        running = playwright.chromium.launch(
            executable_path=chromium, args=[rules, "--no-proxy-server"]
        )
        yield running
        running.close()


def test_play_by_key_and_mouse_resize_drop_and_resume(browser, host, home):
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    tab = Tab(context, f"{host.url}?ping={host.url}pinged")
    tab.find("What shall we call you?")
    tab.type("Ada\ng1\nd")
    tab.find("1 move")
    tab.click("2♦")
    tab.click("J♦")
    tab.find("51 piles")
    tab.page.set_viewport_size({"width": 500, "height": 400})
    tab.find("Parlour needs 80x24")
    assert all(url.startswith((host.url, "data:")) for url in tab.requests)
    assert f"{host.url}pinged" not in tab.requests
    assert not tab.errors
    tab.page.close()
    until(lambda: not host.players())

    tab = Tab(context, host.url)
    tab.click("Continue")
    tab.find("51 piles")
    tab.type("qgsatori:5\n\n")
    tab.find("1 move")
    tab.page.evaluate("addEventListener('contextmenu', e => window.menu = !e.defaultPrevented)")
    tab.click("Largest group", "right")
    tab.click("A right click confirms", "right")
    tab.find("Place 1")
    assert tab.page.evaluate("window.menu") is False
    assert records(home / "history")[0]["player"] == "Ada"
    stranger = Tab(browser.new_context(), host.url)
    stranger.find("What shall we call you?")


def test_the_page_pastes_and_says_why_it_closed(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    with Host("--max-sessions", 1) as host:
        tab = Tab(context, host.url)
        tab.find("What shall we call you?")
        tab.page.evaluate("navigator.clipboard.writeText('Pasted')")
        tab.page.keyboard.press("Control+v")
        tab.find("Pasted")
        Tab(context, host.url).page.get_by_text("The parlour is full").wait_for()
        host.stop(signal.SIGKILL)
        tab.page.get_by_text("The connection was lost.").wait_for()


@pytest.fixture
def proxy(host):
    """Serves the parlour under /games/, and rewrites Host, as nginx does by default."""
    upstream = urlsplit(host.url)

    async def carry(reader, writer, rewrite):
        while data := await reader.read(1 << 16):
            if rewrite and data.startswith((b"GET /games/", b"POST /games/")):
                data = data.replace(b"/games/", b"/", 1)
                data = re.sub(rb"\r\nHost: \S+", f"\r\nHost: {upstream.netloc}".encode(), data)
            writer.write(data)
        writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(upstream.hostname, upstream.port)
        both = carry(reader, far_writer, True), carry(far_reader, writer, False)
        await asyncio.gather(*both, return_exceptions=True)

    async def run():
        async with await asyncio.start_server(connect, "127.0.0.1", 0) as server:
            ports.append(server.sockets[0].getsockname()[1])
            await asyncio.to_thread(done.wait)

    ports, done = [], threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[run()], daemon=True)
    thread.start()
    yield f"http://parlour.test:{until(lambda: ports)[0]}/games/"
    done.set()
    thread.join(5)


def test_the_page_works_under_another_name_port_and_path(browser, proxy):
    tab = Tab(browser.new_context(), proxy)
    tab.find("What shall we call you?")
    assert all(url.startswith((proxy, "data:")) for url in tab.requests)
    assert not tab.errors


def test_the_password_lets_a_browser_in(browser):
    with Host(env={**os.environ, "PARLOUR_WEB_PASSWORD": "sésame"}) as host:
        context = browser.new_context(http_credentials={"username": "x", "password": "sésame"})
        Tab(context, host.url).find("What shall we call you?")


async def test_wrong_passwords_are_refused_and_then_slowed():
    with Host(env={**os.environ, "PARLOUR_WEB_PASSWORD": "sesame"}) as host:
        async with aiohttp.ClientSession() as client:
            for path in ("", "ws", "static/js/textual.js"):
                assert (await client.get(host.url + path)).status == 401
            wrong = {"Authorization": "Basic eDp5"}
            answers = [(await client.get(host.url, headers=wrong)).status for _ in range(11)]
            assert answers == [401] * 10 + [429]


async def test_the_socket_checks_its_origin_and_survives_nonsense(host):
    async with aiohttp.ClientSession() as client:
        for origin in (None, "null", "http://elsewhere.test", "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(f"{host.url}ws", origin=origin)
        for path in ("static/", "download/x", "page/..%2fweb.py"):
            assert (await client.get(host.url + path)).status in (403, 404)
        url = f"{host.url}ws?width=-5&height=x"
        async with client.ws_connect(url, origin=host.url.rstrip("/")) as socket:
            for text in ("", "{}", "[" * 5000, '["stdin", 5]', '["resize", {"width": "x"}]'):
                await socket.send_str(text)
            await socket.send_bytes(b"\xff")
            await socket.send_json(["resize", {"width": 10**9, "height": 24}])
            seen = b""
            while b"You are a guest" not in seen:
                seen += await socket.receive_bytes(timeout=30)


async def test_a_proxy_names_each_address_for_its_limit():
    with Host("--behind-proxy", "--max-per-address", 1) as host:
        async with aiohttp.ClientSession() as client:
            greetings, sockets = [], []
            for address in ("192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"):
                options = {"origin": host.url.rstrip("/"), "headers": {"X-Forwarded-For": address}}
                sockets.append(await client.ws_connect(f"{host.url}ws", **options))
                greetings.append(await sockets[-1].receive_bytes(timeout=30))
            assert [b"Your address has reached" in each for each in greetings] == [
                False,
                False,
                True,
            ]
