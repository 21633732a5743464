"""Navigation, and the replies and the channel that every page ends with."""

import streamlit as st

from explorer.ui import explore, lessons, practice, replies, waiting
from explorer.ui.channel import channel
from explorer.ui.state import current_session


def run() -> None:
    session = current_session()
    home = st.Page(lambda: explore.page(session), title="Explore", default=True, url_path="explore")
    exercises = st.Page(lambda: practice.page(session), title="Practice", url_path="practice")
    course = st.Page(lambda: lessons.page(session, home, exercises), title="Lessons", url_path="lessons")
    page = st.navigation([home, course, exercises], position="top")
    hidden = st.container(key="hidden")
    with hidden:
        waiting.begin_run(session)
    try:
        with st.container(gap="xsmall"):
            page.run()
        replies.show(session)
    except Exception:
        with hidden:  # a fault in one view must not leave the browser's messages unanswered
            channel()
        raise
    with hidden:  # last, so that an acknowledgement means that its charts have been sent
        channel()
