"""The table value. It never changes: an edit makes a new one that shares the untouched columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from explorer.caching import cached_property

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Column:
    """Floats with NaN for missing, or an object array of str with "" for missing."""

    name: str
    values: NDArray[Any]
    typos: Mapping[int, str] = field(default_factory=dict)  # row → text that is no number; its value is NaN
    switched: bool = False  # the user has said whether it holds numbers or categories

    @property
    def numeric(self) -> bool:
        return self.values.dtype.kind == "f"

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        return np.asarray(np.isnan(self.values) if self.numeric else self.values == "")

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """The cells that hold anything, be it a typo."""
        filled = ~self.missing
        filled[list(self.typos)] = True
        return filled

    @cached_property
    def text_size(self) -> int:
        """The characters in its text or its typos."""
        return sum(map(len, self.typos.values() if self.numeric else self.values.tolist()))

    @cached_property
    def level_count(self) -> int:
        """How many different texts it has, or 1 for numbers."""
        return 1 if self.numeric else len(set(self.values.tolist()))

    def texts(self, start: int = 0, stop: int | None = None) -> list[str]:
        """Cells as they are shown and saved: the shortest text that reads back as the same number."""
        cells = self.values[start:stop].tolist()
        if not self.numeric:
            return list(cells)
        return [
            repr(cell).removesuffix(".0") if cell == cell else self.typos.get(row, "")
            for row, cell in enumerate(cells, start)
        ]


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length with distinct names.

    Each row and column has an id that stays with it through edits. Unless they are given, the ids count from 0.
    """

    columns: tuple[Column, ...]
    row_ids: NDArray[np.int64] = field(default_factory=lambda: np.arange(0), kw_only=True)
    column_ids: tuple[int, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        if not self.column_ids:
            object.__setattr__(self, "row_ids", np.arange(len(self)))
            object.__setattr__(self, "column_ids", tuple(range(len(self.columns))))

    def __len__(self) -> int:
        return len(self.columns[0].values)

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def filled_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.any([column.filled for column in self.columns], axis=0))

    @property
    def size(self) -> int:
        """In cells."""
        return len(self) * len(self.columns)

    @property
    def text_size(self) -> int:
        return sum(column.text_size for column in self.columns)

    @property
    def blank(self) -> bool:
        return not len(self.filled_rows)

    @property
    def frame(self) -> "pd.DataFrame":
        import pandas as pd  # the page never needs it, and it takes half a second to load

        return pd.DataFrame(
            {c.name: c.values if c.numeric else np.where(c.missing, np.nan, c.values) for c in self.columns}
        )
