import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import fit, fit_path
from explorer.tables import datasets
from tests.browser.harness import PHONE, Server

AXES = "['xaxis', 'yaxis'].map((axis) => document.querySelector('[data-chart=fit] .plot').layout[axis].range)"


def diabetes():
    frame = datasets.load("diabetes").frame
    return frame.iloc[:, :10], frame.iloc[:, 10]


def diabetes_fit(lam, **model):
    return fit(*diabetes(), lam, scaling="standardize", **model)


def test_the_first_screen_holds_everything(tab):
    tab.open()
    parts = tab.page.locator(".purpose, .chart, .equation, .slider, .tabs, .st-key-toolbar")
    assert parts.count() == 8
    assert all(box["y"] + box["height"] <= 768 for box in (part.bounding_box() for part in parts.all()))


def test_the_toggle_sinks_the_baseline_and_keeps_lambda_and_the_fits_axes(tab):
    tab.open().type_lambda("7.25")
    free, axes = tab.readout("intercept"), tab.page.evaluate(AXES)
    tab.page.evaluate("window.plots = [...document.querySelectorAll('.plot')]")
    tab.click("Penalize the intercept")
    assert tab.readout("intercept") < 0.7 * free
    assert tab.page.locator(".equation .bracket").inner_text().count("b₀") == 1
    assert tab.page.evaluate(AXES) == axes
    tab.click("Lasso")
    assert tab.readout("lambda") == 7.25
    assert tab.page.evaluate("plots.every((plot) => plot.isConnected)")
    assert "data=cyclists&method=lasso&lam=7.25&intercept=penalized&scaling=raw" in tab.page.url


def test_a_drag_is_exact_and_silent_until_it_ends(tab):
    tab.open("?data=diabetes&method=lasso")
    sent, seen, history = len(tab.sent), set(), tab.page.evaluate("history.length")
    tab.page.mouse.move(*tab.along_slider(0.1))
    tab.page.mouse.down()
    for share in (0.2, 0.35, 0.5, 0.65):
        tab.page.mouse.move(*tab.along_slider(share), steps=3)
        tab.page.wait_for_timeout(250)
        lam = tab.readout("lambda")
        seen.add(lam)
        assert tab.readout("objective") == approx(diabetes_fit(lam, method="lasso").objective, rel=1e-12)
    assert len(seen) == 4
    assert len(tab.sent) == sent
    tab.page.mouse.up()
    tab.settle()
    assert len(tab.sent) == sent + 1
    assert f"lam={lam:.14g}&" in tab.page.url
    assert tab.page.evaluate("history.length") == history


def test_keys_stop_on_round_values_and_reach_zero(tab):
    tab.open("?data=three-points&lam=1.8")
    tab.slider.press("ArrowRight")
    assert tab.readout("lambda") == 2
    tab.slider.press("Home")
    assert tab.readout("lambda") == 0
    tab.page.wait_for_url("**lam=0&**")


def test_the_arrow_keys_need_no_focus_and_step_from_knot_to_knot(tab):
    knots = sorted(fit_path(*diabetes(), method="lasso", scaling="standardize").knots)
    tab.open("?data=diabetes&lam=1")
    assert tab.click("Lasso").keys("→").readout("lambda") > 1 and "method=lasso" in tab.page.url
    assert tab.press("Next knot").readout("lambda") == approx(knots[0], rel=1e-12)
    for key, knot in (("Shift+ArrowRight", 1), ("Shift+ArrowRight", 2), ("Shift+ArrowLeft", 1)):
        tab.page.keyboard.press(key)
        assert tab.readout("lambda") == approx(knots[knot], rel=1e-12)
    box = tab.page.get_by_label("Type a value of λ")
    written = box.input_value()
    assert tab.type_lambda("7").type_lambda(written).readout("lambda") == approx(knots[1], rel=1e-13)
    assert not tab.click("Ridge").page.get_by_role("button", name="Next knot").count()


