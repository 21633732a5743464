"""The keyboard in menus, and what must be in sight and readable without a pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE

# axe-core gives no verdict on text in a box that scrolls or is clipped, as the chips and the scripts are.
PALE_TEXT = """() => {
    const parts = (color) => [...color.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
    const over = ([r, g, b, a], below) => [r, g, b].map((value, at) => a * value + (1 - a) * below[at]);
    const behind = (element) => element
        ? over(parts(getComputedStyle(element).backgroundColor), behind(element.parentElement)) : [255, 255, 255];
    const opacity = (element) => (element ? getComputedStyle(element).opacity * opacity(element.parentElement) : 1);
    const light = (color) => color.map((value) => value / 255)
        .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
        .reduce((sum, value, at) => sum + value * [0.2126, 0.7152, 0.0722][at], 0.05);
    const pale = new Map();
    for (const element of document.body.querySelectorAll("*")) {
        const text = [...element.childNodes].find((node) => node.nodeType === 3 && node.data.trim())?.data;
        if (!text || element.closest(".scene, :disabled, .waiting") || !element.checkVisibility()) continue;
        const { color } = getComputedStyle(element), [r, g, b, a] = parts(color), paper = behind(element);
        const ratio = light(over([r, g, b, a * opacity(element)], paper)) / light(paper);
        if (Math.max(ratio, 1 / ratio) < 4.5) pale.set(color, `${text} ${element.className} ${color} ${ratio}`);
    }
    return [...pale.values()];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_streamlits_widgets_have_enough_contrast(new_tab, scheme):
    tab = new_tab(color_scheme=scheme).open("?data=feet&edit=1&view=elsewhere&projector=1", ready=".stCode .token")
    pale = tab.press("Present").page.evaluate(PALE_TEXT)
    assert tab.page.locator(".stCode button").first.evaluate("(e) => e.checkVisibility({ checkOpacity: true })")
    expect(tab.page.locator(".stCode button").first).to_be_visible()
    pale += tab.keys("⎋").click("Practice").press("Check").page.evaluate(PALE_TEXT)
    assert pale == []


def test_the_focus_enters_a_menu_goes_round_it_and_returns(tab):
    tab.open()
    share = tab.page.get_by_role("button", name="Share")
    share.press("Enter")
    expect(tab.settle().page.get_by_test_id("stPopoverBody")).to_be_focused()
    for name in ("Copy link", "Copy HTML", "Copy link"):
        expect(tab.keys("⇥").page.get_by_role("button", name=name)).to_be_focused()
    tab.keys("⎋").settle()
    expect(share).to_be_focused()


def test_present_offers_only_the_parts_that_are_on_screen(tab):
    menu = tab.open().press("Present").page.get_by_test_id("stPopoverBody")
    expect(menu).not_to_contain_text("Controls")
    tab.page.get_by_text("Projector mode").click()
    expect(menu).to_contain_text("Sentence")
    tab.settle().keys("⎋").click("Coefficients").press("Present")
    expect(menu).to_contain_text("Controls")
    assert not {"Charts", "Sentence"} & set(menu.inner_text().split())


def test_a_phone_shows_the_pages_the_slider_and_the_first_chart_and_no_toast_over_lambda(new_tab):
    tab = new_tab(**PHONE).open()
    for part in (*tab.page.locator(".masthead a").all(), tab.slider, tab.page.locator(".chart").first):
        expect(part).to_be_in_viewport(ratio=1)
    tab.click("Elastic net").page.get_by_label("Type the mix").fill("7")
    toast = tab.keys("⏎").settle().page.get_by_test_id("stToast").first.bounding_box()
    box = tab.page.get_by_label("Type a value of λ").bounding_box()
    assert box["x"] + box["width"] <= toast["x"] and toast["x"] + toast["width"] <= PHONE["width"]
