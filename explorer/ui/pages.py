"""Navigation, and what follows every page."""

import streamlit as st

from explorer.ui import explore, lessons, practice
from explorer.ui.courier import courier
from explorer.ui.widgets import current_visit


def run() -> None:
    visit = current_visit()
    home = st.Page(lambda: explore.page(visit), title="Explore", default=True, url_path="explore")
    exercises = st.Page(lambda: practice.page(visit), title="Practice", url_path="practice")
    course = st.Page(lambda: lessons.page(visit, home, exercises), title="Lessons", url_path="lessons")
    page = st.navigation([home, course, exercises], position="top")
    backstage = st.container(key="backstage")
    try:
        with st.container(gap="xsmall"):
            page.run()
    except Exception:
        with backstage:  # a fault in one view must not leave the browser's messages unanswered
            courier()
        raise
    with backstage:  # last, so that an acknowledgement means that its charts have been sent
        courier()
