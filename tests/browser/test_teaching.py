import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer.lessons.course import LESSONS
from explorer.lessons.practice import exercise_set, printable_sheet
from explorer.lessons.step import explanation
from explorer.session.session import Session
from tests.browser.harness import PHONE, PROJECTORS, ROOT, VIEW_BUTTONS

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def chart_titles(step):
    def titles(node):
        if isinstance(node, str):
            return []
        below = [title for child in node.get("children", ()) for title in titles(child)]
        return [node["title"]] if node["kind"] == "chart" else below

    session = Session()
    session.show(step.settings)
    return titles(step.view.draw(session.paths(), step.view.inputs(step.settings)))


def fits_a_projector(tab, *more):
    for size in PROJECTORS[::-1]:
        tab.page.set_viewport_size(size)
        assert tab.out_of_sight("[data-chart]", ".stMain :is(button, [type=range]):visible", *more) == []


def test_a_student_works_through_every_lesson(tab):
    tab.open("lessons?projector=1", ready=".card").click("Start the first lesson")
    steps = [(key, number, step) for key, lesson in LESSONS.items() for number, step in enumerate(lesson.steps, 1)]
    for key, number, step in steps:
        assert tab.page.url.endswith(f"lessons?lesson={key}&step={number}&projector=1")
        expect(tab.slider).to_be_hidden()
        fits_a_projector(tab)
        fits_a_projector(tab.press(step.answer), ".task")
        tab.click("The answer, and why")
        tab.shows("As you predicted")
        tab.shows(explanation(step))
        assert tab.page.locator(".chart:has(.main-svg) .title").all_inner_texts() == chart_titles(step)
        tab.press("That was the last lesson. Go on to Practice" if step is steps[-1][2] else "Continue")
    tab.page.wait_for_url("**/practice?seed=*")


def test_on_a_phone_a_prediction_leads_to_the_figure_and_the_contents_lead_back(new_tab):
    tab = new_tab(**PHONE).open("lessons", ready=".card svg path").click("The slope is dragged along")
    assert tab.out_of_sight(".steps", ".step h2") == []
    assert tab.press("It grows past 2").out_of_sight(".task", ".switch", "[type=range]", "[data-chart=fit]") == []
    assert tab.page.locator("[data-chart=fit]").bounding_box()["height"] < PHONE["width"]
    expect(tab.click("All lessons").page.locator("li:has(.done)")).to_have_text("The slope is dragged along ✓")
    assert tab.click("Resume: The slope is dragged along").page.url.endswith("lesson=penalized-intercept&step=3")
    tab.shows("You predict: It grows past 2")
    assert tab.open("lessons?step=2").page.url.endswith("lessons?lesson=price&step=2")


def test_a_sweep_ends_with_its_step(tab):
    tab.open("lessons?lesson=trade-off").press("Just show me").press("Play").press("Next").press("Just show me")
    expect(tab.page.get_by_label("Type a value of λ")).to_have_value("4")


@pytest.mark.parametrize("typed", ["777", "777⏎"])
def test_a_lambda_typed_just_before_next_stays_in_its_step(slow_tab, typed):
    tab = slow_tab.open("lessons?lesson=trade-off").press("Just show me")
    tab.page.get_by_label("Type a value of λ").click()
    expect(tab.keys(typed[:3]).page.get_by_label("Type a value of λ")).to_have_value("777")
    tab.keys(typed[3:]).press("Next").press("Just show me")
    expect(tab.page.get_by_label("Type a value of λ")).to_have_value("4")


def test_a_lesson_by_keyboard(tab):
    def reach(name):
        target = tab.page.get_by_role("button", name=name).or_(tab.page.get_by_label(name)).first
        for _ in range(45):
            tab.page.keyboard.press("Tab")
            if target.evaluate("(target) => target === document.activeElement"):
                return
        pytest.fail(f"Tab never reached {name}.")

    tab.open("lessons?lesson=price&step=2")
    reach("Yes, one with a slope")
    tab.page.keyboard.press("Enter")
    tab.settle()
    for name, value in (("B: b₀", "2.6"), ("B: b₁", "0.4")):
        reach(name)
        tab.page.keyboard.press("ControlOrMeta+a")
        tab.page.keyboard.type(value + "\n")
        tab.settle()
    tab.shows("B wins, with Q = 1.2 against 3. No line does better.")


def test_a_step_carries_its_state_into_explore(tab):
    tab.open("lessons?lesson=penalized-intercept&step=3").press("It shrinks further")
    tab.click("Penalize the intercept").click("The answer, and why").shows("In fact")
    tab.press("Open in Explore")
    assert tab.readout("intercept") == approx(17 / 15)
    assert tab.page.locator(".chart").count() == 3


