"""The installed Firefox, driven through WebDriver BiDi. Playwright drives only a build of its own."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

NO_FIREFOX = "Install Firefox (Debian: apt-get install firefox-esr), or set FIREFOX to its path."
_FIREFOXES = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)
_PATIENCE = 60  # seconds
_KEYS = {"⏎": "\ue007"}


def find_firefox():
    return next(filter(None, map(shutil.which, (os.environ.get("FIREFOX", ""), *_FIREFOXES))), None)


def _wait(look, what):
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}")
        time.sleep(0.05)
    return found


@contextmanager
def launch(profile):
    """Firefox's own services get no name resolved, and a proxy that refuses them. Loopback needs neither."""
    with ExitStack() as stack:
        refusing = stack.enter_context(socket.socket())
        refusing.bind(("127.0.0.1", 0))
        host, port = refusing.getsockname()
        proxy = {"type": 1, "http": host, "http_port": port, "ssl": host, "ssl_port": port}
        proxy |= {"failover_direct": False, "allow_bypass": False}
        preferences = {f"network.proxy.{name}": value for name, value in proxy.items()}
        preferences |= {"network.dns.disabled": True, "network.trr.mode": 5}
        with (profile / "user.js").open("a") as file:
            file.writelines(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())

        command = [find_firefox(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        command.append("about:blank")  # in place of its welcome page
        size, log = {"MOZ_HEADLESS_WIDTH": "1366", "MOZ_HEADLESS_HEIGHT": "1000"}, profile / "log"
        output = stack.enter_context(log.open("w"))
        process = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | size))
        stack.callback(process.terminate)
        (address,) = _wait(lambda: re.findall(r"BiDi listening on (\S+)\n", log.read_text()), "Firefox to start")
        yield Firefox(stack.enter_context(connect(f"{address}/session", proxy=None, max_size=None)))


class Firefox:
    """One tab, with the errors that it has logged and the addresses that it has asked for."""

    def __init__(self, connection):
        self._connection, self._ids, self.errors, self.requests = connection, count(), [], []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._connection.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while "id" not in (message := json.loads(self._connection.recv(_PATIENCE))):
            event = message["params"]
            if event.get("level") == "error":
                self.errors.append(event["text"])
            elif "request" in event and event["context"]:
                self.requests.append(event["request"]["url"])
        assert "error" not in message, message
        return message["result"]

    def _remote(self, expression):
        answer = self.call(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]

    def evaluate(self, expression):
        return json.loads(self._remote(f"(async () => JSON.stringify(({expression}) ?? null))()")["value"])

    def wait(self, expression):
        return _wait(lambda: self.evaluate(expression), expression)

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", context=self.context, wait="complete")

    def spot(self, selector, text="", across=0.5):
        """A place on the first element that matches and holds the text, once there is one."""
        return self.wait(
            f"""(() => {{
                const all = [...document.querySelectorAll({selector!r})];
                const element = all.find((each) => each.textContent.includes({text!r}) && each.offsetWidth);
                element?.scrollIntoView({{ block: "nearest" }});
                const box = element?.getBoundingClientRect();
                return box && {{ x: Math.round(box.x + {across} * box.width), y: Math.round(box.y + box.height / 2) }};
            }})()"""
        )

    def press(self, start, *moves):
        """A click, or with more places a drag."""
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        first, *rest = ({"type": "pointerMove", **place} for place in (start, *moves))
        self._perform("pointer", [first, down, *rest, up])

    def click(self, selector, text=""):
        self.press(self.spot(selector, text))

    def keys(self, text):
        """⏎ is Enter."""
        values = [_KEYS.get(key, key) for key in text]
        self._perform("key", [{"type": kind, "value": value} for value in values for kind in ("keyDown", "keyUp")])

    def choose_file(self, path):
        self.wait("!!document.querySelector('input[type=file]')")
        element = {"sharedId": self._remote("document.querySelector('input[type=file]')")["sharedId"]}
        self.call("input.setFiles", context=self.context, element=element, files=[str(path)])

    def _perform(self, kind, actions):
        self.call(
            "input.performActions", context=self.context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )
