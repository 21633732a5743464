"""Settings as a link, and back. Links are forever: docs/links.md gives the format."""

import re
import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from explorer.errors import DataError, FullError
from explorer.model import PENALTIES
from explorer.model.inputs import LARGEST_LAMBDA, LARGEST_VALUE
from explorer.model.spec import SCALINGS
from explorer.notation import runs
from explorer.session.unpacking import unpack
from explorer.settings import BOUNDS, OWN, PARTS, Settings
from explorer.tables.datasets import DATASETS, FIRST, load, opening
from explorer.tables.table import Table
from explorer.views import VIEWS

VERSION = "1"
MAX_TABLE = 30_000  # characters, packed
MAX_QUERY = 1_500  # with the app's own address, under the 1,800 at which Community Cloud may fail a first visit
MORE = "more"  # in a query that has a fragment: the fragment's checksum
FRAGMENT = "#"  # in a query that is being read: the fragment, once the browser has told of it
_END = "&end=1"  # closes a fragment, to tell one that is cut short
_MOST_COLUMNS = 20_000
_VIEWS_HIDDEN = "views"  # in `hide`: the overview, whatever `view` says, and no tabs


@dataclass(frozen=True)
class Opened:
    settings: Settings
    table: Table | None = None  # if the link carries one
    problem: str = ""


@dataclass(frozen=True)
class Link:
    query: Mapping[str, str]
    fragment: str = ""

    def text(self, **extra: str) -> str:
        """What follows the app's address."""
        return f"?{urlencode({**self.query, **extra})}" + f"#{self.fragment}" * bool(self.fragment)


def to_link(query: Mapping[str, str]) -> Link:
    """Moves the longest values to the fragment, until the query is short enough."""
    link, moved = Link(query), {}
    for key in sorted(query, key=lambda key: -len(query[key])):
        if len(urlencode(link.query)) <= MAX_QUERY:
            break
        moved[key] = query[key]
        fragment = urlencode(moved) + _END
        link = Link({key: query[key] for key in query if key not in moved} | {MORE: _checksum(fragment)}, fragment)
    return link


def parse(query: str, fragment: str = "") -> dict[str, str]:
    return dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True)) | {FRAGMENT: fragment}


def awaits_fragment(query: Mapping[str, str]) -> bool:
    return MORE in query and FRAGMENT not in query


def joined(query: Mapping[str, str]) -> dict[str, str]:
    """The query with its fragment's keys. MORE stays in it only if the fragment is missing or cut short."""
    body, end, _ = query.get(FRAGMENT, "").partition(_END)
    if MORE not in query or not end:
        return dict(query)
    # With the fragment of another link, the tag names another table.
    spent = {MORE} if query[MORE] == _checksum(body + end) else {MORE, "table"}
    return {key: query[key] for key in query.keys() - spent} | dict(parse_qsl(body, keep_blank_values=True))


def _checksum(fragment: str) -> str:
    return f"{zlib.crc32(fragment.encode(errors='replace')):08x}"


def to_query(settings: Settings, cells: str = "") -> dict[str, str]:
    """`cells` is a packed table. Without it, the query holds no cell, column name or file name."""
    usual = Settings(OWN) if settings.data == OWN else opening(settings.data)
    query = {"data": settings.data}
    for name, key in _KEYS.items():
        value = getattr(settings, key.field)
        if key.always or name in settings.parameters or value != getattr(usual, key.field):
            query[name] = key.write(value)
    return query | {"v": VERSION} | ({"cells": cells} if cells else {})


def from_query(query: Mapping[str, str]) -> Opened:
    """Fails only if the server is full. What cannot be used keeps its usual value, and is named in `problem`."""
    problems = []
    if query.get("v", VERSION) != VERSION:
        problems.append("This link is in a format that this version does not know, so the view may differ.")
    if MORE in query and FRAGMENT in query:
        problems.append(
            "This link was cut short, as some chat and mail programs do to long ones, so part of it is missing. "
            "Ask for it again, in a file if need be."
        )
    data = query.get("data", OWN if "cells" in query else FIRST)
    if data != OWN and data not in DATASETS:
        return Opened(opening(FIRST), None, "This link names a dataset that is not here, so the first one is shown.")
    usual = Settings(OWN) if data == OWN else opening(data)

    values, unusable = {}, []
    for name, key in _KEYS.items():
        try:
            if name in query:
                values[key.field] = key.read(query[name])
        except ValueError:
            unusable.append(name)
    settings = replace(usual, **values)
    if _VIEWS_HIDDEN in settings.hide:
        view = usual.view if settings.projector else settings.view
        settings = replace(settings, view=view, hide=settings.hide - {_VIEWS_HIDDEN} | {"tabs"})
    if data != OWN and not has_columns(settings, load(data)):
        unusable.append("the columns")
        settings = replace(settings, response=usual.response, predictors=usual.predictors)
    if unusable:
        problems.append(f"This link is damaged, so the usual value is used for: {', '.join(unusable)}.")

    table = None
    if data == OWN and "cells" in query:
        try:
            table = unpack(query["cells"])
        except FullError:
            raise
        except DataError:
            problems.append("The table in this link is damaged or cut short. Ask for the link again.")
    return Opened(settings, table, " ".join(problems))


