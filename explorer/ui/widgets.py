"""Streamlit's widgets, text and address bar, tied to the visit."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import streamlit as st

from explorer.ui.visit import Visit

_SERIAL = count()


@dataclass
class _Widget:
    key: str
    options: object
    used: bool = False  # by the visitor, since it was last shown


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit


def bound(name: str, value: object, on_change: Callable[[Any], object], options: object = None) -> dict[str, Any]:
    """Arguments that make a widget show `value`. The visit holds the state, never the widget.

    Every message from the browser repeats every widget's value, so one that is already on its way would undo
    whatever Python has changed since. A widget whose value or `options` change from elsewhere therefore gives
    way to a new one, and is no longer heard.
    """
    state = st.session_state
    widgets = state.setdefault("widgets", {})
    widget = widgets.get(name)
    if widget is None or widget.options != options or (state.get(widget.key, value) != value and not widget.used):
        widget = widgets[name] = _Widget(f"{name} {next(_SERIAL)}", options)
    if widget.key not in state or state[widget.key] != value:
        state[widget.key] = value
    widget.used = False

    def changed() -> None:
        if widgets[name] is widget:
            widget.used = True
            on_change(state[widget.key])

    return {"key": widget.key, "on_change": act(changed)}


def setting(visit: Visit, field: str) -> dict[str, Any]:
    return bound(field, getattr(visit.settings, field), lambda value: visit.change(**{field: value}))


def act(action: Callable[[], object]) -> Callable[[], None]:
    """A callback whose refusal becomes a message."""

    def callback() -> None:
        with current_visit().attempt():
            action()

    return callback


def say(text: str, style: str = "quiet", role: str = "note") -> None:
    """Text as it is. Streamlit's own text elements would read a column name as Markdown."""
    st.html(f'<p class="{style}" role="{role}">{html.escape(text)}</p>')


def alert(text: str) -> None:
    say(text, "notice", "alert")


def small_table(columns: Mapping[str, Sequence[str]]) -> None:
    """One line for each column."""
    rows = (
        f'<tr><th scope="row">{html.escape(name)}</th>{"".join(f"<td>{html.escape(cell)}</td>" for cell in cells)}</tr>'
        for name, cells in columns.items()
    )
    st.html(f'<table class="given">{"".join(rows)}</table>')


def arrival(visit: Visit, page: str) -> Mapping[str, str] | None:
    """The query to open, if the visitor has just come to this page or has gone back or forward."""
    query, visit.returned_to = visit.returned_to, None
    if visit.page != page:
        if visit.page == "explore":
            visit.parked = visit.settings
        visit.page, visit.address, visit.drawn, visit.problem = page, None, None, ""
        return st.query_params.to_dict()
    return query


def whole_number(visit: Visit, query: Mapping[str, str], key: str, usual: int, least: int, most: int) -> int:
    text = query.get(key, str(usual))
    if text.isdecimal() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    visit.problem = f"This link is damaged, so another value is used for: {key}."
    return usual


def write_address(visit: Visit, query: Mapping[str, str]) -> None:
    if query != visit.address:
        visit.address = query
        st.query_params.from_dict(query)
