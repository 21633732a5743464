import json
from pathlib import Path

import numpy as np
import pytest

from explorer.errors import DataError
from explorer.tables import edit, entry
from explorer.tables.limits import MAX_COLUMNS, MAX_ROWS
from explorer.tables.packing import pack, unpack
from explorer.tables.reader import AmbiguousNumbers, read_table, split_range
from explorer.tables.table import Column, Table
from explorer.tables.writer import write_csv

TABLE = read_table(b"x,y,kind\n1,10,a\n2,2O,b\n3,30,a\n")
RESPONSE = 1
CASES = json.loads((Path(__file__).parents[1] / "number_cases.json").read_text("utf-8"))


def texts(table):
    return {column.name: column.texts() for column in table.columns}


def typed(table, column, *cells, start=0):
    for row, text in enumerate(cells, start):
        table = entry.set_cells(table, np.array([row]), [column], text, RESPONSE)
    return table


def pasted(table, row, column, text, decimal=None):
    return entry.paste(table, row, column, split_range(text, decimal), RESPONSE, decimal)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("1.7", "1.7"), ("1,5", "1.5"), ("5%", "0.05"), ("1.234", "1.234"), (" −2 ", "-2"), ("", ""), ("NA", "")],
)
def test_typing_a_number(text, shown):
    column = typed(TABLE, 0, text).columns[0]
    assert (column.texts(), column.typos) == ([shown, "2", "3"], {})


@pytest.mark.parametrize(("value", "spellings"), CASES["read"])
def test_a_cell_reads_what_the_lambda_box_does(value, spellings):
    assert typed(edit.grow(TABLE, len(spellings), 0), 0, *spellings).columns[0].values[: len(spellings)].tolist() == [
        value
    ] * len(spellings)


def test_a_cell_also_reads_money_and_any_size():
    assert typed(TABLE, 0, "$5,000", "(3)", "1e300").columns[0].values.tolist() == [5000, -3, 1e300]


def test_a_fraction_starts_a_column_of_numbers_or_mends_its_first_cell():
    for table in (edit.blank(), typed(edit.blank(), 0, "3/q")):
        assert typed(table, 0, "3/2").columns[0].values[0] == 1.5


def test_the_mark_typed_last_settles_a_column_that_turns_to_numbers():
    table = typed(edit.blank(), 0, "a", "2,125", "b", "c")
    assert typed(table, 0, "1,5", "2,125", "2,5").columns[0].values[1] == 2.125


def test_a_fraction_in_a_file_or_a_pasted_range_stays_text_through_edits_links_and_downloads():
    table = read_table(b"x,y,day\n3/2,1,3/2\n2,2,4/2\n3,4,5/2\n4,8,6/2\n5,9,7/2\n")
    table = typed(typed(table, 0, "5,000", "1/4", start=1), 2, "1/2")
    table = pasted(table, 3, 0, "4\n1/8")
    for copy in (table, unpack(pack(table)), read_table(write_csv(table))):
        assert texts(copy)["x"] == ["3/2", "5,000", "0.25", "4", "1/8"]
        assert copy.columns[0].typos == {0: "3/2", 1: "5,000", 4: "1/8"}
        assert copy.columns[2].values.tolist() == ["1/2", "4/2", "5/2", "6/2", "7/2"]


@pytest.mark.parametrize("text", ["1,234", "ten", "1e999", "1/0"])
def test_what_is_no_certain_number_stays_in_its_cell_and_counts_as_missing(text):
    column = typed(TABLE, 0, text).columns[0]
    assert (column.typos, column.missing.tolist()) == ({0: text}, [True, False, False])


def test_an_edit_shares_untouched_columns_and_leaves_the_old_table_alone():
    before = texts(TABLE)
    table = typed(TABLE, 1, "20", start=1)
    assert table.columns[0] is TABLE.columns[0] and table.columns[2] is TABLE.columns[2]
    assert (table.columns[1].texts(), table.columns[1].typos) == (["10", "20", "30"], {})
    assert texts(TABLE) == before


def test_categories_keep_what_is_typed_as_text():
    assert typed(TABLE, 2, "1,5", "NA").columns[2].values.tolist() == ["1,5", "NA", "a"]


def test_a_typo_in_a_columns_first_cell_does_not_make_it_text_for_good():
    slipped = typed(edit.blank(), 0, "1q")
    assert typed(slipped, 0, "1").columns[0].values[0] == 1
    carried_on = typed(slipped, 0, "2", "3", start=1).columns[0]
    assert carried_on.numeric and carried_on.typos == {0: "1q"}


