"""The visitor's own table, and the tables that Undo can bring back."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from explorer.errors import DataError
from explorer.settings import OWN, Settings
from explorer.tables.limits import MAX_CELLS
from explorer.tables.links import MAX_LENGTH
from explorer.tables.packing import pack
from explorer.tables.reader.decimals import Mark
from explorer.tables.roles import default_roles
from explorer.tables.table import Table

_MOST_UNDOS = 100
_UNDO_CELLS = 2 * MAX_CELLS  # held for Undo and the table together, counting shared columns once
_REST_OF_LINK = 300  # characters


@dataclass(frozen=True)
class Source:
    """A file, and how to read it."""

    content: bytes
    name: str
    sheet: str | None = None
    decimal: Mark | None = None
    keep_footer: bool = False


@dataclass(frozen=True, eq=False)
class Own:
    """One state of the visitor's table. The tag lasts through edits, and the version does not."""

    table: Table
    name: str = ""
    tag: str = field(default_factory=lambda: secrets.token_hex(3))
    version: str = field(default_factory=lambda: secrets.token_hex(8), init=False)

    @cached_property
    def packed(self) -> str:
        """Empty if the table cannot be packed."""
        try:
            return pack(self.table)
        except DataError:
            return ""

    @property
    def fits_in_link(self) -> bool:
        return 0 < len(self.packed) <= MAX_LENGTH - _REST_OF_LINK


def usual_columns(table: Table) -> dict[str, Any]:
    response, predictors = default_roles(table)
    return {"response": response, "predictors": predictors}


class Desk:
    def __init__(self) -> None:
        self.own: Own | None = None
        self.view = Settings(OWN)  # how the table was last looked at
        self.history: list[tuple[Own | None, Settings, Settings]] = []  # own, its view, and the view on screen
        self.start: tuple[Own | None, Settings] | None = None  # what Reset returns to
        self.gesture: object = None  # all moves of one drag are undone together
        self.held = False  # a drag is under way

        self.source: Source | None = None  # of the table, while it can still be read another way
        self.undecided: Source | None = None  # waits for a decimal mark
        self.shared: Own | None = None  # the state that the visitor agreed to put in a link
        self.searched = False  # the tab's storage has been heard from
        self.stored = ""  # the version that the tab has been given
        self.unstored = ""  # the version that did not fit there

    def put(self, own: Own | None, seen: Settings, gesture: object = None) -> None:
        """Replace the table. `seen` is the view that Undo returns to."""
        if gesture is None or gesture != self.gesture:
            self.remember(self.own, self.view, seen)
        self.own, self.gesture, self.source, self.undecided = own, gesture, None, None

    def remember(self, own: Own | None, view: Settings, seen: Settings) -> None:
        self.history = [*self.history, (own, view, seen)][-_MOST_UNDOS:]
        held: dict[int, int] = {}
        for age, (earlier, _, _) in enumerate(reversed(self.history)):
            held |= {id(column.values): len(column.values) for column in earlier.table.columns} if earlier else {}
            if age and sum(held.values()) > _UNDO_CELLS:
                del self.history[:-age]
                break

    def undo(self) -> Settings:
        self.own, self.view, seen = self.history.pop()
        self.gesture = self.source = None
        return seen
