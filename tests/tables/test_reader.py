"""Files as people save them, each with the table that it should give."""

import subprocess
import sys

import numpy as np
import pytest

from explorer.errors import DataError
from explorer.tables.reader import AmbiguousNumbers, read_table


def read(text, **options):
    return read_table(text.encode(), **options)


def contents(table):
    """Values by name, with None for a missing number and a typo as its text."""
    return {
        column.name: [
            value if value == value else column.typos.get(row) for row, value in enumerate(column.values.tolist())
        ]
        for column in table.columns
    }


def noted(table, words):
    return any(words in note for note in table.notes)


XY = {"x": [1, 2, 4], "y": [2.5, 3.5, -1]}
BODY = "1,2.5\n2,3.5\n4,-1\n"
CSV = "x,y\n" + BODY


@pytest.mark.parametrize(
    "text",
    [
        CSV.rstrip(),
        "x;y\n1;2,5\n2;3,5\n4;-1\n",
        'x,y\n1,"2,5"\n2,"3,5"\n4,-1\n',
        '"x","y"\n"1","2.5"\n"2","3.5"\n"4","-1"\n',
        '\ufeff"x","y"\r\n"1","2.5"\r\n"2","3.5"\r\n"4","-1"\r\n',
        "x, y\n1, 2.5\n2, 3.5\n4, -1\n",
        " x ,\u00a0y \n 1 , 2.5\n2 ,3.5 \n4,−1\n",
        "x,y,\n1,2.5,\n2,3.5,\n4,-1,\n",
        "x,y\n1,2.5,\n2,3.5,\n4,-1,\n",
        ",,,\n,x,,y\n,1,,2.5\n,,,\n,2,,3.5\n\n,4,,-1\n,,,\n",
        "sep=;\nx;y\n1;2.5\n2;3.5\n4;-1\n",
        "sep=:\nx:y\n1:2.5\n2:3.5\n4:-1\n",
        "x y\n1 2,5\n2 3,5\n4 -1\n",
        "   x     y\n   1   2.5\n   2   3.5\n   4    -1\n",
        "x\ty\n1   2.5\n2   3.5\n4   -1\n",
        "x\t\ty\n1\t\t2.5\n2\t3.5\n4\t\t-1\n",
        "| x | y |\n|---|--:|\n| 1 | 2.5 |\n| 2 | 3.5 |\n| 4 | -1 |\n",
        "x    y\n---  ---\n1    2.5\n2    3.5\n4    -1\n",
        "# x y\n1.0e+00 2.5e+00\n2.0e+00 3.5e+00\n4.0e+00 -1.0e+00\n",
        "# made in 2024\n# x,y\n" + BODY,
        "x,y\n1,2.5\n# a pause, of 5 minutes\n2,3.5\n4,-1\n",
        "x,y\n1,2.5\nx,y\n2,3.5\n4,-1\n",
        "x,y\n1,2.5\n\nx,y\n2,3.5\n4,-1\n",
        "x,y\n(cm),(kg)\n" + BODY,
        "x,y\ns,m/s\n" + BODY,
        "x,y\n-,$\n" + BODY,
        "x,y\n-,-\n" + BODY,
        "x,y\n\n" + BODY,
        CSV + "\x1a",
    ],
)
def test_forms_of_one_table(text):
    assert contents(read(text)) == XY


@pytest.mark.parametrize(
    "title",
    [
        "Results\n",
        "Results,\n,\n",
        "Results of 2024\n\n",
        "Results, second attempt\n",
        "Results, 2024\n",
        "Table 1: growth; by year\nSource: the lab\n",
        "Date:,2024-01-05\nSamples:,3\n",
        "3,2\n",
        "Lab,North\nSamples,3\n\n",
        '# one, "two\n# 3,4\n',
        "".join(f"# comment number {n} of many\n" for n in range(200)),
    ],
)
def test_lines_above_the_header(title):
    table = read(title + CSV)
    assert contents(table) == XY
    assert noted(table, "above the table")


@pytest.mark.parametrize("title", ["My data\n", "Growth in 2024 at site 3\n\n", "Results\nby year, in short\n"])
@pytest.mark.parametrize("delimiter", [" ", "   ", "\t", ";"])
def test_titles_with_other_delimiters(title, delimiter):
    assert contents(read(title + CSV.replace(",", delimiter))) == XY


