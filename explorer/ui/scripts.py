"""The Code tab's scripts, and its form that converts λ."""

from functools import partial

import streamlit as st

from explorer.charts.paths import Paths
from explorer.memory.budget import BUDGET
from explorer.notation import typed_number
from explorer.session.scene_cache import need_of
from explorer.session.session import Session
from explorer.ui import sharing, waiting
from explorer.ui.widgets import act, say
from explorer.ui.workarounds import widget_value
from explorer.views.view import LambdaConverter, Scripts, View


def section(session: Session, paths: Paths, view: View) -> None:
    if view.scripts is None:
        return
    session.drawn = None  # the scripts hold λ, so a new one needs the whole page
    with waiting.stoppable(session, "Writing the scripts", fitted=True), BUDGET.turn(need_of(paths.problem)):
        content = view.scripts(paths, session.settings)
    _converter(session, content.converter)
    with st.container(key="scripts", gap="xsmall"):
        _scripts(paths, content)


def _converter(session: Session, converter: LambdaConverter) -> None:
    def convert() -> None:
        texts = [widget_value(f"theirs {index}").strip() for index in range(len(converter.boxes))]
        with session.typing():
            if any(texts):
                values = [typed_number(texts[0]), *(typed_number(text) for text in texts[1:] if text)]
                session.go_to(**converter.change(session.settings, widget_value("convention"), *values))

    with st.form("convert", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("I have a value from", converter.conventions, key="convention", width=190)
        for index, label in enumerate(converter.boxes):
            st.text_input(label, key=f"theirs {index}", width=190)
        st.form_submit_button("Show that fit", on_click=act(convert))


def _scripts(paths: Paths, content: Scripts) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        sharing.table_download(paths.problem.design.table, "script")
        say(content.introduction)
    for column, script in zip(st.columns(len(content.scripts)), content.scripts, strict=True):
        with column, st.container(gap="xsmall"):
            label = f"Download the {script.language} script ({script.file_name})"
            sharing.download(label, script.file_name, partial(str, script.text))
            st.code(script.text, language=script.language.lower())
