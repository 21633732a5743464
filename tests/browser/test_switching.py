"""The toggle, ridge and the lasso need no server once the page has loaded."""

import pytest
from pytest import approx

from benchmarks import shapes
from explorer import fit
from tests.browser.test_explore import diabetes_fit
from tests.browser.test_waiting import Stall, faded, is_calm, point_at

SWITCHES = [
    ("Penalize the intercept", "lasso", True),
    ("Ridge", "ridge", True),
    ("Penalize the intercept", "ridge", False),
    ("Lasso", "lasso", False),
]


def switch_through(tab):
    """At a knot, which is no stop of ridge's slider."""
    tab.page.get_by_role("button", name="Next knot").click()
    lam = tab.readout("lambda")
    for control, method, penalized in SWITCHES:
        point_at(tab, control)
        expected = diabetes_fit(lam, method=method, penalize_intercept=penalized)
        for name in ("intercept", "rss", "penalty", "objective"):
            assert tab.readout(name) == approx(getattr(expected, name), rel=1e-10)
        assert tab.readout("lambda") == lam


def test_switches_are_exact_without_the_server_and_the_address_catches_up(tab):
    stall = Stall(tab)
    tab.open("?data=diabetes&method=lasso&lam=1000")
    with stall:
        switch_through(tab)
        point_at(tab, "Ridge")
        tab.keys("→").page.wait_for_timeout(900)
        assert not faded(tab).count()
    assert is_calm(tab) and "method=ridge&lam=3000&intercept=free" in tab.page.url
    assert tab.readout("rss") == approx(diabetes_fit(3000).rss, rel=1e-12)


def test_the_saved_page_switches_in_both_its_tabs(tab, new_tab, tmp_path):
    tab.open("?data=diabetes&method=lasso&lam=1000").press("Download")
    tab.download("A page to keep").save_as(tmp_path / "kept.html")
    kept = new_tab(offline=True).open((tmp_path / "kept.html").as_uri())
    switch_through(kept)
    point_at(kept, "Coefficients")
    kept.page.wait_for_selector("[data-chart=paths] .main-svg", state="attached")
    switch_through(kept)


@pytest.mark.parametrize("clicks", [2, 3])
def test_quick_switches_just_after_an_edit_show_the_edited_table(slow_tab, clicks):
    tab = slow_tab.open("?data=steep-line&lam=4&edit=1").enter("y", 1, "6")
    tab.select("y", 2).keys("8")
    tab.page.get_by_role("switch", name="Penalize the intercept").click(click_count=clicks)
    point_at(tab, "Lasso")
    expected = fit([1, 2, 3], [6, 8, 9], 4, method="lasso", penalize_intercept=clicks == 3)
    assert tab.settle().readout("objective") == approx(expected.objective)
    assert tab.page.get_by_role("switch", checked=clicks == 3).count() == 1


def test_the_largest_table_with_ready_scenes(tab):
    stall, numbers = Stall(tab), shapes.table("500x50")
    tab.open().upload(shapes.csv("500x50"))
    with stall:
        point_at(tab, "Lasso")
        expected = fit(numbers[:, :-1], numbers[:, -1], tab.readout("lambda"), method="lasso", scaling="standardize")
        assert tab.readout("rss") == approx(expected.rss, rel=1e-4)  # the file is rounded
