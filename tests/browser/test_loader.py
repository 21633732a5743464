"""A file that fails to come is reported and fetched again. The faults come from a proxy, so the browser caches them."""

import pytest
from playwright.sync_api import expect

from tests.browser.cloud import response

KEEP = "Cache-Control: max-age=31536000"
FAULTS = {
    "error": lambda _: response(502, b"Bad gateway", "text/html", KEEP),
    "error page": lambda _: response(200, b"<h1>Back soon</h1>", "text/html", KEEP),
    "dropped": lambda whole: whole[:-100],
    "cut short": lambda whole: response(200, whole.partition(b"\r\n\r\n")[2][:-100], "text/javascript", KEEP),
}


@pytest.fixture
def faults(cloud):
    yield cloud.faults
    cloud.faults.clear()


def assert_whole(tab):
    tab.page.wait_for_selector(".chart .main-svg")
    assert tab.settle().page.locator(".chart:has(.xtick)").count() == 3
    assert tab.page.locator(".chart canvas").first.evaluate("(it) => getComputedStyle(it).position") == "absolute"
    assert not tab.page.locator(".load-notice").count()
    assert not [error for error in tab.errors if "Failed to" not in error and "cannot load" not in error]
    tab.errors.clear()


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("plotly.min.js", "error"),
        ("plotly.min.js", "cut short"),
        ("explorer.json", "dropped"),
        ("explorer.json", "error page"),
    ],
)
def test_a_fault_is_shown_and_heals_without_a_reload(cloud_tab, faults, file, fault):
    faults[file] = FAULTS[fault]
    cloud_tab.page.goto(cloud_tab.url)
    expect(cloud_tab.page.get_by_role("alert").filter(has_text="Could not load")).to_be_in_viewport(timeout=20_000)
    cloud_tab.page.evaluate("window.same = true")
    faults.clear()
    assert_whole(cloud_tab)
    assert cloud_tab.page.evaluate("window.same")


def test_bad_copies_in_the_browsers_cache_are_replaced(cloud, cloud_tab, faults):
    faults["/component/"] = FAULTS["error"]
    cloud_tab.page.goto(cloud_tab.url)
    cloud_tab.shows("Could not load")
    cloud_tab.page.goto("about:blank")
    faults.clear()
    cloud_tab.page.goto(cloud_tab.url)
    assert_whole(cloud_tab)
    cloud.targets.clear()
    cloud_tab.open()
    assert [target for target in cloud.targets if "/component/" in target] == []


def test_the_page_reloads_itself_for_one_of_streamlits_own_scripts(new_cloud_tab, faults):
    new_cloud_tab().open()  # the script that does it is served once the app has run
    faults["/BidiComponent."] = FAULTS["error"]
    tab = new_cloud_tab()
    tab.page.goto(tab.url)
    tab.shows("Part of the page did not load")
    faults.clear()
    tab.page.locator(".chart .main-svg").first.wait_for(timeout=60_000)
    assert_whole(tab)
