"""Lets a long computation say how far it is, to a listener that may stop it by raising an exception."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass
class _Part:
    """The share of the whole computation that is under way."""

    listener: Callable[[float], None]
    start: float = 0.0
    size: float = 1.0


_PART: ContextVar[_Part | None] = ContextVar("part", default=None)


@contextmanager
def watch(listener: Callable[[float], None]) -> Iterator[None]:
    """Calls `listener` with the share that is done, from 0 to 1, as often as thousands of times a second."""
    token = _PART.set(_Part(listener))
    try:
        yield
    finally:
        _PART.reset(token)


def report(done: float = 0.0) -> None:
    """Says what share of the present part is done. The computation may be stopped here."""
    if present := _PART.get():
        present.listener(float(present.start + present.size * done))  # JSON has no NumPy numbers


def steps(items: Iterable[Item], count: int) -> Iterator[Item]:
    """The `count` items. The work on each is an equal part of the present one.

    >>> with watch(print):
    ...     for _ in steps("ab", 2):
    ...         report(0.5)
    0.0
    0.25
    0.5
    0.75
    """
    present = _PART.get() or _Part(lambda _: None)
    start, size = present.start, present.size
    try:
        present.size = each = size / max(count, 1)
        report()
        for number, item in enumerate(items, 1):
            yield item
            if number < count:
                present.start, present.size = start + number * each, each
                report()
    finally:
        present.start, present.size = start, size


@contextmanager
def part(share: float) -> Iterator[None]:
    """The work inside is this share of the present part, and what follows is the rest.

    >>> with watch(print):
    ...     with part(0.25):
    ...         report(0.5)
    ...     report(0.5)
    0.125
    0.625
    """
    present = _PART.get() or _Part(lambda _: None)
    start, size = present.start, present.size
    present.size = size * share
    try:
        yield
    finally:
        present.start, present.size = start + size * share, size * (1 - share)
