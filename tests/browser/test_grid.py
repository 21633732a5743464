"""The grid, used as a spreadsheet is, at 60 ms a key over a slow connection."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import fit
from tests.browser.harness import PHONE, texts

KEY = 60  # ms
ELEVENS = "x,y\n" + "".join(f"{11 * row},{row}\n" for row in range(1, 7))


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def clipboard(tab):
    return tab.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def blank(slow_tab):
    return slow_tab.open("?edit=1").press("Blank table")


def test_names_and_cells_are_typed_with_tab_and_enter(blank):
    blank.select(1, 0).keys("dose⇥gain⏎1⇥10⇥2⇥⇥3⇥30⇥4⇥40⏎5⇥1,5⏎⇥⇥7⇥70⏎", KEY).settle()
    assert texts(blank.saved_table()) == {
        "dose": ["1", "2", "3", "4", "5", "", "7"],
        "gain": ["10", "", "30", "40", "1.5", "", "70"],
    }


def test_typing_goes_on_past_the_last_row_at_any_speed(blank):
    blank.select("x", 5).keys("2⏎3⏎4⏎", KEY).keys("".join(f"{row}⇥{row},5⇥" for row in range(8, 41))).settle()
    assert blank.grid()[-1] == ["40", "40.5"]
    assert texts(blank.saved_table()) == {
        "x": [*[""] * 4, "2", "3", "4", *map(str, range(8, 41))],
        "y": [*[""] * 7, *(f"{row}.5" for row in range(8, 41))],
    }


def test_a_first_cell_with_a_typo_is_corrected(blank):
    blank.select("x", 1).keys("1q⇥3⇥2⇥5⇥3⇥8⇥", KEY).shows("“1q” in row 1 of “x” is not a number")
    assert blank.enter("x", 1, "1").readout("rss") == approx(fit([1, 2, 3], [3, 5, 8], 1).rss)
    expect(blank.page.locator(".notice[role=alert]")).to_have_count(0)


def test_deletes_and_typing_in_quick_succession(slow_tab):
    tab = slow_tab.open().upload(ELEVENS)
    tab.select("x", 2)
    button(tab, "Delete row 2").click()
    tab.select("y", 4).keys("50⏎", KEY).select("x", 3)
    button(tab, "Delete row 3").dblclick()
    assert tab.settle().grid() == [["11", "1"], ["33", "3"], ["55", "50"], ["66", "6"]]


def test_a_digit_taken_back_leaves_no_stale_number(slow_tab):
    tab = slow_tab.open().upload(ELEVENS)
    tab.cell("x", 4).dblclick(force=True)
    tab.keys("9⌫", KEY).select("x", 1).press("Delete row 1").keys("↓↓↓↓↑↑", KEY).settle()
    assert texts(tab.saved_table())["x"] == [row[0] for row in tab.grid()] == ["22", "33", "44", "55", "66"]


def test_typing_just_after_a_change_of_dataset_edits_neither(slow_tab):
    tab = slow_tab.open("?edit=1")
    tab.pick_dataset("Longley")
    tab.select(1, 1).keys("12345678901234⏎5⏎", KEY).settle().shows("was not entered")
    assert "data=longley" in tab.page.url
    assert "Your table" not in tab.datasets()
    expect(tab.press("Dismiss").page.locator(".notice[role=alert]")).to_have_count(0)


def test_the_cell_in_hand_is_kept_through_any_other_action(slow_tab):
    tab = slow_tab.open().upload(ELEVENS)
    tab.select("y", 1).keys("2").drag(tab.spot("fit", 66, 6), tab.spot("fit", 66, 3))
    assert [float(row[1]) for row in tab.grid()] == approx([2, 2, 3, 4, 5, 3], abs=0.1)
    tab.select("y", 2).keys("8").choose("Dataset", "Longley").choose("Dataset", "Your table")
    tab.select("y", 3).keys("9").click("Lessons").click("Explore")
    tab.select("y", 4).keys("7").press("Close the data")
    assert texts(tab.saved_table())["y"][:4] == ["2", "8", "9", "7"]


@pytest.mark.parametrize("content", [None, ELEVENS])
def test_a_reload_keeps_the_edits_that_it_overtakes(slow_tab, content):
    tab = slow_tab.open("?edit=1")
    if content:
        tab.upload(content)
    tab.select(2, 1).keys("7⏎8").page.reload()
    expect(tab.cell(2, 2)).to_have_text("8", timeout=20_000)  # a reload takes about 5 s on this connection
    assert [row[1] for row in tab.settle().grid()[:2]] == ["7", "8"]


def test_ranges_are_selected_copied_pasted_and_cleared(slow_tab):
    tab = slow_tab.open().upload(ELEVENS)
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    corners = [tab.cell(*cell).bounding_box() for cell in (("x", 1), ("y", 2))]
    tab.drag(*((box["x"] + 20, box["y"] + 10) for box in corners))
    tab.page.keyboard.press("ControlOrMeta+c")
    assert clipboard(tab) == "11\t1\n22\t2\n"
    for key in ("ControlOrMeta+ArrowDown", "ArrowDown", "ControlOrMeta+v", "ArrowUp", "Shift+ArrowUp", "Delete"):
        tab.page.keyboard.press(key, delay=KEY)
    assert texts(tab.settle().saved_table()) == {
        "x": ["11", "22", "33", "44", "", "", "11", "22"],
        "y": ["1", "2", "3", "4", "5", "6", "1", "2"],
    }


def test_a_paste_means_what_a_file_would_or_asks(blank):
    assert blank.select("x", 1).paste("1,2\n2,4").settle().grid() == [["1", "2"], ["2", "4"]]
    blank.select("y", 1).paste("1.200\n950").shows("Nothing is pasted yet")
    assert blank.press("Decimal comma: 1.234,5").grid() == [["1", "1200"], ["2", "950"]]


def test_a_large_table_scrolls_to_its_end_and_is_copied_whole(slow_tab):
    rows = [[f"{row}.{column}5" for column in range(45)] for row in range(3000)]
    tab = slow_tab.open().upload("\n".join(",".join(row) for row in [[f"c{j}" for j in range(45)], *rows]))
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.select(1, 1).page.keyboard.press("ControlOrMeta+End")
    expect(tab.cell(45, 3000)).to_have_text(rows[-1][-1])
    tab.keys("7⏎", KEY).settle().page.keyboard.press("ControlOrMeta+a")
    tab.page.keyboard.press("ControlOrMeta+c")
    tab.shows("Copied.")
    rows[-1][-1] = "7"
    assert [line.split("\t") for line in clipboard(tab).splitlines()[1:]] == rows


def test_columns_are_added_switched_deleted_and_reset(tab):
    tab.open("?data=three-points&edit=1").press("Add column").keys("code⏎1⏎2⏎1⏎").settle()
    tab.choose("What code holds", "categories").choose("Predictors", "code").keys("⎋").click("Coefficients").shows(
        "code: 2"
    )
    tab.select("y", 1).press("Delete column y")
    assert tab.saved_table().frame.to_dict("list") == {"x": [0, 1, 2], "code": ["1", "2", "1"]}
    expect(tab.press("Undo").cell("y", 2)).to_have_text("3")
    assert texts(tab.press("Reset").saved_table()) == {"x": ["0", "1", "2"], "y": ["2", "3", "4"]}


def test_the_keyboard_can_leave_the_grid(tab):
    tab.open("?edit=1").select(1, 1).keys("5⎋⎋⇥")
    expect(button(tab, "Delete row 1")).to_be_focused()
    assert "data=cyclists" in tab.settle().page.url


def test_a_thumb_types_undoes_and_deletes(new_tab, slow_connection):
    tab = new_tab(slow_connection.url, slow=True, **PHONE).open().upload(ELEVENS)
    tab.select("y", 1, tap=True)
    for text in ("20", "30", "40"):  # a phone's keyboard inserts text without key events
        tab.page.keyboard.insert_text(text)
        tab.keys("⏎", KEY)
    tab.page.keyboard.insert_text("99")
    button(tab, "Undo").tap()
    tab.page.get_by_role("rowheader", name="6", exact=True).tap()
    button(tab, "Delete row 6").tap()
    assert [row[1] for row in tab.settle().grid()] == ["20", "30", "40", "4", "5"]
