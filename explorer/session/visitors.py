"""Who is here, and what each gives up when memory is short or they have left. Nobody gives up a table for good."""

import gc
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from explorer.session import tab_storage
from explorer.session.session import BUNDLED, Session

GONE = 5  # seconds without a connection, which is more than a hiccup
ACTIVE = 10  # seconds since a gesture
IDLE = 60  # seconds without a gesture
_COLLECT_EVERY = 5  # seconds at least, as a full collection stops everyone
_LARGE = 100_000  # cells


@dataclass
class _Visit:
    connected: Callable[[], bool]
    thread: weakref.ref[threading.Thread]  # of the last run
    acted: float
    last_connected: float
    large: bool = False  # whether it has had a large table

    @property
    def running(self) -> bool:
        return bool((thread := self.thread()) and thread.is_alive())


class Visitors:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._visits: weakref.WeakKeyDictionary[Session, _Visit] = weakref.WeakKeyDictionary()
        self._lock = threading.Lock()  # no run begins while its session gives something up
        self._clock, self._collected = clock, clock() - _COLLECT_EVERY
        self._garbage = False  # a session that had a large table has ended, and lies in Streamlit's reference cycles

    def note(self, session: Session, connected: Callable[[], bool]) -> None:
        """Each run calls this before it uses the session."""
        with self._lock:
            now = self._clock()
            self._visits[session] = _Visit(connected, weakref.ref(threading.current_thread()), now, now)

    def active(self) -> int:
        with self._lock:
            now = self._clock()
            return sum(now - visit.acted < ACTIVE for visit in self._visits.values())

    def tidy(self, kept_for: float, crowded: bool) -> bool:
        """Drops the caches of those who have left and, if memory is `crowded`, of the idle. True if any were dropped.

        After `kept_for` seconds nobody can come back to their session, so its tables go too.
        """
        dropped = False
        with self._lock:
            now = self._clock()
            for session, visit in list(self._visits.items()):
                visit.large |= not visit.running and _has_large_table(session)
                if visit.connected() or visit.running:
                    visit.last_connected = now
                if now - visit.last_connected > kept_for + 1:
                    self._garbage |= visit.large
                    session.start_again()
                    del self._visits[session]
                elif self._gone(visit) or (crowded and self._idle(visit)):
                    dropped |= session.drop_caches()
        return (self._garbage and self._collect()) or dropped

    def give_up(self) -> Iterator[None]:
        """Frees something with each item: caches, garbage, the tables that a tab can bring back, then large files."""
        yield from self._each(lambda session, _: session.drop_caches())
        BUNDLED.clear()
        yield
        if self._collect():
            yield
        yield from self._each(self._leave_tables_to_tab)
        yield from self._each(lambda session, visit: not visit.running and tab_storage.drop_large_files(session.store))

    def _collect(self) -> bool:
        if self._clock() - self._collected < _COLLECT_EVERY:
            return False
        gc.collect()
        self._collected, self._garbage = self._clock(), False
        return True

    def _each(self, free: Callable[[Session, _Visit], bool]) -> Iterator[None]:
        """Those who have left go first, and then those who have been still for longest."""
        with self._lock:
            sessions = sorted(self._visits, key=lambda each: (self._visits[each].connected(), self._visits[each].acted))
        for session in sessions:
            with self._lock:
                freed = session in self._visits and free(session, self._visits[session])
            if freed:
                yield

    def _leave_tables_to_tab(self, session: Session, visit: _Visit) -> bool:
        """As a reload does. A visitor who is still connected must have no undo step, and no control that needs them."""
        store = session.store
        unnoticed = self._idle(visit) and not (store.history or store.shared or session.settings.editing)
        if not (unnoticed or self._gone(visit)) or session.pending_file or not tab_storage.has_all(store):
            return False
        if not _has_large_table(session):
            return False
        session.start_again()
        return True

    def _gone(self, visit: _Visit) -> bool:
        return self._clock() - visit.last_connected > GONE and not (visit.running or visit.connected())

    def _idle(self, visit: _Visit) -> bool:
        return self._clock() - visit.acted > IDLE and not visit.running


def _has_large_table(session: Session) -> bool:
    return sum(own.table.size for own in session.store.tables.values()) >= _LARGE


VISITORS = Visitors()
