import io
import time

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from explorer import fit, read_table
from tests.browser.harness import PHONE, Server, texts

SECRET = "dose;secret_gain\n1;5,5\n2;7,5\n3;9,5\n4;?\n"
SECRET_FIT = fit([1, 2, 3], [5.5, 7.5, 9.5], 2)  # at the λ that it opens with


def test_an_upload_is_fitted_and_stays_private(tab):
    tab.open().upload(SECRET, "secret_file.csv")
    assert tab.readout("intercept") == approx(SECRET_FIT.intercept)
    tab.shows("1 row left out")
    assert "data=yours" in tab.page.url
    assert not any(text in tab.page.url for text in ("secret", "dose", "cells"))


def test_several_predictors_open_standardized_and_columns_can_be_chosen(tab):
    tab.open().upload("a,b,y\n1.5,20,3\n2.5,10,5\n4,40,6\n7,30,11\n")
    expect(tab.page.get_by_role("radio", name="Standardized")).to_be_checked()
    tab.choose("Response", "a")
    expected = fit(
        [[20, 3], [10, 5], [40, 6], [30, 11]], [1.5, 2.5, 4, 7], tab.readout("lambda"), scaling="standardize"
    )
    assert tab.readout("rss") == approx(expected.rss)


def test_an_upload_asks_what_to_predict_and_says_what_it_left_out(tab):
    tab.open().upload("id,price,size,garage\n1,200,80,1\n2,310,120,2\n3,150,60,0\n4,280,95,2\n")
    expect(tab.page.get_by_role("combobox", name="Response")).to_have_value("price")
    expect(tab.page.get_by_text("Left out: id (an identifier).")).to_be_in_viewport()
    expect(tab.press("Yes, that is right").page.get_by_text("Left out")).to_have_count(0)


def test_the_paste_box_gives_way_to_the_readers_question(tab):
    tab.open("?edit=1").press("Paste a table")
    tab.page.get_by_label("Paste rows").fill("x\ty\n1\t1,234\n2\t2,234\n")
    tab.press("Read it").shows("How should the pasted text be read?")
    expect(tab.page.get_by_label("Paste rows")).to_have_count(0)
    assert "data=cyclists" in tab.page.url
    tab.choose("Decimal mark", "Point: 1,234.5").press("Open the table")
    expect(tab.cell("y", 2)).to_have_text("2234")
    expect(tab.press("Paste a table").page.get_by_label("Paste rows")).to_have_value("")


def test_the_preview_takes_a_box_that_is_left_by_clicking_open(slow_tab):
    tab = slow_tab.open().upload("x,y\n1,2\n2,-200\n3,7\n4,9\n").press("Change how it is read")
    tab.page.get_by_label("Last row of data").fill("4")
    tab.page.get_by_label("Missing-value codes").fill("−200")
    assert tab.press("Open the table").grid() == [["1", "2"], ["2", ""], ["3", "7"]]


def test_a_workbook_offers_its_sheets_after_an_edit_and_a_reload(tab):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, [[1, 2], [2, 5]]), (book.create_sheet("Other"), [[1, 7], [2, 8], [4, 6]])):
        for row in [["x", "y"], *rows]:
            sheet.append(row)
    book["Other"].append(["Total", 21])
    book.save(content)
    tab.open().upload(content.getvalue(), "book.xlsx").enter("x", 1, "9").page.reload()
    assert len(tab.choose("Sheet", "Other").grid()) == 3
    assert tab.click("Keep the totals and notes as rows").grid()[-1] == ["Total", "21"]
    assert tab.choose("Sheet", "Sheet").grid() == [["9", "2"], ["2", "5"]]


def test_a_refused_file_changes_nothing_and_says_why(tab):
    tab.open().upload(SECRET).upload(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture.png")
    expect(tab.page.locator(".notice[role=alert]")).to_contain_text("This is an image")
    large = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"1,2\n" * 5_500_000}
    tab.page.set_input_files("input[type=file]", large)
    tab.shows("“large.csv” is 21.0 MB, and the limit is 20 MB")
    assert tab.readout("objective") == approx(SECRET_FIT.objective)


