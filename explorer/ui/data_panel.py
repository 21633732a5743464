"""The data panel: uploading or pasting a table, how it was read, and the grid that edits it."""

import streamlit as st

from explorer.charts.scene import encode
from explorer.memory.budget import BUDGET, BULKY
from explorer.session import grid, opening
from explorer.session.files import File, Report
from explorer.session.session import Session
from explorer.tables import limits
from explorer.ui import components
from explorer.ui.widgets import OnChange, act, alert, bound, bound_list, say
from explorer.ui.workarounds import resettable_key, take_upload, widget_value

_GRID = encode({"kind": "grid"})  # its cells come through the channel


def panel(session: Session) -> None:
    """Typos are listed under the grid, so that it never moves under the pointer."""
    _sources(session)
    with st.container(key="reading", gap="xsmall"):
        if session.problem:
            alert(session.problem)
        if session.own and session.own.report:
            _reading(session, session.own.name, session.own.report)
    if session.table is not None:
        components.scene("grid", _GRID)
        if typos := grid.typo_notes(session.table):
            alert(" ".join(typos))


def _sources(session: Session) -> None:
    upload, empty_uploader = resettable_key("upload")
    paste, close_paste_box = resettable_key("paste")

    def uploaded() -> None:
        if file := take_upload(upload):
            empty_uploader()
            if file.size > BULKY:
                BUDGET.arrived()
            opening.bring(session, File(file.getvalue(), file.name))

    def pasted() -> None:
        if (text := widget_value(f"{paste} text")).strip():
            close_paste_box()
            opening.bring(session, File(text.encode(errors="replace")))

    label = "Upload a CSV, text, Excel, Stata or SPSS file"
    st.file_uploader(label, key=upload, on_change=act(uploaded), help=f"Up to {limits.SUMMARY}.")
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste a table", key=paste), st.form(f"{paste} form", border=False):
            st.text_area("Paste rows from a spreadsheet or a text file", height=180, key=f"{paste} text", width=340)
            st.form_submit_button("Read it", on_click=act(pasted))
        st.button("Blank table", on_click=act(lambda: opening.begin_blank(session)))
        own, tag, file = session.own, session.tag, session.store.files.get(session.tag)
        if own and own.report and file and file.has_lines:
            st.button("Change how it is read", on_click=act(lambda: opening.open_preview(session, tag)))


def _reading(session: Session, name: str, report: Report) -> None:
    say(" ".join([f"{name}:"] * bool(name) + list(report.notes)), "notice small", "status")
    tag, file = session.tag, session.store.files.get(session.tag)
    if file is None:
        if report.sheet_number:
            say("To choose another sheet, upload the workbook again. It was too large to keep.")
        return

    def read_with(name: str) -> OnChange:
        return lambda chosen: opening.read_again(session, tag, **{name: chosen})

    def switch(label: str, name: str) -> None:
        st.toggle(label, **bound(name, getattr(file.options, name), read_with(name), tag))

    if report.sheet_number:
        st.selectbox("Sheet", **bound_list("sheet", report.sheets, report.sheet, read_with("sheet"), tag))
    if report.footer_rows:
        switch("Keep the totals and notes as rows", "keep_footer")
    if report.na_columns:
        switch("Keep NA as a category", "keep_na")
