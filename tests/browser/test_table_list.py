from playwright.sync_api import expect

from tests.browser.harness import PHONE

PICTURE = "document.querySelector('[role=option] use').getBBox().width > 0"


def opener(tab):
    return tab.page.get_by_role("combobox", name="Dataset")


def option(tab, title):
    return tab.page.get_by_role("option", name=title, exact=True)


def test_the_list_works_by_keyboard_and_then_leaves_the_arrows_to_lambda(tab):
    tab.open()
    assert not any("thumbnails" in url for url in tab.requests)
    opener(tab).press("ArrowDown")
    expect(option(tab, "Cyclists")).to_be_focused()
    tab.keys("→↓")
    expect(option(tab, "Three points, x × 100")).to_be_focused()
    tab.keys("⎋")
    expect(opener(tab)).to_be_focused()
    expect(opener(tab)).to_have_attribute("aria-expanded", "false")
    assert (opener(tab).inner_text(), tab.readout("lambda")) == ("Cyclists", 500)

    tab.keys(" two po⏎").settle()
    assert "data=two-points&method=ridge&lam=2&" in tab.page.url
    assert tab.keys("→").readout("lambda") == 2.2


def test_a_click_outside_closes_the_list_and_a_double_click_does_not(tab):
    opener(tab.open()).dblclick()
    expect(tab.page.get_by_role("listbox").get_by_role("group")).to_have_count(2)
    tab.page.mouse.click(1200, 400)
    expect(tab.page.get_by_role("listbox")).to_have_count(0)

    tab.choose("Dataset", "Hitters")
    assert tab.page.locator(".about").bounding_box()["height"] < 30
    assert tab.keys("←").readout("lambda") < 2000


def test_a_thumb_reaches_the_last_dataset(new_cloud_tab):
    tab = new_cloud_tab(**PHONE).open()
    opener(tab).tap()
    tab.page.wait_for_function(PICTURE)
    box = tab.page.get_by_role("dialog").bounding_box()
    assert 0 <= box["x"] <= PHONE["width"] - box["width"] and box["y"] + box["height"] <= PHONE["height"]
    option(tab, "Rival fits").tap()
    assert "data=rivals" in tab.settle().page.url
