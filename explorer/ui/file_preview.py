"""A file's raw lines, with a control for each thing that the reader can be told. Every question leads here."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.charts.scene import Node, announced, element, encode, scrolling
from explorer.errors import FullError
from explorer.notation import count
from explorer.session import opening
from explorer.session.files import PendingFile
from explorer.session.session import Session
from explorer.tables.reader import Preview
from explorer.tables.reader.notes import listed, quote
from explorer.ui import components, waiting
from explorer.ui.widgets import OnChange, act, alert, bound, bound_list, failure, say
from explorer.ui.workarounds import postpone

_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar", "": "None: one column"}
_DECIMALS = {"": "As the numbers show", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def page(session: Session, pending: PendingFile) -> None:
    session.drawn = None
    try:
        with waiting.stoppable(session, "Reading the file"):
            file, preview = pending.file, pending.file.preview
    except FullError as error:
        failure(error)
        _cancel_button(session)
        return
    with st.container(key="file_preview", gap="small"):
        title = f"How should {quote(file.name, 80) if file.name else 'the pasted text'} be read?"
        components.scene("preview_title", encode(element("div.step", announced("h2", title))))
        with st.container(key="notices"):
            if pending.question:  # it stays once answered, or the controls would move under the pointer
                alert(pending.question)
        if preview:
            _controls(session, preview)
        with st.container(horizontal=True, vertical_alignment="center"):
            accept = postpone(lambda: opening.accept_preview(session))
            st.button("Open the table", type="primary", on_click=act(accept))
            _cancel_button(session)
            say(_outcome(preview, pending.question), "prose", "status")
        if preview:
            components.scene("preview_lines", encode(_lines(preview)))


def _cancel_button(session: Session) -> None:
    st.button("Cancel", on_click=act(lambda: setattr(session, "pending_file", None)))


def _controls(session: Session, preview: Preview) -> None:
    options, last = preview.options, max(1, preview.line_count)

    def change(name: str, meaning: Callable[[Any], object] = lambda value: value) -> OnChange:
        return lambda value: opening.set_option(session, **{name: meaning(value)})

    def choose(label: str, titles: Mapping[str, str], shown: object, on_change: OnChange, width: int) -> None:
        chosen = bound_list(f"preview {label}", titles, shown, on_change)
        st.selectbox(label, format_func=titles.__getitem__, width=width, **chosen)

    def line(label: str, name: str, least: int) -> None:
        shown = min(max(getattr(options, name) or least, least), last)
        st.number_input(label, least, last, width=150, **bound(f"preview {name}", shown, change(name)))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(preview.sheets) > 1:
            choose("Sheet", {name: name for name in preview.sheets}, options.sheet, change("sheet"), 180)
        line("Header row (0: none)", "header", 0)
        line("First row of data", "first_row", 1)
        line("Last row of data", "last_row", 1)
        if options.separator is not None:
            names = _SEPARATORS | {options.separator: _SEPARATORS.get(options.separator, options.separator)}
            choose("Separator", names, options.separator, change("separator"), 150)
        choose("Decimal mark", _DECIMALS, options.decimal or "", change("decimal", lambda mark: mark or None), 200)
        codes = bound("preview missing", "; ".join(options.missing), change("missing", _codes))
        st.text_input("Missing-value codes", placeholder="such as −200; 999", width=170, autocomplete="off", **codes)
        st.toggle("Turn rows into columns", **bound("preview transpose", options.transpose, change("transpose")))


def _codes(text: str) -> tuple[str, ...]:
    """A comma before a digit is a decimal mark."""
    return tuple(filter(None, map(str.strip, re.split(r";|,(?!\d)", text))))


def _outcome(preview: Preview | None, question: str) -> str:
    if preview is None or preview.reading is None:
        problem = preview.problem if preview and preview.problem != question else ""
        return f"It cannot be opened with these settings. {problem}"
    names = preview.reading.names
    size = f"{count(len(preview.reading), 'row')} and {count(len(names), 'column')}"
    return f"These settings give {size}: {listed(names)}."


def _lines(preview: Preview) -> Node:
    options, rows, previous = preview.options, [], 0
    for number, cells in preview.lines:
        if number > previous + 1:
            rows.append(element("tr.gap", element("th", "⋮", scope="row")))
        is_data = (options.first_row or 1) <= number <= (options.last_row or preview.line_count)
        is_data &= not (preview.reading and number in preview.reading.skipped)
        role = "header" if number == options.header else "data" if is_data else "left out"
        style = role.replace(" ", "-") + ".asked" * (number == preview.line)
        head = element("th", f"{number:,}", scope="row"), element("td.role", role if any(cells) else "")
        rows.append(element(f"tr.{style}", *head, *(element("td", cell) for cell in cells)))
        previous = number
    return scrolling("The lines of the file", element("table.lines", element("tbody", *rows)))
