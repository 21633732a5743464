import numpy as np
from pytest import approx

from explorer import fit
from explorer.tables import datasets

ROWS = """() => [...document.querySelectorAll('.bars .slope')].map((row) => {
    const [{ top, bottom }, box] = [row, row.closest('.table')].map((each) => each.getBoundingClientRect());
    const name = row.querySelector('button');
    return {
        j: Number(row.dataset.predictor),
        values: [...row.querySelectorAll('.value')].map((cell) => cell.textContent),
        top,
        whole: bottom <= Math.min(box.bottom + 1, innerHeight) && name.scrollWidth <= name.clientWidth,
    };
})"""


def rows(tab):
    """Once they have come to rest, when they are read in the order in which they are seen."""
    tab.page.wait_for_function(f"({ROWS})().every((row, at, all) => !at || all[at - 1].top < row.top)")
    return tab.page.evaluate(ROWS)


def test_the_bars_follow_lambda_in_order_and_answer_the_mouse_and_the_keyboard(new_tab):
    tab = new_tab(reduced_motion="reduce").open("?data=diabetes&method=lasso&lam=0&view=coefficients")
    tab.type_lambda("3000")
    *X, y = (column.values for column in datasets.load("diabetes").columns)
    expected = fit(np.transpose(X), y, 3000, method="lasso", scaling="standardize")
    shown = rows(tab)
    assert [row["j"] for row in shown[:6]] == np.argsort(-np.abs(expected.charged[1:]))[:6].tolist()
    for row in shown:
        values = [float(text.replace("−", "-")) for text in row["values"]]
        assert values == approx([expected.charged[row["j"] + 1], expected.slopes[row["j"]]], rel=1e-3)
    assert tab.page.locator(".bars .zero").count() == 4

    tab.page.get_by_role("button", name="bmi").click()
    assert "bmi" in tab.page.locator(".bars .highlighted").inner_text()
    tab.keys("↓⏎")
    assert "s5" in tab.page.locator(".bars [aria-pressed=true]").inner_text()
    assert tab.download("Save as PNG: The slopes").path().read_bytes().startswith(b"\x89PNG")


def test_all_the_slopes_are_in_sight_on_a_laptop_and_on_the_projector(new_tab):
    lesson = "?data=diabetes&method=lasso&lam=0&projector=1&hide=baseline_data_fit_tradeoff_views"
    for link, size, count in (("?data=hitters&view=coefficients", (1366, 768), 19), (lesson, (1280, 720), 10)):
        tab = new_tab(width=size[0], height=size[1]).open(link)
        assert [row["whole"] for row in rows(tab)] == [True] * count


def test_every_one_of_many_predictors_can_be_reached_by_scrolling(new_tab):
    values = np.random.default_rng(0).normal(size=(90, 81)).round(3)
    lines = [[*(f"x{j}" for j in range(80)), "y"], *values]
    tab = new_tab().open("?view=coefficients").upload("\n".join(",".join(map(str, line)) for line in lines))
    tab.click("Coefficients").type_lambda("5")
    expected, seen = fit(values[:, :-1], values[:, -1], 5, scaling="standardize").slopes, {}
    for top in range(0, 1800, 250):
        tab.page.locator(".bars .table").evaluate(
            "(table, top) => { table.scrollTop = top; table.dispatchEvent(new Event('scroll')); }", top
        )
        shown = rows(tab)
        assert len(shown) < 40
        seen |= {row["j"]: float(row["values"][-1].replace("−", "-").replace("×10⁻⁵", "e-5")) for row in shown}
    assert [seen[j] for j in range(80)] == approx(expected, rel=1e-3)
