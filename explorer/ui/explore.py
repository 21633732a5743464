"""The Explore page, from top to bottom."""

import streamlit as st

from explorer.charts.fit import empty_chart
from explorer.charts.scene import element, encode
from explorer.charts.study import Study
from explorer.errors import DataError, FitError
from explorer.notation import count
from explorer.settings import OWN
from explorer.tables.datasets import DATASETS
from explorer.ui import components, controls, data_panel, sharing, tabling, views
from explorer.ui.visit import Visit
from explorer.ui.widgets import act, alert, arrival, bound, say


def page(visit: Visit) -> None:
    if (query := arrival(visit, "explore")) is not None:
        visit.open_link(query) if query else visit.show(visit.parked)
    settings, table = visit.settings, visit.table
    if settings.projector:
        components.enlarge()
    editing = settings.editing if table is not None else visit.desk.searched
    _toolbar(visit)

    with st.container(horizontal=True, key="workbench", gap="medium"):
        with st.container(gap="xsmall"):
            with st.container(key="notices"):
                _notices(visit, with_problem=not editing)
            if table is not None:
                _results(visit)
        if editing:
            with st.container(width=400, key="data_panel"):
                data_panel.panel(visit)
    controls.hint(visit)


def _toolbar(visit: Visit) -> None:
    settings = visit.settings
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        if settings.shows("data"):
            current = settings.table if settings.data == OWN else settings.data
            titles = visit.desk.titles | {key: dataset.title for key, dataset in DATASETS.items()}
            titles = titles if current in titles else {current: "A table that is not here"} | titles
            chosen = bound("dataset", current, lambda key: tabling.choose(visit, key), titles)
            st.selectbox(
                "Dataset", titles, format_func=titles.__getitem__, label_visibility="collapsed", width=200, **chosen
            )
            st.button(
                "Close the data" if settings.editing else "Upload or edit",
                key="edit",
                on_click=lambda: visit.change(editing=not visit.settings.editing),
            )
        controls.model_controls(visit)
        with st.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="center", wrap=False, key="tools"
        ):
            sharing.menus(visit)
            if visit.desk.steps(visit.own) and not settings.editing:
                st.button("Undo", type="tertiary", key="undo_point", on_click=act(lambda: tabling.undo(visit)))


def _notices(visit: Visit, with_problem: bool) -> None:
    desk = visit.desk
    if visit.problem and with_problem:
        alert(visit.problem)
    if visit.table is None and desk.searched:
        say(
            "This link was made with a table that is not in it. Upload or paste that file, and the link's "
            "settings apply. To send a table with its link, use Share.",
            "notice",
            "status",
        )
    for tag, own in desk.tables.items():
        if own.version in desk.unstored:
            with st.container(horizontal=True, vertical_alignment="center"):
                alert(f"{desk.titles[tag]} does not fit in this tab's storage, so a reload would lose it.")
                sharing.table_download(own.table, tag)


def _results(visit: Visit) -> None:
    try:
        study = visit.study()
        stage = visit.studio.scene("editor", study, visit.settings)
    except (DataError, FitError) as error:
        _no_fit(visit, error)
        return
    controls.slider(visit, study, visit.settings.shows("slider"))
    components.scene("stage", stage)
    if visit.settings.shows("views"):
        views.section(visit, study)
    say(_about(visit, study))


def _no_fit(visit: Visit, error: Exception) -> None:
    visit.drawn = None
    table, settings = visit.table, visit.settings
    used = [table.columns[index] for index in (settings.response, *settings.predictors)] if table is not None else []
    if len(used) <= 2 and all(column.numeric and column.missing.all() for column in used):
        say("Type numbers into the table, or click in the chart to add points.", "notice", "status")
        components.scene("stage", encode(element("div.view", empty_chart())))
    else:
        alert(str(error))


def _about(visit: Visit, study: Study) -> str:
    design, dataset = study.sample.design, DATASETS.get(visit.settings.data)
    predictors, rows = count(len(design.terms), "predictor"), count(len(design.y), "row")
    size = f"Fitting {design.response_name} from {predictors}, on {rows}."
    left_out = f" {count(design.left_out, 'row')} left out for a missing value." * bool(design.left_out)
    return size + left_out + (f" {dataset.teaches} {dataset.credit}" if dataset else "")