@pytest.mark.parametrize(
    ("footer", "rows"),
    [
        ("Total,5\n", 1),
        ("Summe,5\n", 1),
        ("\nSource: the lab\n", 1),
        ("Source: the lab, 2024, page 3\n", 1),
        ("Mean,1.7\nMax,3.5\n,\n* provisional,\n", 3),
        ("(3 rows)\n", 1),
        ("\nExported,2024\n", 1),
        ("End\n", 1),
    ],
)
def test_footer_is_left_out_and_can_be_restored(footer, rows):
    table, restored = read(CSV + footer), read(CSV + footer, keep_footer=True)
    assert contents(table) == XY
    assert table.footer_rows == restored.footer_rows == rows
    assert len(restored) == 3 + rows
    assert all(column.numeric for column in restored.columns)


@pytest.mark.parametrize("last", ["Total,6,15", "Grand Total,6,15", "Average,2,5"])
def test_total_under_labels(last):
    assert len(read(f"name,a,b\nAl,1,4\nBo,2,5\nCy,3,6\n{last}\n")) == 3


@pytest.mark.parametrize(
    "last",
    ["Max,9,9", "Total Recall,9,9", "Di,NA,NA", "Di,,", "Di,abc,9", "Di,9,", "Isle of the Blessed,NA,NA"],
)
def test_last_row_of_data_stays(last):
    assert len(read(f"name,a,b\nAl,1,4\nBo,2,5\nCy,3,6\n{last}\n")) == 4


