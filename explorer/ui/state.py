"""The visitor's session, which Streamlit keeps between runs."""

import streamlit as st

from explorer.memory.budget import BUDGET
from explorer.session.session import Session
from explorer.session.visitors import VISITORS
from explorer.ui.workarounds import connection_check


def current_session() -> Session:
    """Not for callbacks: see `widget_value` in workarounds.py."""
    if "session" not in st.session_state:
        st.session_state["session"] = newcomer = Session()
        newcomer.turned_away = not BUDGET.make_room(0)
    session: Session = st.session_state["session"]
    note_run(session)
    return session


def note_run(session: Session) -> None:
    """From now until its end, the session gives up nothing that this run could be using."""
    VISITORS.note(session, connection_check())
