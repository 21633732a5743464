"""Streamlit's widgets and text, tied to the session."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from explorer.session.session import Session
from explorer.ui import channel, workarounds
from explorer.ui.state import current_session


def bound(name: str, value: object, on_change: Callable[[Any], object], options: object = None) -> dict[str, Any]:
    """Arguments that make a widget show `value`. The session holds the state, never the widget."""
    key, changed = workarounds.controlled_widget(name, value, on_change, options)
    return {"key": key, "on_change": act(changed)}


def setting(session: Session, field: str) -> dict[str, Any]:
    return bound(field, getattr(session.settings, field), lambda value: session.change(**{field: value}))


def act(action: Callable[[], object]) -> Callable[[], None]:
    """Every widget's callback. It comes after whatever was typed before it, and its refusal becomes a message."""
    session = current_session()

    def attempt() -> None:
        with session.attempt():
            action()

    return workarounds.widget_callback(lambda: channel.receive(session), attempt)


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
