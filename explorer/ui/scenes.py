"""The scenes that Explore and the lessons share: the model's controls, the sliders and tabs, and the view."""

from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.session import slots
from explorer.session.session import Filled, Session
from explorer.ui import components, waiting
from explorer.views import View


def show(session: Session, slot: str, content: bytes) -> None:
    _mount(slots.filled(session, slot, content))


def controls(session: Session, *nodes: Node | None) -> None:
    _mount(slots.controls(session, *nodes))


def results(session: Session, view: View, hidden: frozenset[str]) -> Paths:
    """The sliders and tabs go first, so that they work while a slow view is computed."""
    with waiting.fitting(session):
        session.queue_for_scene(view)
        paths = session.paths()
    _mount(slots.slider(session, paths, view, hidden))
    with waiting.stoppable(session, f"Computing “{view.title}”", fitted=True):
        scene = slots.view(session, paths, view, hidden)
    _mount(scene)
    return paths


def _mount(scene: Filled) -> None:
    slot = str(scene.subject["slot"])
    components.scene(slot, scene.content, scene.subject, fill=slot == "view")