def test_total_as_a_category_and_sums_by_chance_are_data():
    assert len(read("sex,y\nF,1\nTotal,3\nF,2\nTotal,5\n")) == 4
    assert len(read("x,y\n1,2\n2,4\n3,6\n")) == 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n1,2", {"x": [1], "y": [2]}),
        ("1,2\n2,4", {"V1": [1, 2], "V2": [2, 4]}),
        ("0,1\n1,3", {"V1": [0, 1], "V2": [1, 3]}),
        ("1,5;2,5\n3,5;4,5", {"V1": [1.5, 3.5], "V2": [2.5, 4.5]}),
        ("1,5 2,5\n3,5 4,5", {"V1": [1.5, 3.5], "V2": [2.5, 4.5]}),
        ("Al,1\nBo,2", {"V1": ["Al", "Bo"], "V2": [1, 2]}),
        ("Results\n1,2,3\n4,5,6", {"V1": [1, 4], "V2": [2, 5], "V3": [3, 6]}),
        ("7", {"V1": [7]}),
        ("y\n7", {"y": [7]}),
        ("Body mass\n7\n8", {"Body mass": [7, 8]}),
        ("mass, kg\n7\n8", {"mass, kg": [7, 8]}),
        ("y\n1,5\n2,5", {"y": [1.5, 2.5]}),
        ("1,5\n2\n3,25", {"V1": [1.5, 2, 3.25]}),
        ("x,x, x (2),\n1,2,3,4", {"x": [1], "x (3)": [2], "x (2)": [3], "V4": [4]}),
        ('"a\nb",c\n1,2', {"a b": [1], "c": [2]}),
        ("#,% fat\n1,2\n2,3", {"#": [1, 2], "% fat": [2, 3]}),
        ("# of rooms,y\n1,2\n2,3", {"# of rooms": [1, 2], "y": [2, 3]}),
        ("land,2019,2020\nA,1,2\nB,3,4", {"land": ["A", "B"], "2019": [1, 3], "2020": [2, 4]}),
        ("GDP\n\nk,2019,2020\n5,1,2\n6,3,4", {"k": [5, 6], "2019": [1, 3], "2020": [2, 4]}),
        ("1990,2000\n1985,1995", {"V1": [1990, 1985], "V2": [2000, 1995]}),
        (",0,1\n0,1.5,2\n1,3,4", {"0": [1.5, 3], "1": [2, 4]}),
        ("0,1,2\n.5,1.5,2.5", {"0": [0.5], "1": [1.5], "2": [2.5]}),
        ("x,y,z\n1,2,3\n4,5\n7,8,9", {"x": [1, 4, 7], "y": [2, 5, 8], "z": [3, None, 9]}),
        ("x,y,z\n1\n4,5,6", {"x": [1, 4], "y": [None, 5], "z": [None, 6]}),
        ("# values = scale * raw + 2\n7\n8", {"V1": [7, 8]}),
        ("x,y,z\n1,,\n4,5,6", {"x": [1, 4], "y": [None, 5], "z": [None, 6]}),
        ("x,y\nNA,NA\n4,5\n6,", {"x": [None, 4, 6], "y": [None, 5, None]}),
        ("x,y\n1,\n2,", {"x": [1, 2], "y": [None, None]}),
        ("at\ty\n1/5/24 10:00\t1\n1/6/24 10:00\t2", {"at": ["1/5/24 10:00", "1/6/24 10:00"], "y": [1, 2]}),
        ("name,100m\nAl,10.5\nBo,11", {"name": ["Al", "Bo"], "100m": [10.5, 11]}),
        ("land,2020\nA,1.5\nB,2", {"land": ["A", "B"], "2020": [1.5, 2]}),
        ("Our survey,2024\nname,age\nAl,20\nBo,30", {"name": ["Al", "Bo"], "age": [20, 30]}),
        ("@relation r\n@attribute k {a,b}\n@data\n1,a,3", {"V1": [1], "V2": ["a"], "V3": [3]}),
        ("item\ty\nLot 1\t5\nLot 2\t6", {"item": ["Lot 1", "Lot 2"], "y": [5, 6]}),
        ("hue,y\n#ff0000,1\n#aa00bb,2", {"hue": ["#ff0000", "#aa00bb"], "y": [1, 2]}),
        ("q,y\nQ1:,1\nQ2:,2", {"q": ["Q1:", "Q2:"], "y": [1, 2]}),
        ("kinds,y\na|b,1\nc;d,2", {"kinds": ["a|b", "c;d"], "y": [1, 2]}),
        ('size,y\n5" disk,1\n3" disk,2', {"size": ['5" disk', '3" disk'], "y": [1, 2]}),
        ("x\ty\n1,5\t2\n2,5\t", {"x": [1.5, 2.5], "y": [2, None]}),
        ("city,y\nLa\u00a0Paz,1\nLa Paz,2", {"city": ["La Paz", "La Paz"], "y": [1, 2]}),
        ("rh,y\n+,1\n-,2", {"rh": ["+", "-"], "y": [1, 2]}),
        ("roof,y\nNone,1\nNA,2\ntin,4", {"roof": ["None", "", "tin"], "y": [1, 2, 4]}),
        ("'=a,y\n'@b,1\n'tis,2", {"=a": ["@b", "'tis"], "y": [1, 2]}),
    ],
)  # fmt: skip
def test_small_and_odd_tables(text, expected):
    assert contents(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "city       sale price  n\nNew York         12.5  1\nRome              7.0  2\n",
            {"city": ["New York", "Rome"], "sale price": [12.5, 7], "n": [1, 2]},
        ),
        (
            "a     b     c\n1     2     3\n4           6\n7     8     9\n",
            {"a": [1, 4, 7], "b": [2, None, 8], "c": [3, 6, 9]},
        ),
        (
            "             mpg cyl\nRed van 4   21.0   6\nOld red car 22.8   4\nBus         18.1   8\n",
            {"Row name": ["Red van 4", "Old red car", "Bus"], "mpg": [21, 22.8, 18.1], "cyl": [6, 4, 8]},
        ),
        (
            'a\tb name\n1.   2\t"red van"\n3.   4\t"bus"\n',
            {"a": [1, 3], "b": [2, 4], "name": ["red van", "bus"]},
        ),
    ],
)
def test_space_aligned_text(text, expected):
    assert contents(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        '"","x","y"\n"1",1,2.5\n"2",2,3.5\n"3",4,-1\n',
        '"x" "y"\n"1" 1 2.5\n"2" 2 3.5\n"3" 4 -1\n',
        "x\ty\n1\t1\t2.5\n2\t2\t3.5\n3\t4\t-1\n",
        '"";"x";"y"\n"1";1;2,5\n"2";2;3,5\n"3";4;-1\n',
        ",x,y\n0,1,2.5\n1,2,3.5\n2,4,-1\n",
        "Unnamed: 0,x,y\n0,1,2.5\n1,2,3.5\n2,4,-1\n",
        "   x    y\n0  1  2.5\n1  2  3.5\n2  4 -1.0\n",
    ],
)
def test_row_numbers_are_left_out(text):
    assert contents(read(text)) == XY


