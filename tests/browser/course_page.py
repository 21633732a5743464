"""A course page on another port, with the app in a frame that is mostly below the fold."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.harness import Tab

_PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Week 5</title>
<textarea autofocus></textarea><div style="height: 560px"></div>{}<div style="height: 1200px"></div>"""


class CoursePage(ThreadingHTTPServer):
    """Serves the HTML in `embedded`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.embedded = f"http://127.0.0.1:{self.server_port}/week-5", ""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(_PAGE.format(self.server.embedded).encode())

    def log_message(self, *_):
        pass


class _AppInPage:
    """A Playwright page whose queries and scripts go to one of its frames."""

    def __init__(self, page, frame):
        self._page, self._frame = page, frame

    def __getattr__(self, name):
        return getattr(self._frame if hasattr(self._frame, name) else self._page, name)


class CourseTab(Tab):
    """A student on the course page, which is `course`. After `visit`, `page` acts on the app."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.course = self.page

    def visit(self):
        self.course.goto(self.url)
        return self.use_frame(0)

    def use_frame(self, index):
        frame = self.course.locator("iframe").nth(index).element_handle().content_frame()
        frame.wait_for_selector("iframe, .stApp")
        if inner := frame.query_selector("iframe[title=streamlitApp]"):
            frame = inner.content_frame()
        self.page = _AppInPage(self.course, frame)
        frame.wait_for_selector(".scene")
        return self.settle()

    def scrolled(self):
        return self.course.evaluate("scrollY")

    def scroll_to_app(self):
        self.course.evaluate("document.querySelector('iframe').scrollIntoView()")
        return self

    def clipboard(self):
        """What a paste into the course page gives."""
        box = self.course.locator("textarea")
        box.fill("")
        box.press("ControlOrMeta+v")
        self.scroll_to_app()
        return box.input_value()
