"""Ways to get, change and get back a table. Each works whole or raises DataError, having changed nothing."""

from dataclasses import replace
from typing import Any

from explorer.errors import DataError
from explorer.settings import OWN, Settings
from explorer.tables import datasets, edit, links
from explorer.tables.limits import check_predictors
from explorer.tables.packing import unpack
from explorer.tables.reader import AmbiguousNumbers, read_table
from explorer.tables.table import Table
from explorer.ui.desk import Own, Source, usual_columns
from explorer.ui.visit import Visit

_REPLACED = "This replaces your earlier table. Undo brings that one back."


def choose(visit: Visit, key: str) -> None:
    visit.open_data(visit.desk.view if key == OWN else datasets.opening(key))


def read(visit: Visit, source: Source) -> None:
    try:
        table = read_table(source.content, sheet=source.sheet, decimal=source.decimal, keep_footer=source.keep_footer)
    except DataError as error:
        visit.desk.undecided = source if isinstance(error, AmbiguousNumbers) else None
        raise
    begin(visit, table, source.name)
    if table.footer_rows or len(table.sheets) > 1:
        visit.desk.source = source


def begin(visit: Visit, table: Table, name: str = "") -> None:
    """Make a new table the visitor's own. If a link was waiting for its file, the link's view stays."""
    own, seen = Own(table, name), visit.settings
    if visit.table is None and seen.predictors and links.has_columns(seen, table):
        view = replace(seen, table=own.tag)
    else:
        view = Settings(OWN, own.tag, **usual_columns(table))
        check_predictors(len(view.predictors))
        if len(view.predictors) > 1:
            view = replace(view, scaling="standardize")
    visit.desk.put(own, seen)
    visit.desk.start = own, view
    visit.open_data(view)
    visit.change(editing=True, **({"a": seen.a, "b": seen.b, "shift": seen.shift} if view.view else {}))


def begin_blank(visit: Visit) -> None:
    begin(visit, edit.blank())


def commit(visit: Visit, table: Table, gesture: object = None, **fields: Any) -> None:
    """Keep an edit. Editing a bundled dataset makes a copy of it the visitor's own."""
    desk, seen = visit.desk, visit.settings
    if not links.has_columns(replace(seen, **fields), table):
        fields |= usual_columns(table)
    if seen.data == OWN and desk.own:
        own = replace(desk.own, table=table)
    else:
        own = Own(table)
        desk.start = Own(datasets.load(seen.data), tag=own.tag), replace(seen, data=OWN, table=own.tag)
        visit.hint = _REPLACED if desk.own else ""
    desk.put(own, seen, gesture)
    visit.change(data=OWN, table=own.tag, **{"frame": ()} | fields)


def delete_column(visit: Visit, table: Table, column: int) -> None:
    smaller, seen = edit.delete_column(table, column), visit.settings
    kept = tuple(index - (index > column) for index in seen.predictors if index != column)
    chosen = {"response": seen.response - (seen.response > column), "predictors": kept}
    commit(visit, smaller, **(usual_columns(smaller) if column == seen.response else chosen))


def undo(visit: Visit) -> None:
    if visit.desk.history:
        now, seen = visit.settings, visit.desk.undo()
        same_table = seen.table == now.table or seen.data != OWN
        visit.open_data(replace(seen, lam=now.lam, scaling=now.scaling) if same_table and now.table else seen)


def can_reset(visit: Visit) -> bool:
    start = visit.desk.start
    return bool(start and start[0] and start[0].tag == visit.settings.table and start[0].table is not visit.table)


def reset(visit: Visit) -> None:
    """Back to the table as it was opened. Undo takes this back too."""
    if visit.desk.start and can_reset(visit):
        own, view = visit.desk.start
        visit.desk.put(own, visit.settings)
        visit.change(response=view.response, predictors=view.predictors)


def restore(visit: Visit, cells: str, name: str, query: dict[str, str]) -> None:
    """Take back the table that the tab kept. One that came with the link takes precedence."""
    desk, view = visit.desk, links.from_query(query).settings
    desk.searched = True
    if not cells or view.data != OWN or (desk.own and desk.own.packed == cells):
        return
    own = Own(unpack(cells), name, view.table)
    if desk.own:
        desk.remember(own, view, view)
        visit.hint = _REPLACED
        return
    usual_columns(own.table)  # refuses a table without numbers
    desk.own, desk.view, desk.start, desk.stored = own, view, (own, view), own.version
    if visit.table is own.table:
        visit.show(visit.settings)
