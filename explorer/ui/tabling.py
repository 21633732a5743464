"""Ways to get, change and get back a table. Each works whole or raises DataError, having changed nothing."""

import gc
from dataclasses import replace
from typing import Any

from explorer.errors import DataError
from explorer.notation import count
from explorer.settings import OWN, Settings
from explorer.tables import datasets, edit, links
from explorer.tables.limits import check_predictors
from explorer.tables.packing import unpack
from explorer.tables.reader import AmbiguousNumbers, read_table
from explorer.tables.table import Table
from explorer.ui.desk import MOST_CELLS, MOST_TABLES, Own, Source, usual_columns
from explorer.ui.visit import Visit

_LARGE = 2_000_000  # bytes


def choose(visit: Visit, key: str) -> None:
    """`key` names a bundled dataset, or is the tag of one of the visitor's tables."""
    if key in datasets.DATASETS or key in visit.desk.views:
        visit.open_data(visit.desk.views.get(key) or datasets.opening(key))


def _make_room(size: int) -> None:
    """Full collections are rare, so the tables of visitors who have left may still be in memory."""
    if size > _LARGE:
        gc.collect()


def read(visit: Visit, source: Source) -> None:
    _make_room(len(source.content))
    try:
        table = read_table(source.content, sheet=source.sheet, decimal=source.decimal, keep_footer=source.keep_footer)
    except DataError as error:
        visit.desk.undecided = source if isinstance(error, AmbiguousNumbers) else None
        raise
    before, shown = visit.desk.source, visit.own
    again = before and before[1].content is source.content  # another sheet, say: still the same entry in the list
    own = replace(shown, table=table, original=table) if shown and again else Own(table, table, source.name)
    if visit.table is None and visit.settings.columns:
        _answer_link(visit, own)
    else:
        begin(visit, own)
    visit.desk.source = (table, source) if table.footer_rows or len(table.sheets) > 1 else None


def _answer_link(visit: Visit, own: Own) -> None:
    """A link names columns by position, so it keeps waiting for a table of the shape that it was made with."""
    waiting, width = visit.settings, len(own.table.columns)
    if width == waiting.columns and links.has_columns(waiting, own.table):
        visit.keep(own)
        visit.show(replace(waiting, table=own.tag, editing=True))
        return
    begin(visit, own)
    visit.show(waiting)
    visit.problem = (
        f"That file does not match the link, whose table had {count(waiting.columns, 'column')} and numbers in "
        f"column {waiting.response + 1}. Bring the right one, or choose Your table in the list to open this one."
    )


def begin(visit: Visit, own: Own) -> None:
    view = Settings(OWN, own.tag, **usual_columns(own.table))
    check_predictors(len(view.predictors))
    visit.keep(own)
    visit.open_data(replace(view, scaling="standardize" if len(view.predictors) > 1 else "raw"))
    visit.change(editing=True)


def begin_blank(visit: Visit) -> None:
    table = edit.blank()
    begin(visit, Own(table, table))


def commit(visit: Visit, table: Table, gesture: object = None, **fields: Any) -> None:
    """Keep an edit. Editing a bundled dataset makes a copy of it the visitor's own."""
    if not links.has_columns(replace(visit.settings, **fields), table):
        fields |= usual_columns(table)
    if visit.own:
        own = replace(visit.own, table=table)
    else:
        key = visit.settings.data
        own = Own(table, datasets.load(key), f"{datasets.DATASETS[key].title}, edited", copied=key)
    visit.keep(own, gesture)
    visit.change(data=OWN, table=own.tag, **{"frame": ()} | fields)


def delete_column(visit: Visit, table: Table, column: int) -> None:
    smaller, seen = edit.delete_column(table, column), visit.settings
    kept = tuple(index - (index > column) for index in seen.predictors if index != column)
    chosen = {"response": seen.response - (seen.response > column), "predictors": kept}
    commit(visit, smaller, **(usual_columns(smaller) if column == seen.response else chosen))


def undo(visit: Visit) -> None:
    """The table goes back. The view does too only as far as the edit had changed it."""
    if not (own := visit.own) or not visit.desk.steps(own):
        return
    now, seen = visit.settings, visit.desk.undo(own)
    visit.change(data=seen.data, table=seen.table, frame=seen.frame)
    table = visit.table
    same_columns = table is not None and len(table.columns) == len(own.table.columns) and links.has_columns(now, table)
    visit.change(**({} if same_columns else {"response": seen.response, "predictors": seen.predictors}))


def reset(visit: Visit) -> None:
    """Back to the table as it was opened, with the same columns chosen where it has them. Undo takes this back."""
    if own := visit.own:
        names, now = own.original.names, visit.settings
        response, *predictors = (own.table.names[index] for index in (now.response, *now.predictors))
        if {response, *predictors} <= set(names):
            kept = tuple(sorted(map(names.index, predictors)))
            commit(visit, own.original, response=names.index(response), predictors=kept)
        else:
            commit(visit, own.original, **usual_columns(own.original))


def restore(visit: Visit, kept: list[dict[str, Any]]) -> None:
    """Take back the tables that the tab kept. They count as older than one that came with the link."""
    desk = visit.desk
    restored: dict[str, Own] = {}
    desk.searched = True
    _make_room(sum(len(entry["cells"]) for entry in kept))
    for entry in reversed(kept[-MOST_TABLES:]):
        if sum(len(own.table) * len(own.table.columns) for own in restored.values()) > MOST_CELLS:
            break
        view = links.from_query(entry["query"]).settings
        if view.data == OWN and not (desk.shared and desk.shared.packed == entry["cells"]):
            with visit.attempt():
                table = unpack(entry["cells"])
                usual_columns(table)  # refuses a table without numbers
                copied = entry["copied"] if entry["copied"] in datasets.DATASETS else ""
                original = datasets.load(copied) if copied else table
                restored[view.table] = Own(table, original, entry["name"], view.table, copied)
                desk.views[view.table] = view
    desk.tables = dict(reversed(restored.items())) | desk.tables
    if visit.settings.table in restored:
        problem = visit.problem
        visit.show(visit.settings)
        visit.problem = problem
