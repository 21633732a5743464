"""Streamlit's widgets and text, tied to the session."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import streamlit as st

from explorer.session.session import Session
from explorer.ui import channel
from explorer.ui.state import current_session, draw_page, widget_value

_SERIAL = count()


@dataclass
class _Widget:
    key: str
    options: object
    used: bool = False  # by the visitor, since it was last shown


def bound(name: str, value: object, on_change: Callable[[Any], object], options: object = None) -> dict[str, Any]:
    """Arguments that make a widget show `value`. The session holds the state, never the widget.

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
            on_change(widget_value(widget.key))

    return {"key": widget.key, "on_change": act(changed)}


def setting(session: Session, field: str) -> dict[str, Any]:
    return bound(field, getattr(session.settings, field), lambda value: session.change(**{field: value}))


def act(action: Callable[[], object]) -> Callable[[], None]:
    """Every widget's callback. It comes after whatever was typed before it, and its refusal becomes a message."""
    session = current_session()

    def callback() -> None:
        channel.receive(session)  # Streamlit would call the channel's own callback last
        with session.attempt():
            action()
        draw_page()

    return callback


def fresh_key(name: str) -> tuple[str, Callable[[], None]]:
    """A widget's key, and a function that has an empty widget take its place."""
    keys = st.session_state.setdefault("keys", {})
    return keys.setdefault(name, f"{name} {next(_SERIAL)}"), lambda: keys.pop(name, None)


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
