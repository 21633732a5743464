"""Work says how much memory it may need, and waits until there is that much."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from explorer import progress
from explorer.errors import FullError
from explorer.memory import process
from explorer.memory.needs import MB
from explorer.memory.run_queue import RUNS

BULKY = 2**20  # bytes; a larger upload waits for an invitation, as does a larger message in web/channel.js
LIGHT = 16 * MB  # work that needs no more has a share of its own, and never waits for heavy work
_LIGHT_SHARE = 36 * MB
_IN_TRANSIT = 24 * MB  # an upload, and messages on their way
_PATIENCE = 20 * MB  # work that needs this much more joins the queue as if it had come a second later
_INVITED_FOR = 5  # seconds, as the sender may have left
_LOOK_EVERY = 0.02  # seconds


@dataclass(eq=False)
class _Claim:
    """The memory that is set aside for one thread."""

    size: int = 0
    place: float = 0.0  # in the queue
    queued: bool = False  # for light work or for heavy


_CLAIM: ContextVar[_Claim | None] = ContextVar("claim", default=None)


@dataclass(eq=False)
class Queue:
    running: set[_Claim] = field(default_factory=set)
    waiting: set[_Claim] = field(default_factory=set)  # heavy work only
    expected: WeakKeyDictionary[object, int] = field(default_factory=WeakKeyDictionary)  # the need of each table
    changed: threading.Condition = field(default_factory=threading.Condition)
    # Each of these frees something with each item that it gives, the least missed first.
    give_up: list[Callable[[], Iterable[object]]] = field(default_factory=list)
    invited_until: float = 0.0  # for the large file or message that was last invited
    freeing: threading.Lock = field(default_factory=threading.Lock)


@dataclass(eq=False)
class Budget:
    limit: float = math.inf  # in bytes, for the process and its children
    used: Callable[[], int] = process.resident
    queue: Queue = field(default_factory=Queue)

    @property
    def ceiling(self) -> float:
        """For all but light work and what is in transit."""
        return self.limit - _LIGHT_SHARE - _IN_TRANSIT

    def invite(self) -> bool:
        """Whether a large file or message may come into memory now. If so, no other may until it has `arrived`."""
        with self.queue.changed:
            if self.queue.waiting or time.monotonic() < self.queue.invited_until:
                return False
            self.queue.invited_until = time.monotonic() + _INVITED_FOR
            return True

    def arrived(self) -> None:
        self.queue.invited_until = 0.0

    @property
    def caller_is_queued(self) -> bool:
        return bool((claim := _CLAIM.get()) and claim.queued)

    @contextmanager
    def turn(self, need: int, newcomer: bool = False) -> Iterator[None]:
        """Waits until `need` more bytes fit. Raises FullError if they do not fit even with nothing else going on.

        A `newcomer` brings a table, which keeps about a third of its need. A large one must also leave room for the
        dearest work that is expected, so that everyone who is here can go on.
        """
        with self.together() as claim:
            if newcomer and need <= LIGHT:
                self.admit()
            if need > claim.size:
                self._wait(claim, need, newcomer)
            if need <= LIGHT:
                yield
            else:
                with progress.watch(self._guard()):
                    yield

    @contextmanager
    def together(self) -> Iterator[_Claim]:
        """Keeps each turn until the end, so that nobody queues again while holding the results of their last.

        A listener may do light work while its thread is queued. That gets a claim of its own, which it gives back.
        """
        if (claim := _CLAIM.get()) and not claim.queued:
            yield claim
            return
        token = _CLAIM.set(claim := _Claim())
        try:
            yield claim
        finally:
            _CLAIM.reset(token)
            self._release(claim)

    def expect(self, table: object, need: int) -> None:
        """For as long as `table` exists, newcomers leave room for work on it."""
        with self.queue.changed:
            self.queue.expected[table] = need

    def admit(self) -> None:
        """Raises FullError if there is no room even for a small newcomer."""
        if not self.make_room(0):
            raise FullError

    def make_room(self, size: float) -> bool:
        """Gives up as little as it takes for `size` more bytes to fit under the ceiling. False if they do not."""
        if self._fits(size):
            return True
        with self.queue.freeing:
            process.trim()
            steps = (step for give_up in self.queue.give_up for step in give_up())
            while not self._fits(size):
                if next(steps, steps) is steps:
                    return False
                process.trim()
        return True

    def _fits(self, size: float) -> bool:
        return self.used() + size <= self.ceiling

    def _wait(self, claim: _Claim, need: int, newcomer: bool) -> None:
        self._release(claim)  # or two that each want more would wait for each other
        claim.place = claim.place or time.monotonic() + need / _PATIENCE
        claim.queued = True
        try:
            while not (self._start_light(claim, need) if need <= LIGHT else self._start_heavy(claim, need, newcomer)):
                progress.report()
                with self.queue.changed:
                    self.queue.changed.wait(0.1)
        finally:
            claim.queued = False
            with self.queue.changed:
                self.queue.waiting.discard(claim)
                self.queue.changed.notify_all()

    def _start_light(self, claim: _Claim, need: int) -> bool:
        """It leaves half as much again for lighter work, so that a bundled dataset does not wait for a table."""
        with self.queue.changed:
            if sum(other.size for other in self.queue.running if other.size <= LIGHT) + 1.5 * need > _LIGHT_SHARE:
                return False
            claim.size = need
            self.queue.running.add(claim)
        return True

    def _start_heavy(self, claim: _Claim, need: int, newcomer: bool) -> bool:
        with self.queue.changed:
            self.queue.waiting.add(claim)
            if claim is not min(self.queue.waiting, key=lambda other: other.place):
                return False
            claimed = self._claimed()
        room = max(need, self._dearest() + need // 3) if newcomer else need
        fits = self._fits(claimed + room) if claimed else self.make_room(room)
        with self.queue.changed:
            if self._claimed() > claimed or (claimed and not fits):  # other work will end, and then there may be room
                return False
            if not fits:
                raise FullError
            claim.size = need
            self.queue.running.add(claim)
        return True

    def _dearest(self) -> int:
        with self.queue.changed:
            return max(self.queue.expected.values(), default=0)

    def _claimed(self) -> int:
        return sum(claim.size for claim in self.queue.running if claim.size > LIGHT)

    def _release(self, claim: _Claim) -> None:
        if claim.size > LIGHT:
            process.trim()
        with self.queue.changed:
            claim.size = 0
            self.queue.running.discard(claim)
            self.queue.changed.notify_all()

    def _guard(self) -> Callable[[float], None]:
        """Needs are estimates. This listener stops work that passes the ceiling all the same, and pauses for others."""
        outside, looked = copy_context(), time.monotonic()

        def listen(done: float) -> None:
            nonlocal looked
            outside.run(progress.report, done)
            if time.monotonic() - looked > _LOOK_EVERY:
                self.admit()
                RUNS.give_way()
                looked = time.monotonic()

        return listen


BUDGET = Budget()  # without a limit until the server sets one
