"""A stand-in for Streamlit Community Cloud, on loopback. docs/deploying.md says what it imitates."""

import asyncio
import json
import threading
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, unquote

from tests.browser.harness import ROOT, Server, Tab

FRAME = "iframe[title=streamlitApp]"
APP_PATH = "/~/+/"
LONGEST_FIRST_ADDRESS = 1800
FORCED = (
    "--runner.fastReruns=true",
    "--client.showErrorDetails=false",
    "--browser.gatherUsageStats=true",
    "--server.runOnSave=true",
    "--server.enableXsrfProtection=true",
)
_LOGIN = "/-/login?payload="
_OUTER_PAGE = Path(__file__).with_name("cloud.html").read_bytes()


def response(status, body=b"", kind="text/html", *headers):
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", f"Content-Type: {kind}", f"Content-Length: {len(body)}"]
    return "\r\n".join([*lines, *headers, "Connection: close", "", ""]).encode() + body


class Cloud:
    """The app with the service's settings, behind a proxy that also serves the outer page.

    `targets` lists the path and query of every request, as a log would. `faults` maps a part of a path to a function
    from the app's raw response to the one that the browser gets.
    """

    def __init__(self, script=ROOT / "app.py"):
        self.server = Server(script, flags=FORCED)
        self.targets, self.faults = [], {}
        self._loop = asyncio.new_event_loop()
        self._tasks = set()  # asyncio holds them only weakly

    def __enter__(self):
        self.server.__enter__()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0, limit=2**20)
        self._listener = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self.server.__exit__()

    async def _close(self):
        self._listener.close()
        for task in self._tasks:
            task.cancel()

    async def _connect(self, from_browser, to_browser):
        self._tasks.add(asyncio.current_task())
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            head = (await from_browser.readuntil(b"\r\n\r\n")).decode("latin-1")
            target = head.split(" ")[1]
            self.targets.append(target)
            if answer := self._own_answer(target, known="visited=1" in head):
                to_browser.write(answer)
            else:
                await self._forward(head, target, from_browser, to_browser)
        to_browser.close()
        self._tasks.remove(asyncio.current_task())

    def _own_answer(self, target, known):
        if target.endswith("_stcore/host-config"):  # usage statistics go to the outer page, and no further
            config = {"allowedOrigins": [self.url.rstrip("/")], "metricsUrl": "postMessage"}
            return response(200, json.dumps(config).encode(), "application/json")
        if target.startswith(APP_PATH):
            return None
        if target.startswith(_LOGIN):
            address = unquote(target.removeprefix(_LOGIN))
            return response(303, b"", "text/html", f"Location: {address}", "Set-Cookie: visited=1; Path=/")
        if not known and len(self.url + target[1:]) > LONGEST_FIRST_ADDRESS:
            return response(414, b"The address is too long.")
        if known or "embed=true" in target:  # a frame in another site gets no cookie
            return response(200, _OUTER_PAGE)
        return response(303, b"", "text/html", f"Location: {_LOGIN}{quote(target, safe='')}")

    async def _forward(self, head, target, from_browser, to_browser):
        try:
            from_app, to_app = await asyncio.open_connection("127.0.0.1", self.server.port)
        except OSError:
            return to_browser.write(response(502))
        # One request for each connection, so that each loses its prefix.
        head = head.replace(APP_PATH, "/", 1).replace("Connection: keep-alive", "Connection: close")
        fault = next((fault for part, fault in [*self.faults.items()] if part in target), None)
        if fault:
            head = head.replace("Accept-Encoding:", "X-Accept-Encoding:")
        to_app.write(head.encode("latin-1"))
        sending = asyncio.create_task(_relay(from_browser, to_app))
        if fault:
            to_browser.write(fault(await from_app.read()))
        else:
            await _relay(from_app, to_browser)
        sending.cancel()
        return to_app.close()


async def _relay(reader, writer):
    with suppress(ConnectionError):
        while chunk := await reader.read(2**20):
            writer.write(chunk)
            await writer.drain()
    writer.close()


class _FramedPage:
    """A Playwright page whose queries and scripts go to the app's frame. The address and input are the outer page's."""

    def __init__(self, outer):
        self._outer = outer

    def __getattr__(self, name):
        if name == "locator" or name.startswith("get_by_"):
            return getattr(self._outer.frame_locator(FRAME), name)
        if name in {"evaluate", "wait_for_function", "wait_for_selector", "set_input_files", "inner_text"}:
            frame = self._outer.wait_for_selector(FRAME).content_frame()
            return getattr(frame, name)
        return getattr(self._outer, name)


class CloudTab(Tab):
    """A first-time visitor. `page` acts on the app as in any other tab, and `outer` is the service's page."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.outer, self.page = self.page, _FramedPage(self.page)
        self.slider = self.page.get_by_role("slider", name="lambda")

    def back(self):
        """The step is the frame's, and Playwright's `go_back` would wait for the outer page to load."""
        self.outer.evaluate("history.back()")
        return self.settle()
