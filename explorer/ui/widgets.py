"""Streamlit's widgets and text, tied to the session."""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from explorer.errors import FullError
from explorer.session.session import Session
from explorer.ui import channel, workarounds
from explorer.ui.state import current_session

OnChange = Callable[[Any], object]


def bound(name: str, value: object, on_change: OnChange, subject: object = None) -> dict[str, Any]:
    """Arguments that make a toggle, slider or box show `value`. The session holds the state, never the widget.

    A new `subject`, such as another table, makes a new widget.
    """
    return _controlled(name, value, on_change, subject) | {"value": value}


def bound_buttons(name: str, value: object, on_change: OnChange, subject: object = None) -> dict[str, Any]:
    """The same for pills, a segmented control or a multiselect."""
    return _controlled(name, value, on_change, subject) | {"default": value}


def bound_list(
    name: str, options: Iterable[object], value: object, on_change: OnChange, subject: object = None
) -> dict[str, Any]:
    """The same for a selectbox, with its options."""
    listed = list(options)
    index = listed.index(value) if value in listed else None
    return _controlled(name, None if index is None else value, on_change, subject) | {"options": listed, "index": index}


def setting(session: Session, field: str) -> dict[str, Any]:
    return bound(field, getattr(session.settings, field), lambda value: session.change(**{field: value}))


def _controlled(name: str, value: object, on_change: OnChange, subject: object) -> dict[str, Any]:
    key, changed = workarounds.controlled_widget(name, value, on_change, subject)
    return {"key": key, "on_change": act(changed)}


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


def failure(error: Exception, try_again: Callable[[], object] = lambda: None) -> None:
    """Why something is not shown. A server that is full may have room later."""
    alert(str(error))
    if isinstance(error, FullError):
        st.button("Try again", on_click=act(try_again))


def small_table(columns: Mapping[str, Sequence[str]]) -> None:
    """One line for each column."""
    rows = (
        f'<tr><th scope="row">{html.escape(name)}</th>{"".join(f"<td>{html.escape(cell)}</td>" for cell in cells)}</tr>'
        for name, cells in columns.items()
    )
    st.html(f'<table class="given">{"".join(rows)}</table>')
