"""Streamlit's widgets, text and address bar, tied to the visit."""

import html
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from explorer.ui.visit import Visit

# Every message from the browser repeats every widget's value. For this many seconds after Python has replaced
# one, the old value is an echo from a message already on its way, and not the visitor's choice.
_ECHO = 1.0


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    visit: Visit = st.session_state["visit"]
    return visit


def bound(key: str, value: object, on_change: Callable[[Any], object], options: object = None) -> dict[str, Any]:
    """Arguments that make a widget show `value`. The visit holds the state, never the widget.

    With `options`, a change in them makes a new widget and silences the old one, whose labels may now mislead.
    """
    name, key = key, key if options is None else f"{key} {hash(options)}"
    st.session_state[f"current {name}"] = key
    state, now = st.session_state, time.monotonic()
    replaced = [(at, old) for at, old in state.get("replaced", ()) if now - at < _ECHO]
    if key in state and state[key] != value:
        replaced.append((now, (key, state[key])))
    if key not in state or state[key] != value:
        state[key] = value
    state["replaced"] = replaced

    def changed() -> None:
        if state[f"current {name}"] != key:
            return
        if not any(old == (key, state[key]) and time.monotonic() - at < _ECHO for at, old in state["replaced"]):
            on_change(state[key])

    return {"key": key, "on_change": act(changed)}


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