def test_words_make_an_empty_column_categories_unless_it_is_the_response():
    assert typed(edit.blank(), 0, "red", "blue").columns[0].values[:3].tolist() == ["red", "blue", ""]
    assert typed(edit.blank(), RESPONSE, "red").columns[RESPONSE].typos == {0: "red"}


def test_codes_stay_categories_once_switched_and_switch_back_whole():
    codes = typed(entry.set_kind(TABLE, 0, numeric=False), 0, "2")
    assert codes.columns[0].values.tolist() == ["2", "2", "3"]
    assert entry.set_kind(codes, 0, numeric=True).columns[0].values.tolist() == [2, 2, 3]
    assert not typed(typed(codes, 0, "a", "b"), 0, "1").columns[0].numeric
    there_and_back = entry.set_kind(entry.set_kind(TABLE, 2, numeric=True), 2, numeric=False)
    assert texts(there_and_back) == texts(TABLE)


def test_a_range_is_filled_and_cleared():
    table = entry.set_cells(TABLE, np.array([0, 1]), [0, 1], "7", RESPONSE)
    assert texts(entry.set_cells(table, np.array([1, 2]), [1, 2], "", RESPONSE)) == {
        "x": ["7", "7", "3"],
        "y": ["7", "", ""],
        "kind": ["a", "", ""],
    }


def test_a_paste_grows_the_table_and_short_rows_leave_cells_alone():
    assert texts(pasted(TABLE, 2, 1, "1,5\r\n2,125\tc\t7\r\n")) == {
        "x": ["1", "2", "3", ""],
        "y": ["10", "2O", "1.5", "2.125"],
        "kind": ["a", "b", "a", "c"],
        "x2": ["", "", "", "7"],
    }


def test_a_paste_is_as_ambiguous_as_a_file():
    with pytest.raises(AmbiguousNumbers):
        pasted(TABLE, 0, 0, "1.200\n950")
    assert texts(pasted(TABLE, 0, 0, "1.200\n950", ","))["x"] == ["1200", "950", "3"]


def test_names_pasted_onto_the_header_or_above_numbers_in_empty_columns_name_them():
    table = pasted(edit.blank(), 0, 0, "y\tsize\tsize\na\t1\t2\n")
    assert [(c.name, c.texts()[0]) for c in table.columns] == [("y", "a"), ("size", "1"), ("size (2)", "2")]
    assert texts(pasted(TABLE, None, 1, "q\n9"))["q"] == ["9", "2O", "30"]
    assert pasted(TABLE, None, 0, "a\t2020\n8\t9").names == ["a", "2020", "kind"]
    assert pasted(edit.blank(), 0, 0, "a\tb\tc").names == ["a", "b", "c"]
    assert texts(pasted(TABLE, None, 0, "8\t9"))["x"] == ["8", "2", "3"]


def test_dragging_and_appending_a_point():
    table = entry.set_numbers(entry.set_numbers(TABLE, 1, {1: 2.5}), 3, {0: 4, 1: 0.1})
    assert texts(table) == {"x": ["1", "2", "3", "4"], "y": ["10", "2.5", "30", "0.1"], "kind": ["a", "b", "a", ""]}


def test_typos_and_ids_move_with_their_rows():
    table = edit.add_rows(edit.delete_rows(TABLE, np.array([0])), [77])
    assert (table.columns[1].typos, table.row_ids.tolist()) == ({0: "2O"}, [1, 2, 77])
    assert edit.delete_rows(TABLE, np.array([1])).columns[1].typos == {}


def test_columns_are_added_renamed_and_deleted():
    table = edit.delete_columns(edit.rename_column(edit.add_columns(TABLE, [8, 9]), 0, " my  x "), [1])
    assert dict(zip(table.column_ids, table.names, strict=True)) == {0: "my x", 2: "kind", 8: "x2", 9: "x3"}


@pytest.mark.parametrize(
    ("change", "arguments", "cause"),
    [
        (pasted, (0, 0, "1\t" * MAX_COLUMNS), "columns. The limit"),
        (pasted, (1, 0, "1\n" * MAX_ROWS), "rows. The limit"),
        (entry.set_numbers, (0, {0: np.inf}), "finite"),
        (entry.set_numbers, (0, {2: 1.0}), "holds categories"),
        (edit.delete_columns, ([0, 1],), "one column of numbers"),
        (edit.rename_column, (0, "y"), "another column"),
        (edit.rename_column, (0, " "), "needs a name"),
    ],
)
def test_bad_edits_are_refused(change, arguments, cause):
    with pytest.raises(DataError, match=cause):
        change(TABLE, *arguments)


def test_a_table_stays_within_the_limits():
    with pytest.raises(DataError, match="limit"):
        edit.add_rows(Table((Column("x", np.zeros(MAX_ROWS)),)), [MAX_ROWS])
