"""What each of the browser's messages does."""

import math
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from explorer.charts.views import candidates
from explorer.errors import DataError
from explorer.lessons.practice.numerals import read
from explorer.model.inputs import LARGEST_VALUE, price
from explorer.model.spec import METHODS
from explorer.tables import edit
from explorer.tables.table import Table
from explorer.ui import tabling
from explorer.ui.desk import usual_columns
from explorer.ui.visit import Visit

Message = dict[str, Any]


def receive(visit: Visit, messages: list[Message]) -> None:
    for message in messages:
        if message["number"] > visit.heard:
            visit.heard, visit.desk.held = message["number"], bool(message.get("held"))
            with visit.attempt():
                _HANDLERS[message["type"]](visit, message)


def typed_number(text: str) -> float:
    """1.5, 1,5, 3/2 or 2e-3. The error never repeats the text."""
    if re.fullmatch(r"\s*[-−+]?[1-9]\d{0,2}(,\d{3})+\s*", text):
        raise DataError("That comma could mark thousands or decimals. Write it like 1234 or 1.234.")
    value = read(text)
    if value is None or abs(value) > LARGEST_VALUE:
        raise DataError("Type one number below 1e50, such as 1.5 or 3/2 or 2e-3.")
    return float(value)


def type_lambda(visit: Visit, text: str, factor: float = 1.0) -> None:
    """`factor` is the typed value's ratio to λ."""
    try:
        visit.go_to(price(typed_number(text) / factor))
    except DataError as error:
        visit.hint = str(error)


def _choose(visit: Visit, message: Message) -> None:
    visit.change(lam=price(message["lam"]))
    if message.get("method") in METHODS:
        visit.change(method=message["method"], penalized=bool(message["penalized"]))


def _slide(visit: Visit, message: Message) -> None:
    """Unlike other changes, this leaves a message in place, so that the page does not jump."""
    problem = visit.problem, visit.problem_cell
    visit.change(lam=price(message["lam"]))
    visit.problem, visit.problem_cell = problem


def _candidate(visit: Visit, message: Message) -> None:
    which, line = candidates.dragged(visit.study().sample, visit.settings, message["id"], message["x"], message["y"])
    visit.change(**{"ab"[which]: line})


def _table(visit: Visit) -> Table:
    if visit.table is None:
        raise DataError("The table is not here, so that edit was not made.")
    return visit.table


def _point(visit: Visit, message: Message) -> None:
    table, settings, row = _table(visit), visit.settings, message["id"]
    if row is None:  # the first row after the last that holds anything
        filled = np.flatnonzero(np.any([~column.missing for column in table.columns], axis=0))
        typos = [at for column in table.columns for at in column.typos]
        row = max([-1, *filled[-1:], *typos]) + 1
    values = {settings.response: message["y"], **dict.fromkeys(settings.predictors[:1], message["x"])}
    frame = tuple(map(float, message["frame"][:4]))
    tabling.commit(visit, edit.set_numbers(table, int(row), values), message["gesture"], frame=frame)


def _cell(visit: Visit, message: Message) -> None:
    """A refused cell stays reported while typing goes on elsewhere."""
    table, cell = _table(visit), (message["row"], message["column"])
    standing = (visit.problem, visit.problem_cell) if visit.problem_cell not in (None, cell) else ("", None)
    visit.problem_cell = cell
    for _ in range(min(message["row"] - len(table), 100)):  # blank rows skipped by fast typing
        table = edit.add_row(table)
    tabling.commit(visit, edit.set_cells(table, *cell, [[message["text"]]]))
    visit.problem, visit.problem_cell = standing


def _paste(visit: Visit, message: Message) -> None:
    table = _table(visit)
    pasted = edit.paste_cells(table, min(message["row"], len(table)), message["column"], message["text"])
    was_blank = all(column.missing.all() for column in table.columns)
    tabling.commit(visit, pasted, **(usual_columns(pasted) if was_blank else {}))


def _shift(visit: Visit, message: Message) -> None:
    if math.isfinite(message["value"]):
        visit.change(shift=float(message["value"]))


def _query(text: str) -> dict[str, str]:
    return dict(parse_qsl(text.removeprefix("?"), keep_blank_values=True))


_HANDLERS: dict[str, Callable[[Visit, Message], None]] = {
    "lambda": _slide,
    "typed_lambda": lambda visit, message: type_lambda(visit, message["text"]),
    "choose": _choose,
    "shift": _shift,
    "candidate": _candidate,
    "point": _point,
    "cell": _cell,
    "paste": _paste,
    "rename": lambda visit, message: tabling.commit(
        visit, edit.rename_column(_table(visit), message["column"], message["text"])
    ),
    "delete_row": lambda visit, message: tabling.commit(
        visit, edit.delete_row(_table(visit), int(message["row"])), frame=visit.settings.frame
    ),
    "delete_column": lambda visit, message: tabling.delete_column(visit, _table(visit), message["column"]),
    "undo": lambda visit, message: tabling.undo(visit),
    "restore": lambda visit, message: tabling.restore(visit, message["tables"]),
    "unstored": lambda visit, message: visit.desk.unstored.add(message["version"]),
    "back": lambda visit, message: setattr(visit, "returned_to", _query(message["query"])),
}
