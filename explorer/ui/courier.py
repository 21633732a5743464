"""Python's end of web/courier.js: messages come in; acknowledgements and the table to keep go out."""

from typing import Any

import streamlit as st

from explorer.tables import links
from explorer.ui import components, inbox
from explorer.ui.visit import Visit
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
        "table": _to_keep(visit),
    }
    components.channel(_KEY, data, _receive)


def _receive() -> None:
    visit, outbox = current_visit(), st.session_state[_KEY].get("outbox")
    if not outbox or outbox["session"] != visit.session:
        return
    fresh = [message for message in outbox["messages"] if message["number"] > visit.heard]
    visit.desk.stored = outbox.get("stored") or visit.desk.stored
    drawn = visit.drawn
    inbox.receive(visit, fresh)
    # The browser has already drawn a λ that is one of its stops, so this fragment alone runs, to write the address.
    slid = all(message["type"] == "lambda" for message in fresh)
    if not (slid and drawn is not None and visit.settings.lam in drawn):
        st.rerun()


def _to_keep(visit: Visit) -> dict[str, Any] | None:
    desk = visit.desk
    if desk.held:
        return None
    if desk.own is None:  # Undo can take the table away altogether
        return {"version": "none", "cells": "", "gone": True} if desk.stored not in ("", "none") else None
    about = {"version": desk.own.version, "name": desk.own.name, "query": links.to_query(desk.view)}
    if desk.stored == desk.own.version:
        return about
    return about | {"cells": desk.own.packed if len(desk.own.packed) <= _STORAGE else ""}
