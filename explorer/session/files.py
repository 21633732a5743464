"""A file that the visitor has brought, and what came of reading it."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from explorer.caching import cached_property
from explorer.memory import needs
from explorer.memory.sharing import shared
from explorer.tables.reader import Preview, Reading, ReadOptions, notes, preview, read_table
from explorer.tables.reader.formats import identify
from explorer.tables.reader.source import ALLOWANCE

Result = TypeVar("Result")

_KEPT: WeakValueDictionary[str, "File"] = WeakValueDictionary()


@dataclass(frozen=True)
class File:
    content: bytes = field(repr=False)
    name: str = ""  # empty for pasted text
    options: ReadOptions = field(default_factory=ReadOptions)

    def read(self) -> Reading:
        return self._within_budget("reading", lambda: read_table(self.content, **asdict(self.options)))

    def with_options(self, **options: Any) -> "File":
        """What was set for one sheet does not hold for another."""
        return replace(self, options=replace(ReadOptions() if "sheet" in options else self.options, **options))

    @cached_property
    def preview(self) -> Preview | None:
        return self._within_budget("preview", lambda: preview(self.content, self.options))

    @cached_property
    def has_lines(self) -> bool:
        """Unlike a Stata or SPSS file, which says itself where its table is."""
        return identify(self.content)[1] in ("text", "workbook")

    @cached_property
    def digest(self) -> str:
        return self._checksum[:16]

    def drop_preview(self) -> bool:
        return vars(self).pop("preview", None) is not None

    def to_keep(self) -> "File":
        """Without its preview, and with the very bytes of anyone else who keeps this file."""
        other = _KEPT.get(self._checksum, self)
        kept = _KEPT[self._checksum] = File(other.content, self.name, self.options)
        return kept

    @cached_property
    def _checksum(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    def _within_budget(self, kind: str, make: Callable[[], Result], need: int = 0) -> Result:
        """A few kilobytes of a workbook can need any memory, so it is tried with what seems enough, then with more."""
        need = min(need or needs.reading(self.content), needs.DEAREST_READING)
        token = ALLOWANCE.set(need if need < needs.DEAREST_READING else None)
        try:
            return shared((kind, self._checksum, self.options), make, lambda: need, newcomer=True)
        except MemoryError:
            if need == needs.DEAREST_READING:
                raise
        finally:
            ALLOWANCE.reset(token)
        return self._within_budget(kind, make, 3 * need)


@dataclass(frozen=True)
class Report:
    """What the reader said. It outlasts edits, so it leaves out the typos, which they mend."""

    notes: tuple[str, ...]
    sheets: tuple[str, ...]
    sheet: str | None
    footer_rows: int
    na_columns: tuple[str, ...]

    @classmethod
    def of(cls, reading: Reading) -> "Report":
        typos = notes.typos(reading.columns)
        lasting = tuple(note for note in reading.notes if note not in typos)
        return cls(lasting, reading.sheets, reading.sheet, reading.footer_rows, reading.na_columns)

    @property
    def sheet_number(self) -> int:
        """From 1, or 0 if there was no choice."""
        return self.sheets.index(self.sheet) + 1 if len(self.sheets) > 1 and self.sheet in self.sheets else 0


@dataclass(frozen=True)
class PendingFile:
    """A file that waits in the preview for the visitor to say how it is read."""

    file: File
    question: str = ""
    replaces: str = ""  # the tag of the table that was read from it before, or of the blank one that it was pasted into
