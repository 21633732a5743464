"""The reader acts alone on firm evidence. Otherwise it keeps the row, or asks and proposes an answer."""

from dataclasses import asdict

import pytest

from explorer.errors import DataError
from explorer.tables.reader import ReadOptions, preview, read_table

CLASS = "name,x,y\nAl,2,60\nBo,5,75\nCy,3,66\nDi,6,83\n"
PLAIN = "x,y\n2,60\n5,75\n3,66\n6,83\n"
SPACED = "2 60 1.5\n5 75 2.5\n3 66 0.5\n6 83 4.5\n"


def texts(text):
    return {column.name: column.texts() for column in read_table(text.encode()).columns}


@pytest.mark.parametrize(
    "row",
    ["All Stars,7,135", "All Saints,3,9", "Average,4,68", "average,1,1", "Total,1,1", "Max,9,99", "Sum 41,1,2"],
)
@pytest.mark.parametrize("before", ["Al,", "Cy,", None])
def test_a_name_that_resembles_a_summary_stays(row, before):
    text = CLASS.replace(before, f"{row}\n{before}") if before else CLASS + row
    assert len(texts(text)["name"]) == 5


def test_a_rating_called_average_stays_although_it_is_the_mean():
    assert texts("rating,y\nGood,6\nPoor,1\nGreat,8\nAverage,5\n")["rating"][-1] == "Average"


def test_a_last_row_with_a_long_label_and_few_numbers_stays():
    assert len(read_table(b"place,a,b,c,d\nRome,1,2,3,4\nOslo,5,6,7,9\nIsle of the very Blessed,5,,,\n")) == 3


def test_statistics_beside_the_data_are_columns():
    assert len(texts("x,y,,\n2,60,,\n5,75,,\n3,66,,\n6,83,,\n7,90,Slope,5.5\n")["x"]) == 5


def test_words_beside_a_number_in_the_first_row_are_typos():
    assert texts("id,x,y\n1,broke,lost\n2,2,60\n3,5,75\n")["x"] == ["broke", "2", "5"]


@pytest.mark.parametrize("words", ["away,late", "Absent,Sick", "not taken,ill", "N/A,N/A"])
def test_words_in_the_first_row_are_not_the_header(words):
    assert texts(CLASS.replace("Al,", f"Zo,{words}\nAl,"))["name"] == ["Zo", "Al", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    "comments",
    [
        "# Taken in winter\n",
        "# Second field trial\n",
        "# A field trial\n",
        "# one\n# mass is in kg of wet soil\n",
        "% Ages follow below.\n\n",
    ],
)
def test_a_sentence_in_a_comment_is_not_the_header(comments):
    assert list(texts(comments + SPACED)) == ["V1", "V2", "V3"]


@pytest.mark.parametrize("comment", ["# t mass v\n", "#t mass v\n", "% t mass v\n", "# Taken in winter\n# t mass v\n"])
def test_names_in_a_comment_are_the_header(comment):
    assert list(texts(comment + SPACED)) == ["t", "mass", "v"]


@pytest.mark.parametrize("title", ["Run 2\n", "Probe: B7\0\0\0\0\n", "Probe\0\n"])
def test_a_short_title_does_not_change_the_separator(title):
    assert texts(title + PLAIN) == texts(PLAIN)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["4m", "9m", "650000", "2m"], None),
        (["£4m", "£9m", "£650000"], None),
        (["170 cm", "1.8", "165 cm", "181 cm"], None),
        (["$4", "£9", "¥650"], None),
        (["650000", "4m", "720000"], ["650000", "4m", "720000"]),
        (["650000", "4 b", "720000"], ["650000", "4 b", "720000"]),
        (["$4", "€9", "$6"], ["4", "€9", "6"]),
        (["50%", "70", "60%", "0"], ["0.5", "70", "0.6", "0"]),
        (["14 b", "27 p", ":", "35", "48 e"], ["14", "27", "", "35", "48"]),
    ],
)
def test_numbers_in_different_units_are_not_mixed(cells, numbers):
    table = read_table(
        "".join(f"{row}\t{cell}\n" for row, cell in enumerate(["fee", *cells])).replace("0", "n", 1).encode()
    )
    fee = table.columns[1]
    assert (fee.numeric, fee.texts()) == (numbers is not None, numbers or cells)
    assert any("“fee”" in note for note in table.notes)


