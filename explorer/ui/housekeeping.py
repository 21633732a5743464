"""Puts the server on its budget of memory, queues its runs, and tidies up after visitors in a thread of its own."""

import os
import threading
import time

import streamlit as st

from explorer.memory import process
from explorer.memory.budget import BUDGET, BULKY, Queue
from explorer.memory.needs import DEAREST_FIT, MB
from explorer.memory.run_queue import RUNS
from explorer.session.load import LOAD
from explorer.session.visitors import VISITORS
from explorer.ui import workarounds

_HOSTED = 690  # MB, which Community Cloud guarantees
_EVERY = 0.5  # seconds


def start() -> None:
    BUDGET.limit, BUDGET.queue = float(os.environ.get("EXPLORER_MEMORY_MB", _HOSTED)) * MB, _lasting_queue()
    BUDGET.queue.give_up.append(VISITORS.give_up)
    workarounds.queue_uploads(BULKY, BUDGET.invite)
    workarounds.surround_runs(RUNS.in_order)
    threading.Thread(target=_tidy_forever, name="housekeeping", daemon=True).start()


@st.cache_resource(show_spinner=False)
def _lasting_queue() -> Queue:
    """After a push two versions of the code serve visitors, from the same memory."""
    return Queue()


def _tidy_forever() -> None:
    """Light work is never refused for the memory that it leaves behind, so that is kept in bounds here."""
    while True:
        time.sleep(_EVERY)
        LOAD.note(VISITORS.active())
        workarounds.drop_expired_sessions()
        if VISITORS.tidy(workarounds.session_lifetime(), crowded=BUDGET.used() + DEAREST_FIT > BUDGET.ceiling):
            process.trim()
        BUDGET.make_room(0)