@pytest.mark.parametrize("control", ["Penalize the intercept", "Close the data"])
def test_clicks_while_an_upload_is_read_lose_nothing(slow_tab, control):
    tab = slow_tab.open("?edit=1")
    rows = "".join(f"{row % 89}.5,{row % 97}.25,{row % 7}\n" for row in range(99_000))
    tab.page.set_input_files("input[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    tab.page.get_by_text(control, exact=True).click()
    for method in ("Lasso", "Ridge") * 6 + ("Lasso",):
        tab.page.get_by_text(method, exact=True).click(delay=100)
    tab.shows("on 99,000 rows")
    assert "method=lasso" in tab.settle().page.url


def test_fast_edits_to_a_bundled_dataset_land_in_one_table(tab):
    tab.open("?edit=1").select("cyclists per hour", 1).keys("".join(f"{row}.5⏎" for row in range(12))).settle()
    assert tab.saved_table().frame["cyclists per hour"].tolist() == [row + 0.5 for row in range(12)]


def test_points_are_dragged_added_and_removed(tab):
    tab.open("?data=three-points&lam=1")
    tab.drag(tab.spot("fit", 2, 4), tab.spot("fit", 1.5, 1))
    tab.page.mouse.click(*tab.spot("fit", 0.5, 3.5))
    tab.settle().page.mouse.click(*tab.spot("fit", 0, 2))
    tab.press("Remove point")
    frame = tab.saved_table().frame
    assert frame.to_numpy().ravel() == approx([1, 3, 1.5, 1, 0.5, 3.5], abs=0.06)
    assert tab.readout("rss") == approx(fit(frame["x"], frame["y"], 1).rss)
    tab.press("Undo").press("Undo").press("Undo")
    assert "data=three-points" in tab.page.url


def test_a_double_click_adds_one_point_and_removes_none(slow_tab):
    tab = slow_tab.open("?data=three-points")
    tab.page.mouse.dblclick(*tab.spot("fit", 0.5, 3.5))
    tab.settle().page.mouse.dblclick(*tab.spot("fit", 0, 2))
    assert len(tab.settle().saved_table()) == 4


def test_a_finger_scrolls_past_a_point_and_drags_it_once_tapped(new_tab):
    tab = new_tab(**PHONE).open("?data=two-values")
    screen = tab.context.new_cdp_session(tab.page)

    def swipe():
        (x, start), (_, end) = tab.spot("fit", 2, 4), tab.spot("fit", 2, 1)
        for kind, y in (("touchStart", start), ("touchMove", (start + end) / 2), ("touchMove", end), ("touchEnd", 0)):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}] if y else []})
        return tab.settle().readout("intercept")

    assert swipe() == 3
    tab.page.touchscreen.tap(*tab.spot("fit", 2, 4))
    assert swipe() == approx(1.5, abs=0.05)


def test_a_blank_table_can_be_drawn(tab):
    tab.open("?edit=1").press("Blank table")
    for point in ((2, 2), (8, 6)):
        tab.page.mouse.click(*tab.spot("fit", *point))
        tab.settle()
    assert tab.saved_table().frame.dropna().to_numpy().ravel() == approx([2, 2, 8, 6], abs=0.1)


def test_the_table_outlasts_other_datasets_lessons_and_reloads(tab):
    tab.open().upload(SECRET)
    tab.page.reload()
    assert tab.readout("intercept") == approx(SECRET_FIT.intercept)
    expect(tab.page.get_by_role("combobox", name="Dataset")).to_have_text("Your table")
    tab.choose("Dataset", "Longley").click("Lessons")
    tab.page.reload()
    tab.shows("In each step")
    tab.click("Explore").choose("Dataset", "Your table")
    assert tab.readout("intercept") == approx(SECRET_FIT.intercept)


def test_an_undone_table_outlasts_a_reload(tab):
    tab.open().upload(SECRET)
    for undo in (lambda: tab.press("Undo"), lambda: tab.page.keyboard.press("ControlOrMeta+z")):
        assert tab.enter("dose", 1, "12").readout("objective") != approx(SECRET_FIT.objective)
        undo()
        expect(tab.settle().cell("dose", 1)).to_have_text("1")
        tab.page.reload()
        assert tab.readout("objective") == approx(SECRET_FIT.objective)


def test_a_stray_click_on_another_dataset_loses_nothing(tab):
    tab.open().upload(SECRET).choose("Dataset", "Cyclists")
    tab.page.mouse.click(*tab.spot("fit", 8, 20))
    tab.settle().page.reload()
    tab.shows("on 13 rows")
    tab.press("Reset").shows("on 12 rows")
    assert tab.choose("Dataset", "Earlier table 1: table.csv").readout("intercept") == approx(SECRET_FIT.intercept)


def test_the_view_and_the_table_outlast_the_server(new_tab):
    server = Server()
    with server:
        tab = new_tab(server.url).open().upload(SECRET).click("Lasso")
    tab.slider.press("ArrowRight")
    deadline = time.monotonic() + 60
    with server:
        while not any(b'"restore"' in frame for frame in tab.sent):
            tab.page.wait_for_timeout(100)
            assert time.monotonic() < deadline
        tab.settle().click("Penalize the intercept")
        expected = fit([1, 2, 3], [5.5, 7.5, 9.5], 2.2, method="lasso", penalize_intercept=True)
        assert tab.readout("objective") == approx(expected.objective)
        tab.page.goto("about:blank")
    tab.errors.clear()  # of the lost connection


