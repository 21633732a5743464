"""The views beneath the main charts, with their controls. Only the open one is computed."""

from functools import partial
from typing import Any, assert_never

import streamlit as st

from explorer.charts.paths import Paths
from explorer.errors import DataError, FitError
from explorer.memory.budget import BUDGET
from explorer.notation import typed_number
from explorer.session.scene_cache import need_of
from explorer.session.session import Session
from explorer.settings import BOUNDS
from explorer.ui import components, sharing, waiting
from explorer.ui.widgets import act, bound, bound_buttons, bound_list, failure, say, setting
from explorer.ui.workarounds import widget_value
from explorer.views import VIEWS, View, controls
from explorer.views.view import Scripts


def section(session: Session, paths: Paths) -> None:
    key = session.settings.view
    chosen = bound_buttons("view", key or None, lambda key: session.change(view=key or ""))
    titles = {key: view.title for key, view in VIEWS.items()}
    st.pills("Look closer", titles, format_func=titles.__getitem__, wrap=True, label_visibility="collapsed", **chosen)
    if not key:
        return
    view = VIEWS[key]
    try:
        with waiting.stoppable(session, f"Computing “{view.title}”", fitted=True):
            own_controls(session, paths, view)
            scene = session.scene_cache.scene(view, paths, session.settings)
        components.scene(f"scene_{key}", scene, session.subject)
        if view.scripts:
            session.drawn = None  # the scripts hold λ, so a new one needs the whole page
            with waiting.stoppable(session, "Writing the scripts", fitted=True), BUDGET.turn(need_of(paths.problem)):
                scripts = view.scripts(paths, session.settings)
            with st.container(key="scripts", gap="xsmall"):
                _scripts(paths, scripts)
    except (DataError, FitError) as error:
        failure(error)


def own_controls(session: Session, paths: Paths, view: View) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="view_controls"):
        for control in view.controls(paths, session.settings):
            _widget(session, control)


def _widget(session: Session, control: controls.Control) -> None:
    def apply(change: controls.Change, value: Any) -> None:
        session.change(**change(session.settings, value))

    def retype(change: controls.Change, text: str) -> None:
        with session.typing():
            apply(change, typed_number(text))

    match control:
        case controls.Choice(label, name, options, value):
            chosen = bound_buttons(name, value, lambda value: session.change(**{name: value}))
            st.segmented_control(label, options, format_func=options.__getitem__, required=True, **chosen)
        case controls.Slider(label, name, step):
            st.slider(label, *BOUNDS[name], step=step, width=170, **setting(session, name))
        case controls.WholeNumber(label, name):
            st.number_input(label, *BOUNDS[name], width=130, **setting(session, name))
        case controls.Dropdown(label, options, value, change):
            chosen = bound_list(label, options, value, partial(apply, change), options)
            st.selectbox(label, format_func=options.__getitem__, width=220, **chosen)
        case controls.NumberBox(label, value, change):
            st.text_input(label, width=96, **bound(label, f"{value:.10g}", partial(retype, change)))
        case controls.LinkToView(label, key):
            st.space("stretch")
            st.button(label, on_click=act(lambda: session.change(view=key)))
        case controls.LambdaConverter():
            _converter(session, control)
        case _:
            assert_never(control)


def _converter(session: Session, converter: controls.LambdaConverter) -> None:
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
    say(content.introduction, "prose")
    sharing.table_download(paths.problem.design.table, "script")
    for column, script in zip(st.columns(len(content.scripts)), content.scripts, strict=True):
        with column:
            label = f"Download the {script.language} script ({script.file_name})"
            sharing.download(label, script.file_name, partial(str, script.text))
            st.code(script.text, language=script.language.lower())