def read_setting(key: str, text: str) -> dict[str, Any]:
    """The field that one key of a link sets. The page's controls name their choices in the same way."""
    try:
        return {_KEYS[key].field: _KEYS[key].read(text)}
    except ValueError:
        raise DataError("The server could not follow the last action. Reload the page.") from None


def has_columns(settings: Settings, table: Table) -> bool:
    """Whether the settings' choice of columns makes sense for the table."""
    return (
        max((settings.response, *settings.predictors)) < len(table.columns)
        and settings.response not in settings.predictors
        and table.columns[settings.response].numeric
    )


@dataclass(frozen=True)
class _Key:
    field: str
    read: Callable[[str], Any]  # raises ValueError
    write: Callable[[Any], str] = str
    always: bool = False


def _one_of(options: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in options:
            raise ValueError(text)
        return text

    return read


def _switch(field: str, off: str = "0", on: str = "1", always: bool = False) -> _Key:
    return _Key(field, lambda text: _one_of((off, on))(text) == on, lambda value: on if value else off, always)


def _number(field: str, least: float, most: float, always: bool = False, whole: bool = False) -> _Key:
    def read(text: str) -> float:
        value = (int if whole else float)(text.replace(" ", "+")) + 0  # an unescaped 1e+06 arrives as "1e 06"
        if not least <= value <= most:
            raise ValueError(text)
        return value

    return _Key(field, read, lambda value: str(value).removesuffix(".0"), always)


def _list(field: str, item: _Key, kind: type = tuple) -> _Key:
    def write(values: Any) -> str:
        return "_".join(map(item.write, sorted(values) if kind is frozenset else values))

    return _Key(field, lambda text: kind(map(item.read, filter(None, text.split("_")))), write)


def _read_ranges(text: str) -> tuple[int, ...]:
    columns: set[int] = set()
    for part in filter(None, text.split("_")):
        first, _, last = part.partition("-")
        columns.update(range(_COLUMN.read(first), _COLUMN.read(last or first) + 1))
    return tuple(sorted(columns))


def _write_ranges(columns: tuple[int, ...]) -> str:
    return "_".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs(columns))


def _read_tag(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{0,16}", text):
        raise ValueError(text)
    return text


_COLUMN = _number("response", 0, _MOST_COLUMNS, whole=True)
_VALUE = _number("", -LARGEST_VALUE, LARGEST_VALUE)
_KEYS = {
    "method": _Key("method", _one_of(PENALTIES), always=True),
    "lam": _number("lam", 0.0, LARGEST_LAMBDA, always=True),
    "intercept": _switch("penalized", "free", "penalized", always=True),
    "scaling": _Key("scaling", _one_of(SCALINGS), always=True),
    "table": _Key("table", _read_tag),
    "columns": _number("columns", 0, _MOST_COLUMNS, whole=True),
    "sheet": _number("sheet", 0, _MOST_COLUMNS, whole=True),
    "y": _COLUMN,
    "x": _Key("predictors", _read_ranges, _write_ranges),
    "edit": _switch("editing"),
    "projector": _switch("projector"),
    "hide": _list("hide", _Key("", _one_of([*PARTS, _VIEWS_HIDDEN])), frozenset),
    "view": _Key("view", _one_of(VIEWS)),
    "a": _list("a", _VALUE),
    "b": _list("b", _VALUE),
    "follow": _switch("follow"),
    "plane": _list("plane", _COLUMN),
} | {
    name: _number(name, least, most, whole=isinstance(getattr(Settings, name), int))
    for name, (least, most) in BOUNDS.items()
}
