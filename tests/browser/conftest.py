import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.cloud import Cloud, CloudTab
from tests.browser.harness import NO_BROWSER, Server, Tab, find_browser, launch
from tests.browser.slow_connection import SlowConnection


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs. Whatever the test does, none may log an error or ask another host for anything."""
    tabs = []

    def open_tab(url=server.url, kind=Tab, **options):
        tabs.append(kind(browser, url, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        crashed = sum(frame.get_by_test_id("stException").count() for frame in tab.page.frames)
        tab.context.close()
        assert not crashed
        assert tab.errors == []
        assert [
            url for url in tab.requests if not url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:"))
        ] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture(scope="session")
def slow_connection(server):
    with SlowConnection(server) as connection:
        yield connection


@pytest.fixture
def slow_tab(new_tab, slow_connection):
    """Every answer takes 300 ms longer."""
    return new_tab(slow_connection.url, slow=True)


@pytest.fixture(scope="session")
def cloud(browser):
    with Cloud() as running:
        yield running


@pytest.fixture
def new_cloud_tab(new_tab, cloud):
    """Opens tabs on the stand-in for Community Cloud, each a first-time visitor."""
    return lambda **options: new_tab(cloud.url, CloudTab, **options)


@pytest.fixture
def cloud_tab(new_cloud_tab):
    return new_cloud_tab()
