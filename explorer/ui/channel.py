"""Python's end of web/channel.js: messages come in; acknowledgements, the grid's cells and what to keep go out."""

import streamlit as st

from explorer.session import grid, handlers, tab_storage
from explorer.session.session import Session
from explorer.settings import OWN
from explorer.tables.limits import MAX_BYTES
from explorer.ui import components
from explorer.ui.address import fragment, write_address
from explorer.ui.state import current_session
from explorer.ui.workarounds import run_status, widget_value

_KEY = "channel"


@st.fragment
def channel() -> None:
    session = current_session()
    table, exploring = session.table, session.page == "explore"
    if exploring and not session.dragging:
        write_address(session, session.query())
    data = {
        "session": session.id,
        "last_ack": session.last_ack,
        "run": run_status(),
        "view": session.view_id,
        "table": session.tag,
        "dataset": None if session.settings.data == OWN else session.settings.data,
        "table_missing": table is None,
        "fragment": fragment(session),
        "largest_file": MAX_BYTES,
        "keep": None if session.dragging else tab_storage.to_keep(session.store),
        "grid": grid.snapshot(session, table) if exploring and session.settings.editing and table is not None else None,
    }
    session.dragging = False  # each move sets it again, so a lost release cannot leave it set
    # If the page needs no drawing, this fragment alone runs.
    components.channel(_KEY, data, lambda: st.rerun() if receive(session) else None)


def receive(session: Session) -> bool:
    """Act on the messages that have come. True if the page needs drawing again."""
    outbox = (widget_value(_KEY) or {}).get("outbox")
    if not outbox or outbox["session"] != session.id:
        return False
    session.store.stored = set(outbox["stored"])
    return handlers.receive(session, outbox["messages"])
