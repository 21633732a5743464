"""From starting the server until a new browser, with nothing cached, has drawn a chart.

Playwright is not used here: its inspector makes V8 parse plotly.js three more times, which no visitor pays.
"""

import compileall
import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from websockets.sync.client import connect

from benchmarks.page import STOCK
from benchmarks.report import show
from tests.browser.harness import ROOT, Server, find_browser

APPS = {
    "here": (ROOT / "app.py", "?data=diabetes&method=lasso", ".chart[aria-busy=false]"),
    "here, before the axes": (ROOT / "app.py", "?data=diabetes&method=lasso", ".chart canvas[width]"),
    "stock": (STOCK, "", ".gtitle"),
}
_FLAGS = "--headless --no-first-run --disable-background-networking --disable-component-update --disable-sync"


@contextmanager
def bare_browser():
    """Yields a function that sends a DevTools command to a blank tab."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*_FLAGS.split(), f"--user-data-dir={profile}", "--remote-debugging-port=0", "--window-size=1366,768"]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        browser = subprocess.Popen([find_browser(), *flags, "about:blank"], stderr=subprocess.DEVNULL)
        try:
            time.sleep(3)  # the browser's own start is not timed
            port, route = Path(profile, "DevToolsActivePort").read_text().split()
            with connect(f"ws://127.0.0.1:{port}{route}", proxy=None) as socket:

                def send(method, session=None, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params} | (session or {})))
                    return next(reply for reply in map(json.loads, socket) if "id" in reply).get("result", {})

                tab = next(target for target in send("Target.getTargets")["targetInfos"] if target["type"] == "page")
                session = send("Target.attachToTarget", targetId=tab["targetId"], flatten=True)
                yield lambda method, **params: send(method, session, **params)
        finally:
            browser.terminate()
            browser.wait()


def first_chart(script: Path, link: str, chart: str) -> dict[str, float]:
    with bare_browser() as send:
        began = time.perf_counter()
        with Server(script) as server:
            listening = time.perf_counter()
            send("Page.navigate", url=server.url + link)
            drawn = f"Boolean(document.querySelector('{chart}'))"
            while not send("Runtime.evaluate", expression=drawn).get("result", {}).get("value"):
                assert time.perf_counter() - began < 60, "No chart was drawn."
                time.sleep(0.02)
            done = time.perf_counter()
    return {"first chart, ms": 1000 * (done - began), "of which Streamlit's own start, ms": 1000 * (listening - began)}


def run(_: list[str]) -> None:
    compileall.compile_dir(ROOT / "explorer", quiet=1)  # as pip has done for the libraries of both
    runs = [{name: first_chart(*app) for name, app in APPS.items()} for _ in range(5)]
    show("Cold start", {name: {row: median(run[name][row] for run in runs) for row in runs[0][name]} for name in APPS})
