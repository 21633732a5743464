"""Slow work shows its progress and stops when it is unwanted, and numbers that are out of date look so."""

import time
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks import shapes
from explorer import fit
from explorer.session import links
from tests.browser.cloud import FORCED
from tests.browser.harness import ROOT, Server
from tests.session.visitor import uploaded

X = range(600)  # too many for ready scenes
Y = [row * 7 % 13 + row for row in X]
TABLE = "x,y\n" + "".join(f"{x / 4},{y}\n" for x, y in zip(X, Y, strict=True))
SERIAL = count()
SOON = 15_000  # ms, on a busy machine


def sign(tab):
    return tab.page.locator(".waiting [role=status]")


def faded(tab, part="view"):
    return tab.page.locator(f".st-key-{part}[aria-busy=true][data-outdated]")


def says(tab, sentence):
    expect(sign(tab)).to_have_text(sentence, timeout=SOON)


def is_calm(tab):
    says(tab.settle(), "")
    return not tab.page.locator("[data-outdated]").count()


def point_at(tab, text):
    tab.page.get_by_text(text, exact=True).first.click()


def enter_lambda(tab, text):
    tab.page.get_by_label("Type a value of λ").fill(text)
    tab.page.keyboard.press("Enter")


class Work:
    """The test's side of held_app.py."""

    def __init__(self, folder):
        self.folder = folder

    def hold(self, name):
        (self.folder / name).touch()

    def release(self):
        for name in ("fit", "view"):
            (self.folder / name).unlink(missing_ok=True)

    def has(self, *events):
        for _ in range(500):
            if len(logged := (self.folder / "log").read_text().split()) >= len(events):
                break
            time.sleep(0.02)
        return logged == list(events)


