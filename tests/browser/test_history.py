"""One navigation is one entry in the history, and each entry shows what its address says."""

import pytest

START = "?data=feet&method=lasso&lam=20"


def entries(tab):
    return tab.page.evaluate("history.length")


def seen(tab):
    """The address, and enough of the page to tell it from any other."""
    marked = tab.page.locator("h2, [aria-current], [role=tab][aria-selected=true], .scene [aria-checked=true]")
    return tab.page.url, marked.all_inner_texts()


def step(tab, by):
    tab.page.evaluate(f"history.go({by})")
    return tab.settle()


@pytest.mark.parametrize("fixture", ["tab", "cloud_tab"])
def test_back_and_forward_retrace_every_kind_of_navigation(request, fixture):
    tab = request.getfixturevalue(fixture)
    trail = [seen(tab.open(START))]
    blank = entries(tab) - 1
    for name in ("How do I choose λ?", "Coefficients", "Lessons", "Corners", "Next", "Practice", "Explore"):
        trail.append(seen(tab.click(name)))
    assert entries(tab) == blank + len(trail)
    assert trail[-1] == trail[2] and "seed" not in trail[-1][0]
    assert [seen(step(tab, -1)) for _ in trail[1:]] == trail[-2::-1]
    assert [seen(step(tab, by)) for by in (1, 3, 1)] == [trail[1], trail[4], trail[5]]
    assert entries(tab) == blank + len(trail)


def test_clicks_and_back_need_not_wait_for_the_server(slow_tab):
    tab = slow_tab.open(START)
    start, before = seen(tab), entries(tab)
    for name in ("Lessons", "Practice"):
        tab.page.get_by_role("link", name=name).dblclick()
    practice = seen(tab.settle())
    assert entries(tab) == before + 2 and "practice?seed=" in practice[0]
    tab.page.evaluate("history.back(); setTimeout(() => history.back(), 200)")
    tab.page.wait_for_url(start[0])
    assert seen(tab.settle()) == start
    assert seen(step(tab, 2)) == practice
    step(tab, -2).page.get_by_role("tab", name="Coefficients").click()
    assert seen(step(tab, -1)) == start
    assert "view=coefficients" in step(tab, 1).page.url and entries(tab) == before + 1


def test_back_is_one_request_and_a_frame_stays_a_frame(tab):
    before = entries(tab.open("practice", ready="h2"))
    tab.open(f"{START}&embed=true").click("Practice").click("Lessons")
    assert "embed=true" in tab.page.url and entries(tab) == before + 3
    tab.sent.clear()
    assert "practice?seed=" in step(tab, -1).page.url and tab.page.url.count("embed=true") == 1
    assert len(tab.sent) == 1  # Streamlit's own answer to Back would be a second
