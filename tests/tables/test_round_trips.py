"""Tables come back from every form that they can be saved in."""

import base64
import csv
import io
import re
import struct
import zlib

import numpy as np
import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from explorer.errors import DataError
from explorer.tables.packing import pack, unpack
from explorer.tables.reader import AmbiguousNumbers, read_table
from explorer.tables.table import Column, Table
from explorer.tables.writer import plain_text, spreadsheet_text, write_csv

pytestmark = pytest.mark.slow


def whole(table):
    return [(column.name, column.numeric, column.texts(), dict(column.typos)) for column in table.columns]


def numbers(name, cells):
    typos = {row: cell for row, cell in enumerate(cells) if isinstance(cell, str)}
    return Column(name, np.array([None if isinstance(c, str) else c for c in cells], dtype=float), typos)


def text(name, cells):
    return Column(name, np.array(cells, dtype=object))


FLOATS = st.floats(allow_nan=False, allow_infinity=False)
TYPED = st.integers(-(10**8), 10**8).map(lambda cents: cents / 100)
AWKWARD = st.sampled_from(["NA", "1", "1,5", "Total", "=1+1", "'=1", "'", " a ", "#", '"', "a\r\nb", "-", "sep=;"])


@st.composite
def any_tables(draw):
    """Whatever editing can make: empty rows and columns, text that looks like numbers, names that do."""
    rows = draw(st.integers(1, 6))
    words = AWKWARD | st.text(max_size=20)
    columns = []
    for name in draw(st.lists(words.filter(str.strip), min_size=1, max_size=4, unique=True)):
        if draw(st.booleans()):
            columns.append(text(name, draw(st.lists(words, min_size=rows, max_size=rows))))
        else:
            cells = FLOATS | TYPED | st.none() | st.sampled_from(["1O", "-x", "inf", "1e999", "1,2,3", '5"'])
            columns.append(numbers(name, draw(st.lists(cells, min_size=rows, max_size=rows))))
    return Table(tuple(columns))


@st.composite
def tidy_tables(draw):
    """What other programs save: a header, and a first column that is full of numbers."""
    rows = draw(st.integers(1, 8))
    names = st.sampled_from(["x", "dose", "Body mass", "Température", "price, net", "x2", "y"])
    labels = st.sampled_from(["red", "Zürich", "New York", "a,b", "c;d", 'say "hi"', "Lot 7"])
    first, *others = draw(st.lists(names, min_size=1, max_size=5, unique=True))
    columns = [numbers(first, draw(st.lists(TYPED, min_size=rows, max_size=rows, unique=True)))]
    for name in others:
        make, cells = draw(st.sampled_from([(text, labels), (numbers, TYPED), (numbers, TYPED | st.none())]))
        columns.append(make(name, draw(st.lists(cells, min_size=rows, max_size=rows))))
    return Table(tuple(columns))


def cells(table, spell, missing):
    def shown(value):
        return value if isinstance(value, str) else spell(value) if value == value else missing

    return [table.names, *zip(*(map(shown, column.values.tolist()) for column in table.columns), strict=True)]


SPELLINGS = {
    "plain": repr,
    "decimal comma": lambda value: repr(value).replace(".", ","),
    "thousands": lambda value: f"{value:,.2f}",
    "German": lambda value: f"{value:,.2f} €".translate(str.maketrans(",.", ".,")),
    "French": lambda value: f"{value:,.2f}".translate(str.maketrans(",.", "\u00a0,")),
    "accounts": lambda value: f"(${-value:,.2f})" if value < 0 else f"${value:,.2f}",
    "percent": lambda value: f"{value * 100:.0f}%",
    "scientific": lambda value: f"{value:.12E}",
}


