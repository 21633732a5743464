"""Stata, SPSS and zipped files open. Other known formats are named."""

import gzip
import io
import pickle
import sqlite3
import zipfile

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from explorer.errors import DataError
from explorer.tables.reader import ReadOptions, preview, read_table

CSV = b"x,y\n1,2\n3,5\n"


def texts(table):
    return {column.name: column.texts() for column in table.columns}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def stata(frame, **options):
    return written(lambda file: frame.to_stata(file, write_index=False, **options))


@pytest.mark.parametrize("write", [pyreadstat.write_dta, pyreadstat.write_sav])
def test_stata_and_spss_files_keep_their_types_and_use_complete_labels(write, tmp_path):
    frame = pd.DataFrame(
        {
            "name": ["Al", "Bo", "Total"],
            "code": ["7", "8", "9"],
            "kids": [1, 2, 3],
            "y": [1.234, None, 99],
            "n": [1, 2, 3],
        }
    )
    write(frame, tmp_path / "file", variable_value_labels={"kids": {1: "1", 2: "2", 3: "3+"}, "y": {99: "Refused"}})
    table = read_table(tmp_path / "file")
    assert [column.numeric for column in table.columns] == [False, False, False, True, True]
    assert (texts(table)["kids"], texts(table)["y"]) == (["1", "2", "3+"], ["1.234", "", "99"])
    assert any("Refused" in note for note in table.notes)
    assert texts(read_table(tmp_path / "file", missing=99))["y"] == ["1.234", "", ""]
    assert preview((tmp_path / "file").read_bytes(), ReadOptions()) is None


def test_spss_user_missing_values_are_missing(tmp_path):
    pyreadstat.write_sav(
        pd.DataFrame({"x": [1, 2], "y": [5, 99]}), tmp_path / "f", missing_ranges={"y": [99]}, compress=True
    )
    assert texts(read_table(tmp_path / "f")) == {"x": ["1", "2"], "y": ["5", ""]}


@pytest.mark.parametrize("version", [114, 118])
def test_stata_floats_and_dates_read_as_stata_shows_them(version):
    frame = pd.DataFrame({"day": pd.to_datetime(["2024-01-05"]), "y": pd.Series([3.58], dtype="float32")})
    data = stata(frame, version=version, convert_dates={"day": "td"})
    assert texts(read_table(data)) == {"day": ["2024-01-05"], "y": ["3.58"]}


def test_stata_files_that_are_too_large_or_damaged_are_refused():
    with pytest.raises(DataError, match="too large"):
        read_table(stata(pd.DataFrame({"y": range(200_000)})))
    with pytest.raises(DataError, match="Stata file is damaged"):
        read_table(stata(pd.DataFrame({"y": range(100)}), version=118)[:300])


def test_a_zip_of_one_table_opens():
    clutter = {
        "a/": b"",
        "__MACOSX/a/._t.csv": b"\0",
        "a/.DS_Store": b"\0",
        "README.txt": b"Hi",
        "a/paper.pdf": b"%PDF-",
    }
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [3, 5]):
        book.active.append(row)
    for name, content in (("t.csv", CSV), ("t.xlsx", written(book.save)), ("t.dta", stata(read_table(CSV).frame))):
        assert texts(read_table(zipped({**clutter, f"a/{name}": content}))) == texts(read_table(CSV))
    assert preview(zipped({"t": CSV}), ReadOptions()).lines[0] == (1, ["x", "y"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: zipped({"train.csv": CSV, "test.csv": CSV}), "“train.csv”, “test.csv”"),
        (lambda: zipped({"README": b"Hi"}), "no table"),
        (lambda: zipped({"t.csv": b"1\n" * 11_000_000}), "in the zip is larger than 20 MB"),
        (lambda: zipped({"t.zip": zipped({"t.csv": CSV})}), "another zip"),
        (lambda: zipped({"t.csv": CSV}, zipfile.ZIP_BZIP2), "Unzip it"),
        (lambda: zipped({"t.csv": CSV * 50}).replace(b"t.csv", b"t.csv\xff", 1), "damaged"),
        (lambda: zipped({"word/document.xml": b"<w/>"}), "Word"),
        (lambda: zipped({"Index/Document.iwa": b"\0"}), "Numbers"),
        (lambda: written(read_table(CSV).frame.to_parquet), "Parquet"),
        (lambda: written(read_table(CSV).frame.to_feather), "Feather"),
        (lambda: pickle.dumps([1]), "pickle"),
        (lambda: gzip.compress(CSV), "gzip"),
        (lambda: gzip.compress(b"RDX3\nX\n"), "RData"),
        (lambda: b"HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!", "SAS"),
        (lambda: b"MATLAB 5.0 MAT-file, Platform: PCWIN", "MATLAB"),
        (lambda: sqlite3.connect(":memory:").execute("create table t (x)").connection.serialize(), "SQLite"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99) + "EncryptedPackage".encode("utf-16-le"), "encrypted workbook"),
        (lambda: b"\xff\xd8\xff\xe0\0\x10JFIF", "image"),
        (lambda: "<html><table>".encode("utf-16"), "HTML"),
    ],
)
def test_a_refusal_names_the_format_or_the_cause(data, cause):
    with pytest.raises(DataError, match=cause):
        read_table(data())
    assert preview(data(), ReadOptions()) is None


@pytest.mark.parametrize("name", ["PAR1", "FEA1", "GIF", "CDF", "RIFF", "X", "[mg]", "<5"])
def test_a_name_that_starts_like_a_signature_is_a_name(name):
    assert read_table(f"{name},y\n1,2\n3,5\n".encode()).names == [name, "y"]
