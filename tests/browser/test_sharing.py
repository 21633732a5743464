"""Long links, and the app in a course page: served plainly, and by the stand-in for Community Cloud."""

import html
import json
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import fit
from explorer.session import links
from explorer.tables.packing import pack
from explorer.tables.table import Column, Table
from tests.browser.cloud import CloudTab
from tests.browser.course_page import CoursePage, CourseTab
from tests.browser.harness import Tab

NUMBERS = np.random.default_rng(0).normal(50, 20, (500, 14)).round(2)
# Reports every text that the page shows, however briefly.
WATCH = """window.seen = new Set();
new MutationObserver(() => seen.add(document.body?.innerText ?? ""))
    .observe(document, { subtree: true, childList: true })"""
NO_STORAGE = """for (const name of ["sessionStorage", "localStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
}"""


@pytest.fixture(params=["server", "cloud"])
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visitor(new_tab, host, server):
    return lambda: new_tab(host.url, Tab if host is server else CloudTab)


@pytest.fixture
def course(new_tab):
    """Pastes HTML into the course page, and gives a tab that has yet to visit it."""
    with CoursePage() as page:

        def embed(text):
            page.embedded = text
            return new_tab(page.url, CourseTab)

        yield embed


def query(numbers):
    table = Table(tuple(Column(f"c{index}", column) for index, column in enumerate(numbers.T)))
    return {"data": "yours", "table": "abc123", "y": "13", "x": "0-12", "lam": "1", "cells": pack(table)}


def rss(numbers, **model):
    return approx(fit(numbers[:, :13], numbers[:, 13], 1, **model).rss, rel=1e-9)


def share(tab):
    """Community Cloud has a button of that name too."""
    tab.page.locator(".st-key-header").get_by_role("button", name="Share").click()
    return tab.settle()


def back(tab):
    before = tab.page.url
    tab.page.evaluate("top.history.back()")  # a sandboxed frame may not move the page around it
    tab.page.wait_for_function("(before) => top.location.href !== before", arg=before)
    return tab.settle()


def test_a_long_table_travels_in_the_fragment(new_cloud_tab, cloud):
    lines = [",".join(f"c{index}" for index in range(14)), *(",".join(map(str, row)) for row in NUMBERS)]
    sender = new_cloud_tab().open().upload("\n".join(lines)).type_lambda("1")
    assert "#" not in sender.page.url
    link = share(sender).page.locator("code").inner_text()
    assert link.startswith(f"{cloud.url}?") and link.index("#") < 300 < 15_000 < len(link)
    assert sender.page.url == link

    reader = new_cloud_tab()
    reader.page.add_init_script(WATCH)
    assert reader.open(link).readout("rss") == sender.readout("rss")
    seen = " ".join(reader.page.evaluate("[...seen]"))
    assert "Opening the link" in seen
    assert not any(text in seen for text in ("not here", "not in it", "cut short", "cyclists"))
    assert not any("cells" in target for target in cloud.targets)


def test_a_long_link_through_reload_another_page_edits_and_back(visitor):
    link = links.to_link(query(NUMBERS) | {"edit": "1"})
    tab = visitor().open(link.text()).click("Lasso")
    assert tab.page.url.endswith(f"#{link.fragment}")
    tab.page.reload()
    tab.shows("on 500 rows")
    assert tab.settle().readout("rss") == rss(NUMBERS, method="lasso")
    assert [title for title in tab.datasets() if "table" in title] == ["Your table"]

    assert "#" not in tab.click("Lessons").page.url
    assert back(tab).readout("rss") == rss(NUMBERS, method="lasso")
    assert tab.page.url.endswith(f"#{link.fragment}")

    edited = NUMBERS.copy()
    edited[0, 0] = 999
    assert tab.enter("c0", 1, "999").readout("rss") == rss(edited, method="lasso")
    assert "#" not in tab.page.url and "more=" not in tab.page.url
    steps = tab.page.evaluate("history.length")
    tab.page.evaluate("addEventListener('popstate', () => (window.returned = true)); history.back()")
    tab.page.wait_for_function("window.returned")
    assert tab.settle().readout("rss") == rss(edited, method="lasso")
    assert tab.page.evaluate("history.length") == steps
    assert "#" not in tab.page.url and not tab.page.get_by_role("alert").count()


