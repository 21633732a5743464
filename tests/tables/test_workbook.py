import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from explorer.errors import DataError
from explorer.tables.reader import AmbiguousNumbers, ReadOptions, preview, read_table

pytestmark = pytest.mark.slow


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rewritten(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


def test_cells_of_every_type():
    book = workbook(
        Data=[
            ["Results"],
            [],
            [None, "day", "ok", "share", "size"],
            [None, datetime.datetime(2024, 1, 5), True, 0.05, 1.234],
            [None, datetime.datetime(2024, 1, 6), False, "7%", 987],
            [None, datetime.datetime(2024, 1, 7), False, "#DIV/0!", "1O"],
            [None, "Total", None, 0.12, 988.234],
        ]
    )
    book["Data"]["D4"].number_format = "0%"
    table = read_table(saved(book))
    assert {column.name: column.texts() for column in table.columns} == {
        "day": ["2024-01-05", "2024-01-06", "2024-01-07"],
        "ok": ["TRUE", "FALSE", "FALSE"],
        "share": ["0.05", "0.07", ""],
        "size": ["1.234", "987", "1O"],
    }
    assert (table.footer_rows, table.columns[3].typos) == (1, {2: "1O"})


def test_stored_numbers_neither_settle_nor_follow_the_decimal_mark():
    data = saved(workbook(Data=[["x", "y"], [2.5, "1,234"], [1.234, "2,345"]]))
    with pytest.raises(AmbiguousNumbers):
        read_table(data)
    np.testing.assert_array_equal(read_table(data, decimal=",").frame, [[2.5, 1.234], [1.234, 2.345]])


def test_the_first_sheet_with_a_table_opens_and_others_can_be_chosen():
    book = workbook(
        Empty=[],
        About=[["Read me"], ["Version", 2]],
        Hidden=[["h"], [1], [2]],
        First=[["x"], [1], [2]],
        Second=[["y"], [3]],
    )
    book["Hidden"].sheet_state = "hidden"
    data = saved(book)
    table = read_table(data)
    assert (table.sheets, table.sheet, table.names) == (("Empty", "About", "First", "Second"), "First", ["x"])
    assert read_table(data, sheet="Second").names == ["y"]
    with pytest.raises(DataError, match="no sheet"):
        read_table(data, sheet="Third")
    with pytest.raises(DataError, match="empty"):
        read_table(data, sheet="Empty")


@pytest.mark.parametrize("cell", ["XFD1048576", "A1048576", "ZZ9000"])
def test_a_far_away_cell_is_refused(cell):
    book = workbook(Data=[["x"], [1]])
    book["Data"][cell] = 1
    with pytest.raises(DataError, match="far outside"):
        read_table(saved(book))


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    data = rewritten(saved(workbook(Data=[["x"], [1]])), lambda xml: xml + b" " * (101 * 2**20))
    with pytest.raises(DataError, match="too large"):
        read_table(data)


def test_too_much_text_is_refused():
    with pytest.raises(DataError, match="too large"):
        read_table(saved(workbook(Data=[[1, "a" * 30_000]] * 800)))


def test_damaged_workbooks_are_refused():
    data = saved(workbook(Data=[["x"], [1]]))
    for damaged in (
        data[:-40],
        rewritten(data, lambda xml: xml[: xml.index(b"</row>")]),
        b"\xd0\xcf\x11\xe0",
    ):
        with pytest.raises(DataError, match="damaged"):
            read_table(damaged)


def test_options_count_the_rows_of_the_sheet():
    data = saved(workbook(Data=[[], ["Trial"], [None, "x", 1.234, 2], [None, "y", 987, 4]]))
    assert preview(data, ReadOptions()).lines[2] == (3, ["", "x", "1.234", "2"])
    assert read_table(data, header=0, first_row=4).frame.to_numpy().tolist() == [["y", 987, 4]]
    assert read_table(data, transpose=True).frame.to_dict("list") == {"x": [1.234, 2], "y": [987, 4]}


def test_a_sheet_that_is_refused_has_a_preview_that_lists_the_others():
    book = workbook(Empty=[], Far=[["x"], [1]], Data=[["x"], [1], [2]])
    book["Far"]["ZZ9000"] = 1
    data = saved(book)
    for sheet, problem in (("Empty", "empty"), ("Far", "far outside"), ("Other", "no sheet")):
        shown = preview(data, ReadOptions(sheet))
        assert (shown.sheets, shown.options.separator, shown.reading) == (("Empty", "Far", "Data"), None, None)
        assert problem in shown.problem
    assert len(read_table(data, sheet="Far", last_row=2)) == 1


def test_a_csv_in_one_column_of_a_sheet_is_split():
    assert read_table(saved(workbook(Data=[["x;y"], ["1;2,5"], ["3;4"]]))).frame.to_dict("list") == {
        "x": [1, 3],
        "y": [2.5, 4],
    }
