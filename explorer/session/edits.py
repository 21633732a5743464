"""What each edit from the grid or a chart does, once its ids are turned into positions."""

import re
from typing import assert_never

import numpy as np
from msgspec.structs import replace

from explorer.errors import DataError, FullError
from explorer.memory import needs
from explorer.memory.budget import BUDGET
from explorer.session import messages, opening
from explorer.session.files import File
from explorer.session.ids import Runs, from_runs
from explorer.session.session import PendingPaste, Session
from explorer.session.table_actions import commit, reset, undo
from explorer.tables import edit, entry
from explorer.tables.reader import AmbiguousNumbers, Mark, split_range
from explorer.tables.reader.notes import quote
from explorer.tables.table import Table


class _OutdatedError(DataError):
    """What an edit was made on is no longer on screen."""


def apply(session: Session, message: messages.Edit) -> None:
    """A refused edit changes nothing, and joins the refusals that the visitor sees."""
    if session.pending_paste:  # answered later, it would overwrite this edit
        session.refusals.append(f"{_not_done(session.pending_paste.message)}: its question was not answered.")
        session.pending_paste = None
    try:
        if message.table != session.tag or session.table is None:
            raise _OutdatedError("it was for a table that is no longer on screen")
        with BUDGET.turn(_need(session.table, message)):
            _apply(session, session.table, message)
    except DataError as error:
        refusal = f"{_not_done(message)}: {error}." if isinstance(error, _OutdatedError) else str(error)
        if isinstance(error, FullError):
            refusal = f"{_not_done(message)}. {error}"
        if refusal not in session.refusals:  # a drag repeats itself
            session.refusals.append(refusal)


def answer_paste(session: Session, decimal: Mark) -> None:
    if session.pending_paste:
        message, session.pending_paste = session.pending_paste.message, None
        apply(session, replace(message, decimal=decimal))


def _apply(session: Session, table: Table, message: messages.Edit) -> None:
    match message:
        case messages.SetCells():
            table = _with_new_rows(table, message.new_rows)
            rows, columns = _rows(table, message.rows), [_column(table, column) for column in message.columns]
            commit(session, entry.set_cells(table, rows, columns, message.text, session.settings.response))
        case messages.Paste():
            _paste(session, table, message)
        case messages.SetPoint():
            _set_point(session, table, message)
        case messages.RenameColumn():
            commit(session, edit.rename_column(table, _column(table, message.column), message.text))
        case messages.SetKind():
            if (column := _column(table, message.column)) == session.settings.response:
                raise DataError(f"{quote(table.names[column])} is the response, so it stays numbers.")
            commit(session, entry.set_kind(table, column, message.numeric))
        case messages.AddColumn():
            if message.column not in table.column_ids:
                commit(session, edit.add_columns(table, [message.column]))
        case messages.DeleteRows():  # what is gone already needs no refusal
            if len(rows := np.flatnonzero(np.isin(table.row_ids, from_runs(message.rows)))):
                commit(session, edit.delete_rows(table, rows), frame=session.settings.frame)
        case messages.DeleteColumns():
            if columns := [at for at, column in enumerate(table.column_ids) if column in message.columns]:
                commit(session, edit.delete_columns(table, columns))
        case messages.Undo():
            undo(session)
        case messages.Reset():
            reset(session)
        case _:
            assert_never(message)


def _need(table: Table, message: messages.Edit) -> int:
    """Most edits copy only the columns that they touch."""
    match message:
        case messages.Paste():
            return needs.editing(table, len(table.columns), message.text)
        case messages.SetCells(new_rows=()):
            return needs.editing(table, len(message.columns))
        case messages.SetCells() | messages.DeleteRows() | messages.SetPoint(id=None):
            return needs.editing(table, len(table.columns))
    return needs.editing(table, 2)


def _paste(session: Session, table: Table, message: messages.Paste) -> None:
    if table.blank and _is_whole_table(message.text):
        opening.read(session, File(message.text.encode(errors="replace")), replaces=session.tag)
        return
    table = _with_new_rows(table, message.new_rows)
    row = None if message.row is None else _row(table, message.row)
    column, response = _column(table, message.column), session.settings.response
    whole_lines = not table.columns[column].numeric and not re.search(r'[\t"]', message.text)  # as in Smith, Ann
    try:
        lines = message.text.splitlines()
        block = [[line] for line in lines] if whole_lines else split_range(message.text, message.decimal)
        commit(session, entry.paste(table, row, column, block, response, message.decimal))
    except AmbiguousNumbers as error:
        if message.decimal:
            raise
        answers: dict[str, Mark] = {"Decimal point: 1,234.5": ".", "Decimal comma: 1.234,5": ","}
        if split_range(message.text, ".") != split_range(message.text, ","):
            answers = {"Separate columns": ".", "Decimal comma": ","}
        session.pending_paste = PendingPaste(message, str(error), answers)


def _is_whole_table(text: str) -> bool:
    """Whether text has several rows and columns and some number, so that it is read as a file would be."""
    try:
        block = split_range(text)
    except AmbiguousNumbers:
        return True
    return len(block) > 1 and max(map(len, block)) > 1 and bool(re.search(r"\d", text))


def _set_point(session: Session, table: Table, message: messages.SetPoint) -> None:
    row = int(table.filled_rows.max(initial=-1)) + 1 if message.id is None else _row(table, message.id)
    values = {_column(table, message.y_column): message.y}
    if message.x_column is not None:
        values[_column(table, message.x_column)] = message.x
    same_chart = list(values) == [session.settings.response, *session.settings.predictors]
    frame = (*message.frame, session.settings.penalized) * same_chart
    commit(session, entry.set_numbers(table, row, values), message.gesture, frame=frame)


def _with_new_rows(table: Table, ids: Runs) -> Table:
    new = from_runs(ids)
    return edit.add_rows(table, new[~np.isin(new, table.row_ids)].tolist())


def _rows(table: Table, ids: Runs) -> edit.Positions:
    wanted = from_runs(ids)
    rows = np.flatnonzero(np.isin(table.row_ids, wanted))
    if len(rows) < max(1, len(wanted)):
        raise _OutdatedError("its row is no longer in the table")
    return rows


def _row(table: Table, row: int) -> int:
    return int(_rows(table, ((row, 1),))[0])


def _column(table: Table, column: int) -> int:
    if column not in table.column_ids:
        raise _OutdatedError("its column is no longer in the table")
    return table.column_ids.index(column)


def _not_done(message: messages.Edit) -> str:
    match message:
        case messages.SetCells() | messages.Paste() | messages.RenameColumn() if message.text.strip():
            return f"{quote(' '.join(message.text.split()))} was not entered"
        case messages.DeleteRows() | messages.DeleteColumns():
            return "A deletion was not made"
        case messages.SetPoint():
            return "A point was not set"
        case _:
            return "A change was not made"
