"""What every chart does: gliding, enlarging, zooming, giving values and highlighting a predictor."""

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer import fit
from explorer.notation import number
from tests.browser.harness import PHONE

# Clicks a button, then notes on each frame what the first chart shows, and how often Plotly has drawn.
FRAMES = """async (text) => {
    const canvas = document.querySelector('.chart canvas'), { react } = Plotly, frames = [];
    let drawn = 0;
    Plotly.react = (...given) => (drawn++, react(...given));
    const look = () => frames.push({ picture: canvas.toDataURL(), drawn });
    look();
    [...document.querySelectorAll('button')].find((button) => button.textContent.trim() === text).click();
    for (const began = performance.now(); frames.length < 4 || performance.now() - began < 400; look()) {
        await new Promise(requestAnimationFrame);
    }
    return frames.map(({ picture, drawn }) => [frames.findIndex((each) => each.picture === picture), drawn]);
}"""


def range_of(tab, chart):
    return tab.page.locator(f"[data-chart={chart}] .plot").evaluate("(plot) => plot.layout.xaxis.range")


def tip(tab):
    return tab.page.get_by_role("tooltip").locator("> *")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_fit_moves_before_plotly_draws_and_glides_unless_motion_is_reduced(new_tab, motion):
    tab = new_tab(reduced_motion=motion).open("?data=cyclists&lam=10")
    _, (first, drawn), *_, (last, _) = tab.page.evaluate(FRAMES, "Penalize the intercept")
    assert (first, drawn) == (1, 0)
    assert (last == first) == (motion == "reduce")


def test_an_enlarged_chart_stays_live_zooms_and_returns(tab):
    chart = tab.open("?data=cyclists&lam=10").page.locator("[data-chart=tradeoff]")
    small, whole = chart.bounding_box(), range_of(tab, "tradeoff")
    tab.page.mouse.move(*tab.spot("tradeoff", 0.5, 1000))
    tab.page.mouse.wheel(0, -100)
    assert range_of(tab.settle(), "tradeoff") == whole

    chart.get_by_label("Enlarge").click()
    large = tab.click("Lasso").page.locator(".chart.enlarged").bounding_box()
    assert large["width"] > 2 * small["width"] and small["height"] < large["height"] <= 768 - large["y"]
    tab.page.mouse.move(*tab.spot("tradeoff", 0.5, 1000))
    tab.page.mouse.wheel(0, -100)
    low, high = range_of(tab.settle(), "tradeoff")
    assert whole[0] < low < 0.5 < high < whole[1]
    tab.page.mouse.click(*tab.spot("tradeoff", high - 0.02, 1000))
    assert tab.settle().readout("lambda") > 10

    tab.keys("⎋").settle()
    assert chart.bounding_box() == small and range_of(tab, "tradeoff") == whole


def test_points_and_curves_give_their_exact_values_also_when_zoomed(tab):
    x, y = [1, 2, 3, 9], [5, 7, 10, 20]
    tab.open().upload("who,x,y\n<b>Al</b>,1,5\nBo,2,7\nCy,3,10\nDi,9,20\n").type_lambda("3")
    tab.drag(tab.spot("fit", 0.5, 12), tab.spot("fit", 4, 4))
    assert range_of(tab, "fit") == pytest.approx([0.5, 4], abs=0.05)
    tab.page.mouse.move(*tab.spot("fit", 1, 5))
    expect(tip(tab)).to_have_text(["<b>Al</b>", "x", "1", "y", "5", "fitted", number(fit(x, y, 3).fitted[0])])
    assert range_of(tab.press("Reset zoom"), "fit")[1] > 9

    tab.page.mouse.move(*tab.spot("tradeoff", 0.5, 10))
    expect(tip(tab).first).to_contain_text("λ = ")
    heading, *cells = tip(tab).all_inner_texts()
    there = fit(x, y, float(heading.removeprefix("λ = ").replace(",", "")))
    values = dict(zip(cells[::2], cells[1::2], strict=True))
    assert (values["RSS"], values["penalty P"]) == (number(there.rss), number(there.penalty))


def test_a_path_of_the_bundle_is_highlighted_across_tabs_until_the_data_change(tab):
    table = np.random.default_rng(0).normal(size=(60, 31))
    rows = [[f"x{j}" for j in range(30)] + ["y"], *table.round(3).tolist()]
    tab.open().upload("\n".join(",".join(map(str, row)) for row in rows)).click("Coefficients")
    slope = tab.page.locator("[data-chart=paths] .plot").evaluate("({ data }) => data[0].y[0]")
    lam = tab.readout("lambda")
    tab.page.mouse.click(*tab.spot("paths", 0, slope))
    chosen = tab.page.locator(".slope.highlighted")
    name = chosen.inner_text().split()[1]
    expect(tab.page.get_by_role("tooltip").locator("b").last).to_have_text(name)
    assert tab.readout("lambda") == lam

    tab.click("Overview").click("Lasso").click("Coefficients")
    expect(tab.page.locator("[data-chart=paths] .covered")).to_have_count(1)
    tab.upload("a,b,y\n1,2,3\n2,1,5\n4,4,6\n5,2,9\n", "other.csv").click("Coefficients")
    expect(tab.page.locator(".highlighted, .covered")).to_have_count(0)


def test_a_tap_gives_values_and_a_pinch_zooms_without_moving_lambda(new_tab):
    tab = new_tab(**PHONE).open("?data=cyclists&lam=10")
    tab.page.touchscreen.tap(*tab.spot("fit", -5, 31))
    expect(tip(tab).first).to_have_text("row 2")
    (x, y), whole = tab.spot("baseline", 0.5, 20), range_of(tab, "baseline")
    screen = tab.context.new_cdp_session(tab.page)
    for kind, places in (("Start", [-5]), ("Move", [-25]), ("Start", [-25, 25]), ("Move", [-60, 60]), ("End", [])):
        points = [{"x": x + place, "y": y, "id": finger} for finger, place in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert np.ptp(range_of(tab.settle(), "baseline")) < np.ptp(whole) / 2
    assert tab.readout("lambda") == 10
