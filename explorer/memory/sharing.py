"""Visitors who bring the same file or link get the same immutable table, fits and scenes, which are held once."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from explorer.errors import FullError
from explorer.memory.budget import BUDGET

Value = TypeVar("Value")

_IN_USE: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_ONLY_LOOKING = ContextVar("only looking", default=False)


class _MissingError(Exception):
    """With the need of the value that nobody holds."""


def shared(key: Hashable, make: Callable[[], Value], need: Callable[[], int], newcomer: bool = False) -> Value:
    """What somebody holds under `key`, or else what `make` gives in its turn. It lasts only while it is held.

    A key is made of all that the value depends on, so nobody can ask for what they could not have made.
    """
    if (value := _IN_USE.get(key)) is None:
        if _ONLY_LOOKING.get():
            raise _MissingError(need())
        with BUDGET.turn(need(), newcomer):
            if (value := _IN_USE.get(key)) is None and (value := make()) is not None:
                value = _IN_USE.setdefault(key, value)
    return cast(Value, value)


def queue_for(work: Callable[[], object]) -> None:
    """Inside `BUDGET.together`, waits now for the turn that `work` will need if any of its shared values is missing.

    Waiting half way through it would hold on to the earlier values, and the queue alone could fill the server.
    """
    need, token = 0, _ONLY_LOOKING.set(True)
    try:
        work()
    except _MissingError as missing:
        (need,) = missing.args
    finally:
        _ONLY_LOOKING.reset(token)
    with suppress(FullError), BUDGET.turn(need):  # the work itself then shows as much as fits
        pass
