"""The table value. It never changes: an edit makes a new one that shares the untouched columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Column:
    """Floats with NaN for missing, or an object array of str with "" for missing."""

    name: str
    values: NDArray[Any]
    typos: Mapping[int, str] = field(default_factory=dict)  # row → text that is no number; its value is NaN

    @property
    def numeric(self) -> bool:
        return self.values.dtype.kind == "f"

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        return np.asarray(np.isnan(self.values) if self.numeric else self.values == "")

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
    """Columns of equal length with distinct names."""

    columns: tuple[Column, ...]

    def __len__(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def frame(self) -> "pd.DataFrame":
        import pandas as pd  # the page never needs it, and it takes half a second to load

        return pd.DataFrame(
            {c.name: c.values if c.numeric else np.where(c.missing, np.nan, c.values) for c in self.columns}
        )