def test_a_table_that_the_tab_cannot_keep_is_offered_as_a_download(tab):
    tab.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    tab.open().upload(SECRET)
    tab.shows("a reload would lose it")
    saved = read_table(tab.download("table.csv").path())
    assert texts(saved) == {"dose": ["1", "2", "3", "4"], "secret_gain": ["5.5", "7.5", "9.5", ""]}


def test_only_a_shared_link_carries_the_table(tab, new_tab):
    tab.open().upload(SECRET).click("Lasso")
    private = tab.page.url
    tab.press("Share").shows("This link contains your data")
    shared = tab.page.locator("code").inner_text()
    assert new_tab().open(shared).readout("objective") == tab.readout("objective")

    stranger = new_tab().open(private, ready="input[type=file]")
    stranger.shows("a table that is not in it")
    assert not stranger.page.locator("[data-readout]").count()
    assert stranger.upload(SECRET).readout("objective") == tab.readout("objective")

    tab.page.keyboard.press("Escape")
    tab.select("dose", 4).press("Delete row 4")
    assert "cells" not in tab.page.url


def test_a_table_too_large_for_a_link(tab):
    tab.open().upload("x,y\n" + "".join(f"{row**0.5},{row**0.3}\n" for row in range(2000))).press("Share")
    tab.shows("too large for a link")
    assert "cells" not in tab.page.url + tab.page.locator("code").inner_text()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("?lam=banana&x=99", "for: lam, the columns."),
        ("?data=yours&cells=AAAA", "damaged or cut short"),
        ("?data=nothing", "a dataset that is not here"),
        ("practice?seed=x", "for: seed."),
    ],
)
def test_a_damaged_link_gets_a_message(tab, link, cause):
    tab.open(link, ready=".notice[role=alert]").shows(cause)


def test_names_stay_text_on_the_page_and_in_the_page_to_keep(tab, new_tab, tmp_path):
    name = '<img src=x onerror="window.ran=1"></script>**$a$**%{x}'
    quoted = name.replace('"', '""')
    tab.open().upload(f'<b>x</b>,"{quoted}"\n1,5\n2,7\n3,10\n', "<i>**file**.csv")
    tab.shows(name)
    tab.page.mouse.move(*tab.spot("fit", 2, 7))
    expect(tab.page.get_by_role("tooltip")).to_contain_text(f"<b>x</b>2{name}7")
    tab.press("Download").download("A page to keep").save_as(tmp_path / "kept.html")

    kept = new_tab(offline=True).open((tmp_path / "kept.html").as_uri())
    expect(kept.page.locator(".chart[aria-busy=false]")).to_have_count(3)
    kept.shows(name)
    kept.shows("contains the data")
    kept.slider.press("ArrowLeft")
    assert kept.readout("rss") == approx(fit([1, 2, 3], [5, 7, 10], 1.8).rss)
    assert not tab.page.evaluate("window.ran") and not kept.page.evaluate("window.ran")


def test_a_saved_picture_holds_the_fit_and_its_axes(tab):
    tab.open("?data=steep-line&lam=4").page.locator("[data-chart=fit]").hover()
    with Image.open(tab.download("Save as PNG: The fit").path()) as file:
        picture = file.convert("RGB")
    box = tab.page.locator("[data-chart=fit] .plot").bounding_box()
    scale = picture.width / box["width"]

    def pixel(x, y):
        """The title is added at the top, so heights count from the bottom."""
        left, top = tab.spot("fit", x, y)
        return round((left - box["x"]) * scale), round(picture.height - (box["y"] + box["height"] - top) * scale)

    for x in (1.3, 2.7):
        red, green, _ = picture.getpixel(pixel(x, 17 / 3 + 2 / 3 * x))
        assert green > red + 60  # the colour of a free fit
    left, top = pixel(3, 0)
    tick_label = picture.crop((left - 20, top + 10, left + 20, picture.height))
    assert tick_label.convert("L").getextrema()[0] < 150


def test_downloads(tab):
    tab.open("?data=steep-line&lam=4").press("Download")
    assert read_table(tab.download("coefficients").path()).frame["original units"].tolist() == approx([17 / 3, 2 / 3])
    path = read_table(tab.download("whole path").path()).frame.set_index("lambda")
    totals = path.loc[[0, 4], ["RSS", "P", "objective", "(intercept)", "x"]].to_numpy().tolist()
    assert totals == [approx([0, 4, 0, 3, 2]), approx([32 / 9, 4 / 9, 16 / 3, 17 / 3, 2 / 3])]
