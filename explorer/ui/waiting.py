"""Shows the progress of slow work, and stops it once it is no longer wanted. web/waiting.js is the browser's end."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from time import monotonic

import streamlit as st

from explorer.memory.budget import BUDGET
from explorer.memory.run_queue import RUNS
from explorer.model import PENALTIES
from explorer.progress import watch
from explorer.session import handlers, tab_storage
from explorer.session.session import Session
from explorer.ui import channel, components
from explorer.ui.workarounds import run_count, stop_if_overtaken

_LOOK_EVERY = 0.04  # seconds
_TELL_EVERY = 0.3  # so that the browser, which shows nothing for half a second, knows by then

_SEND: ContextVar[Callable[[str, dict[str, object]], None]] = ContextVar("send")


def begin_run(session: Session) -> None:
    """Progress is sent from this place on the page."""
    container, slots = st.container(), {}

    def send(subject: str, news: dict[str, object]) -> None:
        # Once in a run, so that a reload during the work loses nothing. Heavy packing cannot pass the queue.
        if "saved" not in slots and (not BUDGET.caller_is_queued or tab_storage.is_light(session.store)):
            with watch(lambda _: None):
                show("saved", news | {"saved": channel.save(session)})
        show(subject, news)

    def show(subject: str, news: dict[str, object]) -> None:
        if subject not in slots:
            slots[subject] = container.empty()
        with slots[subject]:
            components.progress(news | {"session": session.id, "page_runs": run_count()})

    _SEND.set(send)


@contextmanager
def stoppable(session: Session, doing: str, fitted: bool = False) -> Iterator[None]:
    """For work that changes nothing but caches, as it may end at any report of progress.

    `doing` is for the visitor to read. `fitted` means that the slider has been sent already.
    """
    with watch(_Listener(session, doing, fitted)):
        yield


def fitting(session: Session) -> AbstractContextManager[None]:
    return stoppable(session, f"Computing the {PENALTIES[session.settings.method].name} path")


class _Listener:
    def __init__(self, session: Session, doing: str, fitted: bool) -> None:
        self._session, self._doing, self._fitted = session, doing, fitted
        self._looked = self._told = monotonic()
        self._done = 0.0
        self._heard: int | None = None

    def __call__(self, done: float) -> None:
        self._done = max(self._done, done)
        if monotonic() - self._looked < _LOOK_EVERY:
            return
        RUNS.give_way()
        self._looked = now = monotonic()
        stop_if_overtaken()
        # Streamlit holds the channel's messages back until the run ends.
        heard = handlers.hear_while_working(self._session, channel.held_back(self._session), self._fitted)
        if heard is None:
            st.rerun()
        if now - self._told >= _TELL_EVERY:
            self._told = now
            self._tell(heard)

    def _tell(self, heard: int) -> None:
        doing = "Waiting for a turn on the busy server" if BUDGET.caller_is_queued else self._doing
        news = {"doing": doing, "done": self._done}
        if heard != self._heard:  # the grid's cells are bulky, so they go only when they may have changed
            self._heard = heard
            _SEND.get()("grid", news | {"heard": heard, "grid": channel.grid_snapshot(self._session)})
        else:
            _SEND.get()("share", news)
