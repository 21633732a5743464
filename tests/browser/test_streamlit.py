"""What explorer/web/streamlit.js and streamlit.css rely on, in the running app."""

import json
import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import fit
from explorer.charts.scene import element, encode
from explorer.ui.workarounds import component_data
from tests.browser.harness import PHONE, ROOT, Server

WEB = ROOT / "explorer" / "web"
STREAMLIT_NAME = r"\.st[A-Z-][\w-]*|\[data-[^]]*\]|\[class\*=[^]]*\]"
# Reports each selector when it first matches, however briefly.
WATCH = """(selectors) => new MutationObserver(() => {
    for (const selector of selectors) {
        if (document.querySelector(selector) && selectors.delete(selector)) matched(selector);
    }
}).observe(document, { subtree: true, childList: true, attributes: true })"""


def alternatives(selector):
    """`a, :is(b, c) d` is `a`, `b d` and `c d`."""
    if group := re.search(r":is\(([^()]*)\)", selector):
        before, after = selector[: group.start()], selector[group.end() :]
        return {each for part in group[1].split(",") for each in alternatives(before + part.strip() + after)}
    return {" ".join(part.split()).removesuffix("::after") for part in selector.split(",")}


def our_selectors():
    """Each selector in the two files that names something of Streamlit's, and each such name by itself."""
    styles = re.sub(r"/\*.*?\*/", "", (WEB / "streamlit.css").read_text(encoding="utf-8"), flags=re.DOTALL)
    script = (WEB / "streamlit.js").read_text(encoding="utf-8")
    written = [*re.findall(r"([^{};]+)\{", styles), *re.findall(r'"([^"\n]*)"', script)]
    whole = {each for text in written if re.search(STREAMLIT_NAME, text) for each in alternatives(text)}
    # A wrapper must still hold one element alone, or its rule would apply to that element's neighbours too.
    wrappers = {f"{each}:not(:has(> * + *))" for each in whole if each.startswith(":has(")}
    return whole | wrappers | set(re.findall(STREAMLIT_NAME, styles + " ".join(whole)))


def test_every_selector_matches_something(new_tab, monkeypatch):
    unmatched = our_selectors()
    assert {".stCode button", ":has(> .st-key-lesson_text)"} < unmatched

    def watched(tab):
        tab.page.expose_function("matched", lambda selector: unmatched.discard(selector))
        tab.page.add_init_script(f"({WATCH})(new Set({json.dumps([*unmatched])}))")
        return tab

    tab = watched(new_tab()).open("?method=elastic&view=elsewhere&edit=1").type_lambda("x")
    tab.page.route("**/upload_file/**", lambda route: route.abort(), times=1)
    tab.page.set_input_files("input[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"1,2"})
    tab.settle().errors.clear()  # of the failed upload
    tab.upload("id,price,size\n1,200,80\n2,310,120\n3,150,60\n4,280,95\n")
    tab.select("size", 1).paste("1,234\n2,345").shows("Nothing is pasted yet")
    tab.press("Share").press("Download").press("Change how it is read").click("Practice")

    lesson = watched(new_tab(**PHONE)).open("lessons?lesson=trade-off").press("Just show me").press("Open in Explore")
    lesson.page.touchscreen.tap(*lesson.spot("fit", 4, 10))  # a new point, which can be undone
    lesson.settle()

    monkeypatch.setenv("STREAMLIT_CLIENT_TOOLBAR_MODE", "viewer")  # shows the main menu, as a host can
    with Server() as server:
        hosted = watched(new_tab(server.url)).open()
    hosted.page.get_by_test_id("stStatusWidget").wait_for(state="attached")  # as the server has gone
    hosted.page.goto("about:blank")
    assert not unmatched, "\n".join(sorted(unmatched))


def test_plotly_is_served_from_its_package_and_fetched_only_once(tab):
    transferred = 'performance.getEntries().find(({ name }) => name.includes("plotly.min.js")).transferSize'
    assert tab.open().page.evaluate(transferred) > 1e6
    assert tab.open("?data=longley").page.evaluate(transferred) == 0


def test_the_app_runs_again_after_a_reconnection(tab):
    sockets, sent = [], []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: (sent.append(message), server.send(message)))
        sockets.append(socket)

    tab.page.route_web_socket("**/stream", relay)
    tab.open()
    sent.clear()
    sockets[0].close()
    for _ in range(100):
        if any(b'"reconnected"' in message for message in sent):
            break
        tab.page.wait_for_timeout(100)
    assert len(sockets) == 2 and any(b'"reconnected"' in message for message in sent)