def test_wide_numbers_far_down_may_close_the_gaps():
    assert len(read(" 1.5   2.5   3.5\n" * 200 + " 1.5 102.5 103.5\n" * 5)) == 205


@pytest.mark.parametrize("spelling", ["{!r}", "{:+.17e}", "EUR {!r}", "{!r} kr."])
def test_long_columns_keep_every_digit(spelling):
    values = np.random.default_rng(0).uniform(1, 9, 6000).tolist()
    assert contents(read("x;y\n" + "".join(f"1;{spelling.format(v)}\n" for v in values)))["y"] == values


def test_other_row_names_are_text():
    assert contents(read('"","y"\n"3",1.5\n"17",2\n')) == {"Row name": ["3", "17"], "y": [1.5, 2]}
    assert contents(read('"x" "y"\n"a" 1 2\n"b" 3 4\n')) == {"Row name": ["a", "b"], "x": [1, 3], "y": [2, 4]}
    assert contents(read('"y"\n"1" 5\n"2" 7\n')) == {"y": [5, 7]}


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1 234,5", 1234.5), ("1\u202f034.5", 1034.5),
        ("1'234.5", 1234.5), ("1,234,567", 1234567), ("1.234.567", 1234567), ("12,34,567", 1234567),
        ("0,123", 0.123), ("-0.123", -0.123), ("1234,567", 1234.567), ("1 000,125", 1000.125),
        ("$1,234", 1234), ("-$5", -5), ("$-5", -5), ("5,5 €", 5.5), ("R$ 5,50", 5.5), ("EUR 12", 12),
        ("12 kr.", 12), ("(1,234.50)", -1234.5), ("$ (5.00)", -5), ("−3", -3), ("+3", 3), ("-.18", -0.18),
        ("3504.", 3504), ("5%", 0.05), ("0,7 %", 0.007), ("1.5E-3", 0.0015), ("1,234e3", 1234),
        ("１２．５", 12.5),
    ],
)  # fmt: skip
def test_ways_to_write_a_number(cell, value):
    assert contents(read(f"x\ty\n1\t{cell}\n2\t7\n"))["y"] == [value, 7]


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "?", ".", "-", "—", "***", "#N/A", "#DIV/0!", "None"])
def test_spellings_of_missing(cell):
    table = read(f"x,y\n1,{cell}\n2,7\n{cell},3\n")
    assert contents(table) == {"x": [1, 2, None], "y": [None, 7, 3]}


@pytest.mark.parametrize("typo", ["1O", "abc", "3..5", "1 2", "--3", "inf", "1e999", "1_000", "o.5", "<5", "5$%"])
@pytest.mark.parametrize("row", [0, 1, 2])
@pytest.mark.parametrize("first", [("1", "2", "3"), ("Al", "Bo", "Cy")])
def test_a_typo_is_pointed_out(typo, row, first):
    cells = [typo if index == row else "5" for index in range(3)]
    table = read("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(first, cells, strict=True)))
    assert table.columns[1].numeric
    assert table.columns[1].typos == {row: typo}
    assert noted(table, f"“{typo}” in row {row + 1} of “y”")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y\n1\n2x", {"y": [1, "2x"]}),
        ("y\n1x\n2", {"y": ["1x", 2]}),
        ("x,y\nl0,1\n2,3", {"x": ["l0", 2], "y": [1, 3]}),
        ("1o,1\n2,3\n4,5", {"V1": ["1o", 2, 4], "V2": [1, 3, 5]}),
        ("x,y\n1,2\n3,4\nabc,5", {"x": [1, 3, "abc"], "y": [2, 4, 5]}),
    ],
)
def test_a_typo_in_a_tiny_table(text, expected):
    assert contents(read(text)) == expected


def test_categories_that_are_partly_numbers_are_text():
    table = read("doors,y\n" + "2,1\n4,2\nmore,3\n" * 10)
    assert not table.columns[0].numeric


@pytest.mark.parametrize("text", ["x;y\n1;1,234\n2;2,345", "x\ty\n1\t1,234\n2\t2,345", 'x,y\n1,"1,234"\n2,"2,345"'])
def test_ambiguous_numbers_are_left_to_the_user(text):
    with pytest.raises(AmbiguousNumbers, match="“1,234” in “y”, on line 2"):
        read(text)
    assert contents(read(text, decimal="."))["y"] == [1234, 2345]
    assert contents(read(text, decimal=","))["y"] == [1.234, 2.345]


