"""The app in the stand-in for Community Cloud."""

import shutil

import pytest
from pytest import approx

from explorer import fit
from explorer.lessons.practice import exercise_set
from tests.browser.cloud import Cloud, CloudTab
from tests.browser.harness import PHONE, ROOT, texts

TABLE = "x,y\n1,5\n2,7\n3,9\n"


def reload(tab):
    tab.page.reload()
    tab.page.wait_for_selector(".chart .main-svg")
    return tab.settle()


def test_exploring_moves_the_outer_address_and_back_returns(cloud_tab):
    tab = cloud_tab.open("?data=steep-line&lam=4").click("Penalize the intercept")
    assert tab.readout("intercept") == approx(17 / 15)
    lam = tab.drag(tab.along_slider(0.2), tab.along_slider(0.5)).click("Lasso").readout("lambda")
    assert tab.page.url.startswith(f"{tab.url}?data=steep-line&method=lasso&lam={lam:g}&intercept=penalized")
    assert tab.readout("rss") == approx(fit([1, 2, 3], [5, 7, 9], lam, method="lasso", penalize_intercept=True).rss)
    assert "method=ridge" in tab.back().page.url
    assert reload(tab).readout("rss") == approx(fit([1, 2, 3], [5, 7, 9], lam, penalize_intercept=True).rss)
    assert "METRICS_EVENT" in tab.outer.evaluate("received.map(({ type }) => type)")


def test_edits_and_clicks_apply_in_order_and_outlast_a_reload(cloud_tab):
    tab = cloud_tab.open().upload(TABLE)
    for row, method in enumerate(("Lasso", "Elastic net", "Ridge"), 1):
        tab.select("y", row).keys(f"{row}0⏎")
        tab.page.get_by_text(method, exact=True).click()
    tab.select("x", 1).keys("4⏎5⏎7⏎").settle()
    assert tab.readout("rss") == approx(fit([4, 5, 7], [10, 20, 30], tab.readout("lambda")).rss)
    assert texts(reload(tab).saved_table()) == {"x": ["4", "5", "7"], "y": ["10", "20", "30"]}


def test_a_click_while_an_upload_is_read_keeps_both(cloud_tab):
    tab = cloud_tab.open("?edit=1")
    rows = "".join(f"{row % 97},{row % 89},{row % 83},{row % 7}\n" for row in range(60_000))
    with tab.page.expect_response(lambda response: response.request.method == "PUT"):
        file = {"name": "long.csv", "mimeType": "text/csv", "buffer": f"a,b,c,y\n{rows}".encode()}
        tab.page.set_input_files("input[type=file]", file)
    tab.page.get_by_text("Lasso", exact=True).dispatch_event("click")
    tab.settle().shows("on 60,000 rows")
    assert "data=yours&method=lasso" in tab.page.url


def test_lessons_and_practice(cloud_tab):
    tab = cloud_tab.open("lessons?lesson=trade-off").press("Just show me").press("Next")
    assert reload(tab).page.url == f"{tab.url}lessons?lesson=trade-off&step=2"
    assert tab.press("Just show me").press("Open in Explore").page.url.startswith(f"{tab.url}?data=")
    assert tab.click("Practice").page.url.startswith(f"{tab.url}practice?seed=")
    part = exercise_set(7)[1].parts[0]
    tab.open("practice?seed=7&exercise=2", ready="h2").page.get_by_label(part.label).fill(part.answer)
    tab.press("Check").shows("Correct")


@pytest.mark.parametrize("screen", [{}, PHONE | {"width": 320}], ids=["laptop", "phone"])
def test_the_header_is_clear_of_the_hosts_buttons(new_cloud_tab, screen):
    tab = new_cloud_tab(**screen).open()
    buttons = tab.page.get_by_test_id("stToolbarActions")
    host = buttons.bounding_box()
    assert buttons.get_by_role("button").count() == 3 and host["x"] + host["width"] < tab.page.viewport_size["width"]
    ours = [each.bounding_box() for each in tab.page.locator(".st-key-header :is(h1, a, button):visible").all()]
    assert len(ours) == 7
    assert all(box["x"] + box["width"] <= host["x"] or box["y"] >= host["y"] + host["height"] for box in ours)


@pytest.fixture
def deployed(browser, tmp_path):
    """A copy of the app in a stand-in of its own, and a function that changes one of its files."""
    for folder in ("explorer", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def push(file, old, new):
        text = (tmp_path / file).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new, 1), encoding="utf-8")

    shutil.copy(ROOT / "app.py", tmp_path)
    with Cloud(tmp_path / "app.py") as cloud:
        yield cloud, push


def push_version(push, name):
    push("explorer/ui/explore.py", "Fitting ", f"Fitting ({name}) ")
    push("explorer/web/live.js", "\n", f"\nwindow.pushed ??= '{name}';\n")


def versions(tab):
    """Python's and JavaScript's."""
    _, _, rest = tab.page.inner_text("body").partition("Fitting (")
    return rest.partition(")")[0], tab.page.evaluate("window.pushed ?? ''")


def test_a_push_never_mixes_two_versions_and_loses_no_table(deployed, new_tab):
    cloud, push = deployed
    tab = new_tab(cloud.url, CloudTab).open().upload(TABLE)
    push_version(push, "second")
    newcomer = new_tab(cloud.url, CloudTab).open()
    assert versions(newcomer) == ("second", "second")
    newcomer.page.goto("about:blank")

    assert versions(tab.enter("y", 1, "6").click("Lasso")) == ("", "")
    assert versions(reload(tab)) == ("second", "second")
    assert tab.grid() == [["1", "6"], ["2", "7"], ["3", "9"]]

    cloud.server.__exit__()  # as when the requirements change
    tab.select("y", 2).keys("8⏎")
    push_version(push, "third")
    cloud.server.__enter__()
    tab.page.get_by_text("Fitting (third)").wait_for(timeout=60_000)
    assert versions(tab.settle()) == ("third", "third")
    assert tab.grid() == [["1", "6"], ["2", "8"], ["3", "9"]]
    tab.page.goto("about:blank")
    tab.errors[:] = [error for error in tab.errors if "disconnected" not in error and "502" not in error]


def test_an_error_shows_no_traceback_and_the_next_push_mends_it(deployed, new_tab):
    cloud, push = deployed
    tab = new_tab(cloud.url, CloudTab).open()
    push(".streamlit/config.toml", "\n", "\n\n")  # Streamlit then applies the forced settings again
    push("explorer/ui/explore.py", "\n", "\n1 / 0\n")
    shown = tab.open(ready="[data-testid=stException]").page.inner_text("body")
    assert "error" in shown and "Traceback" not in shown and ".py" not in shown
    push("explorer/ui/explore.py", "1 / 0", "")
    assert reload(tab).readout("lambda") == 500
    tab.page.goto("about:blank")


def test_a_push_while_the_page_is_loading(deployed, new_tab):
    cloud, push = deployed
    tab, held = new_tab(cloud.url, CloudTab), []
    tab.page.route("**/explorer.json*", lambda route: held.append(route), times=1)
    tab.page.goto(cloud.url)
    tab.shows("Fitting")
    push_version(push, "second")
    new_tab(cloud.url, CloudTab).open().page.goto("about:blank")
    held[0].continue_()
    tab.page.wait_for_selector(".chart .main-svg")
    assert versions(tab.settle()) == ("", "")
    tab.page.goto("about:blank")
