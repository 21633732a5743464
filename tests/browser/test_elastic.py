"""The elastic net's mix, as people use it."""

from playwright.sync_api import expect
from pytest import approx

from explorer import fit
from explorer.tables import datasets
from tests.browser.harness import PHONE

FEET = datasets.load("feet").frame.to_numpy()


def objective(lam, **model):
    return approx(fit(FEET[:, :2], FEET[:, 2], lam, scaling="standardize", **model).objective, rel=1e-12)


def mix_controls(tab):
    return tab.page.get_by_label("Type the mix"), tab.page.get_by_role("slider", name="mix")


def test_the_mix_shows_only_for_the_elastic_net_and_is_remembered(tab):
    box, slider = mix_controls(tab.open("?data=feet&lam=20"))
    charts_top = tab.page.locator(".st-key-view").bounding_box()["y"]
    expect(slider).to_have_count(0)
    tab.click("Elastic net")
    assert tab.page.locator(".st-key-view").bounding_box()["y"] == charts_top
    assert tab.readout("objective") == objective(20, method="elastic", mix=0.5)
    for _ in range(3):
        slider.press("ArrowRight")
    assert tab.settle().readout("objective") == objective(20, method="elastic", mix=0.65)
    assert "method=elastic" in tab.page.url and "mix=0.65&" in tab.page.url
    tab.click("Lasso")
    expect(slider).to_have_count(0)
    assert tab.readout("objective") == objective(20, method="lasso")
    tab.click("Elastic net")
    expect(box).to_have_value("0.65")


def test_the_charts_follow_a_held_mix_over_a_slow_connection(slow_tab):
    tab = slow_tab.open("?data=feet&method=elastic&mix=0.5&lam=20")
    box, slider = mix_controls(tab)
    track, before = slider.bounding_box(), tab.readout("objective")
    y = track["y"] + track["height"] / 2
    tab.page.mouse.move(track["x"] + track["width"] / 2, y)
    tab.page.mouse.down()
    tab.page.mouse.move(track["x"] + track["width"], y, steps=10)
    assert tab.settle().readout("objective") == objective(20, method="lasso") != before
    tab.page.mouse.move(track["x"] - 40, y, steps=10)
    tab.page.mouse.up()
    assert tab.settle().readout("objective") == objective(20, method="ridge")
    expect(box).to_have_value("0")
    assert "mix=0&" in tab.page.url


def test_a_typed_mix_with_a_slip_and_a_click_before_enter(new_tab):
    tab = new_tab(**PHONE).open("?data=feet&method=elastic&lam=20")
    box, slider = mix_controls(tab)
    box.tap()
    tab.keys("80⏎").shows("The mix must be a number from 0 to 1.")
    expect(box).to_have_value("0.5")
    tab.keys("0,8").click("Penalize the intercept")
    assert tab.readout("objective") == objective(20, method="elastic", mix=0.8, penalize_intercept=True)
    expect(slider).to_have_value("0.8")


def test_lessons_offer_only_the_methods_that_they_teach(tab):
    tab.open("lessons?lesson=ridge-or-lasso&step=2").press("Just show me")
    assert tab.page.get_by_role("radiogroup", name="Method").get_by_role("radio").all_inner_texts() == [
        "Ridge",
        "Lasso",
    ]


def test_a_fit_from_scikit_learn_sets_both_lambda_and_the_mix(tab):
    tab.open("?data=feet&method=elastic&view=elsewhere")
    tab.page.get_by_label("Its alpha").fill("1")
    tab.page.get_by_label("Its l1_ratio").fill("0.6")
    assert tab.press("Show that fit").readout("objective") == objective(19.2, method="elastic", mix=0.75)


def test_a_projector_holds_all_the_charts(new_tab):
    tab = new_tab(width=1280, height=720).open("?data=diabetes&method=elastic&intercept=penalized&projector=1")
    assert all(
        box["y"] + box["height"] <= 721 for box in (chart.bounding_box() for chart in tab.page.locator(".chart").all())
    )
