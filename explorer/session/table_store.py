"""The visitor's own tables, the files that they came from, and the states that Undo can bring back."""

import secrets
from dataclasses import dataclass, field, replace

from explorer.caching import cached_property
from explorer.errors import DataError, FullError
from explorer.memory import needs
from explorer.memory.budget import BUDGET
from explorer.session.files import File, Report
from explorer.session.links import MAX_TABLE
from explorer.settings import Settings
from explorer.tables.limits import MAX_BYTES, MAX_CELLS
from explorer.tables.packing import pack
from explorer.tables.table import Table

_TAB_ROOM = 5_000_000  # characters; about what browsers allow a tab
_MOST_UNDOS = 100
MOST_TABLES = 8
MOST_CELLS = 2 * MAX_CELLS  # in one visitor's tables and undo steps together


def new_tag() -> str:
    return secrets.token_hex(3)


@dataclass(frozen=True, eq=False)
class UserTable:
    """One state of a table of the visitor's. The tag lasts through edits, and the version does not."""

    table: Table
    original: Table  # what Reset returns to
    name: str = ""
    tag: str = field(default_factory=new_tag)
    copied: str = ""  # the bundled dataset that it began as
    report: Report | None = None
    edited: bool = False
    version: str = field(default_factory=lambda: secrets.token_hex(8), init=False)

    @cached_property
    def packed(self) -> str:
        """Empty if the table cannot be packed, or is too long for a tab to keep. FullError if not just now."""
        with BUDGET.turn(needs.saving(self.table)):
            try:
                packed = pack(self.table)
            except DataError:
                return ""
        return packed if len(packed) <= _TAB_ROOM else ""

    def drop_packed(self) -> None:
        """A long string is needed only until the tab has it."""
        if not self.fits_in_link:
            vars(self).pop("packed", None)

    @property
    def fits_in_link(self) -> bool:
        try:
            return self._is_short
        except FullError:  # which only large tables meet
            return False

    @cached_property
    def _is_short(self) -> bool:
        return 0 < len(self.packed) <= MAX_TABLE


@dataclass(frozen=True)
class UndoStep:
    tag: str
    state: UserTable | None  # None if the edit made the copy of a bundled dataset
    before: Settings
    after: Settings


class TableStore:
    """A new table never replaces one that holds anything, so a stray click on a bundled dataset loses nothing."""

    def __init__(self) -> None:
        self.tables: dict[str, UserTable] = {}  # by tag, oldest first
        self.views: dict[str, Settings] = {}  # how each was last looked at
        self.files: dict[str, File] = {}  # for reading one in another way
        self.history: list[UndoStep] = []
        self.undone: dict[str, str] = {}  # the bundled dataset behind each copy that Undo has taken away
        self._gesture: object = None  # all moves of one drag are undone together

        self.shared: UserTable | None = None  # the state that the visitor agreed to put in a link
        self.searched = False  # the tab's storage has been heard from
        self.stored: set[str] = set()  # the versions and files that the tab has been given
        self.unstored: set[str] = set()  # the versions that did not fit there

    @property
    def titles(self) -> dict[str, str]:
        """By tag, newest first."""
        return {
            own.tag: f"Earlier table {age}: {own.name}".removesuffix(": ") if age else "Your table"
            for age, own in enumerate(reversed(self.tables.values()))
        }

    def holding(self, packed: str) -> UserTable | None:
        return next((own for own in self.tables.values() if own.fits_in_link and own.packed == packed), None)

    def put(self, own: UserTable) -> list[UserTable]:
        """Add or change a table. Returns those that had to make room."""
        self.tables[own.tag] = own
        self.undone.pop(own.tag, None)
        for other in [*self.tables.values()]:
            if other is not own and not other.edited and other.table.blank:
                self.forget(other.tag)
        while len(self.history) > 1 and self._cells() > MOST_CELLS:
            del self.history[0]
        gone = []
        while len(self.tables) > MOST_TABLES or (len(self.tables) > 2 and self._cells() > MOST_CELLS):
            others = (other for other in self.tables.values() if other is not own)
            gone.append(min(others, key=lambda other: (not other.table.blank, not other.copied)))
            self.forget(gone[-1].tag)
        return gone

    def keep_file(self, tag: str, file: File) -> None:
        """The oldest files leave once all together pass the size of the largest allowed."""
        self.files[tag] = file.to_keep()
        while sum({id(kept.content): len(kept.content) for kept in self.files.values()}.values()) > MAX_BYTES:
            del self.files[next(iter(self.files))]

    def remember(self, tag: str, before: Settings, after: Settings, gesture: object = None) -> None:
        """Make the table's present state an undo step."""
        if gesture is None or gesture != self._gesture:
            state = self.tables.get(tag)
            # The copy is a new version, since the tab will not have kept this one.
            self.history = [*self.history, UndoStep(tag, state and replace(state), before, after)][-_MOST_UNDOS:]
        self._gesture = gesture

    def can_undo(self, tag: str) -> bool:
        return any(step.tag == tag for step in self.history)

    def undo(self, tag: str) -> UndoStep:
        step = self.history.pop(max(at for at, step in enumerate(self.history) if step.tag == tag))
        self._gesture = None
        if step.state:
            self.tables[tag] = step.state
        else:
            self.forget(tag)
            self.undone[tag] = step.before.data
        return step

    def forget(self, tag: str) -> None:
        for kept in (self.tables, self.views, self.files):
            kept.pop(tag, None)
        self.history = [step for step in self.history if step.tag != tag]

    def _cells(self) -> int:
        """States share their untouched columns, which count once."""
        states = [*self.tables.values(), *(step.state for step in self.history if step.state)]
        return sum({id(c.values): len(c.values) for own in states for c in own.table.columns}.values())
