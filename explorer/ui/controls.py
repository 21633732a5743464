"""The controls of the model, and the slider. Explore and the lessons share them."""

import streamlit as st

from explorer.charts import stage
from explorer.charts.scene import element, encode
from explorer.charts.study import Study
from explorer.model.spec import METHODS, SCALINGS
from explorer.session.session import Session
from explorer.settings import SCALING_NAMES
from explorer.ui import components
from explorer.ui.widgets import bound, setting


def model_controls(session: Session) -> None:
    settings = session.settings

    def choice(label: str, field: str, options: tuple[str, ...], names: dict[str, str]) -> None:
        def change(value: str) -> None:
            # "Move the origin" stops showing raw ridge once asked for something else.
            session.change(**{field: value}, follow=session.settings.follow or session.settings.view == "origin")

        arguments = bound(field, getattr(settings, field), change)
        st.segmented_control(
            label, options, format_func=names.__getitem__, required=True, label_visibility="collapsed", **arguments
        )

    if settings.shows("method"):
        choice("Method", "method", METHODS, {method: method.capitalize() for method in METHODS})
    if settings.shows("intercept"):
        st.toggle("Penalize the intercept", **setting(session, "penalized"))
    if settings.shows("scaling"):
        choice("Scaling of the predictors", "scaling", SCALINGS, SCALING_NAMES)


def slider(session: Session, study: Study, visible: bool) -> None:
    """It is there even when it does not show, as it tells the charts λ."""
    shown = {} if visible else {"hidden": ""}
    content = encode(element("div", stage.slider(study, session.settings, session.last_ack), **shown))
    components.scene("slider", content, session.subject)
    session.drawn = study.lambdas
