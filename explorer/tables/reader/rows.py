"""What a grid's typical row of data looks like, and how one row compares with it."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explorer.tables.reader.delimiters import COMMENT
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.spelling import Kind, Kinds, is_number

_SAMPLE = 500
_REMARK = re.compile(r"[*†©(\[]+\s*\w|\D[^:]*:(?:\s|$)|(?:\S+\s+){3}\S|(?i:sources?|notes?)\b")
_NEARLY_A_NUMBER = re.compile(r"\W*\d\S*|[OolI][.,]?\d[\d.,]*")


@dataclass(frozen=True, eq=False)
class Pattern:
    grid: Grid
    used: NDArray[np.bool_]  # the columns that the typical rows fill
    numeric: NDArray[np.bool_]  # those that they mostly fill with numbers
    colons: bool  # their labels end in one, so that is no sign of a note

    @classmethod
    def of(cls, grid: Grid) -> "Pattern | None":
        """Taken from the rows that have the commonest length among rows with numbers, if there are any."""
        numbers = grid.count_numbers()
        rows = np.flatnonzero(numbers)
        rows = rows[:: len(rows) // _SAMPLE + 1]
        rows = rows[[not COMMENT.match(cell) for cell in grid.column(rows, 0).texts]]
        if not len(rows):
            return None
        weights = np.bincount(grid.lengths[rows], numbers[rows])
        width = int(np.flatnonzero(weights == weights.max())[-1])
        kinds = grid.cells.kinds[grid.starts[rows[grid.lengths[rows] == width], None] + np.arange(width)]
        counts = is_number(kinds).sum(axis=0)
        numeric = (counts > 0) & (counts >= np.sum(kinds == Kind.WORD, axis=0))
        colons = all(label.endswith(":") for label in grid.column(rows, 0).texts)
        return cls(grid, np.any(kinds != Kind.EMPTY, axis=0), numeric, colons) if numeric.any() else None

    @property
    def width(self) -> int:
        return len(self.used)

    @cached_property
    def size(self) -> int:
        """How many cells a typical row fills."""
        return int(self.used.sum())

    def row(self, index: int) -> "Row":
        return Row(self, index, *self.grid.row(index))


@dataclass(frozen=True, eq=False)
class Row:
    pattern: Pattern
    index: int
    cells: list[str]
    kinds: Kinds

    @cached_property
    def first(self) -> int:
        """The position of the first filled cell."""
        return int(np.argmax(self.kinds != Kind.EMPTY))

    @cached_property
    def filled(self) -> int:
        return int(np.count_nonzero(self.kinds))

    @cached_property
    def _number_columns(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.pattern.numeric[: len(self.cells)])

    @property
    def in_number_columns(self) -> list[str]:
        return [self.cells[column] for column in self._number_columns]

    @cached_property
    def numbers(self) -> int:
        """How many numbers it has where numbers belong."""
        return int(is_number(self.kinds[self._number_columns]).sum())

    @cached_property
    def words(self) -> int:
        """How many words it has where numbers belong."""
        return int(np.sum(self.kinds[self._number_columns] == Kind.WORD))

    @property
    def starts_with_word_for_number(self) -> bool:
        return self.first in self._number_columns and bool(self.kinds[self.first] == Kind.WORD)

    @property
    def mistyped(self) -> bool:
        """Whether each word where a number belongs is nearly one."""
        words = [self.cells[column] for column in self._number_columns if self.kinds[column] == Kind.WORD]
        return all(_NEARLY_A_NUMBER.fullmatch(word) for word in words)

    @property
    def is_full(self) -> bool:
        return self.filled > self.pattern.size / 2

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.cells[self.first]))

    @property
    def is_remark(self) -> bool:
        """Whether it opens as a note does, with "Source:", an asterisk or a sentence."""
        if self.kinds[self.first] != Kind.WORD:
            return False
        label = self.cells[self.first]
        if self.pattern.grid.delimiter == " " and self.words > 1:
            label = " ".join(self.cells)
        if label.endswith(":") and not self.pattern.colons:
            return True
        valued = self.numbers > self.words or Kind.MISSING in self.kinds[self._number_columns]
        return (self.starts_with_word_for_number or not valued) and bool(_REMARK.match(label))

    @cached_property
    def is_data(self) -> bool:
        if self.is_remark or (self.is_comment and (self.words or not self.is_full)):
            return False
        if self.pattern.grid.delimiter == " " and self.words and len(self.cells) != self.pattern.width:
            return False
        return self.numbers > self.words and self.is_full

    @property
    def is_header(self) -> bool:
        """Whether it has words over most of the numbers."""
        pattern = self.pattern
        short_of_row_names = len(self.cells) == pattern.width - 1 > 1
        if len(self.cells) != pattern.width and (
            self.is_comment or (pattern.grid.delimiter == " " and not short_of_row_names)
        ):
            return False
        if self.filled == 1 and pattern.size > 1:
            return self.first > int(np.argmax(pattern.used)) and pattern.size == 2 and not self.mistyped
        if short_of_row_names and np.all(self.kinds == Kind.WORD):
            return True
        named = self.filled >= pattern.size / 2 and self.words > self.numbers
        return named and not (self.mistyped and self.words == 1)

    @property
    def is_title(self) -> bool:
        """Whether a row that could be a header is more likely a line of text above one."""
        if self.is_comment or self.pattern.grid.delimiter == " " or self.filled < self.pattern.size - 1:
            return True
        return any(_REMARK.match(cell) for cell in self.cells)