@pytest.mark.parametrize(
    ("link", "texts"),
    [
        ("three-points&lam=0.5&view=candidates", ["A wins, with Q = 0.5 against 2", "λ = 2"]),
        ("two-points&view=best-intercept&a=3_2", ["The residuals sum to 2"]),
        ("rivals&method=lasso&view=candidates&a=0_2_0&b=0_1_1", ["Q = 3 against 7", "No λ makes them tie"]),
        ("two-values&lam=2&view=origin&shift=10", ["from 3 to 13", "from 1.5 to 6.5, not to 11.5"]),
        ("two-values&lam=2&method=lasso&view=origin&shift=10&follow=1", ["it moves as far, to 12.5"]),
        ("steep-line&lam=4&view=centring", ["exactly the same fit", "7 − 1.333 = 5.667"]),
        ("steep-line&lam=4&intercept=penalized&view=centring", ["raw and centred disagree", "2.178"]),
        ("three-points&method=lasso&lam=4&view=geometry", ["The slope is exactly zero", "strip"]),
        ("below-zero&lam=4&intercept=penalized&view=geometry", ["disc", "b₀ = 0.3333 and b₁ = 1.111"]),
        ("three-points&view=validation", ["mostly luck"]),
    ],
)
def test_the_page_shows_the_hand_worked_values(tab, link, texts):
    tab.open(f"?data={link}", ready=".scene .view")
    for text in texts:
        tab.shows(text)


def test_candidates_are_dragged_and_typed(tab):
    tab.open("?data=two-points&lam=0&view=best-intercept&a=3_2")
    tab.drag(tab.spot("parabola", 3, 4), tab.spot("parabola", 4.03, 4)).shows("The residuals sum to zero")
    assert "a=4_2" in tab.page.url
    tab.click("Penalty").click("Try your own line")
    tab.drag(tab.spot("lines", 3, 8), tab.spot("lines", 3, 12))
    assert float(tab.page.get_by_label("B: b₁").input_value()) == approx(2, abs=0.05)
    tab.page.get_by_label("A: b₁").fill("3/2")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_url("**a=4_1.5*")


def test_the_shift_carries_y_through_zero(tab):
    tab.open("?data=two-values&lam=2").click("Intercept")
    tab.page.get_by_role("slider", name="Add to every y").press("Home")
    tab.shows("from 1.5 to −3.5")


def test_from_hitters_to_a_chosen_lambda_and_an_r_script(tab, tmp_path):
    tab.open().choose("Dataset", "Hitters").click("Lasso").click("Choose λ")
    button = tab.page.get_by_role("button", name="Use the one-standard-error")
    offered = float(button.inner_text().split("= ")[1].replace(",", ""))
    button.click()
    assert tab.settle().readout("lambda") == approx(offered, rel=1e-3)
    tab.press("Get a Python or R script for this fit")
    for name in ("table.csv", "fit.R"):
        tab.download(name).save_as(tmp_path / name)
    if not shutil.which("Rscript") and not os.environ.get("CI"):
        pytest.skip("R is not installed, so the script was not run.")
    printed = subprocess.run(["Rscript", "fit.R"], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"-?\d+\.\d+", printed)[0]) == approx(tab.readout("intercept"), rel=1e-6)


def test_an_alpha_from_homework(tab):
    tab.open("?data=diabetes&method=lasso&view=elsewhere")
    tab.page.get_by_label("Its alpha").fill("0.1")
    assert tab.press("Show that fit").readout("lambda") == approx(88.4)
    tab.slider.press("ArrowRight")
    tab.shows("lam = 90")


def test_practice(tab):
    exercise = exercise_set(7)[1]
    part = exercise.parts[0]
    tab.open("practice?seed=7&exercise=2", ready="h2").shows(exercise.prompt)
    for typed, reply in ((part.mistakes[0].answer, part.mistakes[0].message), (part.answer, "Correct")):
        tab.page.get_by_label(part.label).fill(typed.replace(".", ","))
        tab.press("Check").shows(reply)
    tab.click("Show a worked solution").shows(exercise.solution[0])
    assert tab.download("Printable sheet").path().read_text(encoding="utf-8") == printable_sheet(7)
    assert "seed=7&" not in tab.press("New numbers").page.url


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_tab, scheme):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("Run npm ci to get axe-core.")
    tab, found = new_tab(color_scheme=scheme), []

    def scan():
        own = "[['.scene'], ['.stHtml'], ['.stButton'], ['.stFormSubmitButton']]"
        results = tab.page.evaluate(f"axe.run({{ include: {own} }})")["violations"]
        found.extend(
            (each["id"], each["nodes"][0]["html"]) for each in results if each["impact"] in ("serious", "critical")
        )

    tab.open("?data=feet&edit=1&intercept=penalized").page.add_script_tag(path=AXE)
    for name in (*VIEW_BUTTONS, "Lessons", "Corners", "Just show me", "Practice"):
        tab.click(name)
        scan()
    assert found == []