@pytest.mark.parametrize("text", ["x;y\n1;1.234\n2;2.345", "x\ty\n1\t1.234\n2\t987", "x;y;z\n1.5;1,5;1,234"])
def test_points_and_mixed_marks_can_be_ambiguous_too(text):
    with pytest.raises(AmbiguousNumbers):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\ty\n1.5\t1,234\n2\t2,345", [1234, 2345]),
        ("x;y\n1,5;1,234\n2;2,345", [1.234, 2.345]),
        ("x;y\n1,5;1.234\n2;987", [1234, 987]),
        ("x\ty\n1\t1,234\n2\t1,234,567", [1234, 1234567]),
        ('x,y\n1,"1,230"\n2,987', [1230, 987]),
        ("x,y\n1,1.234\n2,987", [1.234, 987]),
        ("x\ty\n1\t1.234\n2\t2.345", [1.234, 2.345]),
        ('x,y\n1,2.5\n2,"1,5"\n3,3.5', [2.5, 1.5, 3.5]),
    ],
)
def test_other_numbers_settle_the_mark(text, expected):
    assert contents(read(text))["y"] == expected


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Größe", "年齢"]),
        ("utf-16", ["Größe", "年齢"]),
        ("utf-16-le", ["Größe", "Länge"]),
        ("cp1252", ["Température", "Durée"]),
        ("cp1252", ["Preço", "Região"]),
        ("cp1250", ["wysokość", "masa ciała"]),
        ("cp1251", ["рост", "вес"]),
        ("mac_roman", ["Größe", "Länge"]),
        ("shift_jis", ["身長", "体重"]),
        ("gbk", ["身高", "体重"]),
    ],
)
def test_encodings(encoding, names):
    assert read_table((";".join(names) + "\n" + "12,5;37\n" * 60).encode(encoding)).names == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_the_file(encoding):
    table = read_table(("x,city\n" + "1,Porto\n" * 40_000 + "2,São João\n").encode(encoding))
    assert table.columns[1].values[-1] == "São João"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"x,y\n", "column of numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x08", "not a table"),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj\n", "not a table"),
        (b'[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "JSON"),
        (b"[[1, 2, 3],\n[4, 5, 6]]", "JSON"),
        (b"<!DOCTYPE html>\n<table><tr><td>1</td></tr></table>", "HTML"),
        (b"PK\x03\x04 and then nothing", "not a workbook"),
        (b"Dear all,\nthe results are in, at last.\nSee you soon.", "not a table"),
        (b"We met 3 times in 2024 and it went well.\nThen we stopped.", "not a table"),
        (
            b"It was late.\nWe had 2 cats and a dog\nThey had 3 dogs and a cat\nThe end of it all.",
            "not a table",
        ),
        (b"x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        (b"x,y\n1,2,5\n2,3,5\n", "Line 2 has 3 cells"),
        (b"a b c\n1 2 3\n10 20\n4 5 6\n", "Line 3 has 2 cells"),
        (b'x,y\n1,"a\n2,b\n3,c\n', "Line 2 opens a quotation mark"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(DataError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    ("row", "rows", "cause"),
    [
        (b"1,2\n", 6_000_000, "20 MB"),
        (b"1\n", 100_001, "rows"),
        (b"1,2\n", 2_000_000, "rows"),
        (b"1," * 999 + b"1\n", 2_500, "cells"),
        (b"1," * 3_000 + b"1\n", 2, "columns"),
        (b",", 2_000_000, "too long"),
    ],
    ids=range(6),
)
def test_limits(row, rows, cause):
    with pytest.raises(DataError, match=cause):
        read_table(row * rows)


def test_titles_and_row_numbers_do_not_count_towards_the_limits():
    assert len(read("Title\n,y\n" + "".join(f"{n},5\n" for n in range(100_000)) + "Total,1\n")) == 100_000


def test_paths(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(CSV)
    assert contents(read_table(path)) == contents(read_table(str(path))) == XY
    assert read_table(path).frame.to_dict("list") == XY
    with pytest.raises(DataError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")


def test_reading_does_not_load_pandas():
    code = "import sys, explorer; explorer.read_table(b'x,y\\n1,2'); sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
