"""The visitor's session, which Streamlit keeps between runs."""

import streamlit as st

from explorer.session.session import Session


def current_session() -> Session:
    """Not for callbacks: see `widget_value` in workarounds.py."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
