"""A cached property that does not make visitors wait for each other."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

Value = TypeVar("Value", covariant=True)


class cached_property(functools.cached_property[Value]):
    """As in Python 3.12. That of 3.11 computes for one instance at a time, under a lock that they all share."""

    def __init__(self, func: Callable[[Any], Value]) -> None:
        super().__init__(func)
        self.lock = nullcontext()
