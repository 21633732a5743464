"""Changes to the table on screen and to its choice of columns. Each works whole or raises DataError."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.errors import DataError
from explorer.session.columns import same_columns, usual_columns, usual_view
from explorer.session.files import Report
from explorer.session.session import Session
from explorer.session.table_store import UserTable
from explorer.settings import OWN
from explorer.tables import datasets, edit
from explorer.tables.reader.names import distinct
from explorer.tables.roles import default_predictors
from explorer.tables.table import Table


def current_table(session: Session) -> Table:
    if session.table is None:
        raise DataError("The table is not here.")
    return session.table


def commit(session: Session, table: Table, gesture: object = None, **fields: Any) -> None:
    """Keep an edit, with the same columns chosen. Editing a bundled dataset makes a copy of it the visitor's own."""
    before, old = session.settings, current_table(session)
    columns = same_columns(before, old, table) or usual_columns(table)
    fields = {"data": OWN, "table": session.tag, "frame": (), **columns, **fields}
    own = session.own or UserTable(
        old, old, f"{datasets.DATASETS[before.data].title}, edited", session.tag, before.data
    )
    session.store.remember(own.tag, before, replace(before, **fields), gesture)
    session.keep(replace(own, table=table, edited=True))
    session.update(**fields)


def fill_blank(session: Session, reading: Table, report: Report) -> None:
    """Put a whole pasted table into a blank one, whose names stay if the text had no header."""
    blank = current_table(session)
    ids = (*blank.column_ids, *edit.new_ids(len(reading.columns)))[: len(reading.columns)]
    rows = [*blank.row_ids.tolist(), *edit.new_ids(len(reading))][: len(reading)]
    table = Table(reading.columns, row_ids=np.array(rows), column_ids=ids)
    if table.names == distinct([""] * len(blank.columns)):
        table = edit.rename_columns(table, 0, blank.names)
        report = replace(report, notes=tuple(note for note in report.notes if "V1" not in note))
    commit(session, table, **usual_view(table))
    session.keep(replace(session.store.tables[session.tag], report=report))
    session.unconfirmed.add(session.tag)
    session.wants_lambda = True


def undo(session: Session) -> None:
    """The table goes back, and so do the columns chosen then, unless others have been chosen since."""
    if not session.store.can_undo(session.tag):
        return
    now, table = session.settings, current_table(session)
    step = session.store.undo(session.tag)
    earlier = step.state.table if step.state else datasets.load(step.before.data)
    chosen_since = (now.response, now.predictors) != (step.after.response, step.after.predictors)
    columns = same_columns(now, table, earlier) if chosen_since else None
    session.copy_tag = step.tag  # edits still on their way go on naming it
    session.update(
        data=step.before.data,
        table=step.before.table,
        frame=step.before.frame,
        **columns or {"response": step.before.response, "predictors": step.before.predictors},
    )


def reset(session: Session) -> None:
    """Back to the table as it was opened. Undo takes this back."""
    if not (own := session.own) or own.table is own.original:
        return
    # A deleted column comes back in the role that it had.
    table, view = own.table, session.settings
    for step in reversed(session.store.history):
        if step.tag == own.tag and not set(own.original.column_ids) <= set(table.column_ids):
            table, view = step.state.table if step.state else own.original, step.before
    commit(session, own.original, **same_columns(view, table, own.original) or {})


def predictors_are_guessed(session: Session) -> bool:
    """Whether the visitor has neither confirmed nor changed them."""
    table, now = current_table(session), session.settings
    return session.tag in session.unconfirmed and now.predictors == default_predictors(table, now.response)[0]


def choose_response(session: Session, column_id: int) -> None:
    """While the predictors are still the guess, they are guessed again. Otherwise the old response takes its place."""
    table, now = current_table(session), session.settings
    if column_id not in table.column_ids or not table.columns[new := table.column_ids.index(column_id)].numeric:
        raise DataError("That column is no longer a column of numbers in this table.")
    if predictors_are_guessed(session):
        predictors = default_predictors(table, new)[0]
    else:
        predictors = tuple(sorted(now.response if index == new else index for index in now.predictors))
    session.change(response=new, predictors=predictors)


def choose_predictors(session: Session, column_ids: list[int]) -> None:
    chosen = (at for at, column in enumerate(current_table(session).column_ids) if column in column_ids)
    session.change(predictors=tuple(at for at in chosen if at != session.settings.response))


def left_out(session: Session) -> dict[str, list[str]]:
    """The names of the columns that the guess leaves out, and the visitor has not added, under each reason."""
    table, now = current_table(session), session.settings
    names: dict[str, list[str]] = {}
    for index, reason in default_predictors(table, now.response)[1].items():
        if index not in now.predictors:
            names.setdefault(reason, []).append(table.columns[index].name)
    return names
