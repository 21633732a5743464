"""A range pasted into the grid means what it would in a file."""

import pytest

from explorer.errors import DataError
from explorer.tables.reader import AmbiguousNumbers, are_numbers, number_columns, split_range


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("", [[""]]),
        ("1,5", [["1,5"]]),
        ("1 2 3\n", [["1 2 3"]]),
        ("1\t\t3\r\n\r\n\t5\t\r\n", [["1", "", "3"], [""], ["", "5", ""]]),
        ('"a\tb"\t"c\nd"', [["a\tb", "c\nd"]]),
        ('"5 disk\t1', [['"5 disk', "1"]]),
        ("1\n\n3\n\n", [["1"], [""], ["3"], [""]]),
        ("1.5,2\n\n3,", [["1.5", "2"], [""], ["3", ""]]),
        ("1,5;2\n3;4", [["1,5", "2"], ["3", "4"]]),
        ("1 2\n3 4", [["1", "2"], ["3", "4"]]),
        ("1,5\n2\n3,25", [["1,5"], ["2"], ["3,25"]]),
        ("1,200\n3,450", [["1,200"], ["3,450"]]),
        ("New York\nSan Jose", [["New York"], ["San Jose"]]),
        ("Doe, Jo\nRoe, Al", [["Doe, Jo"], ["Roe, Al"]]),
    ],
)
def test_a_range_is_split_into_cells(text, rows):
    assert split_range(text) == rows


def test_pairs_in_a_range_are_ambiguous():
    with pytest.raises(AmbiguousNumbers, match="two columns"):
        split_range("1,5\n2,5")
    assert split_range("1,5\n2,5", ",") == [["1,5"], ["2,5"]]
    assert split_range("1,5\n2,5", ".") == [["1", "5"], ["2", "5"]]


@pytest.mark.parametrize(("text", "cause"), [("1\n" * 100_002, "rows"), ("1\t" * 2_001, "columns")], ids=range(2))
def test_a_range_has_the_limits_of_a_file(text, cause):
    with pytest.raises(DataError, match=cause):
        split_range(text)


@pytest.mark.parametrize(("cells", "values"), [(["1.200", "950"], [1200, 950]), (["1,234"], [1.234])])
def test_typed_numbers_can_be_ambiguous(cells, values):
    with pytest.raises(AmbiguousNumbers):
        number_columns(["y"], [cells])
    assert number_columns(["y"], [cells], ",")[0].values.tolist() == values


def test_typed_words_are_typos_and_other_columns_settle_the_mark():
    x, y, empty = number_columns(["x", "y", "z"], [["1q", "2.5", ""], ["1,234", "NA", "5%"], []])
    assert (x.texts(), x.typos, y.texts(), empty.texts()) == (["1q", "2.5", ""], {0: "1q"}, ["1234", "", "0.05"], [])


@pytest.mark.parametrize(
    ("cells", "verdict"), [([], True), ([""], True), (["1q", "2"], True), (["a", "b", "1"], False)]
)
def test_numbers_or_categories(cells, verdict):
    assert are_numbers(cells) is verdict


@pytest.mark.parametrize(
    "text", ["$1,200\r\n$1,350\r\n", "1,200.50\n1,350.25", "12,5 %\n13,5 %", "1 200\n1 350", "170 cm\n9 cm"]
)
def test_a_column_of_formatted_numbers_is_not_split(text):
    assert split_range(text) == [[line] for line in text.splitlines()]


def test_lines_that_are_not_all_single_numbers_are_split():
    assert split_range("1,2\n2,4\n3,10.5") == [["1", "2"], ["2", "4"], ["3", "10.5"]]
