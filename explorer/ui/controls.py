"""The controls of the model, and the sliders. Explore and the lessons share them."""

from collections.abc import Iterable

import streamlit as st

from explorer.charts.paths import Paths
from explorer.charts.scene import element, encode
from explorer.charts.slider import parameter_sliders, slider
from explorer.model import PENALTIES
from explorer.session.session import Session
from explorer.settings import SCALING_NAMES
from explorer.ui import components, waiting
from explorer.ui.widgets import bound_buttons, setting


def model_controls(session: Session, methods: Iterable[str] = PENALTIES) -> None:
    settings = session.settings

    def choice(label: str, field: str, names: dict[str, str]) -> None:
        arguments = bound_buttons(
            field, getattr(settings, field), lambda value: session.change_model(**{field: value}), names
        )
        st.segmented_control(
            label, names, format_func=names.__getitem__, required=True, label_visibility="collapsed", **arguments
        )

    if "method" not in settings.hidden:
        choice("Method", "method", {method: PENALTIES[method].name.capitalize() for method in methods})
    if "intercept" not in settings.hidden:
        st.toggle("Penalize the intercept", **setting(session, "penalized"))
    if "scaling" not in settings.hidden:
        choice("Scaling of the predictors", "scaling", SCALING_NAMES)


def lambda_slider(session: Session, paths: Paths, visible: bool = True) -> None:
    """With the penalty's parameters beside it. It is there even when it does not show, as it tells the charts λ."""
    settings = session.settings
    shown = {} if visible and "slider" not in settings.hidden else {"hidden": ""}
    with waiting.fitting(session):
        lam = element("div", slider(paths, settings, session.last_ack), **shown)
    parameters = parameter_sliders(settings, session.last_ack) if visible and "method" not in settings.hidden else []
    components.scene("slider", encode(element("div.sliders", lam, *parameters)), session.subject)
    session.drawn = paths.lambdas
