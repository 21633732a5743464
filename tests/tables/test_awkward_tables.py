"""Totals among the data, second tables, and tables in an awkward shape."""

import io
import re

import openpyxl
import pytest

from explorer.errors import DataError
from explorer.tables.reader import AmbiguousNumbers, read_table

CLASS = "name,x,y\nAl,2,60\nBo,5,75\nCy,3,66\nDi,6,83\n"
X, Y = [2, 5, 3, 6], [60, 75, 66, 83]
PLAIN = "x,y\n2,60\n5,75\n3,66\n6,83\n"


def columns(text, **options):
    content = text.encode() if isinstance(text, str) else text
    return read_table(content, **options).frame.to_dict("list")


@pytest.mark.parametrize(
    ("text", "extra"),
    [
        (CLASS + "Total,16,284\nCorrelation,0.99,\n", 2),
        (CLASS + "Mittelwert,4,71\nStandardabweichung,1.8,10.1\n", 2),
        (CLASS + "Class average,4,71\nClass best,6,83\n", 2),
        (CLASS + "Overall,4,71\n", 1),
        (CLASS.replace("Al,", "Total,16,284\nAl,"), 1),
        ("g,x,y\nA,2,60\nA,5,75\nA Total,7,135\nB,3,66\nB,6,83\nB Total,9,149\nGrand Total,16,284\n", 3),
        ("g,x,y\nA,2,60\nA,5,75\nSubtotal,7,135\nB,3,66\nB,6,83\nSubtotal,9,149\n", 2),
    ],
)
def test_summaries_are_left_out_named_and_restorable(text, extra):
    table = read_table(text.encode())
    assert (table.frame["x"].tolist(), table.frame["y"].tolist(), table.footer_rows) == (X, Y, extra)
    (note,) = (note for note in table.notes if note.startswith(f"Left out {extra} line"))
    line, quoted = re.search(r"at line (\d+): “(.*)”", note).groups()
    assert quoted == text.splitlines()[int(line) - 1]
    assert tuple(quoted.split(",")[1:]) not in {(str(x), str(y)) for x, y in zip(X, Y, strict=True)}
    assert len(read_table(text.encode(), keep_footer=True)) == 4 + extra


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n",
        PLAIN + "4,71\n",
        CLASS + "Ed,4,71\n",
        CLASS + "Mean Girls,4,70\nUp,5,5\n",
        "rating,x,y\ngood,2,2\npoor,4,4\nabove average,3,3\ngood,1,5\nabove average,2,3\npoor,1,1\n",
        "group,t,dead\nALL,5,0\nALL,7,1\nALL,12,1\nALL,3,1\nAML,4,0\n",
        PLAIN + "\nabsent,absent\n7,90\n",
    ],
)
def test_rows_that_only_resemble_summaries_stay(text):
    assert len(read_table(text.encode())) == len(text.split()) - 1 - text.count(" ")


@pytest.mark.parametrize(
    "text",
    [
        '"x,y"\r\n"2,60"\r\n"5,75"\r\n"3,66"\r\n"6,83"\r\n',
        PLAIN.replace("\n", ";;\r\n"),
        "x,y\n2 cm,60kg\n5 cm,75kg\n3 cm,66kg\n6 cm,83kg\n",
        "x\ty\n2\t60[1]\n5\t75[2]\n3\t66[a][3]\n6\t83\n",
        "x y\n2, 60\n5, 75\n3, 66\n6, 83\n",
        "      x     y\n  <dbl> <dbl>\n1     2    60\n2     5    75\n3     3    66\n4     6    83\n",
    ],
)
def test_an_awkward_shape_gives_the_clean_table(text):
    assert columns(text) == {"x": X, "y": Y}


def test_a_cell_in_another_unit_is_a_typo():
    assert read_table(b"x,y\n1,5 kg\n2,300 g\n3,7 kg\n4,8 kg\n").columns[1].typos == {1: "300 g"}


@pytest.mark.parametrize("row", ["Zo,absent,absent", "Blank,<LOD,<LOD", "Zo,DNF,DNS"])
def test_a_first_row_of_excuses_is_not_the_header(row):
    read = columns(CLASS.replace("Al,", f"{row}\nAl,"))
    assert (len(read["name"]), read["x"][1:]) == (5, X)


def test_a_typo_in_the_first_row_does_not_fuse_two_columns():
    assert columns(PLAIN.replace("y\n", "y\n4 70\n"))["y"][1:] == Y


def test_two_words_above_pairs_of_whole_numbers_are_ambiguous():
    text = PLAIN.replace("x,y", "hours score")
    with pytest.raises(AmbiguousNumbers, match="two columns"):
        columns(text)
    assert list(columns(text, decimal=".").values()) == [X, Y]
    assert list(columns(text, decimal=",").values()) == [[2.6, 5.75, 3.66, 6.83]]


@pytest.mark.parametrize("text", ["m,p\n50,120.000 €\n75,185.500 €\n", "m\tp\n50\t120.000\n75\t185.500\n"])
def test_round_prices_with_a_point_are_ambiguous(text):
    with pytest.raises(AmbiguousNumbers):
        columns(text)
    assert columns(text, decimal=",")["p"] == [120_000, 185_500]


def test_an_accountants_dash_is_zero():
    assert columns('x,y\n1," $5.50 "\n2," $-   "\n3,-\n4,$-\n')["y"][1::2] == [0, 0]


def test_a_printout_with_rows_left_out_is_refused():
    with pytest.raises(DataError, match="printout"):
        columns("     x   y\n0    0   3\n1    1   4\n..  ..  ..\n99  99   7\n\n[100 rows x 2 columns]\n")


@pytest.mark.parametrize(("top", "left"), [(1, 1), (3, 2)])
def test_a_merged_cell_fills_its_rows(top, left):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for down, row in enumerate([["g", "y"], ["A", 1], [None, 2], [None, 4], ["B", 8], [None, 9]]):
        for across, value in enumerate(row):
            book.active.cell(top + down, left + across, value)
    for first, last in ((1, 2), (4, 5)):
        book.active.merge_cells(start_row=top + first, end_row=top + last, start_column=left, end_column=left)
    book.save(content)
    assert read_table(content.getvalue()).columns[0].texts() == ["A", "A", "", "B", "B"]
