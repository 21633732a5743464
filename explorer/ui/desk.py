"""The visitor's own tables, and the states that Undo can bring back."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from explorer.errors import DataError
from explorer.settings import Settings
from explorer.tables.limits import MAX_CELLS
from explorer.tables.links import MAX_LENGTH
from explorer.tables.packing import pack
from explorer.tables.reader.decimals import Mark
from explorer.tables.roles import default_roles
from explorer.tables.table import Table

_MOST_UNDOS = 100
MOST_TABLES = 8
MOST_CELLS = 2 * MAX_CELLS  # in one visitor's tables and undo steps together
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
    """One state of a table of the visitor's. The tag lasts through edits, and the version does not."""

    table: Table
    original: Table  # what Reset returns to
    name: str = ""
    tag: str = field(default_factory=lambda: secrets.token_hex(3))
    copied: str = ""  # the bundled dataset that it began as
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
    """A new table never replaces an earlier one, so a stray click on a bundled dataset loses nothing."""

    def __init__(self) -> None:
        self.tables: dict[str, Own] = {}  # by tag, oldest first
        self.views: dict[str, Settings] = {}  # how each was last looked at
        self.history: list[tuple[str, Own | None, Settings]] = []  # a tag, its state before, and the view then
        self._gesture: object = None  # all moves of one drag are undone together
        self.held = False  # a drag is under way

        self.source: tuple[Table, Source] | None = None  # the last table that could be read another way
        self.undecided: Source | None = None  # waits for a decimal mark
        self.shared: Own | None = None  # the state that the visitor agreed to put in a link
        self.searched = False  # the tab's storage has been heard from
        self.stored: set[str] = set()  # the versions that the tab has been given
        self.unstored: set[str] = set()  # those that did not fit there

    @property
    def titles(self) -> dict[str, str]:
        """By tag, newest first."""
        return {
            own.tag: f"Earlier table {age}: {own.name}".removesuffix(": ") if age else "Your table"
            for age, own in enumerate(reversed(self.tables.values()))
        }

    def holding(self, packed: str) -> Own | None:
        return next((own for own in self.tables.values() if own.packed == packed), None)

    def put(self, own: Own, seen: Settings, gesture: object = None) -> bool:
        """Add or change a table. `seen` is the view that Undo returns to. True if another had to make room."""
        is_edit = own.tag in self.tables or own.copied  # Undo never takes away a table that was brought
        if is_edit and (gesture is None or gesture != self._gesture):
            self.history = [*self.history, (own.tag, self.tables.get(own.tag), seen)][-_MOST_UNDOS:]
        self.tables[own.tag] = own
        self._gesture, self.undecided = gesture, None

        before = len(self.tables)
        while len(self.history) > 1 and self._cells() > MOST_CELLS:
            del self.history[0]
        while len(self.tables) > MOST_TABLES or (len(self.tables) > 2 and self._cells() > MOST_CELLS):
            others = (other for other in self.tables.values() if other is not own)
            self._forget(min(others, key=lambda other: not other.copied).tag)  # the oldest copy, or else the oldest
        return len(self.tables) < before

    def steps(self, own: Own | None) -> list[int]:
        """Where in the history this table's undo steps are."""
        return [at for at, (tag, _, _) in enumerate(self.history) if own and tag == own.tag]

    def undo(self, own: Own) -> Settings:
        tag, earlier, seen = self.history.pop(self.steps(own)[-1])
        self._gesture = None
        if earlier:
            self.tables[tag] = replace(earlier)  # a new version, since the tab has not kept the old one
        else:
            self._forget(tag)
        return seen

    def _forget(self, tag: str) -> None:
        del self.tables[tag]
        self.views.pop(tag, None)
        self.history = [step for step in self.history if step[0] != tag]

    def _cells(self) -> int:
        """States share their untouched columns, which count once."""
        states = [*self.tables.values(), *(earlier for _, earlier, _ in self.history if earlier)]
        return sum({id(c.values): len(c.values) for own in states for c in own.table.columns}.values())
