"""What the user sets is taken as given, and the preview shows the lines to set it by."""

from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.errors import DataError
from explorer.tables.reader import ReadOptions, preview, read_table
from explorer.tables.table import Column, Table
from explorer.tables.writer import write_csv

TWO_TABLES = b"Report\na,b\n1,2\n3,5\nTotal,7\n\nx,y\n10,20\n30,50\n"


def texts(table):
    return {column.name: column.texts() for column in table.columns}


@pytest.mark.parametrize(
    ("data", "options", "expected"),
    [
        (TWO_TABLES, {"header": 7}, {"x": ["10", "30"], "y": ["20", "50"]}),
        (TWO_TABLES, {"first_row": 8}, {"x": ["10", "30"], "y": ["20", "50"]}),
        (TWO_TABLES, {"last_row": 4}, {"a": ["1", "3"], "b": ["2", "5"]}),
        (TWO_TABLES, {"last_row": 5}, {"a": ["1", "3", "Total"], "b": ["2", "5", "7"]}),
        (TWO_TABLES, {"header": 2, "first_row": 9}, {"a": ["30"], "b": ["50"]}),
        (TWO_TABLES, {"header": 0, "first_row": 8}, {"V1": ["10", "30"], "V2": ["20", "50"]}),
        (b"1,2\n3,5\n", {"header": 1}, {"1": ["3"], "2": ["5"]}),
        (b"2019,2020\n3,5\n", {"header": 0}, {"V1": ["2019", "3"], "V2": ["2020", "5"]}),
        (b'"Our notes\nx,y\n1,2\n', {"header": 2}, {"x": ["1"], "y": ["2"]}),
        (b"x:y\n1:2\n", {"separator": ":"}, {"x": ["1"], "y": ["2"]}),
        (b"1,5\n2,5\n", {"separator": ""}, {"V1": ["1.5", "2.5"]}),
        (b"a,b c\n1,5 2\n", {"separator": " "}, {"a,b": ["1.5"], "c": ["2"]}),
        (b"Trial\nx 1 2 4\ny 5 6 9\n", {"transpose": True}, {"x": ["1", "2", "4"], "y": ["5", "6", "9"]}),
        (b"z,0\nk,a,b\ny,5\nz,0", {"transpose": True, "header": 2, "last_row": 3}, {"k": ["a", "b"], "y": ["5", ""]}),
    ],
)  # fmt: skip
def test_options_are_taken_as_given(data, options, expected):
    assert texts(read_table(data, **options)) == expected


@pytest.mark.parametrize("codes", [-200, "-200", ["−200"], (-200.0, "other"), np.array([-200])])
def test_a_missing_code_matches_by_value(codes):
    table = read_table("x;kind\n-200;a\n−200;-200\n-200,0;b\n-200.00;c\n2,5;d\n".encode(), missing=codes)
    assert texts(table) == {"x": ["", "", "", "", "2.5"], "kind": ["a", "", "b", "c", "d"]}


def test_a_missing_code_can_be_a_word_or_have_thousands():
    table = read_table(b"x;y\n1;lost\n2;lost\n9.999;lost\n4;5\n", missing=["lost", 9999], decimal=",")
    assert texts(table) == {"x": ["1", "2", "", "4"], "y": ["", "", "", "5"]}


