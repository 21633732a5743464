"""The scenes in the page's slots: the controls, the sliders and tabs, the view, and those that the browser keeps ready.

A run of the whole page costs more than a small fit, here and in the browser. So while nothing else on the page
changes, new scenes go with the channel's answer instead.
"""

from contextlib import suppress

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, encode
from explorer.errors import DataError, FitError
from explorer.session import grid, tab_storage, table_actions
from explorer.session.load import LOAD
from explorer.session.session import Filled, Session
from explorer.views import VIEWS, View, page, ready


def filled(session: Session, slot: str, content: bytes, **more: object) -> Filled:
    """`last_ack` tells the browser which of its own changes the scene has taken in."""
    return Filled(session.subject | {"slot": slot, "last_ack": session.last_ack, "ready": "", **more}, content)


def controls(session: Session, *nodes: Node | None) -> Filled:
    return filled(session, "controls", encode(element("div.row", *nodes)))


def slider(session: Session, paths: Paths, view: View, hidden: frozenset[str]) -> Filled:
    session.on_screen, session.drawn = (view, hidden), paths.lambdas
    content = encode(page.sliders_and_tabs(paths, session.settings.hiding(hidden)), paths.lambdas)
    return _switchable(session, "slider", content, paths, view, hidden)


def view(session: Session, paths: Paths, view: View, hidden: frozenset[str]) -> Filled:
    content = session.scene_cache.scene(view, paths, session.settings.hiding(hidden))
    return _switchable(session, "view", content, paths, view, hidden)


def _switchable(
    session: Session, slot: str, content: bytes, paths: Paths, view: View, hidden: frozenset[str]
) -> Filled:
    key = session.ready_key if _is_kept_ready(paths, view, hidden) else ""
    predictors = f"{hash((session.tag, *paths.problem.design.terms)):x}"  # others end a highlight
    settings = session.settings
    return filled(
        session, slot, content, choices=page.choices(settings), lam=settings.lam, ready=key, predictors=predictors
    )


def _is_kept_ready(paths: Paths, view: View, hidden: frozenset[str]) -> bool:
    """They cost about three times as much as the scene on screen, so a busy server answers each switch instead."""
    return view.quick and ready.is_small(paths.problem) and not {"method", "intercept"} <= hidden and not LOAD.busy


def ready_scenes(session: Session) -> list[Filled]:
    """Empty if the browser has not asked, has since moved on to something slow, or if the server has no room."""
    if session.wants_ready and session.on_screen:
        view, hidden = session.on_screen
        with suppress(DataError, FitError):
            if _is_kept_ready(paths := session.paths_as_they_are(), view, hidden):
                content = session.scene_cache.ready(view, paths, session.settings.hiding(hidden))
                return [Filled({"slot": "ready", "ready": session.ready_key}, content)]
    return []


def surroundings(session: Session, paths: Paths) -> object:
    """All that Explore shows outside these slots. None if its scenes are not to be sent alone.

    Whatever is added to that page, and can change with an edit or with the model, must be added here.
    """
    settings, store, design = session.settings, session.store, paths.problem.design
    if session.hint or store.unstored or not ready.is_small(paths.problem):
        return None
    table, own = design.table, session.own
    return (
        (session.view_id, settings.data, settings.table, settings.response, settings.predictors),
        (session.problem, [*session.refusals], session.pending_paste, session.pending_file),
        (store.titles, store.can_undo(session.tag), session.dragging or tab_storage.can_pack(store)),
        (len(table), table.column_ids, table.names, [column.numeric for column in table.columns], own and own.report),
        settings.editing and grid.typo_notes(table),
        session.tag in session.unconfirmed and (table.blank, table_actions.left_out(session)),
        (len(design.y), design.left_out, len(design.terms), paths.lambdas[0] > 0 and paths.cause),
        VIEWS[settings.view].simulated,
    )


def redrawn(session: Session) -> list[Filled]:
    """The scenes after a change, if they are quick to draw and all that has changed. Otherwise none."""
    settings = session.settings
    if session.page != "explore" or session.surroundings is None or not VIEWS[settings.view].quick:
        return []
    with suppress(DataError, FitError):
        paths = session.paths()
        if surroundings(session, paths) == session.surroundings:
            fitted = [draw(session, paths, page.in_explore(settings), settings.hidden) for draw in (slider, view)]
            return [controls(session, *page.model_controls(settings)), *fitted]
    return []
