"""Bring a table, choose its columns, edit it."""

from dataclasses import replace

import numpy as np
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.charts.scene import encode
from explorer.tables import edit, limits
from explorer.tables.reader import Reading, notes
from explorer.tables.table import Table
from explorer.ui import components, tabling
from explorer.ui.desk import Source
from explorer.ui.visit import Visit
from explorer.ui.widgets import act, alert, bound, say

_PAGE_ROWS, _PAGE_CELLS = 25, 160


def panel(visit: Visit) -> None:
    _sources(visit)
    table = visit.table
    with st.container(key="reading", gap="xsmall"):
        _reading(visit)
    if table is not None:
        _columns(visit, table)
        _editor(visit, table)


def _sources(visit: Visit) -> None:
    key = f"upload{st.session_state.setdefault('uploads', 0)}"
    st.file_uploader(
        "Upload a CSV, text or Excel file",
        key=key,
        on_change=act(lambda: _uploaded(visit, key)),
        help=f"Up to {limits.SUMMARY}.",
    )
    with st.container(horizontal=True):
        with st.popover("Paste a table"), st.form("paste", border=False):
            st.text_area("Paste rows from a spreadsheet or a text file", height=180, key="pasted", width=340)
            pasted = act(lambda: tabling.read(visit, Source(st.session_state["pasted"].encode(errors="replace"), "")))
            st.form_submit_button("Read it", on_click=pasted)
        st.button("Blank table", on_click=act(lambda: tabling.begin_blank(visit)))


def _uploaded(visit: Visit, key: str) -> None:
    """Read the file, then free Streamlit's copy of it and leave an empty uploader."""
    file, context = st.session_state[key], get_script_run_ctx()
    if file is not None and context is not None:
        st.session_state["uploads"] += 1
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        tabling.read(visit, Source(file.getvalue(), file.name))


def _reading(visit: Visit) -> None:
    desk = visit.desk
    if visit.problem:
        alert(visit.problem)
    if visit.problem and (undecided := desk.undecided):
        with st.container(horizontal=True):
            st.button(
                "Decimal point: 1,234.5", on_click=act(lambda: tabling.read(visit, replace(undecided, decimal=".")))
            )
            st.button(
                "Decimal comma: 1.234,5", on_click=act(lambda: tabling.read(visit, replace(undecided, decimal=",")))
            )
    if (own := visit.own) is None:
        return
    table = own.table
    said = table.notes if isinstance(table, Reading) else notes.typos(table.columns)
    if said:
        say(" ".join([f"{own.name}:"] * bool(own.name) + list(said)), "notice", "status")
    if isinstance(table, Reading) and desk.source and desk.source[0] is table:
        source = desk.source[1]
        if len(table.sheets) > 1:
            sheet = bound("sheet", table.sheet, lambda name: tabling.read(visit, replace(source, sheet=name)))
            st.selectbox("Sheet", table.sheets, **sheet)
        if table.footer_rows:
            keep = bound("footer", source.keep_footer, lambda on: tabling.read(visit, replace(source, keep_footer=on)))
            st.toggle("Restore the totals and notes", **keep)


def _columns(visit: Visit, table: Table) -> None:
    settings, names = visit.settings, table.names

    def respond(name: str) -> None:
        """The old response takes the new one's place, if that was a predictor."""
        new, now = names.index(name), visit.settings
        visit.change(response=new, predictors=tuple(sorted(now.response if j == new else j for j in now.predictors)))

    def predict(chosen: list[str]) -> None:
        visit.change(
            predictors=tuple(j for j, name in enumerate(names) if name in chosen and j != visit.settings.response)
        )

    numeric = [column.name for column in table.columns if column.numeric]
    st.selectbox("Response", numeric, **bound("response", names[settings.response], respond, tuple(names)))
    others = [name for j, name in enumerate(names) if j != settings.response]
    chosen = bound("predictors", [names[j] for j in settings.predictors], predict, tuple(names))
    st.multiselect("Predictors", others, placeholder="None: fit the baseline alone", wrap=False, **chosen)


def _editor(visit: Visit, table: Table) -> None:
    size = max(3, min(_PAGE_ROWS, _PAGE_CELLS // len(table.columns)))
    own, start = visit.own, min(visit.first_row, max(0, len(table) - 1))

    def add_row() -> None:
        if visit.table is not None:
            tabling.commit(visit, edit.add_row(visit.table))
            visit.first_row = visit.first_row if len(table) < start + size else len(table) - size // 2

    def add_column() -> None:
        if visit.table is not None:
            tabling.commit(visit, edit.add_column(visit.table))

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Add row", on_click=act(add_row))
        st.button("Add column", on_click=act(add_column))
        st.button("Undo", disabled=not visit.desk.steps(own), on_click=act(lambda: tabling.undo(visit)))
        st.button("Reset", disabled=not own or own.original is table, on_click=act(lambda: tabling.reset(visit)))
    components.scene("grid", encode(_grid(visit, table, start, min(start + size, len(table)))))
    if len(table) > size:
        first = bound("first_row", start + 1, lambda row: setattr(visit, "first_row", row - 1))
        st.number_input(f"Show {size} of {len(table):,} rows, from row", 1, len(table), step=size, **first)


def _grid(visit: Visit, table: Table, start: int, stop: int) -> dict[str, object]:
    settings = visit.settings
    roles = dict.fromkeys(settings.predictors, "predictor") | {settings.response: "response"}
    incomplete = np.any([table.columns[index].missing[start:stop] for index in roles], axis=0)
    rows = list(zip(*(column.texts(start, stop) for column in table.columns), strict=True))
    return {
        "kind": "grid",
        "names": table.names,
        "roles": [roles.get(index, "not used") for index in range(len(table.columns))],
        "rows": rows + [()] * (stop == len(table)),  # a blank row to type into
        "start": start,
        "total": len(table),
        "unused": (start + np.flatnonzero(incomplete)).tolist(),
        "typos": [(row, j) for j, column in enumerate(table.columns) for row in column.typos if start <= row < stop],
        "heard": visit.heard,
    }