def test_another_fragment_in_the_same_tab_and_one_cut_short(visitor):
    first, second = (links.to_link(query(numbers)) for numbers in (NUMBERS, NUMBERS[::-1, ::-1]))
    tab = visitor().open(first.text()[:4000], ready=".notice[role=alert]")
    tab.shows("cut short")
    assert not tab.page.locator("[data-readout]").count()
    assert tab.open(first.text()).readout("rss") == rss(NUMBERS)

    tab.page.evaluate("window.notReloaded = true")
    tab.open(f"{tab.page.url.partition('#')[0]}#{second.fragment}")
    assert tab.readout("rss") == rss(NUMBERS[:, ::-1]) and tab.page.evaluate("notReloaded")
    assert tab.page.url.endswith(f"#{second.fragment}")
    assert back(tab).readout("rss") == rss(NUMBERS)


def test_a_link_with_a_long_table_in_its_query_still_opens(tab):
    link = urlencode(query(NUMBERS[:150]))
    assert 5000 < len(link) < 8000
    assert tab.open(f"?{link}").readout("rss") == rss(NUMBERS[:150])
    assert tab.page.url.index("#") < 300


def test_the_snippet_works_in_a_course_page_without_storage(visitor, host, course):
    teacher = share(visitor().open(links.to_link(query(NUMBERS) | {"view": "validation"}).text()))
    snippet = teacher.page.locator("samp").inner_text()
    assert "&amp;embed=true" in snippet
    tab = course(snippet)
    tab.course.add_init_script(NO_STORAGE)
    assert tab.visit().readout("rss") == rss(NUMBERS)
    assert tab.scrolled() == 0 and not tab.page.get_by_role("alert").count()

    link = share(tab).scroll_to_app().press("Copy link").clipboard()
    assert link.startswith(f"{host.url}?data=yours") and "embed" not in link and len(link) > 15_000


def frame(address):
    """With no permission for the clipboard."""
    return f'<iframe src="{html.escape(address)}" width="100%" height="720"></iframe>'


def test_a_lesson_leaves_the_course_page_its_place_and_its_focus(server, course):
    tab = course(frame(f"{server.url}lessons")).visit()
    assert tab.scrolled() == 0
    assert tab.course.evaluate("document.activeElement.tagName") == "TEXTAREA"


def test_two_frames_of_a_course_page_keep_their_own_tables(server, course):
    rows = (3, 4)
    tab = course("".join(frame(f"{server.url}?{urlencode(query(NUMBERS[:count]))}") for count in rows))
    tab.course.set_viewport_size({"width": 1000, "height": 2100})
    tab.visit().use_frame(1).shows("on 4 rows")
    indexes = "Object.keys(sessionStorage).filter((key) => key.endsWith('.tables')).map((key) => sessionStorage[key])"
    assert [len(json.loads(index)) for index in tab.page.evaluate(indexes)] == [1, 1]


def test_copying_needs_no_permission(server, course):
    tab = course(frame(f"{server.url}?data=steep-line&view=elsewhere&edit=1")).visit().scroll_to_app()
    tab.page.locator(".stCode").first.hover()
    tab.page.locator(".stCode button").first.click()
    assert "import" in tab.settle().clipboard()
    tab.select(2, 1).page.keyboard.press("Shift+ArrowDown")
    tab.page.locator(".grid .for-touch", has_text="Copy").dispatch_event("click")
    assert tab.settle().clipboard() == "5\n7\n"
    tab.errors.clear()  # of the Clipboard API, which the grid tries first
    assert (
        share(tab)
        .scroll_to_app()
        .press("Copy HTML")
        .clipboard()
        .startswith(f'<iframe src="{server.url}?data=steep-line')
    )

    tab.page.evaluate("document.execCommand = () => false")
    if not tab.page.get_by_role("button", name="Copy link").is_visible():
        share(tab)
    tab.press("Copy link")
    expect(tab.page.locator(".copyable").first).to_contain_text("It is selected")
    assert tab.page.evaluate("getSelection().toString()").startswith(server.url)
    tab.errors.clear()
