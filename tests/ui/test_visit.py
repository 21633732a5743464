"""The visit and the browser's messages, without a browser."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import DataError
from explorer.tables import links
from explorer.tables.limits import MAX_ROWS
from explorer.tables.table import Column, Table
from explorer.ui import inbox, tabling
from explorer.ui.desk import Own, Source
from explorer.ui.visit import Visit


def send(visit, **message):
    inbox.receive(visit, [message | {"number": visit.heard + 1}])


def cells(table):
    return {column.name: column.texts() for column in table.columns}


def uploaded(text="a,b,y\n1.5,2,3\n4,6,5\n9,7,8\n"):
    visit = Visit()
    tabling.read(visit, Source(text.encode(), "mine.csv"))
    return visit


rows, columns = st.integers(0, 4), st.integers(0, 3)
texts = st.sampled_from(["", "2", "1,5", "1,234", "cat", "y"])
edits = st.one_of(
    st.fixed_dictionaries({"type": st.sampled_from(["cell", "paste"]), "row": rows, "column": columns, "text": texts}),
    st.fixed_dictionaries({"type": st.sampled_from(["rename", "delete_column"]), "column": columns, "text": texts}),
    st.fixed_dictionaries({"type": st.just("delete_row"), "row": rows}),
)


@given(st.lists(edits, max_size=12))
def test_any_edits_leave_a_usable_view_and_can_be_undone(messages):
    visit = uploaded()
    original = cells(visit.table)
    for message in messages:
        send(visit, **message)
        assert links.has_columns(visit.settings, visit.table)
    for _ in range(len(messages) + 1):
        tabling.undo(visit)
    assert (cells(visit.table), visit.settings.predictors) == (original, (0, 1))


def test_undo_keeps_a_later_choice_of_columns():
    visit = uploaded()
    send(visit, type="cell", row=0, column=0, text="2")
    visit.change(response=0, predictors=(1,))
    tabling.undo(visit)
    assert (cells(visit.table)["a"][0], visit.settings.response) == ("1.5", 0)


def test_copies_of_bundled_datasets_never_push_out_an_upload():
    visit = uploaded()
    for _ in range(12):
        tabling.choose(visit, "cyclists")
        send(visit, type="delete_row", row=0)
    assert "Earlier table 7: mine.csv" in visit.desk.titles.values()


def test_going_back_to_a_shared_link_keeps_later_edits():
    visit = uploaded()
    visit.desk.shared = visit.own
    shared = visit.query()
    send(visit, type="cell", row=0, column=0, text="44")
    visit.open_link(shared)
    assert (cells(visit.table)["a"][0], len(visit.desk.tables)) == ("44", 1)
    assert "cells" not in visit.query()


def test_a_link_waits_for_a_file_of_its_own_shape():
    sender, reader = uploaded(), Visit()
    sender.change(response=0, predictors=(2,), lam=7.0)
    reader.open_link(sender.query())
    tabling.read(reader, Source(b"p,q,r,s\n1,2,3,4\n5,3,1,9\n", "other.csv"))
    assert reader.table is None and "3 columns" in reader.problem
    tabling.read(reader, Source(b"a,b,y\n1.5,2,3\n4,6,5\n9,7,8\n", "mine.csv"))
    assert (reader.settings.response, reader.settings.predictors, reader.settings.lam) == (0, (2,), 7)
    tabling.choose(reader, list(reader.desk.titles)[1])
    assert reader.table.names == ["p", "q", "r", "s"]


def test_undo_brings_back_the_choice_to_restore_totals():
    visit = uploaded("x,y\n1,2\n2,5\nTotal,7\n")
    send(visit, type="cell", row=0, column=0, text="4")
    send(visit, type="undo")
    assert visit.desk.source[0] is visit.table


def test_a_new_typed_lambda_gives_the_range_back():
    visit = Visit()
    usual = visit.study().lambdas[-1]
    for text, last in (("1e40", 1e40), ("10", usual)):
        send(visit, type="typed_lambda", text=text)
        assert visit.study().lambdas[-1] == last


def test_a_message_sent_twice_acts_once():
    visit, message = uploaded(), {"type": "delete_row", "row": 0, "number": 1}
    inbox.receive(visit, [message])
    inbox.receive(visit, [message])
    assert len(visit.table) == 2


def test_a_refused_cell_stays_reported_until_it_is_mended():
    visit = uploaded()
    send(visit, type="cell", row=0, column=0, text="oops")
    send(visit, type="cell", row=1, column=0, text="3")
    assert "oops" in visit.problem
    send(visit, type="cell", row=0, column=0, text="3")
    assert not visit.problem


def test_one_visitor_cannot_reach_the_table_of_another():
    owner, other = uploaded(), Visit()
    owner.study()
    other.open_link(owner.query())
    assert other.table is None
    assert owner.studio is not other.studio is Visit().studio


def test_too_many_predictors_change_nothing():
    visit = uploaded()
    before = visit.table
    wide = "\n".join(",".join(f"{(row * j) % 7}.5" for j in range(503)) for row in range(1, 5))
    with pytest.raises(DataError, match="limit is 500"):
        tabling.read(visit, Source(wide.encode(), "wide.csv"))
    assert visit.table is before


def test_what_a_visit_holds_is_bounded():
    visit = Visit()
    for _ in range(6):
        table = Table(tuple(Column(f"c{j}", np.full(MAX_ROWS, 0.5)) for j in range(20)))
        tabling.begin(visit, Own(table, table))
    assert len(visit.desk.tables) == 2
    assert "make room" in visit.hint


@pytest.mark.parametrize("lam", ["5e-324", "1e-30", "1e150", "0.30000000000000004"])
@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_any_lambda_in_a_link_becomes_a_stop(lam, method):
    visit = Visit()
    visit.open_link({"data": "longley", "method": method, "lam": lam})
    study = visit.study()
    assert float(lam) in study.lambdas
    assert visit.studio.scene("editor", study, visit.settings)
