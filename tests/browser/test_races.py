"""A switch that is made while the answer to something else is on its way."""

from pytest import approx

from tests.browser.test_explore import diabetes_fit
from tests.browser.test_waiting import Stall, point_at

TOGGLE = "Penalize the intercept"


def one_by_one(tab, stall, *actions):
    """The server answers each alone, and the answers come, apart, only after the last."""
    with stall:
        for action in actions:
            earlier = len(stall.held)
            action()
            tab.page.wait_for_timeout(900)
        stall.let_through(earlier)
        tab.page.wait_for_timeout(900)
    tab.settle()


def test_a_switch_just_after_a_typed_lambda_shows_that_lambda(tab):
    stall = Stall(tab)
    tab.open("?data=diabetes&lam=1000").page.get_by_label("Type a value of λ").fill("73.21")
    one_by_one(tab, stall, lambda: tab.keys("⏎"), lambda: point_at(tab, TOGGLE))
    assert tab.readout("objective") == approx(diabetes_fit(73.21, penalize_intercept=True).objective, rel=1e-10)


def test_switches_need_no_server_after_a_visit_to_another_tab(tab):
    stall = Stall(tab)
    tab.open("?data=diabetes&lam=1000").click("Coefficients").click("Overview")
    with stall:
        point_at(tab, TOGGLE)
        assert tab.readout("objective") == approx(diabetes_fit(1000, penalize_intercept=True).objective, rel=1e-10)
