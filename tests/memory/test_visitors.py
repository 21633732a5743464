"""What visitors share, what they give up, and what they are told when the server is full."""

import io
import threading
import tracemalloc
import weakref
from contextlib import nullcontext

import msgspec
import numpy as np
import openpyxl
import pytest

from benchmarks import shapes
from explorer.errors import DataError, FullError
from explorer.memory import needs
from explorer.memory.budget import BUDGET
from explorer.session import handlers, tab_storage
from explorer.session.files import File
from explorer.session.session import Session
from explorer.session.visitors import GONE, IDLE, Visitors
from explorer.tables.packing import declared_size, pack, unpack
from explorer.views import VIEWS, overview
from tests.session.visitor import cells, enter, send, uploaded

LARGE = shapes.csv("12000x9")


class Room:
    def __init__(self):
        self.now, self.left = 0, set()
        self.visitors = Visitors(lambda: self.now)

    def visit(self, session):
        """A run, which is over afterwards."""
        name = id(session)
        run = threading.Thread(target=self.visitors.note, args=(session, lambda: name not in self.left))
        run.start()
        run.join()
        return session

    def leave(self, session):
        self.left.add(id(session))

    def squeeze(self):
        list(self.visitors.give_up())


@pytest.fixture
def fill(monkeypatch):
    """Leaves this many bytes free."""
    monkeypatch.setattr(BUDGET, "limit", 690 * needs.MB)
    return lambda free=-1: monkeypatch.setattr(BUDGET, "used", lambda: BUDGET.ceiling - free)


def kept_by_tab(session):
    kept = tab_storage.to_keep(session.store)
    session.store.stored = {table["version"] for table in kept["tables"]}
    return msgspec.to_builtins(kept)


def test_one_file_is_held_once_and_an_edit_is_seen_by_its_maker_alone():
    first, second = uploaded(LARGE), uploaded(bytes(bytearray(LARGE)), name="theirs.csv")
    assert first.table is second.table and first.paths() is second.paths()
    assert first.store.files[first.tag].content is second.store.files[second.tag].content
    assert (first.own.name, second.own.name) == ("mine.csv", "theirs.csv")
    before = cells(second.table)
    enter(first, 0, 0, "123")
    assert cells(first.table) != before == cells(second.table)


def test_one_link_is_unpacked_once_and_lasts_only_while_somebody_has_it():
    query = {"cells": pack(uploaded("x,y\n1,17\n2,19\n4,23\n").table), "y": "1", "x": "0"}
    first, second = Session(), Session()
    first.open_link(query)
    second.open_link(query)
    assert first.paths() is second.paths()
    table = weakref.ref(first.table)
    del first, second
    assert table() is None


def test_no_long_packed_string_is_kept_once_the_tab_has_it():
    session = uploaded(LARGE)
    for row in range(3):
        enter(session, row, 0, "1")
        assert kept_by_tab(session)["tables"][0]["cells"]
    kept_by_tab(session)
    assert not any("packed" in vars(own) for own in (session.own, *(step.state for step in session.store.history)))


def test_a_visitor_who_leaves_gives_back_the_fits_at_once_and_the_table_when_they_cannot_return():
    room = Room()
    session = room.visit(uploaded(LARGE + b"1,2,3,4,5,6,7,8,9,10\n"))
    paths, table = weakref.ref(session.paths()), weakref.ref(session.table)
    room.now += 1000
    assert not room.visitors.tidy(120, crowded=False)
    room.leave(session)
    room.now += GONE + 1
    assert room.visitors.tidy(120, crowded=False) and paths() is None and table() is not None
    room.now += 120
    assert room.visitors.tidy(120, crowded=False) and table() is None


@pytest.mark.parametrize("how", ["left", "idle"])
def test_a_table_that_is_left_to_the_tab_comes_back(how):
    room = Room()
    session = room.visit(uploaded(LARGE))
    session.change(editing=False, method="lasso")
    before, settings, name, kept = cells(session.table), session.settings, session.id, kept_by_tab(session)
    room.squeeze()
    assert session.table is not None
    room.leave(session) if how == "left" else None
    room.now += IDLE + 1
    room.squeeze()
    assert session.table is None and session.id != name
    send(session, "restore", **kept)
    assert cells(session.table) == before and session.settings == settings


