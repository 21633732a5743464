"""A server whose memory the test can fill."""

import pytest
from playwright.sync_api import expect

from benchmarks import shapes
from tests.browser.harness import ROOT, Server

LARGE = shapes.csv("40000x4")  # over the megabyte from which uploads queue
APP = """
from pathlib import Path
from explorer.memory.budget import BUDGET
from explorer.session import visitors
from explorer.ui.release import main

folder = Path(__file__).parent
BUDGET.used = lambda: int((folder / "used").read_text() or 0) * 10**6
BUDGET.__class__.queued = property(lambda _: (folder / "busy").exists())
visitors.IDLE = 0
main()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="module")
def server(browser, folder):
    (folder / "app.py").write_text(APP)
    (folder / "used").write_text("0")
    with Server(folder / "app.py", folder=ROOT) as running:
        yield running


@pytest.fixture
def use(folder):
    """Says how many MB the server seems to hold."""
    yield lambda size: (folder / "used").write_text(str(size))
    (folder / "used").write_text("0")


def test_a_large_upload_waits_outside_and_is_refused_only_while_the_server_is_full(tab, folder, use):
    tab.open().press("Upload or edit")
    use(600)
    (folder / "busy").touch()
    tab.page.set_input_files("input[type=file]", {"name": "large.csv", "mimeType": "text/csv", "buffer": LARGE})
    tab.page.wait_for_timeout(1500)
    expect(tab.page.get_by_text("The server is full")).to_have_count(0)
    (folder / "busy").unlink()
    tab.shows("The server is full")
    tab.upload("x,y\n1,2\n2,5\n4,6\n").shows("on 3 rows")
    use(0)
    tab.upload(LARGE).shows("on 40,000 rows")


def test_a_table_goes_to_the_tab_and_comes_back_once_there_is_room(tab, use):
    tab.open().upload(LARGE).shows("on 40,000 rows")
    tab.press("Close the data")
    before = tab.readout("rss")
    use(700)
    tab.page.wait_for_timeout(2500)
    tab.click("Lasso").shows("The server is full")
    tab.open(tab.page.url, ready="[role=alert]").shows("Nothing of yours is lost")
    use(0)
    tab.press("Try again").shows("on 40,000 rows")
    assert tab.settle().click("Ridge").readout("rss") == before