@pytest.mark.parametrize(("keep_na", "level"), [(False, ""), (True, "NA")])
def test_na_in_a_text_column_is_named_and_can_be_kept(keep_na, level):
    table = read_table(b"region,city,y\nEU,Rome,1\nNA,Reno,NA\nAS,Pune,3\n", keep_na=keep_na)
    assert (texts(table)["region"], texts(table)["y"][1], table.na_columns) == (["EU", level, "AS"], "", ("region",))
    assert any("“NA”" in note and "“region”" in note for note in table.notes)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"header": -1}, "header must be a line number"),
        ({"header": True}, "header must be a line number"),
        ({"first_row": "2"}, "first row must be a line number"),
        ({"last_row": 0}, "last row must be a line number"),
        ({"header": 3, "first_row": 3}, "above the rows"),
        ({"first_row": 4, "last_row": 3}, "below the last"),
        ({"header": 6}, "Line 6 cannot be the header"),
        ({"first_row": 99}, "no data"),
        ({"separator": ", "}, "one character"),
        ({"decimal": ";"}, "point or a comma"),
    ],
)
def test_bad_options_are_refused_and_still_previewed(options, cause):
    with pytest.raises(DataError, match=cause):
        read_table(TWO_TABLES, **options)
    shown = preview(TWO_TABLES, ReadOptions(**options))
    assert (shown.lines[1], shown.reading) == ((2, ["a", "b"]), None)
    assert cause in shown.problem


@pytest.mark.parametrize(
    ("data", "line", "problem"),
    [
        (b"x,y\n" + b"1,2\n" * 500 + b"1,2,3\n" + b"1,2\n" * 500, 502, "Line 502 has 3 cells"),
        (b'x,y\n1,2\n3,"4\n5,6\n', 3, "quotation mark"),
        (b"x;y\n1;5\n2;1.234\n", 3, "ambiguous"),
        (b"a,b\nc,d\n", None, "column of numbers"),
        (b"y\n" + b"1\n" * 150_000, None, "too many rows"),
        (b"x" * 200 + b",1" * 3_000, 1, "too many columns"),
    ],
    ids=range(6),
)
def test_a_refused_file_has_a_short_preview_with_the_line_at_fault(data, line, problem):
    shown = preview(data, ReadOptions())
    assert (shown.line, shown.reading, shown.line_count) == (line, None, len(data.splitlines()))
    assert problem in shown.problem
    assert {1, line or 1, shown.line_count} <= dict(shown.lines).keys() and len(shown.lines) <= 40
    assert all(len(cells) <= 30 and max(map(len, cells)) <= 60 for _, cells in shown.lines)


def test_part_of_a_file_with_too_many_rows_opens():
    assert len(read_table(b"y\n" + b"1\n" * 150_000, header=1, first_row=120_002, last_row=120_101)) == 100


def test_a_download_is_previewed_exactly_and_takes_options():
    table = Table((Column("x", np.array([1, np.nan, -9.0])), Column("k", np.array(["NA", "1\n2", "Total"], object))))
    data = write_csv(table)
    shown = preview(data, ReadOptions())
    assert texts(shown.reading) == texts(read_table(data, **asdict(shown.options))) == texts(table)
    assert texts(read_table(data, missing=-9))["x"] == ["1", "", ""]


CELLS = st.sampled_from(["1", "2", "3", "5", "2020", "1.5", "1,234", "x", "Al", "Total", "NA", "", "# c", '"', "5 cm"])
LINES = st.lists(st.lists(CELLS, max_size=3) | st.lists(st.sampled_from("1235"), min_size=2, max_size=2), max_size=8)


@settings(max_examples=300)
@given(LINES, st.sampled_from([",", ";", "\t", "  "]), st.booleans(), st.booleans())
def test_the_proposal_gives_the_table_that_opens_without_it(lines, separator, keep_footer, transpose):
    data, options = "\n".join(map(separator.join, lines)).encode(), {"keep_footer": keep_footer, "transpose": transpose}
    shown = preview(data, ReadOptions(**options))
    try:
        table = read_table(data, **options)
    except DataError:
        assert "Set the" not in shown.problem
    else:
        assert texts(shown.reading) == texts(read_table(data, **asdict(shown.options))) == texts(table)


def test_the_preview_knows_which_lines_among_the_data_give_no_row():
    shown = preview(b"x,y\n1,2\n# a pause\n3,5\n", ReadOptions())
    assert (shown.options.last_row, shown.reading.skipped) == (4, {1, 3})