def test_tabs_and_choices_work_from_the_keyboard(tab):
    lam = tab.open().readout("lambda")
    tab.slider.focus()
    assert "view=coefficients" in tab.keys("⇥→").settle().page.url
    expect(tab.page.get_by_role("tab", name="Coefficients", selected=True)).to_be_focused()
    assert tab.readout("lambda") == lam


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_the_box_follows_lambda_after_any_typing_and_never_clips(new_tab, screen):
    tab = new_tab(**screen).open("?lam=10")
    box = tab.page.get_by_label("Type a value of λ")
    for keys in ("10⏎", "⏎", "77⎋"):
        before = tab.readout("lambda")
        box.click()
        assert tab.keys(keys).settle().readout("lambda") == (10 if keys == "10⏎" else before)
        tab.slider.press("PageUp")
        assert float(box.input_value()) == tab.readout("lambda") > before
    for typed, shown in (("10000000000", "1e10"), ("19043.17367", "19043.17367"), ("1.234567891e-7", "1.234567891e-7")):
        tab.type_lambda(typed)
        assert box.input_value() == shown and box.evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_play_sweeps_on_through_a_change_of_toggle(tab):
    tab.open("?lam=0").press("Play").click("Penalize the intercept")
    midway = tab.readout("lambda")
    tab.page.wait_for_timeout(400)
    tab.press("Pause")
    assert tab.readout("lambda") > midway > 0


def test_a_chart_moves_lambda_too(tab):
    tab.open().drag(tab.spot("baseline", 0.3, 20), tab.spot("baseline", 1.01, 20))
    assert tab.readout("lambda") == 100_000


@pytest.mark.parametrize(("typed", "lam"), [("1,5", 1.5), ("3/8", 0.375), ("4e12", 4e12), ("-1", 100), ("1,000", 100)])
def test_typed_lambda(tab, typed, lam):
    tab.open("?data=diabetes").type_lambda(typed)
    assert tab.readout("lambda") == lam
    assert tab.readout("rss") == approx(diabetes_fit(lam).rss, rel=1e-12)


def test_back_returns_to_the_earlier_view(tab):
    tab.open().choose("Dataset", "Longley").click("Lasso")
    for expected in ("data=longley&method=ridge", "data=cyclists&method=ridge"):
        tab.page.go_back()
        tab.settle()
        assert expected in tab.page.url
    assert tab.readout("lambda") == 500


def test_under_a_base_path(new_tab):
    with Server(base="~/+") as server:
        tab = new_tab(server.url).open("?data=steep-line&lam=4&intercept=penalized")
        assert tab.readout("intercept") == approx(17 / 15)
        tab.open("lessons?lesson=centring&step=2").press("Just show me").press("Open in Explore")
        tab.page.wait_for_url(f"{server.url}?data=steep-line*")
        tab.page.goto("about:blank")


def test_projector_mode_in_a_course_page(new_tab):
    usual = new_tab().open().page.evaluate("document.querySelector('[data-chart=tradeoff] .plot').data[0].line.width")
    tab = new_tab().open("?embed=true&projector=1&hide=fit_paths_data_scaling")
    assert tab.page.locator(".chart").count() == 2
    assert not tab.page.get_by_role("combobox").count()
    assert tab.page.evaluate("document.querySelector('[data-chart=tradeoff] .plot').data[0].line.width") > 1.5 * usual
    tab.click("Lasso")
    assert all(part in tab.page.url for part in ("embed=true", "projector=1", "hide=data_fit_paths_scaling"))


@pytest.mark.parametrize("link", ["", "?data=hitters&view=validation&edit=1", "?view=candidates"])
def test_on_a_phone_the_slider_stays_with_any_chart(new_tab, link):
    tab = new_tab(**PHONE).open(link)
    for chart in tab.page.locator(".chart").all():
        chart.evaluate("(chart) => chart.scrollIntoView({ block: 'center' })")
        slider, box = tab.slider.bounding_box(), chart.bounding_box()
        assert 0 < slider["y"] < box["y"] < box["y"] + box["height"] <= 844
    assert tab.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") <= 390


def test_the_fit_is_live_before_plotly_arrives(tab):
    held = []
    tab.page.route("**/plotly.min.js*", lambda route: held.append(route))
    tab.page.goto(tab.url)
    canvas = tab.page.locator("[data-chart=fit] canvas[width]")
    before = canvas.screenshot()
    tab.slider.press("End")
    assert canvas.screenshot() != before
    held[0].continue_()
    assert tab.settle().page.locator(".chart:has(.main-svg)").count() == tab.page.locator(".chart").count() > 1


@pytest.mark.parametrize("width", [390, 1366])
def test_geometry_has_equal_axes(new_tab, width):
    tab = new_tab(width=width).open("?data=two-predictors&view=geometry", "[data-chart=geometry] .main-svg")
    (x, y), (right, up) = tab.spot("geometry", 0, 0), tab.spot("geometry", 1, 1)
    assert right - x == approx(y - up, abs=0.05)
