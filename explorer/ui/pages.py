"""The header and navigation, and the replies and the channel that every page ends with."""

from functools import cache

import streamlit as st

from explorer.errors import FullError
from explorer.memory.budget import BUDGET
from explorer.session.session import Session
from explorer.ui import explore, housekeeping, lessons, practice, replies, sharing, waiting
from explorer.ui.address import link_to
from explorer.ui.channel import channel, is_needed_first
from explorer.ui.state import current_session
from explorer.ui.widgets import failure
from explorer.ui.workarounds import current_page

housekeeping.start()

# Each has `arrive`, which opens a link's query, and `page`, which draws.
_PAGES = {"explore": explore, "lessons": lessons, "practice": practice}


@BUDGET.together()
def run() -> None:
    session = current_session()
    page = current_page([*_PAGES], session.destination[0] if session.destination else session.page)
    if not (session.page or session.destination):
        session.destination = page, st.query_params.to_dict()
    hidden = st.container(key="hidden")
    with hidden:
        waiting.begin_run(session)

    @cache  # once in a run
    def answer() -> None:
        with hidden:
            channel()

    if is_needed_first(session):
        answer()
    try:
        with st.container(key="page", gap="xsmall", height="stretch"):
            _draw(session)
        replies.show(session)
    except Exception:
        answer()  # a fault in one view must not leave the browser's messages unanswered
        raise
    answer()  # last, so that an acknowledgement means that its charts have been sent


def _draw(session: Session) -> None:
    try:
        if not session.turned_away:
            _arrive(session)
        if not session.turned_away:  # perhaps just now, for its link
            _header(session)
            _PAGES[session.page].page(session)
    except FullError as error:
        failure(error)
    if session.turned_away:
        failure(FullError(), session.try_again)


def _arrive(session: Session) -> None:
    if session.destination is None:
        return
    if session.page == "explore":
        session.explore_settings, session.large_type = session.settings, session.settings.projector
    session.page, query = session.destination
    session.address = session.drawn = session.half_open = session.on_screen = None
    session.problem = ""
    _PAGES[session.page].arrive(session, query)
    if not session.turned_away:
        session.destination = None


def _header(session: Session) -> None:
    exploring = session.page == "explore"
    large = session.settings.projector if exploring else session.large_type
    links = []
    for name in _PAGES:
        link = link_to(name, {"projector": "1"} if large and name == "lessons" else {})
        current = ' aria-current="page"' * (name == session.page)
        links.append(f'<a href="./{link}" data-go="{link}"{current}>{name.capitalize()}</a>')
    nav = f'<nav aria-label="Pages">{"".join(links)}</nav>'
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap=None, wrap=False):
        st.html(f'<div class="masthead"><h1>Ridge &amp; Lasso Explorer</h1>{nav}</div>')
        if exploring and session.half_open is None and not session.pending_file:
            sharing.menus(session)
        elif session.page == "lessons":
            lessons.tools(session)
