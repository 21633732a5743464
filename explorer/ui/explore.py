"""The Explore page, from top to bottom."""

from collections.abc import Mapping

import streamlit as st

from explorer.charts.fit import empty_chart
from explorer.charts.paths import Paths
from explorer.charts.scene import element, encode
from explorer.errors import DataError, FitError
from explorer.notation import count
from explorer.session import links, slots, tab_storage, table_actions
from explorer.session.session import Session
from explorer.tables.datasets import DATASETS
from explorer.ui import column_choice, components, data_panel, file_preview, scenes, scripts, sharing, table_list
from explorer.ui.widgets import act, alert, failure, say
from explorer.ui.workarounds import run_postponed
from explorer.views import page as parts

_PURPOSE = "Regularization gives up a little fit for a simpler model."
_FIRST_STEP = "Drag λ to choose how much."


def arrive(session: Session, query: Mapping[str, str]) -> None:
    session.open_link(query) if query.keys() - {links.FRAGMENT} else session.show(session.explore_settings)


def page(session: Session) -> None:
    session.surroundings = None
    if session.half_open is not None:
        say("Opening the link…", role="status")
        return
    with session.attempt():
        run_postponed()
    settings, table = session.settings, session.table
    if settings.projector:
        components.enlarge()
    if session.pending_file:
        file_preview.page(session, session.pending_file)
        return
    editing = settings.editing if table is not None else session.store.searched
    if not (settings.projector or editing):
        st.html(f'<p class="purpose">{_PURPOSE} <strong>{_FIRST_STEP}</strong></p>')
    _toolbar(session)
    with st.container(key="column_choice"):
        if editing and table is not None:
            column_choice.bar(session, table)

    with st.container(horizontal=True, key="charts_and_data", gap="medium", height="stretch"):
        charts = st.container(gap="xxsmall", height="stretch")
        if editing:  # first, so that the table can be seen and edited during a slow fit
            with st.container(width=400, key="data_panel", gap="xsmall"):
                data_panel.panel(session)
        with charts:
            with (notices := st.container(key="notices")):
                _notices(session, with_problem=not editing)
            if table is not None:
                _results(session)
    if not (session.dragging or tab_storage.can_pack(session.store)):  # last, so that the charts do not wait for it
        with notices:
            alert("The server is too full to store your latest changes in this tab, so a reload now would lose them.")


def _toolbar(session: Session) -> None:
    settings = session.settings
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar", gap="xsmall"):
        if "data" not in settings.hidden:
            table_list.show(session)
            st.button(
                "Close the data" if settings.editing else "Upload or edit",
                key="edit",
                on_click=act(lambda: session.change(editing=not settings.editing)),
            )
        scenes.controls(session, *parts.model_controls(settings))
        if session.store.can_undo(session.tag) and not settings.editing:
            st.button("Undo", key="undo_point", on_click=act(lambda: table_actions.undo(session)))


def _notices(session: Session, with_problem: bool) -> None:
    store = session.store
    if session.problem and with_problem:
        alert(session.problem)
    if session.table is None and store.searched:
        advice = (
            "If you have the table's file, upload or paste it, and the link's settings apply."
            if session.problem  # which may be that a link from Share was cut short
            else "This link was made with a table that is not in it. Upload or paste that file, and the link's "
            "settings apply. To send a table with its link, use Share."
        )
        say(advice, "notice", "status")
    for tag, own in store.tables.items():
        if own.version in store.unstored and not (own is session.own and "cells" in session.query()):
            with st.container(horizontal=True, vertical_alignment="center"):
                alert(f"{store.titles[tag]} cannot be kept in this tab's storage, so a reload would lose it.")
                sharing.table_download(own.table, tag)


def _results(session: Session) -> None:
    view = parts.in_explore(session.settings)
    try:
        paths = scenes.results(session, view, session.settings.hidden)
        scripts.section(session, paths, view)
    except (DataError, FitError) as error:
        _no_fit(session, error)
        return
    if sharing.is_open():
        session.drawn = None  # what is in a menu holds λ and the model, so a new one needs the whole page
    if session.drawn is not None:
        session.surroundings = slots.surroundings(session, paths)
    if not (session.settings.projector or view.simulated):
        say(_about(session, paths), "quiet about")


def _no_fit(session: Session, error: Exception) -> None:
    session.drawn = None
    table, settings = session.table, session.settings
    used = [table.columns[index] for index in (settings.response, *settings.predictors)] if table is not None else []
    if len(used) <= 2 and all(column.numeric and column.missing.all() for column in used):
        say("Type numbers into the table, or click in the chart to add points.", "notice", "status")
        scenes.show(session, "view", encode(element("div.view", empty_chart())))
    else:
        failure(error)


def _about(session: Session, paths: Paths) -> str:
    design, dataset = paths.problem.design, DATASETS.get(session.settings.data)
    predictors, rows = count(len(design.terms), "predictor"), count(len(design.y), "row")
    size = f"Fitting {design.response_name} from {predictors}, on {rows}."
    left_out = f" {count(design.left_out, 'row')} left out for a missing value." * bool(design.left_out)
    above_zero = f" The slider stops short of λ = 0, where {paths.cause}." if paths.lambdas[0] else ""
    return size + left_out + above_zero + (f" {dataset.caption} {dataset.credit}" if dataset else "")
