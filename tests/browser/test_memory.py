"""A server whose memory the test can fill."""

import time

import pytest
from playwright.sync_api import expect

from benchmarks import shapes
from tests.browser.harness import ROOT, Server

LARGE = shapes.csv("40000x9")  # as a file and packed, over the megabyte from which it waits to be invited
APP = """
import weakref
import streamlit as st
from pathlib import Path
from explorer.memory.budget import BUDGET
from explorer.session import visitors
from explorer.ui.release import main

folder = Path(__file__).parent
BUDGET.used = lambda: int((folder / "used").read_text() or 0) * 10**6
BUDGET.invite = lambda: not (folder / "busy").exists()
BUDGET._start_heavy = lambda *work: not (folder / "queue").exists() and type(BUDGET)._start_heavy(BUDGET, *work)
visitors.IDLE = 0
main()
if st.query_params.get("lam") == "77":
    weakref.finalize(st.session_state["session"], (folder / "ended").touch)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("app")


@pytest.fixture(scope="module")
def server(browser, folder):
    (folder / "app.py").write_text(APP)
    (folder / "used").write_text("0")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
        with Server(folder / "app.py", folder=ROOT) as running:
            yield running


@pytest.fixture
def use(folder):
    """Says how many MB the server seems to hold."""
    yield lambda size: (folder / "used").write_text(str(size))
    (folder / "used").write_text("0")


def test_a_large_upload_waits_outside_and_is_refused_only_while_the_server_is_full(tab, folder, use):
    tab.open().press("Upload or edit")
    use(620)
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
    tab.open(tab.page.url, ready="[role=alert]").shows("Nothing that you had is lost")
    use(0)
    tab.press("Try again").shows("on 40,000 rows")
    assert tab.settle().click("Ridge").readout("rss") == before
    assert any(b'"announce"' in frame and b'"restore"' not in frame for frame in tab.sent)


def test_a_reload_in_the_queue_keeps_the_upload(tab, folder):
    tab.open().press("Upload or edit")
    (folder / "queue").touch()
    file = {"name": "wide.csv", "mimeType": "text/csv", "buffer": shapes.csv("120x100")}
    tab.page.set_input_files("input[type=file]", file)
    expect(tab.page.get_by_text("Waiting for a turn on the busy server")).to_be_visible(timeout=15_000)
    tab.page.reload()
    (folder / "queue").unlink()
    tab.shows("on 120 rows")


def test_a_preview_that_no_longer_fits_can_be_cancelled(tab, use):
    tab.open().upload("x,y\n1,3\n2,5\n4,6\n").press("Change how it is read")
    use(700)
    tab.page.wait_for_timeout(1500)
    tab.press("Open the table").shows("The server is full")
    tab.press("Cancel").shows("on 3 rows")


def test_a_session_ends_in_time_though_nobody_else_leaves(new_tab, folder):
    leaving = new_tab().open().upload(LARGE).type_lambda("77").click("Lasso")
    staying = new_tab().open()
    leaving.page.goto("about:blank")
    staying.click("Lasso")
    deadline = time.monotonic() + 60
    while not (folder / "ended").exists():
        assert time.monotonic() < deadline
        staying.page.wait_for_timeout(200)