@pytest.mark.parametrize(
    ("text", "cause", "line", "proposal"),
    [
        (PLAIN + "16,284\n", "sum or the mean", 6, (1, 2, 5)),
        ("x,y\n1,3\n2,4\n4,5\n5,9\n12,21\n", "sum or the mean", 6, (1, 2, 5)),
        (CLASS + "World,16,284\n", "sum or the mean", 6, (1, 2, 5)),
        (CLASS + ",4,71\n", "sum or the mean", 6, (1, 2, 5)),
        (CLASS + "Total,17,300\n", "not the sum", 6, (1, 2, 5)),
        (CLASS.replace("Al,", "Total,20,400\nAl,"), "not the sum", 2, (1, 2, 6)),
        (CLASS + "Total,16,284\nEd,1,50\nFay,2,52\n", "more rows follow", 6, (1, 2, 5)),
        (CLASS + "Slope,5.5,5.5\nIntercept,49,49\n", "statistics", 6, (1, 2, 5)),
        (CLASS + "Min,2,60\nMax,6,83\n", "statistics", 6, (1, 2, 5)),
        (CLASS + "\nGradient,5.5,5.5\nConstant,49,49\n", "statistics", 7, (1, 2, 5)),
        ("Run 1\n2,60\n5,75\n", "two columns", 2, (1, 2, 3)),
        (PLAIN + "Gain,5.5\nOffset,49\n", "statistics", 6, (1, 2, 5)),
        (PLAIN + "\nx,y\n1,500\n2,600\n", "repeats the header", 7, (1, 2, 5)),
        (PLAIN + "\nBy year\nx,y\n2020,500\n", "several tables", 7, (1, 2, 5)),
        ("t,y\n1,5\n2,6\n3,8\nt,y\n1,50\n2,60\n", "repeats the header", 5, (1, 2, 4)),
        (CLASS + "item,cost,stock\nPen,2,900\n", "several tables", 6, (1, 2, 5)),
        (PLAIN + "\nmass,length\n100,7\n200,9\n300,12\n", "several tables", 7, (1, 2, 5)),
        (PLAIN + "Mean x,Mean y\n4,71\n", "several tables", 6, (1, 2, 5)),
        ("b,se\n5.5,0.3\n\n" + PLAIN, "several tables", 4, (4, 5, 8)),
        ("id,Q1,Q2\nWho,Hours slept,Mark\nref,QID1,QID2\nR1,7,61\nR2,5,48\n", "second row of names", 2, (1, 4, 5)),
        ("Plot\nStem length\nRoot depth\n1 60 1.5\n2 75 2.5\n3 66 0.5\n", "names or a line of text", 3, (0, 4, 6)),
        ("Stem length\nRoot depth\n2 60\n5 75\n3 66\n", "names or a line of text", 2, (0, 3, 5)),
        ("age\nmass\nrate\n" + SPACED, "not one for each", 3, (0, 4, 7)),
        ("id,900,902,904,906\n" + "A,.1,.2,.4,.3\n" * 4, "header or a row", 1, (1, 2, 5)),
        ("1,200.50\n1,350.25\n", "Set the separator", 1, (0, 1, 2)),
        ("$1,200\n$1,350\n", "Set the separator", 1, (0, 1, 2)),
        ("1 200\n1 350\n", "Set the separator", 1, (0, 1, 2)),
        ("x 2 5 3 6\ny 60 75 66 83\n", "Turn the table", 1, (0, 1, 2)),
        ("Al,171,64,31\nBo,183,79,40\n", "Turn the table", 1, (0, 1, 2)),
    ],
)  # fmt: skip
def test_a_doubt_is_a_question_with_its_cause_and_a_proposal_that_opens(text, cause, line, proposal):
    with pytest.raises(DataError, match=f"^Line {line}, .*{cause}"):
        read_table(text.encode())
    shown = preview(text.encode(), ReadOptions())
    options = shown.options
    assert (shown.line, (options.header, options.first_row, options.last_row), shown.problem) == (line, proposal, "")
    assert len(read_table(text.encode(), **asdict(options))) == len(shown.reading) == proposal[2] - proposal[1] + 1
