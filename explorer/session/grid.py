"""What the grid in the browser is told of the table on screen: all its ids, and the cells in and near sight."""

from itertools import pairwise

import numpy as np

from explorer.notation import count
from explorer.session.ids import to_runs
from explorer.session.session import Session
from explorer.tables.reader import are_numbers
from explorer.tables.reader.notes import quote
from explorer.tables.table import Table

MOST_CELLS = 200_000  # at once, as for copying
_FIRST_CELLS, _FIRST_COLUMNS = 5_000, 40
_LABEL, _LABEL_START = 60, 16  # characters
_TYPOS_SHOWN = 6


def snapshot(session: Session, table: Table) -> dict[str, object]:
    settings, own = session.settings, session.own
    roles = dict.fromkeys(settings.predictors, "predictor") | {settings.response: "response"}
    (top, bottom), (left, right) = _window(session, table)
    shown = table.columns[left:right]
    incomplete = np.any([table.columns[index].missing[top:bottom] for index in roles], axis=0)
    return {
        "table": session.tag,
        "rows": to_runs(table.row_ids),
        "columns": [
            {"id": id_, "name": column.name, "label": label, "numeric": column.numeric, "role": roles.get(index, "")}
            for index, (id_, column, label) in enumerate(
                zip(table.column_ids, table.columns, labels(table.names), strict=True)
            )
        ],
        "top": top,
        "left": left,
        "cells": [column.texts(top, bottom) for column in shown],
        "typos": [[row - top for row in column.typos if top <= row < bottom] for column in shown],
        "unused": np.flatnonzero(incomplete).tolist(),
        "most_cells": MOST_CELLS,
        "can_undo": session.store.can_undo(session.tag),
        "can_reset": bool(own and own.table is not own.original),
    }


def labels(names: list[str]) -> list[str]:
    """Long names, cut so that what tells each from the one most like it shows."""
    ordered = sorted(name for name in names if len(name) > _LABEL)
    shared = [0, *(_shared_start(*pair) for pair in pairwise(ordered)), 0]
    cut = {name: _label(name, max(shared[at : at + 2])) for at, name in enumerate(ordered)}
    short = [cut.get(name, name) for name in names]
    return short if len(set(short)) == len(names) else names


def _shared_start(first: str, second: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), len(first))


def _label(name: str, shared: int) -> str:
    if shared > _LABEL - _LABEL_START:
        word = max(name.rfind(" ", 0, shared) + 1, shared - _LABEL_START)
        name = f"{name[:_LABEL_START]}…{name[word:]}"
    return name if len(name) <= _LABEL + 1 else f"{name[:_LABEL]}…"


def typo_notes(table: Table) -> list[str]:
    """A sentence for each cell that is no number in a column of numbers."""
    first = [(column, row) for column in table.columns for row in sorted(column.typos)[:_TYPOS_SHOWN]][:_TYPOS_SHOWN]
    names, notes = dict(zip(table.names, labels(table.names), strict=True)) if first else {}, []
    for column, row in first:
        text = column.typos[row]
        unsure = "," in text and are_numbers([text])
        fault = "has a comma that could mark thousands or decimals" if unsure else "is not a number"
        advice = " Write it like 1234 or 1.234." * unsure
        notes.append(
            f"{quote(text)} in row {row + 1:,} of “{names[column.name]}” {fault}, so it counts as missing.{advice}"
        )
    if more := sum(len(column.typos) for column in table.columns) - len(first):
        notes.append(f"So {'does' if more == 1 else 'do'} {count(more, 'more cell')}.")
    return notes


def _window(session: Session, table: Table) -> tuple[tuple[int, int], tuple[int, int]]:
    if session.window is None:
        width = min(len(table.columns), _FIRST_COLUMNS)
        return (0, _FIRST_CELLS // width), (0, width)
    (top, bottom), (left, right) = session.window.rows, session.window.columns
    width = max(1, min(right, len(table.columns)) - left)
    return (top, min(bottom, top + MOST_CELLS // width)), (left, right)
