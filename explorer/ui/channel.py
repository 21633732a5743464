"""Python's end of web/channel.js: messages come in; acknowledgements, the grid's cells and what to keep go out."""

from typing import Any

import streamlit as st

from explorer.session import grid, handlers, slots, tab_storage
from explorer.session.session import Session
from explorer.settings import OWN
from explorer.tables.limits import MAX_BYTES
from explorer.ui import components
from explorer.ui.address import for_browser, write_address
from explorer.ui.state import current_session, note_run
from explorer.ui.workarounds import held_back_value, is_fragment_run, run_count, run_status, widget_value

_KEY = "channel"


@st.fragment
def channel() -> None:
    session = current_session()
    redrawn = session.redrawn if is_fragment_run() else []
    scenes = [*redrawn, *slots.ready_scenes(session)]
    data = save(session) | {
        "run": run_status(with_scenes=bool(redrawn)),
        "scenes": [{"subject": scene.subject, "length": len(scene.content)} for scene in scenes],
        "view": session.view_id,
        "table": session.tag,
        "dataset": None if session.settings.data == OWN else session.settings.data,
        "table_missing": session.table is None,
        "largest_file": MAX_BYTES,
        "grid": grid_snapshot(session),
    }
    session.dragging = False  # each move sets it again, so a lost release cannot leave it set
    components.channel(_KEY, data, b"".join(scene.content for scene in scenes), lambda: _answer(session))
    session.redrawn, session.wants_ready = [], False  # only now, as a click can end the run before they are sent


def _answer(session: Session) -> None:
    """If the page needs no drawing, or only new scenes, the channel's fragment alone runs."""
    if receive(session) and is_fragment_run():
        session.redrawn = slots.redrawn(session)
        if not session.redrawn:
            st.rerun()


def save(session: Session) -> dict[str, object]:
    """Writes the address, and returns what else the browser needs to come back to this state after a reload."""
    settled = not (session.dragging or session.turned_away or session.destination)
    if settled and session.page == "explore":
        write_address(session, session.query())
    return for_browser(session, settled) | {
        "session": session.id,
        "last_ack": session.last_ack,
        "keep": tab_storage.to_keep(session.store) if settled else None,
    }


def is_needed_first(session: Session) -> bool:
    """Whether the browser has a message for a session whose first run, being slow, has not come to the channel."""
    return not run_count() and (widget_value("preload") or {}).get("needs_channel") == session.id


def grid_snapshot(session: Session) -> dict[str, object] | None:
    table, shown = session.table, session.page == "explore" and session.settings.editing
    return grid.snapshot(session, table) if shown and table is not None else None


def held_back(session: Session) -> list[dict[str, Any]]:
    """The messages that have come during this run, and wait for its end."""
    outbox = _outbox(session, held_back_value(_KEY))
    return outbox["messages"] if outbox else []


def receive(session: Session) -> bool:
    """Act on the messages that have come. True if the page needs drawing again."""
    note_run(session)
    if not (outbox := _outbox(session, widget_value(_KEY))):
        return False
    session.store.stored = set(outbox["stored"])
    return handlers.receive(session, outbox["messages"])


def _outbox(session: Session, value: Any) -> Any:
    outbox = (value or {}).get("outbox")
    return outbox if outbox and outbox["session"] == session.id else None
