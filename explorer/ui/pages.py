"""Navigation, and the replies and the channel that every page ends with."""

from functools import cache

import streamlit as st

from explorer.errors import FullError
from explorer.memory.budget import BUDGET
from explorer.session.session import Session
from explorer.ui import explore, housekeeping, lessons, practice, replies, waiting
from explorer.ui.channel import channel, is_needed_first
from explorer.ui.state import current_session
from explorer.ui.widgets import failure

housekeeping.start()


@BUDGET.together()
def run() -> None:
    session = current_session()
    home = st.Page(lambda: explore.page(session), title="Explore", default=True, url_path="explore")
    exercises = st.Page(lambda: practice.page(session), title="Practice", url_path="practice")
    course = st.Page(lambda: lessons.page(session, home, exercises), title="Lessons", url_path="lessons")
    page = st.navigation([home, course, exercises], position="top")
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
        with st.container(gap="xsmall", height="stretch"):
            _draw(session, page)
        replies.show(session)
    except Exception:
        answer()  # a fault in one view must not leave the browser's messages unanswered
        raise
    answer()  # last, so that an acknowledgement means that its charts have been sent


def _draw(session: Session, page: st.Page) -> None:
    try:
        if not session.turned_away:
            page.run()
    except FullError as error:
        failure(error)
    if session.turned_away:  # perhaps just now, for its link
        failure(FullError(), session.try_again)
