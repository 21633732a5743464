"""The scenes that Explore and the lessons share: the model's controls, the sliders and tabs, and the view."""

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, encode
from explorer.session.session import Session
from explorer.ui import components, waiting
from explorer.views import View, page, ready


def show(session: Session, slot: str, content: bytes, **more: object) -> None:
    """`last_ack` tells the browser which of its own changes the scene has taken in."""
    header = session.subject | {"slot": slot, "last_ack": session.last_ack, **more}
    components.scene(slot, content, header, fill=slot == "view")


def controls(session: Session, *nodes: Node | None) -> None:
    show(session, "controls", encode(element("div.row", *nodes)))


def results(session: Session, view: View, hidden: frozenset[str]) -> Paths:
    """The sliders and tabs go first, so that they work while a slow view is computed."""
    session.on_screen = view, hidden
    with waiting.fitting(session):
        session.queue_for_scene(view)
        paths = session.paths()
    settings = session.settings.hiding(hidden)
    switchable = view.quick and ready.is_small(paths.problem) and not {"method", "intercept"} <= hidden
    state = {"choices": page.choices(settings), "lam": settings.lam, "ready": session.ready_key * switchable}
    show(session, "slider", encode(page.sliders_and_tabs(paths, settings), paths.lambdas), **state)
    session.drawn = paths.lambdas
    with waiting.stoppable(session, f"Computing “{view.title}”", fitted=True):
        content = session.scene_cache.scene(view, paths, settings)
    predictors = str(hash((settings.data, *paths.problem.design.names)))  # a highlight lasts while this does
    show(session, "view", content, **state, predictors=predictors)
    return paths
