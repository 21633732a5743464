"""A random source that never changes: seeds sit in links, and no library promises to keep its stream."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class StableRandom:
    """Each draw is the SHA-256 of the key and the draw's number."""

    def __init__(self, key: str) -> None:
        self._draws = (int.from_bytes(sha256(f"{key}/{draw}".encode()).digest()) for draw in count())

    def pick(self, options: Sequence[T]) -> T:
        return options[next(self._draws) % len(options)]

    def sample(self, options: Sequence[T], size: int) -> tuple[T, ...]:
        """Without replacement, in random order."""
        left = list(options)
        return tuple(left.pop(self.pick(range(len(left)))) for _ in range(size))
