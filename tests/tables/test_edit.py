import numpy as np
import pytest

from explorer.errors import DataError
from explorer.tables import edit
from explorer.tables.limits import MAX_COLUMNS, MAX_ROWS
from explorer.tables.reader import read_table
from explorer.tables.table import Column, Table

TABLE = read_table(b"x,y,kind\n1,10,a\n2,2O,b\n3,30,a\n")


def texts(table):
    return {column.name: column.texts() for column in table.columns}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1.7", "1.7"),
        ("1,5", "1.5"),
        ("5%", "0.05"),
        ("1.234", "1.234"),
        (" −2 ", "-2"),
        ("", ""),
        ("NA", ""),
    ],
)
def test_typing_a_number(typed, shown):
    assert texts(edit.set_cells(TABLE, 0, 0, [[typed]]))["x"] == [shown, "2", "3"]


@pytest.mark.parametrize(("typed", "cause"), [("1,234", "ambiguous"), ("ten", "row 2 of “x”"), ("1e999", "not a")])
def test_bad_numbers_are_refused(typed, cause):
    with pytest.raises(DataError, match=cause):
        edit.set_cells(TABLE, 1, 0, [[typed]])


def test_an_edit_shares_untouched_columns_and_leaves_the_old_table_alone():
    before = texts(TABLE)
    table = edit.set_cells(TABLE, 1, 1, [["20"]])
    assert table.columns[0] is TABLE.columns[0] and table.columns[2] is TABLE.columns[2]
    assert (table.columns[1].texts(), table.columns[1].typos) == (["10", "20", "30"], {})
    assert texts(TABLE) == before


def test_a_text_column_keeps_numbers_as_text():
    assert edit.set_cells(TABLE, 0, 2, [["1,5"]]).columns[2].values.tolist() == ["1,5", "b", "a"]


def test_an_empty_column_takes_either_kind():
    words = edit.set_cells(edit.blank(), 1, 0, [["red"]])
    assert words.columns[0].values[:2].tolist() == ["", "red"]
    assert edit.set_cells(edit.set_cells(words, 1, 0, [[""]]), 0, 0, [["2"]]).columns[0].numeric


def test_a_paste_grows_the_table_and_short_rows_leave_cells_alone():
    table = edit.paste_cells(TABLE, 2, 1, "1,5\r\n2,125\tc\t7\r\n")
    assert texts(table) == {
        "x": ["1", "2", "3", ""],
        "y": ["10", "2O", "1.5", "2.125"],
        "kind": ["a", "b", "a", "c"],
        "x2": ["", "", "", "7"],
    }


@pytest.mark.parametrize(
    ("pasted", "cells"),
    [("a,b", ["a,b", "b", "a"]), ('"p\tq"\n\nr', ["p\tq", "", "r"]), ('"p\nq', ['"p', "q", "a"])],
)
def test_clipboard_text(pasted, cells):
    assert texts(edit.paste_cells(TABLE, 0, 2, pasted))["kind"] == cells


def test_a_header_pasted_into_empty_columns_names_them():
    table = edit.paste_cells(edit.blank(), 0, 0, "y\tsize\tsize\na\t1\t2\n")
    assert [(c.name, c.texts()[0]) for c in table.columns] == [("y", "a"), ("size", "1"), ("size (2)", "2")]


def test_dragging_and_appending_a_point():
    table = edit.set_numbers(edit.set_numbers(TABLE, 1, {1: 2.5}), 3, {0: 4, 1: 0.1})
    assert texts(table) == {
        "x": ["1", "2", "3", "4"],
        "y": ["10", "2.5", "30", "0.1"],
        "kind": ["a", "b", "a", ""],
    }


def test_typos_move_with_their_rows():
    assert edit.delete_row(TABLE, 0).columns[1].typos == {0: "2O"}
    assert edit.delete_row(TABLE, 1).columns[1].typos == {}
    assert edit.add_row(TABLE).columns[1].texts() == ["10", "2O", "30", ""]


def test_columns_are_added_renamed_and_deleted():
    table = edit.add_column(edit.add_column(TABLE))
    assert edit.delete_column(edit.rename_column(table, 0, " my  x "), 1).names == [
        "my x",
        "kind",
        "x2",
        "x3",
    ]


@pytest.mark.parametrize(
    ("change", "arguments"),
    [
        (edit.set_cells, (-1, 0, [["1"]])),
        (edit.set_cells, (4, 0, [["1"]])),
        (edit.set_cells, (0, 4, [["1"]])),
        (edit.set_cells, (0, 0, [["1"] * (MAX_COLUMNS + 1)])),
        (edit.paste_cells, (1, 0, "1\n" * MAX_ROWS)),
        (edit.set_numbers, (0, {0: np.inf})),
        (edit.set_numbers, (0, {2: 1.0})),
        (edit.set_numbers, (0, {3: 1.0})),
        (edit.delete_row, (3,)),
        (edit.delete_column, (-1,)),
        (edit.rename_column, (0, "y")),
        (edit.rename_column, (0, " ")),
    ],
)
def test_bad_edits_are_refused(change, arguments):
    with pytest.raises(DataError):
        change(TABLE, *arguments)


def test_a_table_keeps_a_column_and_stays_within_the_limits():
    table = Table((Column("x", np.zeros(MAX_ROWS)),))
    with pytest.raises(DataError, match="at least one"):
        edit.delete_column(table, 0)
    with pytest.raises(DataError, match="limit"):
        edit.add_row(table)