def test_a_setting_adds_a_step_to_the_history_but_lambda_does_not(tab):
    steps = tab.open("?data=three-points&lam=1.8").page.evaluate("history.length")
    tab.slider.press("ArrowRight")
    tab.page.wait_for_url("**lam=2&**")
    assert tab.settle().page.evaluate("history.length") == steps
    assert tab.click("Lasso").page.evaluate("history.length") == steps + 1


def test_next_keeps_the_focus_in_a_lesson(tab):
    tab.open("lessons?step=1").press("Next").shows("Step 2 of")
    expect(tab.page.get_by_role("button", name="Next")).to_be_focused()


def test_a_dropped_file_that_is_too_large_is_refused_with_its_size(tab):
    tab.open("?edit=1").page.get_by_text("20MB per file").evaluate(
        """(target) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(21 * 2 ** 20)], "large.csv"));
            target.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
        }"""
    )
    tab.shows("“large.csv” is 21.0 MB")


def test_another_page_waits_for_an_upload(tab):
    uploads = []
    tab.open("?edit=1").page.route("**/upload_file/**", lambda route: uploads.append(route), times=1)
    tab.page.set_input_files(
        "input[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,5\n2,7\n"}
    )
    assert "lessons" not in tab.click("Lessons").page.url
    uploads[0].continue_()
    tab.shows("In each step")
    tab.settle().click("Explore").shows("on 2 rows")


def test_a_scene_is_taken_down_only_once_it_has_left_the_page(tab):
    kept = tab.open().page.evaluate(
        """async ([bytes]) => {
            const [streamlit] = await explorerReady, parentElement = document.createElement("div"), counts = [];
            document.body.append(parentElement);
            const cleanUp = streamlit.mount({ parentElement, data: Uint8Array.from(bytes) });
            for (const _ of ["overtaken", "removed"]) {
                cleanUp();
                await new Promise((resume) => setTimeout(resume, 50));
                counts.push(parentElement.querySelectorAll("p").length);
                parentElement.remove();
            }
            return counts;
        }""",
        [list(component_data(None, encode(element("p", "text"))))],
    )
    assert kept == [1, 0]


@pytest.mark.parametrize("view", ["overview", "elsewhere"])
def test_scenes_or_a_page_that_never_came_are_drawn_again(tab, view):
    dropping = []

    def relay(socket):
        socket.connect_to_server().on_message(lambda message: dropping or socket.send(message))

    tab.page.route_web_socket("**/stream", relay)
    tab.open(f"?data=steep-line&lam=3.5&intercept=penalized&view={view}")
    dropping.append(True)
    tab.page.get_by_text("Centred", exact=True).click()
    tab.page.wait_for_timeout(1500)
    dropping.clear()
    tab.slider.press("ArrowRight")
    tab.page.wait_for_selector(".equation .bracket :text('baseline')")
    expected = fit([1, 2, 3], [5, 7, 9], tab.readout("lambda"), penalize_intercept=True, scaling="center")
    assert tab.readout("intercept") == approx(expected.intercept)


def test_a_slow_connection_does_not_bring_back_a_replaced_setting(tab):
    held, slow = [], []

    def relay(socket):
        socket.connect_to_server().on_message(lambda message: held.append(message) if slow else socket.send(message))
        relay.send = socket.send

    tab.page.route_web_socket("**/stream", relay)
    tab.open()
    slow.append(True)
    tab.pick_dataset("Diabetes")
    tab.page.wait_for_timeout(2000)
    tab.page.get_by_role("switch", name="Penalize the intercept").click()  # while the page still shows raw predictors
    tab.page.wait_for_timeout(500)
    slow.clear()
    for message in held:
        relay.send(message)
    tab.page.wait_for_url("**intercept=penalized*")
    assert "data=diabetes&method=ridge&lam=2000&intercept=penalized&scaling=standardize" in tab.settle().page.url


def test_a_click_counts_that_coincides_with_a_message(slow_tab):
    tab = slow_tab.open("lessons?lesson=trade-off").press("Just show me")
    for name in ("Open in Explore", "Download"):
        tab.slider.press("ArrowRight")
        lam = tab.readout("lambda")
        tab.page.get_by_role("button", name=name, exact=True).first.evaluate(
            """(button) => {
                const slider = document.querySelector(".slider [type=range]");
                slider.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
                button.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
                button.click();
            }"""
        )
        assert tab.settle().readout("lambda") > lam and "?data=" in tab.page.url
    tab.shows("The whole path")


def test_a_script_has_the_lambda_that_was_typed_without_enter(slow_tab):
    tab = slow_tab.open("?view=elsewhere")
    tab.page.get_by_label("Type a value of λ").click()
    assert "lam = 777" in tab.keys("777").download("fit.py").path().read_text(encoding="utf-8")
