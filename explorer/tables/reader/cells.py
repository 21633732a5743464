"""Many cells at once, each with its text, its kind and its value."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.tables.reader.spelling import Kind, Kinds, classify, is_number, to_floats

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Cells:
    """Selecting cells leaves their text in the store, because it is slow to copy and seldom needed."""

    kinds: Kinds
    values: NDArray[np.float64]  # NaN for all but numbers; the unsure ones as if decimals had points
    store: NDArray[Any]  # of StringDType, which holds a short text in 16 bytes
    places: Indices | None = None  # in the store, unless these are all of it

    @classmethod
    def of(cls, texts: list[str]) -> "Cells":
        texts = list(map(str.strip, texts))
        kinds = classify(texts)
        values = np.full(len(texts), np.nan)
        commas = kinds == Kind.COMMA
        for chosen, decimal in ((commas, ","), (is_number(kinds) & ~commas, ".")):
            if chosen.any():
                values[chosen] = to_floats(list(compress(texts, chosen.tobytes())), decimal)
        return cls(kinds, values, np.array(texts, dtype=np.dtypes.StringDType()))

    @classmethod
    def join(cls, parts: list["Cells"]) -> "Cells":
        """Join results of `of`, emptying the list on the way so that no cell is in memory twice."""
        stop = sum(map(len, parts))
        whole = cls(np.empty(stop, np.int8), np.empty(stop), np.empty(stop, np.dtypes.StringDType()))
        while parts:
            part = parts.pop()
            span = slice(stop - len(part), stop)
            whole.kinds[span], whole.values[span], whole.store[span] = part.kinds, part.values, part.store
            stop = span.start
        return whole

    def __len__(self) -> int:
        return len(self.kinds)

    def __getitem__(self, chosen: NDArray[Any]) -> "Cells":
        """Select by indices or by a mask."""
        indices = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        places = indices if self.places is None else self.places[indices]
        return Cells(self.kinds[indices], self.values[indices], self.store, places)

    def replace(self, selection: "Cells", new: "Cells") -> None:
        """Write over a selection of these cells, which must be the whole store."""
        at = selection.places
        self.kinds[at], self.values[at], self.store[at] = new.kinds, new.values, new.array

    @property
    def array(self) -> NDArray[Any]:
        return self.store if self.places is None else self.store[self.places]

    @property
    def texts(self) -> list[str]:
        return list(self.array.tolist())

    def has(self, kind: Kind) -> bool:
        return bool(np.any(self.kinds == kind.value))

    @property
    def unsure(self) -> NDArray[np.bool_]:
        return self.kinds >= Kind.UNSURE_POINT
