"""Bringing files, reading them again, and getting them back from the tab."""

import io
import json

import msgspec
import numpy as np
import openpyxl
import pytest

from explorer import DataError
from explorer.session import opening, tab_storage, table_actions
from explorer.session.session import Session
from explorer.session.table_store import UserTable
from explorer.tables.limits import MAX_ROWS
from explorer.tables.table import Column, Table
from tests.session.visitor import cells, chosen, enter, send, uploaded


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


BOOK = workbook(
    First=[["x", "y"], [1, 2], [2, 5]],
    Second=[["a", "b", "y"], [1, 7, 3], [2, 8, 1], [4, 6, 9]],
    Third=[["p", "y"], [5, 6], [7, 9]],
)


def reloaded(session):
    """A new session with what the tab has kept of this one."""
    kept, fresh = json.loads(msgspec.json.encode(tab_storage.to_keep(session.store))), Session()
    fresh.open_link(session.query())
    send(fresh, "restore", **kept)
    return fresh


def test_a_question_waits_in_the_preview_and_changes_nothing():
    session = uploaded("x\ty\n1\t1,234\n2\t2,234\n")
    assert session.own is None and "1,234" in session.pending_file.question
    opening.accept_preview(session)
    assert session.own is None
    opening.set_option(session, decimal=".")
    opening.accept_preview(session)
    assert session.pending_file is None and cells(session.table)["y"] == ["1234", "2234"]


def test_a_file_without_lines_to_show_is_refused_outright():
    with pytest.raises(DataError, match="image"):
        uploaded(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_a_table_is_read_again_in_its_place_unless_it_was_edited():
    session = uploaded("x,y\n1,2\n2,-200\n3,7\n")
    opening.open_preview(session, session.tag)
    opening.set_option(session, missing=("-200",))
    opening.accept_preview(session)
    assert (cells(session.table)["y"], len(session.store.tables)) == (["2", "", "7"], 1)
    enter(session, 0, 0, "9")
    opening.open_preview(session, session.tag)
    opening.accept_preview(session)
    assert (cells(session.table)["x"][0], session.pending_file) == ("9", None)
    opening.read_again(session, session.tag, last_row=3)
    assert "“Earlier table 1: mine.csv”" in session.refusals[0]
    assert [cells(own.table)["x"] for own in session.store.tables.values()] == [["9", "2", "3"], ["1", "2"]]


def test_na_can_be_kept_as_a_category():
    session = uploaded(
        "region,x,y\n" + "".join(f"{('NA', 'EU', 'AS')[row % 3]},{row**2},{row % 5}\n" for row in range(12))
    )
    assert session.own.report.na_columns == ("region",)
    assert table_actions.left_out(session) == {"too many missing values": ["region"]}
    table_actions.choose_response(session, 1)
    opening.read_again(session, session.tag, keep_na=True)
    assert chosen(session) == ("x", ["region", "y"]) and session.tag in session.unconfirmed
    assert "region: NA" in session.paths().problem.design.names


def test_the_sheets_can_be_chosen_after_an_edit_and_a_reload_and_keep_their_edits():
    session = uploaded(BOOK, name="book.xlsx")
    enter(session, 0, 0, "9")
    session = reloaded(session)
    opening.read_again(session, session.tag, sheet="Second")
    assert session.table.names == ["a", "b", "y"]
    opening.read_again(session, session.tag, sheet="First")
    assert cells(session.table)["x"] == ["9", "2"]


@pytest.mark.parametrize(("sheet", "names_its_sheet"), [("Third", True), ("Second", False)])
def test_a_link_opens_the_sheet_that_it_was_made_for(sheet, names_its_sheet):
    sender, reader = uploaded(BOOK), Session()
    opening.read_again(sender, sender.tag, sheet=sheet)
    reader.open_link({key: value for key, value in sender.query().items() if names_its_sheet or key != "sheet"})
    assert cells(uploaded(BOOK, reader).table) == cells(sender.table)
    assert not reader.problem and reader.tag not in reader.unconfirmed


def test_a_link_waits_for_a_file_of_its_own_shape():
    sender, reader = uploaded(), Session()
    sender.change(response=0, predictors=(2,), lam=7.0)
    reader.open_link(sender.query())
    uploaded("p,q,r,s\n1,2,3,4\n5,3,1,9\n", reader)
    assert reader.table is None and "3 columns" in reader.problem
    uploaded(session=reader)
    assert (chosen(reader), reader.settings.lam) == (("a", ["y"]), 7)
    opening.choose(reader, list(reader.store.titles)[1])
    assert reader.table.names == ["p", "q", "r", "s"]


def test_an_edit_made_before_a_restart_finds_its_row_after_it():
    session = uploaded()
    send(session, "delete_rows", rows=[[0, 1]])
    session = reloaded(session)
    enter(session, 1, 0, "44")
    assert cells(session.table)["a"] == ["44", "9"]


def test_what_the_first_release_kept_in_a_tab_is_restored():
    before, session = uploaded(), Session()
    session.open_link(before.query())
    kept = {"tag": before.tag, "name": "mine.csv", "copied": "", "query": before.query(), "cells": before.own.packed}
    send(session, "restore", tables=[kept], files={})
    assert cells(session.table) == cells(before.table)


def test_a_new_response_gets_a_new_guess_at_its_predictors():
    session = uploaded("id,price,size,garage\n1,200,80,1\n2,310,120,2\n3,150,60,0\n4,280,95,2\n")
    assert chosen(session) == ("price", ["size", "garage"]) and session.tag in session.unconfirmed
    table_actions.choose_response(session, 2)
    assert chosen(session) == ("size", ["price", "garage"])
    assert table_actions.left_out(session) == {"an identifier": ["id"]}


def test_blank_tables_and_copies_of_bundled_datasets_never_push_out_an_upload():
    session = uploaded()
    for _ in range(12):
        opening.begin_blank(session)
        opening.choose(session, "cyclists")
    assert len(session.store.tables) == 2 and not session.refusals
    for _ in range(12):
        opening.choose(session, "cyclists")
        send(session, "delete_rows", rows=[[0, 1]])
    assert "Earlier table 7: mine.csv" in session.store.titles.values()
    assert "“Cyclists, edited” (11 × 2) has left the list" in session.refusals[0]


def test_what_a_session_holds_is_bounded():
    session = Session()
    for _ in range(6):
        table = Table(tuple(Column(f"c{j}", np.full(MAX_ROWS, 0.5)) for j in range(20)))
        opening.begin(session, UserTable(table, table))
    assert len(session.store.tables) == 2 and len(session.refusals) == 4


def test_a_table_with_too_many_columns_opens_with_as_many_as_may_be():
    session = uploaded("\n".join(",".join(f"{(row * j) % 7 + row}.5" for j in range(503)) for row in range(1, 5)))
    assert len(session.settings.predictors) == 500
    assert len(table_actions.left_out(session)["over the size limit"]) == 2
