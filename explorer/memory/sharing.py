"""Visitors who bring the same file or link get the same immutable table, fits and scenes, which are held once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from explorer.memory.budget import BUDGET

Value = TypeVar("Value")

_IN_USE: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def shared(key: Hashable, make: Callable[[], Value], need: Callable[[], int], newcomer: bool = False) -> Value:
    """What somebody holds under `key`, or else what `make` gives in its turn. It lasts only while it is held.

    A key is made of all that the value depends on, so nobody can ask for what they could not have made.
    """
    if (value := _IN_USE.get(key)) is None:
        with BUDGET.turn(need(), newcomer):
            if (value := _IN_USE.get(key)) is None and (value := make()) is not None:
                value = _IN_USE.setdefault(key, value)
    return cast(Value, value)
