"""Python's end of web/courier.js: messages come in; acknowledgements and the table to keep go out."""

from typing import Any

import streamlit as st

from explorer.tables import links
from explorer.ui import components, inbox
from explorer.ui.desk import Desk, Own
from explorer.ui.widgets import current_visit, write_address

_KEY = "courier"
_STORAGE = 5_000_000  # characters; about what browsers allow a tab


@st.fragment
def courier() -> None:
    visit = current_visit()
    if visit.page == "explore" and not visit.desk.held:
        write_address(visit, visit.query())
    data = {
        "session": visit.session,
        "heard": visit.heard,
        "wanted": visit.table is None,
        "tables": None if visit.desk.held else [_to_keep(visit.desk, own) for own in visit.desk.tables.values()],
    }
    visit.desk.held = False  # until the next move says so, in case the release never comes
    components.channel(_KEY, data, _receive)


def _receive() -> None:
    visit, outbox = current_visit(), st.session_state[_KEY].get("outbox")
    if not outbox or outbox["session"] != visit.session:
        return
    fresh = [message for message in outbox["messages"] if message["number"] > visit.heard]
    visit.desk.stored = set(outbox["stored"])
    drawn = visit.drawn
    inbox.receive(visit, fresh)
    # The browser has already drawn a λ that is one of its stops, so this fragment alone runs, to write the address.
    slid = all(message["type"] == "lambda" for message in fresh)
    if not (slid and drawn is not None and visit.settings.lam in drawn):
        st.rerun()


def _to_keep(desk: Desk, own: Own) -> dict[str, Any]:
    """The cells go only until the tab has them, and are empty if they could never fit."""
    about = {
        "tag": own.tag,
        "version": own.version,
        "name": own.name,
        "copied": own.copied,
        "query": links.to_query(desk.views[own.tag]),
    }
    if own.version in desk.stored:
        return about
    return about | {"cells": own.packed if len(own.packed) <= _STORAGE else ""}
