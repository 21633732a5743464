import pytest

from tests.browser.harness import PHONE

BOXES = """() => [...document.querySelectorAll('.equation :is(.term, .sign), .beneath')]
    .map((part) => part.getBoundingClientRect()).map(({ x, y, width, height }) => [x, y + scrollY, width, height])"""
OVERFLOWING = """() => [...document.querySelectorAll('.equation .term > *')]
    .filter((row) => row.offsetWidth > row.parentElement.offsetWidth + 8).map((row) => row.textContent)"""
WIDEST = "?data=hitters&method=elastic&intercept=penalized&lam=0"


@pytest.mark.parametrize(
    ("window", "link", "one_line"),
    [({}, WIDEST, True), ({"width": 1280, "height": 720}, f"{WIDEST}&projector=1", True), (PHONE, WIDEST, False)],
)
def test_nothing_in_the_equation_moves_with_lambda(new_tab, window, link, one_line):
    tab = new_tab(**window).open(link)
    first = tab.page.evaluate(BOXES)
    for _ in range(12):
        tab.slider.press("PageUp")
        tab.slider.press("PageUp")
        assert tab.page.evaluate(BOXES) == first
        assert tab.page.evaluate(OVERFLOWING) == []
    assert tab.readout("lambda") > 1e5
    assert (tab.page.locator(".equation").bounding_box()["height"] < 80) == one_line


def test_the_intercept_slides_into_the_bracket(tab):
    tab.open("?data=cyclists&lam=1e9")
    assert "(1.185×10⁻⁶)²" in tab.page.locator(".equation").inner_text()
    intercept, slope = tab.page.locator(".equation .intercept"), tab.page.locator(".equation [data-predictor]")
    assert intercept.bounding_box()["x"] > slope.bounding_box()["x"]
    tab.page.evaluate("addEventListener('transitionend', ({ target }) => (window.slid ||= target.matches('.place')))")
    tab.click("Penalize the intercept").page.wait_for_function("window.slid")
    assert intercept.bounding_box()["x"] < slope.bounding_box()["x"]
