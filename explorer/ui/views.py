"""The views beneath the main charts, with their controls. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from explorer.charts.study import Study
from explorer.charts.views import candidates, geometry, validation
from explorer.errors import DataError, FitError
from explorer.notation import subscript, typed_number
from explorer.session.session import Session
from explorer.settings import BOUNDS, VIEWS
from explorer.ui import components, elsewhere
from explorer.ui.widgets import act, alert, bound, setting


def section(session: Session, study: Study) -> None:
    name = session.settings.view
    chosen = bound("view", name or None, lambda view: session.change(view=view or ""))
    st.pills("Look closer", VIEWS, format_func=VIEWS.__getitem__, wrap=True, label_visibility="collapsed", **chosen)
    try:
        if name == "elsewhere":
            elsewhere.view(session, study)
        elif name:
            own_controls(session, study, name)
            components.scene(f"scene_{name}", session.studio.scene(name, study, session.settings), session.subject)
    except (DataError, FitError) as error:
        alert(str(error))


def own_controls(session: Session, study: Study, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="view_controls"):
        if name in _CONTROLS:
            _CONTROLS[name](session, study)


def _candidates(session: Session, study: Study) -> None:
    if study.sample.width > candidates.MOST_SLOPES:
        return
    for which, line in enumerate(candidates.coefficients(study.sample, session.settings)):
        for j, value in enumerate(line):

            def retype(text: str, which: int = which, j: int = j) -> None:
                now = candidates.coefficients(study.sample, session.settings)[which]
                try:
                    session.change(**{"ab"[which]: (*now[:j], typed_number(text), *now[j + 1 :])})
                except DataError as error:
                    session.hint = str(error)

            label = f"{'AB'[which]}: b{subscript(j)}"
            st.text_input(label, width=96, **bound(f"candidate {which} {j}", f"{value:.10g}", retype))


def _origin(session: Session, study: Study) -> None:
    names = {False: "Raw ridge", True: "The method and scaling above"}
    st.segmented_control("Fit with", names, format_func=names.__getitem__, required=True, **setting(session, "follow"))


def _geometry(session: Session, study: Study) -> None:
    if study.sample.width <= 2:
        return
    names = [f"b{subscript(j)} {name}" for j, name in enumerate(study.sample.design.names, 1)]
    pair = geometry.chosen_pair(study, session.settings)
    for side, label in enumerate(("Across", "Up")):

        def choose(name: str, side: int = side) -> None:
            new, other = names.index(name) + 1, pair[1 - side]
            chosen = (new, pair[side] if new == other else other)
            session.change(plane=chosen[::-1] if side else chosen)

        st.selectbox(label, names, width=220, **bound(f"plane {side}", names[pair[side] - 1], choose))


def _validation(session: Session, study: Study) -> None:
    if len(study.sample.data) < validation.FEWEST_ROWS:
        return
    options = sorted({5, 10, 20, session.settings.folds} - {0}) + [0] * validation.can_leave_one_out(study.sample)
    folds = session.settings.folds if session.settings.folds in options else 10
    chosen = bound("folds", folds, lambda value: session.change(folds=value))
    st.segmented_control("Folds", options, format_func=lambda k: str(k or "Leave one out"), required=True, **chosen)
    _seed(session)
    st.space("stretch")
    st.button("Get a Python or R script for this fit", on_click=act(lambda: session.change(view="elsewhere")))


def _simulation(session: Session, study: Study) -> None:
    sliders = {
        "noise": ("Noise", 0.25),
        "size": ("Sample size", 1),
        "correlation": ("Correlation of x₁ and x₂", 0.01),
        "baseline": ("True baseline", 0.5),
    }
    for field, (label, step) in sliders.items():
        least, most = BOUNDS[field]
        st.slider(label, least, most, step=step, width=170, **setting(session, field))
    _seed(session)


def _seed(session: Session) -> None:
    least, most = BOUNDS["seed"]
    st.number_input("Seed", least, most, width=130, **setting(session, "seed"))


_CONTROLS: dict[str, Callable[[Session, Study], None]] = {
    "candidates": _candidates,
    "origin": _origin,
    "geometry": _geometry,
    "validation": _validation,
    "simulation": _simulation,
}
