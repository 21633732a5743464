"""Edits name what they were made on, so they mean the same however late they arrive."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.session import edits, grid, handlers, links, opening, table_actions
from explorer.session.session import Session
from tests.session.visitor import cells, chosen, enter, send, uploaded

ELEVENS = "x,y\n" + "".join(f"{11 * row},{row}\n" for row in range(1, 7))

ids, texts = st.integers(0, 4), st.sampled_from(["", "2", "1,5", "1,234", "cat", "y", "1\t2\n3\t4", "p\nq"])
runs = ids.map(lambda row: [[row, 1]])
kinds = ["set_cells", "paste", "rename_column", "set_kind", "add_column", "delete_rows", "delete_columns", "reset"]
messages = st.fixed_dictionaries(
    {
        "type": st.sampled_from(kinds),
        "row": st.none() | ids,
        "rows": runs,
        "new_rows": st.just([]) | runs,
        "column": ids,
        "columns": st.lists(ids, min_size=1, max_size=2),
        "text": texts,
        "numeric": st.booleans(),
    }
)


@given(st.lists(messages, max_size=12), st.booleans())
def test_any_edits_leave_a_usable_view_and_can_be_undone(sent, bundled):
    session = Session() if bundled else uploaded()
    original = cells(session.table), chosen(session)
    for message in sent:
        send(session, **message)
        assert links.has_columns(session.settings, session.table)
        assert len(set(session.table.row_ids)) == len(session.table) == len(session.table.columns[-1].values)
    for _ in sent:
        send(session, "undo")
    assert (cells(session.table), chosen(session)) == original


def test_deletes_and_typing_reach_the_rows_that_were_meant():
    session = uploaded(ELEVENS)
    send(session, "delete_rows", rows=[[1, 1]])
    enter(session, 4, 1, "50")
    for _ in "double click":
        send(session, "delete_rows", rows=[[3, 1]])
    assert cells(session.table) == {"x": ["11", "33", "55", "66"], "y": ["1", "3", "50", "6"]}
    assert session.refusals == []


def test_every_edit_that_no_longer_applies_is_refused_by_name():
    session = uploaded(ELEVENS)
    earlier = session.tag
    send(session, "delete_rows", rows=[[1, 1]])
    enter(session, 1, 1, "71")
    enter(session, 0, 9, "72")
    opening.choose(session, "cyclists")
    enter(session, 0, 0, "73", table=earlier)
    assert session.own is None and "73" not in cells(session.store.tables[earlier].table)["x"]
    assert session.refusals == [
        "“71” was not entered: its row is no longer in the table.",
        "“72” was not entered: its column is no longer in the table.",
        "“73” was not entered: it was for a table that is no longer on screen.",
    ]


def test_edits_on_their_way_follow_a_bundled_dataset_into_its_copy_and_through_undo():
    session = Session()
    tag = session.tag
    enter(session, 0, 0, "1", table=tag)
    send(session, "undo", table=tag)
    assert session.settings.data == "cyclists"
    enter(session, 1, 0, "2", table=tag)
    enter(session, 2, 0, "3", table=tag)
    assert (session.table.columns[0].texts(0, 3), len(session.store.tables)) == (["-6", "2", "3"], 1)


def test_a_lambda_stays_with_the_view_that_it_was_typed_in():
    session = Session()
    earlier = session.view_id
    opening.choose(session, "diabetes")
    send(session, "type_lambda", text="777", view=earlier)
    assert session.settings.lam == 2000 and "not used" in session.hint


def test_a_message_sent_twice_acts_once_and_a_malformed_one_is_answered():
    session = uploaded()
    enter(session, 0, 0, "2")
    enter(session, 0, 0, "3")
    message = {"type": "undo", "table": session.tag, "number": 3}
    handlers.receive(session, [message, message, {"type": "cell", "number": 4}])
    assert (cells(session.table)["a"][0], session.last_ack) == ("2", 4)
    assert "Reload" in session.problem


def test_a_new_row_and_its_first_cell_are_undone_together():
    session = uploaded()
    enter(session, 901, 0, "5", new_rows=[[900, 2]])
    assert cells(session.table)["a"] == ["1.5", "4", "9", "", "5"]
    send(session, "undo")
    assert len(session.table) == 3


def test_every_typo_is_reported_until_it_is_mended():
    session = uploaded()
    enter(session, 0, 0, "oops")
    enter(session, 1, 1, "1,234")
    first, second = grid.typo_notes(session.table)
    assert "“oops” in row 1 of “a” is not a number" in first and "thousands or decimals" in second
    enter(session, 0, 0, "3")
    assert grid.typo_notes(session.table) == [second]


def test_undo_keeps_a_later_choice_of_columns():
    session = uploaded()
    enter(session, 0, 0, "2")
    session.change(response=0, predictors=(1,))
    send(session, "undo")
    assert (cells(session.table)["a"][0], chosen(session)) == ("1.5", ("a", ["b"]))


def test_reset_and_undo_keep_the_response_through_a_rename():
    session = uploaded()
    table_actions.choose_response(session, 0)
    send(session, "rename_column", column=0, text="first")
    send(session, "reset")
    assert chosen(session) == ("a", ["b", "y"])
    send(session, "undo")
    assert chosen(session) == ("first", ["b", "y"])


def test_reset_gives_a_deleted_response_its_role_back():
    session = uploaded()
    send(session, "delete_columns", columns=[2])
    enter(session, 0, 0, "2")
    send(session, "reset")
    assert chosen(session) == ("y", ["a", "b"])


def test_codes_become_indicators_and_the_response_stays_numbers():
    session = uploaded()
    send(session, "set_kind", column=1, numeric=False)
    send(session, "set_kind", column=2, numeric=False)
    assert session.paths().problem.design.names == ["a", "b: 2", "b: 6", "b: 7"]
    assert session.refusals == ["“y” is the response, so it stays numbers."]


def blank_with_paste(text):
    session = Session()
    opening.begin_blank(session)
    send(session, "paste", row=0, column=0, text=text)
    return session


@pytest.mark.parametrize(
    "text", ["1,2\n2,4", "a;b\n1,5;2\n3;4,5\n", "p q r\n1 2 3\n4 5 7", "a\tb\n1\t2\n2\t5\nTotal\t7"]
)
def test_a_table_pasted_into_a_blank_grid_means_what_its_file_does(text):
    session = blank_with_paste(text)
    assert [*cells(session.table).values()] == [*cells(uploaded(text).table).values()]
    send(session, "undo")
    assert session.table.blank


def test_an_ambiguous_paste_waits_for_an_answer():
    session = blank_with_paste("1.200\n950")
    assert session.table.blank and "1.200" in session.pending_paste.question
    edits.answer_paste(session, session.pending_paste.answers["Decimal comma: 1.234,5"])
    assert cells(session.table)["x"][:2] == ["1200", "950"]


@pytest.mark.parametrize(
    ("answer", "result"),
    [("Separate columns", (["1", "2"], ["5", "5"])), ("Decimal comma", (["1.5", "2.5"], ["2", "6"]))],
)
def test_pairs_pasted_among_other_cells_can_be_one_column_or_two(answer, result):
    session = uploaded()
    send(session, "paste", row=0, column=0, text="1,5\n2,5")
    edits.answer_paste(session, session.pending_paste.answers[answer])
    assert (cells(session.table)["a"][:2], cells(session.table)["b"][:2]) == result


def test_lines_pasted_into_categories_keep_their_commas():
    session = uploaded("who,x,y\nA,1,2\nB,2,5\n")
    send(session, "paste", row=0, column=0, text="Flat 1, 2\nFlat 3, 4\n")
    assert cells(session.table) == {"who": ["Flat 1, 2", "Flat 3, 4"], "x": ["1", "2"], "y": ["2", "5"]}


def test_the_grid_gets_any_part_of_a_long_table_without_a_new_page():
    session = uploaded("x,y\n" + "".join(f"{row}.5,{row % 7}\n" for row in range(30_000)))
    assert not send(session, "show_cells", rows=[20_000, 20_002], columns=[0, 1])
    snapshot = grid.snapshot(session, session.table)
    assert (snapshot["rows"], snapshot["cells"]) == (((0, 30_000),), [["20000.5", "20001.5"]])


def test_long_names_are_cut_where_they_are_alike():
    question = "On a scale from one to five, how satisfied were you with the following part of the course"
    names = [f"{question}: {part} (leave blank if you did not take part)" for part in ("lectures", "labs", "exam")]
    labels = grid.labels([*names, "short"])
    assert [part in label for part, label in zip(("lectures", "labs", "exam", "short"), labels, strict=True)] == [
        True
    ] * 4
    assert max(map(len, labels)) <= 61


def test_a_paste_that_waits_for_an_answer_never_overwrites_later_typing():
    session = uploaded()
    send(session, "paste", row=0, column=0, text="1,200\n950")
    enter(session, 1, 0, "955")
    edits.answer_paste(session, ".")
    assert cells(session.table)["a"] == ["1.5", "955", "9"]
    assert session.refusals == ["“1,200 950” was not entered: its question was not answered."]


def test_the_notes_on_a_paste_are_about_that_paste():
    assert not any("V1" in note for note in blank_with_paste("1\t2\n3\t4").own.report.notes)
    session = uploaded()
    send(session, "set_cells", rows=[[0, 3]], columns=[0, 1, 2], text="")
    send(session, "paste", row=0, column=0, text="p\tq\n1\t2\n3\t5")
    assert (session.table.names, session.own.name) == (["p", "q"], "")