@settings(max_examples=300)
@given(
    tidy_tables(),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(sorted(SPELLINGS)),
    st.sampled_from(["", "NA", "?", "#N/A"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([("", ""), ("Field results\n\n", ""), ("# from the lab\n", "\nSource: the lab\n")]),
)
def test_delimited_text(table, delimiter, line_end, encoding, spelling, missing, quoting, margins):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n", quoting=quoting)
    writer.writerows(cells(table, SPELLINGS[spelling], missing))
    if len(table.columns) == 1 and "," in table.names[0]:
        file = io.StringIO(f"sep={delimiter}\n{file.getvalue()}")  # else it is two columns just as well
        margins = ("", "")
    data = file.getvalue().join(margins).replace("\n", line_end).encode(encoding)
    try:
        read = read_table(data)
    except AmbiguousNumbers as error:  # only two words above 2,5 may need asking about
        assert "two columns" in str(error) and len(table.columns) == 1 and len(table.names[0].split()) == 2
        read = read_table(data, decimal=",")
    assert whole(read) == whole(table)


@settings(max_examples=150)
@given(tidy_tables(), st.sampled_from([str.ljust, str.rjust]), st.sampled_from(["plain", "thousands"]))
def test_aligned_text(table, justify, spelling):
    rows = cells(table, SPELLINGS[spelling], "NA")
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    data = "\n".join("".join(map(justify, row, widths)) for row in rows).encode()
    if len(table.columns) > 1:
        assert whole(read_table(data)) == whole(table)


@settings(max_examples=15)
@given(tidy_tables())
def test_workbook(table):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in cells(table, float, None):
        book.active.append(row)
    book.save(file)
    assert whole(read_table(file.getvalue())) == whole(table)


@settings(max_examples=200)
@given(any_tables())
def test_downloaded_csv(table):
    assume(all(len(column.typos) < len(table) for column in table.columns))
    assert whole(read_table(write_csv(table))) == whole(table)


@settings(max_examples=200)
@given(any_tables())
def test_packing(table):
    packed = pack(table)
    assert re.fullmatch("[A-Za-z0-9_-]+", packed)
    assert whole(unpack(packed)) == whole(table)


@given(AWKWARD | st.text("'=+-@ \t\ra"))
def test_spreadsheet_text_is_safe_and_can_be_undone(cell):
    assert not spreadsheet_text(cell).lstrip(" ").startswith(tuple("=+-@"))
    assert plain_text(spreadsheet_text(cell)) == cell


@settings(max_examples=400)
@given(st.binary(max_size=40) | st.text('0159,.;\t \n"#-%eax(', max_size=40).map(str.encode), st.booleans())
def test_any_bytes_give_a_table_or_a_refusal(data, keep_footer):
    try:
        table = read_table(data, keep_footer=keep_footer)
    except DataError:
        return
    assert whole(unpack(pack(table))) == whole(table)


SAMPLE = Table(
    (
        numbers("=x", [1.7, -0.25, None, "-1O"]),
        numbers("2020", [0.1 + 0.2, 1e300, None, 3]),
        text("größe", ['a "b", c', "12", "", "@NA"]),
    )
)
FROZEN_CSV = (
    b'\xef\xbb\xbf"\'=x","2020","gr\xc3\xb6\xc3\x9fe"\r\n'
    b'1.7,0.30000000000000004,"a ""b"", c"\n-0.25,1e+300,"12"\n,,""\n\'-1O,3,"\'@NA"\n'
)
FROZEN_PACK = (
    "eNpjZGFgYGAGYkMgtq34b_Tf8L_xf11D__9GBkYG_0EwvejwtsPzU_-X_E9UUEpS0lFI_m9o9P-_g5_j"
    "fwYswAGIUy1__HA4UF9vMoeBwbgUiIFixh1AbAPETxgYLpv_4LCvq3cAAMSqJRs"
)


def test_files_and_links_from_the_first_release_still_open():
    assert whole(read_table(FROZEN_CSV)) == whole(unpack(FROZEN_PACK)) == whole(SAMPLE)
    assert write_csv(SAMPLE) == FROZEN_CSV


def test_a_download_that_a_spreadsheet_saved_again_still_opens():
    table = Table((numbers("-x", [1.5, 2]), text("kind", ["=a", "b"])))
    assert whole(read_table(write_csv(table).replace(b'"', b""))) == whole(table)


def test_a_table_without_rows():
    table = Table((numbers("x", []),))
    assert whole(read_table(write_csv(table))) == whole(unpack(pack(table))) == whole(table)


def test_a_typed_table_of_a_thousand_points_fits_a_link():
    x, y = np.random.default_rng(0).uniform(0, 100, (2, 1000)).round(2)
    assert len(pack(Table((Column("x", x), Column("y", y))))) < 7000


def packed(strings, values=(), rows=1, columns=1, version=1):
    texts = b"".join(string.encode() + b"\xff" for string in strings)
    payload = struct.pack(f"<BIII{len(texts)}s{len(values)}d", version, rows, columns, len(texts), texts, *values)
    return base64.urlsafe_b64encode(zlib.compress(payload)).decode().rstrip("=")


def test_the_packed_format_is_as_documented():
    assert whole(unpack(packed(["x", "1", "0"], [17]))) == whole(Table((numbers("x", [1.7]),)))


@pytest.mark.parametrize(
    "damaged",
    [
        "",
        "é!",
        FROZEN_PACK[:-3],
        FROZEN_PACK + "AAAA",
        FROZEN_PACK[:30] + "AA" + FROZEN_PACK[32:],
        packed(["x", "0", "0"], [1], version=2),
        packed([], columns=0),
        packed(["x", "0", "0"]),
        packed(["x", "0", "0"], [1, 2]),
        packed(["x", "0", "0"], [np.inf]),
        packed(["x", "400", "0"], [1]),
        packed(["x", "0", "1", "0", "typo"], [1]),
        packed(["x", "0", "1", "5", "typo"], [np.nan]),
        packed(["x", "t"]),
        packed(["x", "t", "a", "b"]),
        packed([" ", "t", "a"]),
        packed(["x", "t", "a", "x", "t", "b"], columns=2),
        packed(["x", "t"], rows=100_001),
        packed(["x", "t"], rows=0, columns=2**31),
    ],
)
def test_damaged_packs_are_refused(damaged):
    with pytest.raises(DataError):
        unpack(damaged)


def test_a_pack_that_inflates_too_far_is_refused():
    with pytest.raises(DataError, match="limit"):
        unpack(base64.urlsafe_b64encode(zlib.compress(bytes(50 * 2**20), 1)).decode().rstrip("="))
