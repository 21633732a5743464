"""Every view is one screen."""

import pytest

from explorer.views import TABS

SCREENS = {"laptop": (1366, 768, ""), "projector": (1280, 720, "&projector=1"), "hall": (1920, 1080, "&projector=1")}
_FAULTS = """() => {
    const faults = [];
    const check = (selector, width, height) => {
        for (const each of document.querySelectorAll(selector)) {
            const box = each.getBoundingClientRect(), name = each.dataset.chart ?? each.ariaLabel ?? each.textContent;
            if (box.top < 0 || box.left < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1)
                faults.push(`${name} is out of sight`);
            if (box.width < width || box.height < height) faults.push(`${name} is ${box.width} × ${box.height}`);
        }
    };
    check('.chart:not([data-chart=bars])', 240, 170);
    check('[data-chart=bars]', 240, 60);  // as tall as there are slopes
    check('.scene :is([role=radio], [role=switch], [role=tab], .sentence, .equation)', 20, 20);
    check('.scene input[type=range]', 70, 20);
    return faults;
}"""


def faults_in_each_view(tab):
    faults = {}
    for name, views in TABS.items():
        tab.page.get_by_role("tab", name=name).click()
        for key, view in views.items():
            if len(views) > 1:
                tab.page.get_by_role("radio", name=view.title).click()
            faults[key] = tab.settle().page.evaluate(_FAULTS)
            if not (view.scripts or tab.page.locator(".chart").count()):
                faults[key].append("no chart")
    return {key: found for key, found in faults.items() if found}


@pytest.mark.parametrize(
    ("screen", "link"),
    [
        ("laptop", "data=hitters&method=elastic"),
        ("projector", "data=diabetes&method=elastic&intercept=penalized"),
        ("hall", "data=cyclists&method=lasso&scaling=standardize"),
    ],
)
def test_charts_and_controls_are_in_sight_and_large_enough(new_tab, screen, link):
    width, height, mode = SCREENS[screen]
    assert faults_in_each_view(new_tab(width=width, height=height).open(f"?{link}{mode}")) == {}


def test_the_arithmetic_stays_unfolded_while_a_line_changes(tab):
    tab.open("?data=two-points&view=candidates&a=3_2").click("The arithmetic, row by row")
    tab.page.get_by_label("Line A: b₀, the intercept").fill("4")
    tab.keys("⏎").shows("4 + 2×3 = 10")
