"""Whether the server is too busy for work that nobody is waiting for."""

import time
from collections import deque

_MOST_CPU = 0.45  # of one core, as Python runs one thread at a time and queues grow well before it is full
_FEWEST_VISITORS = 20  # fewer keep it busy only for moments
_READINGS = 6


class Load:
    busy = False

    def __init__(self) -> None:
        self._readings: deque[tuple[float, float]] = deque(maxlen=_READINGS)

    def note(self, active_visitors: int, clocks: tuple[float, float] | None = None) -> None:
        """`clocks` are the time and the process's CPU time, in seconds."""
        self._readings.append(clocks or (time.monotonic(), time.process_time()))
        (then, used_then), (now, used) = self._readings[0], self._readings[-1]
        self.busy = active_visitors >= _FEWEST_VISITORS and used - used_then > _MOST_CPU * (now - then)


LOAD = Load()
