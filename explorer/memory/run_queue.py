"""Short runs go one at a time, in order, and long work pauses for them.

Python runs one thread at a time anyway. Threads that compete for it all get slower, so a burst of requests would feed
on itself.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class RunQueue:
    def __init__(self, short: float = 0.05, longest_pause: float = 0.15) -> None:
        """In seconds. The next run starts once the last is no longer `short`, so nobody waits for a run that hangs."""
        self._short, self._longest_pause = short, longest_pause
        self._line, self._changed = threading.Lock(), threading.Condition()
        self._running: int | None = None  # the thread of the short run
        self._until = 0.0

    @contextmanager
    def in_order(self) -> Iterator[None]:
        with self._line, self._changed:
            self._changed.wait_for(lambda: self._running is None, self._until - time.monotonic())
            self._running, self._until = threading.get_ident(), time.monotonic() + self._short
        try:
            yield
        finally:
            self._step_aside()

    def give_way(self) -> None:
        """For long work to call now and then."""
        self._step_aside()
        with self._changed:
            self._changed.wait_for(self._is_empty, self._longest_pause)

    def _is_empty(self) -> bool:
        return not self._line.locked() and (self._running is None or time.monotonic() > self._until)

    def _step_aside(self) -> None:
        with self._changed:
            if self._running == threading.get_ident():
                self._running = None
                self._changed.notify_all()


RUNS = RunQueue()
