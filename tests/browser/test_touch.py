"""iOS zooms in on a field whose text is under 16 px."""

from tests.browser.harness import PHONE, VIEW_BUTTONS

# Notes the size of every field as it appears, so that none is missed.
WATCH = """window.sizes = new Map();
new MutationObserver(() => {
    const fields = "input:not([type=range], [type=radio], [type=checkbox], [type=file]), select, textarea";
    for (const field of document.querySelectorAll(fields)) {
        const name = `${field.localName} ${field.ariaLabel ?? field.className}`;
        if (field.offsetWidth) sizes.set(name, parseFloat(getComputedStyle(field).fontSize));
    }
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def test_every_field_has_16_pixel_text_on_a_phone_and_the_page_still_fits(new_tab):
    tab, sizes = new_tab(**PHONE), {}
    tab.page.add_init_script(WATCH)

    def look():
        sizes.update(tab.page.evaluate("[...sizes]"))
        assert tab.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")

    tab.open("?data=longley&method=elastic")
    for text in VIEW_BUTTONS:
        tab.click(text)
        look()
    tab.upload("A title\nx,y\n1,5\n2,7\n3,10\n")
    tab.press("Paste a table").keys("⎋").press("Share").keys("⎋").press("Change how it is read")
    look()
    for page in ("lessons?step=2", "practice"):
        tab.open(page, ready="h2")
        look()
    assert {name.split()[0] for name in sizes} == {"input", "select", "textarea"}
    assert {name: size for name, size in sizes.items() if size < 16} == {}