@pytest.mark.parametrize("why", ["not yet stored", "did not fit", "undo steps", "running"])
def test_a_table_stays_if_its_visitor_would_lose_anything(why):
    room, session = Room(), uploaded(LARGE)
    session.change(editing=False)
    if why == "undo steps":
        enter(session, 0, 0, "1")
    if why != "not yet stored":
        kept_by_tab(session)
    if why == "did not fit":
        send(session, "not_stored", version=session.own.version)
    room.visitors.note(session, lambda: False) if why == "running" else room.visit(session)
    room.leave(session) if why != "undo steps" else None
    room.now += IDLE + 1
    room.squeeze()
    assert session.table is not None


def test_a_visitor_in_the_queue_holds_no_fits(monkeypatch):
    session, held = uploaded(LARGE + b"2,2,3,4,5,6,7,8,9,10\n"), []
    paths = weakref.ref(session.paths())

    def turn(need):
        session.drop_caches()
        held.append((need > 0, paths()))
        return nullcontext()

    monkeypatch.setattr(BUDGET, "turn", turn)
    session.queue_for_scene(overview.EDITABLE)
    assert held == [(True, None)]


def test_a_refused_upload_changes_nothing(fill):
    session = uploaded()
    before = session.table
    fill(20 * needs.MB)
    with pytest.raises(FullError):
        uploaded(shapes.csv("20001x19"), session)
    assert session.table is before and not session.pending_file
    assert uploaded("x,y\n1,2\n3,5\n").paths()  # small tables still open


def test_the_tab_keeps_its_copy_while_the_server_is_too_full_to_pack_an_edit(fill):
    session = uploaded(shapes.csv("60000x9"))
    kept_by_tab(session)
    fill(5 * needs.MB)
    enter(session, 0, 0, "123")
    session.store.shared = session.own
    assert session.own.edited and tab_storage.to_keep(session.store) is None and "cells" not in session.query()
    fill(200 * needs.MB)
    assert unpack(kept_by_tab(session)["tables"][0]["cells"]).columns[0].values[0] == 123


def test_a_refused_link_is_not_called_damaged(fill):
    query, session = {"cells": pack(uploaded("x,y\n1,7\n2,9\n4,3\n").table)}, Session()
    fill()
    session.open_link(query)
    assert session.turned_away and not session.problem


def test_edits_wait_in_the_browser_while_its_tables_are_refused(fill):
    earlier, session = uploaded(), Session()
    kept = kept_by_tab(earlier)
    session.open_link(earlier.query())
    fill()
    tab_tables = [{"type": "restore", "number": 1, **kept}]
    edit = {"type": "set_cells", "number": 2, "table": earlier.tag, "rows": [[0, 1]], "columns": [0], "text": "8"}
    handlers.receive(session, [*tab_tables, edit])
    assert session.turned_away and session.last_ack == 1 and not session.refusals
    fill(0)
    session.try_again()
    handlers.receive(session, [tab_tables[0] | {"number": 3}, edit | {"number": 4}])
    assert cells(session.table)["a"] == ["8", "4", "9"]


def test_a_small_workbook_is_light_work_and_one_that_needs_more_still_opens(fill):
    def workbook(*far):
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in (["x", "y"], [1, 2], [3, 5], [4, 9]):
            book.active.append(row)
        for cell in far:
            book.active[cell] = "note"
        book.save(file)
        return File(file.getvalue())

    fill(0)
    assert len(workbook().read()) == 3
    with pytest.raises(FullError):
        workbook("T90000").read()
    with pytest.raises(DataError, match="far outside"):  # more room would not help
        workbook("XFD1000000").read()
    fill(2 * needs.DEAREST_READING)
    assert len(workbook("T90000").read()) == 3


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["10000x4", "1000x60", "30x120"])
def test_the_needs_cover_what_the_work_takes(shape):
    content = shapes.csv(shape)
    session = uploaded(content)
    assert peak_of(File(content + b"\n").read) < needs.reading(content)
    assert peak_of(lambda: pack(session.table)) < needs.saving(session.table)
    packed = pack(session.table)
    assert peak_of(lambda: unpack(packed)) < needs.unpacking(*declared_size(packed))
    session.change(method="lasso")
    for view in (overview.EDITABLE, VIEWS["centring"], VIEWS["origin"], VIEWS["validation"]):
        session.drop_caches()
        peak = peak_of(lambda view=view: session.scene_cache.scene(view, session.paths(), session.settings))
        assert peak < needs.fitting(*np.shape(session.paths().problem.design.X)), view.title
