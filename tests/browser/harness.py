"""A real server on loopback and a real browser, for the tests, the benchmarks and the recording."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from explorer import read_table
from explorer.views import TABS

ROOT = Path(__file__).parents[2]
NO_BROWSER = "Install Chrome or Chromium (Debian: apt-get install chromium), or set CHROME to its path."
PHONE = {"width": 390, "height": 844, "is_mobile": True, "has_touch": True}
PROJECTORS = ({"width": 1280, "height": 720}, {"width": 1920, "height": 1080})
# What to click, in this order, to open every view.
VIEW_BUTTONS = [text for tab, views in TABS.items() for text in (tab, *[view.title for view in views.values()][1:])]
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_IDLE = """() => document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('.chart:not([aria-busy=false])')"""
_OUTBOX = """async () => {
    const [shared, choices] = await Promise.all(['live.js', 'choices.js'].map((name) => window.explorerModule?.(name)));
    return shared?.live.outbox.length || choices?.isPreparing();
}"""
_GRID = """() => [...document.querySelectorAll('.grid .body .row')]
    .filter((row) => row.firstChild.textContent !== 'new')
    .map((row) => [...row.querySelectorAll('.cell')].map((cell) => cell.textContent))"""
# Also of a box that scrolls or clips.
_SHARE_IN_SIGHT = """(elements) => Promise.all(elements.map((element) => new Promise((resolve) =>
    new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio)).observe(element))))"""
_KEYS = {"⇥": "Tab", "⏎": "Enter", "⌫": "Backspace", "⎋": "Escape"} | dict(
    zip("←↑→↓", ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"), strict=True)
)


def texts(table):
    return {column.name: column.texts() for column in table.columns}


def find_browser():
    return next(filter(None, map(shutil.which, (os.environ.get("CHROME", ""), *_BROWSERS))), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, script=ROOT / "app.py", base="", command=None, folder=None, flags=()):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base}{'/' * bool(base)}"
        self._folder = folder or script.parent
        usual = ["--server.address=127.0.0.1", f"--server.port={self.port}", "--server.headless=true"]
        usual += [f"--server.baseUrlPath={base}", "--browser.gatherUsageStats=false"]
        self._command = [sys.executable, "-m", "streamlit", "run", str(script), *usual, *flags]
        if command:
            self._command = [*command, "--port", str(self.port)]

    def __enter__(self):
        self.process = subprocess.Popen(self._command, cwd=self._folder, stdout=subprocess.DEVNULL)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(3000):
            try:
                direct.open(f"{self.url}_stcore/health").close()
                return self
            except OSError:
                time.sleep(0.02)
        self.__exit__()
        raise TimeoutError("The server did not start.")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Tab:
    """One visitor, in a browser profile of their own."""

    def __init__(self, browser, url, width=1366, height=768, slow=False, **options):
        self.url, self._looks = url, 4 if slow else 2
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.errors, self.requests, self.sent = [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._log)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", self._listen)
        self._unanswered = False
        self.slider = self.page.get_by_role("slider", name="lambda")

    def _listen(self, connection):
        def sent(frame):
            self.sent.append(frame)
            self._unanswered = True

        def answered(_):
            self._unanswered = False

        for event, handler in (("framesent", sent), ("framereceived", answered), ("close", answered)):
            connection.on(event, handler)

    def _log(self, message):
        # Streamlit finds its base path by trying routes, and retries them while the server is down.
        if message.type == "error" and "_stcore/" not in message.location["url"] + message.text:
            self.errors.append(message.text)

    def open(self, link="", ready=".chart .main-svg, .stCode"):
        self.page.goto(link if link.startswith(("http", "file")) else self.url + link)
        self.page.wait_for_selector(ready, state="attached")
        return self if link.startswith("file") else self.settle()

    def settle(self):
        """Wait until the page has been idle, with nothing new sent, at some looks in a row."""
        calm = 0
        for _ in range(200):
            sent = len(self.sent)
            self.page.wait_for_timeout(120)
            self.page.wait_for_function(_IDLE)
            waiting = self._unanswered or self.page.evaluate(_OUTBOX)
            calm = 0 if waiting else 1 if len(self.sent) > sent else calm + 1
            if calm == self._looks:
                return self
        raise TimeoutError("The page did not settle.")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def click(self, text):
        self.page.get_by_text(text, exact=True).first.click()
        return self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        if box.evaluate("(box) => box.tagName") == "SELECT":
            box.select_option(label=option)
        else:
            box.click()
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.type(option)
            self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def datasets(self):
        self.page.get_by_role("combobox", name="Dataset").click()
        titles = self.page.get_by_role("option").locator(".name").all_inner_texts()
        self.page.keyboard.press("Escape")
        return titles

    def pick_dataset(self, title):
        """Without waiting for the answer."""
        self.page.get_by_role("combobox", name="Dataset").click()
        self.page.get_by_role("option", name=title, exact=True).click()
        return self

    def type_lambda(self, text):
        self.page.get_by_label("Type a value of λ").fill(text)
        self.page.keyboard.press("Enter")
        return self.settle()

    def upload(self, content, name="table.csv"):
        if not self.page.locator("input[type=file]").count():
            self.press("Upload or edit")
        buffer = content.encode() if isinstance(content, str) else content
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/csv", "buffer": buffer})
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).first.click()
        return download.value

    def readout(self, name):
        return float(self.page.locator(f"[data-readout={name}]").get_attribute("data-value"))

    def shows(self, text):
        self.page.wait_for_function("(text) => document.body.innerText.includes(text)", arg=text)

    def out_of_sight(self, *selectors):
        """Those that match nothing, or anything that is not wholly on the screen."""
        shares = {each: self.page.locator(each).evaluate_all(_SHARE_IN_SIGHT) for each in selectors}
        return [each for each in selectors if min(shares[each], default=0) < 0.995]

    def cell(self, column, row):
        """Rows count from 1, and row 0 is the header. The column is named, or counts from 1."""
        if isinstance(column, str):
            heading = self.page.locator(".grid .head .cell", has=self.page.get_by_title(column, exact=True))
            column = int(heading.get_attribute("aria-colindex")) - 1
        cell = self.page.locator(f'.grid [aria-rowindex="{row + 1}"] [aria-colindex="{column + 1}"]')
        return cell if row else cell.locator(".name")

    def select(self, column, row, tap=False):
        """The grid's text box may lie over the cell, so the click is not checked for reaching the cell itself."""
        cell = self.cell(column, row)
        (cell.tap if tap else cell.click)(force=True)
        return self

    def keys(self, text, delay=0):
        """⇥ is Tab, ⏎ Enter, ⌫ Backspace and ⎋ Escape."""
        for key in text:
            self.page.keyboard.press(_KEYS.get(key, key), delay=delay)
        return self

    def enter(self, column, row, text):
        return self.select(column, row).keys(f"{text}⏎").settle()

    def paste(self, text):
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")
        return self

    def grid(self):
        """The rows that are drawn, without the blank one at the end."""
        return self.page.evaluate(_GRID)

    def saved_table(self):
        self.press("Download")
        table = read_table(self.download("table.csv").path())
        self.page.keyboard.press("Escape")
        self.settle()
        return table

    def spot(self, chart, x, y):
        """Where a data point of a chart is on the screen."""
        plot = self.page.locator(f"[data-chart={chart}] .plot")
        plot.scroll_into_view_if_needed()
        return plot.evaluate(
            """(plot, [x, y]) => {
                const { xaxis, yaxis } = plot._fullLayout, { left, top } = plot.getBoundingClientRect();
                return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
            }""",
            [x, y],
        )

    def drag(self, start, end, steps=8):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        self.page.mouse.up()
        return self.settle()

    def along_slider(self, share):
        box = self.slider.bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2
