"""The controls of the model, and the slider. Explore and the lessons share them."""

import streamlit as st

from explorer.charts.scene import element, encode
from explorer.charts.stage import dial
from explorer.charts.study import Study
from explorer.model.spec import METHODS, SCALINGS
from explorer.settings import SCALING_NAMES
from explorer.ui import components
from explorer.ui.visit import Visit
from explorer.ui.widgets import bound, setting


def model_controls(visit: Visit) -> None:
    settings = visit.settings

    def choice(label: str, field: str, options: tuple[str, ...], names: dict[str, str]) -> None:
        def change(value: str) -> None:
            # "Move the origin" stops showing raw ridge once asked for something else.
            visit.change(**{field: value}, follow=visit.settings.follow or visit.settings.view == "origin")

        arguments = bound(field, getattr(settings, field), change)
        st.segmented_control(
            label, options, format_func=names.__getitem__, required=True, label_visibility="collapsed", **arguments
        )

    if settings.shows("method"):
        choice("Method", "method", METHODS, {method: method.capitalize() for method in METHODS})
    if settings.shows("intercept"):
        st.toggle("Penalize the intercept", **setting(visit, "penalized"))
    if settings.shows("scaling"):
        choice("Scaling of the predictors", "scaling", SCALINGS, SCALING_NAMES)


def slider(visit: Visit, study: Study, visible: bool) -> None:
    """It is there even when it does not show, as it tells the charts λ."""
    shown = {} if visible else {"hidden": ""}
    components.scene("dial", encode(element("div", dial(study, visit.settings, visit.heard, visit.opened), **shown)))
    visit.drawn = study.lambdas


def hint(visit: Visit) -> None:
    if visit.hint:
        st.toast(visit.hint, duration=6)
        visit.hint = ""
