"""What came of the visitor's last actions, where that is not what they expected. It floats over every page."""

from functools import partial

import streamlit as st

from explorer.session import edits
from explorer.session.session import Session
from explorer.ui.widgets import act, alert


def show(session: Session) -> None:
    if session.hint:
        st.toast(session.hint, duration=6)
        session.hint = ""
    if session.refusals or session.pending_paste:
        with st.container(key="replies", gap="xsmall"):
            _refusals(session)
            _paste_question(session)


def _refusals(session: Session) -> None:
    if seen := len(session.refusals):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            alert(" ".join(session.refusals))
            st.button("Dismiss", on_click=act(lambda: setattr(session, "refusals", session.refusals[seen:])))


def _paste_question(session: Session) -> None:
    if pending := session.pending_paste:
        alert(f"Nothing is pasted yet. {pending.question}")
        with st.container(horizontal=True, gap="xsmall"):
            for label, mark in pending.answers.items():
                st.button(label, on_click=act(partial(edits.answer_paste, session, mark)))
            st.button("Cancel", on_click=act(lambda: setattr(session, "pending_paste", None)))
