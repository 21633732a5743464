"""The main gestures, in Firefox."""

import os

import pytest

from explorer import fit
from explorer.tables import datasets
from explorer.tables.design import encode
from tests.browser.firefox import NO_FIREFOX, find_firefox, launch
from tests.browser.harness import Server

SLIDER = "input[type=range][aria-label*=lambda]"
X, Y = [-1, 0, 1], [5, 7, 10]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    if not find_firefox():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    with Server() as server, launch(tmp_path_factory.mktemp("profile")) as firefox:
        yield server, firefox


@pytest.fixture
def firefox(running):
    """On the first screen. Whatever the test does, it may not log an error or ask another host for anything."""
    server, firefox = running
    firefox.open(server.url)
    wait_for_charts(firefox)
    yield firefox
    errors, firefox.errors = firefox.errors, []
    assert errors == []
    assert {url.split("/")[2] for url in firefox.requests if url.startswith("http")} == {f"127.0.0.1:{server.port}"}


def wait_for_charts(firefox):
    firefox.wait("document.querySelectorAll('.chart[aria-busy=false]').length === 3")


def readout(name):
    return f"Number(document.querySelector('[data-readout={name}]')?.dataset.value)"


def wait_for_fit(firefox, expected):
    """The objective tells the table, λ, the method and the intercept's setting from any other."""
    firefox.wait(f"Math.abs({readout('objective')} / {expected.objective} - 1) < 1e-9")


def type_lambda(firefox, text):
    firefox.click("[aria-label='Type a value of λ']")
    firefox.keys(f"{text}⏎")


def test_every_chart_of_the_first_screen_has_axes_and_marks(firefox):
    assert all(
        firefox.evaluate("[...document.querySelectorAll('.chart')].map((c) => !!c.querySelector('.xtick text'))")
    )
    firefox.wait(
        """[...document.querySelectorAll('.chart canvas')].every((canvas) =>
            canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean))"""
    )


def test_the_slider_the_toggle_the_method_and_a_typed_lambda(firefox):
    table = datasets.load(datasets.FIRST)
    opening = datasets.opening(datasets.FIRST)
    design = encode(table, opening.response, opening.predictors)

    def shows(lam, **model):
        wait_for_fit(firefox, fit(design.X, design.y, lam, scaling=opening.scaling, **model))

    firefox.press(*(firefox.spot(SLIDER, across=share) for share in (0.2, 0.5, 0.8)))
    dragged = firefox.evaluate(readout("lambda"))
    assert dragged > opening.lam
    firefox.wait(f"Number(new URLSearchParams(location.search).get('lam')) === {dragged}")
    shows(dragged)
    firefox.click("[role=switch]", "Penalize the intercept")
    shows(dragged, penalize_intercept=True)
    firefox.click("button", "Lasso")
    shows(dragged, penalize_intercept=True, method="lasso")
    type_lambda(firefox, "3.7")
    shows(3.7, penalize_intercept=True, method="lasso")


def test_a_dataset_is_chosen_from_the_list(firefox):
    firefox.click("[role=combobox]")
    firefox.wait("document.activeElement.dataset.key === 'cyclists'")
    firefox.wait("document.querySelector('[role=option] use').getBBox().width > 0")
    firefox.keys("steep⏎")
    wait_for_fit(firefox, fit([1, 2, 3], [5, 7, 9], 2))
    assert firefox.evaluate("document.activeElement.textContent") == "Steep line"


def test_an_uploaded_table_is_edited_and_outlives_a_reload(firefox, tmp_path):
    (tmp_path / "table.csv").write_text("x,y\n-1,5\n0,7\n1,10\n")
    firefox.click("button", "Upload or edit")
    firefox.choose_file(tmp_path / "table.csv")
    firefox.wait("location.search.includes('data=yours')")
    firefox.spot(".grid .cell", "10")
    type_lambda(firefox, "0")
    wait_for_fit(firefox, fit(X, Y, 0))
    firefox.click('.grid [aria-rowindex="2"] [aria-colindex="3"]')
    firefox.keys("4⏎2,5⏎")
    wait_for_fit(firefox, fit(X, [4, 2.5, 10], 0))
    firefox.reload()
    wait_for_fit(firefox, fit(X, [4, 2.5, 10], 0))
    wait_for_charts(firefox)