@pytest.fixture(scope="module")
def held_server(browser, tmp_path_factory):
    work = Work(tmp_path_factory.mktemp("held"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HELD_FOLDER", str(work.folder))
        with Server(Path(__file__).with_name("held_app.py"), folder=ROOT, flags=FORCED[:1]) as server:
            yield server, work


@pytest.fixture
def busy(new_tab, held_server):
    server, work = held_server
    (work.folder / "log").write_text("")
    own = TABLE.replace("x", f"x{next(SERIAL)}")  # or it would share the fits of the last test's visitor
    yield new_tab(server.url).open("?edit=1").upload(own), work
    work.release()


def test_a_slow_fit_outlasts_lambda_and_scrolling(busy):
    tab, work = busy
    place = tab.page.locator(".chart").first.bounding_box()
    work.hold("fit")
    point_at(tab, "Lasso")
    says(tab, "Computing the lasso path… Faded numbers are out of date.")
    assert 0 < int(tab.page.get_by_role("progressbar").get_attribute("aria-valuenow")) < 100
    assert faded(tab).count() and tab.page.locator(".chart").first.bounding_box() == place

    tab.slider.press("ArrowRight")
    enter_lambda(tab, "77")
    tab.page.wait_for_timeout(500)
    work.release()
    assert is_calm(tab) and work.has("begun")
    assert tab.readout("intercept") == approx(fit([x / 4 for x in X], Y, 77, method="lasso").intercept)


def test_a_slow_fit_stops_for_anything_else_and_no_edit_is_lost(busy):
    tab, work = busy
    work.hold("fit")
    point_at(tab, "Lasso")
    assert work.has("begun")
    point_at(tab, "Ridge")
    assert work.has("begun", "stopped") and is_calm(tab)

    point_at(tab, "Lasso")
    says(tab, "Computing the lasso path… Faded numbers are out of date.")
    tab.select("y", 1).keys("55⏎")
    assert work.has(*["begun", "stopped"] * 2, "begun")
    point_at(tab, "Practice")
    assert work.has(*["begun", "stopped"] * 3) and is_calm(tab)

    point_at(tab, "Explore")
    says(tab, "Computing the lasso path…")
    expect(tab.cell("y", 1)).to_have_text("55")
    tab.pick_dataset("Diabetes")
    assert work.has(*["begun", "stopped"] * 4, "begun")
    tab.page.goto("about:blank")
    assert work.has(*["begun", "stopped"] * 5)


def test_a_reload_during_a_slow_fit_keeps_the_upload_and_its_edits(busy):
    tab, work = busy
    tab.click("Lasso")
    work.hold("fit")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"u,v\n1,2.5\n2,5\n4,6\n"}
    tab.page.set_input_files("input[type=file]", file)
    says(tab, "Computing the lasso path… Faded numbers are out of date.")
    tab.select("v", 1).keys("55⏎")
    assert work.has("begun", "stopped", "begun")
    tab.page.wait_for_timeout(1000)
    tab.page.reload()
    work.release()
    tab.shows("Fitting v from 1 predictor, on 3 rows")
    assert tab.readout("intercept") == approx(
        fit([1, 2, 4], [55, 5, 6], tab.readout("lambda"), method="lasso").intercept
    )


def test_a_long_link_keeps_its_fragment_during_a_slow_fit(new_tab, held_server):
    server, work = held_server
    session = uploaded(shapes.csv("200x9"))
    session.change(method="lasso")
    session.store.shared = session.own
    link = links.to_link(session.query())
    work.hold("fit")
    tab = new_tab(server.url)
    tab.page.goto(server.url + link.text())
    for _ in range(2):
        says(tab, "Computing the lasso path…")
        assert link.fragment and tab.page.url.endswith(link.fragment)
        tab.page.reload()
    work.release()
    tab.shows("on 200 rows")


def test_a_slow_link_gives_way_to_another_dataset(new_tab, held_server):
    server, work = held_server
    work.hold("view")
    tab = new_tab(server.url)
    tab.page.goto(f"{server.url}?data=longley&view=validation")
    says(tab, "Computing “Cross-validation”…")
    tab.pick_dataset("Three points")
    assert is_calm(tab) and "data=three-points" in tab.page.url
    work.release()


def test_the_slider_and_the_grid_stay_live_beside_a_slow_view(busy):
    tab, work = busy
    tab.upload("x,y\n" + "".join(f"{row / 4},{row % 7}\n" for row in range(4000)), "long.csv")
    work.hold("view")
    point_at(tab, "Choose λ")
    says(tab, "Computing “Cross-validation”… Faded numbers are out of date.")
    before = tab.readout("lambda")
    tab.slider.press("PageUp")
    tab.page.locator(".grid [role=grid]").evaluate("(grid) => (grid.closest('.viewport') ?? grid).scrollTop = 1e6")
    expect(tab.cell("x", 4000)).to_have_text("999.75", timeout=SOON)
    assert tab.readout("lambda") > before
    work.release()
    assert is_calm(tab) and work.has("begun")


class Stall:
    """Holds back the server's answers, or breaks the connection."""

    def __init__(self, tab):
        self.tab, self.held, self.refusing = tab, None, False
        tab.page.route_web_socket("**/stream", self._relay)

    def _relay(self, socket):
        if self.refusing:
            return socket.close()
        self.socket, server = socket, socket.connect_to_server()
        return server.on_message(
            lambda message: socket.send(message) if self.held is None else self.held.append(message)
        )

    def __enter__(self):
        self.held = []
        return self

    def let_through(self, count=None):
        messages, self.held = self.held[:count], self.held[count:] if count else None
        for message in messages:
            self.socket.send(message)

    def __exit__(self, *_):
        self.let_through()


STALLED = "Waiting for the server… Faded numbers are out of date."


def test_each_kind_of_control_fades_the_fit_until_it_is_answered(tab):
    stall = Stall(tab)
    tab.open("?data=steep-line&method=elastic&edit=1")
    for gesture in (
        lambda: enter_lambda(tab, "5000"),
        lambda: tab.page.get_by_role("slider", name="mix").press("ArrowRight"),
        lambda: point_at(tab, "Centred"),
        lambda: point_at(tab, "Coefficients"),
        lambda: tab.select("y", 1).keys("6⏎"),
    ):
        with stall:
            gesture()
            says(tab, STALLED)
            assert faded(tab).count()
        assert is_calm(tab)
    assert tab.readout("intercept") == approx(fit([1, 2, 3], [6, 7, 9], 5000, method="elastic", mix=0.55).intercept)


def test_lambda_stays_live_in_a_stall_but_its_scripts_fade(tab):
    stall = Stall(tab)
    before = tab.open("?data=steep-line&lam=2&view=elsewhere").readout("rss")
    with stall:
        tab.slider.press("ArrowRight")
        says(tab, STALLED)
        assert tab.readout("rss") > before and faded(tab, "scripts").count() and not faded(tab).count()
        enter_lambda(tab, "5000")
        expect(faded(tab)).to_be_attached(timeout=SOON)
        tab.slider.press("ArrowLeft")  # gives up the typed λ
        expect(faded(tab)).not_to_be_attached(timeout=SOON)
    assert is_calm(tab) and tab.readout("lambda") == 2


def test_a_menu_does_not_fade_the_charts_but_a_views_control_does(tab):
    stall = Stall(tab)
    tab.open("?data=diabetes&view=validation")
    with stall:
        point_at(tab, "Download")
        says(tab, "Waiting for the server…")
        tab.page.keyboard.press("Escape")
        tab.page.get_by_role("radio", name="20", exact=True).click()
        says(tab, STALLED)
        assert faded(tab).count()
    assert is_calm(tab)


def test_the_answer_to_one_click_does_not_count_for_the_next(tab):
    stall = Stall(tab)
    tab.open("?data=steep-line&edit=1")
    with stall:
        point_at(tab, "Centred")
        while not any(b'"last_ack"' in message and b'"whole_page"' in message for message in stall.held):
            tab.page.wait_for_timeout(100)
        first_answer = len(stall.held)
        point_at(tab, "Blank table")
        says(tab, STALLED)
        stall.let_through(first_answer)
        tab.page.wait_for_timeout(700)
        assert faded(tab).count()
    assert is_calm(tab)


def test_a_broken_connection_says_so_and_heals(tab):
    stall = Stall(tab)
    tab.open("lessons?step=1").press("Just show me")
    stall.refusing = True
    stall.socket.close()
    says(tab, "Waiting for a connection to the server…")
    enter_lambda(tab, "5000")
    expect(faded(tab)).to_be_attached(timeout=SOON)
    stall.refusing = False
    expect(sign(tab)).to_have_text("", timeout=4 * SOON)
    assert is_calm(tab) and tab.slider.get_attribute("aria-valuetext") == "λ = 5,000"
    assert all("when disconnected" in error for error in tab.errors)  # Streamlit's note of a post that had to wait
    tab.errors.clear()


def test_a_message_that_is_lost_on_the_way_is_sent_again(tab):
    tab.open("?data=steep-line")
    tab.page.evaluate(
        "() => { const socket = WebSocket.prototype, { send } = socket; socket.send = () => (socket.send = send); }"
    )
    enter_lambda(tab, "4.25")
    assert is_calm(tab)
    assert tab.readout("intercept") == approx(fit([1, 2, 3], [5, 7, 9], 4.25).intercept)
