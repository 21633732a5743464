"""Row ids as they travel to and from the browser. web/grid/ids.js is the other end."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from explorer.tables.limits import check_shape

Id = Annotated[int, Meta(ge=0, lt=2**53)]
Runs = tuple[tuple[Id, Id], ...]  # the first id of each run of consecutive ones, and its length


def to_runs(ids: NDArray[np.int64]) -> Runs:
    starts = np.flatnonzero(np.diff(ids, prepend=-2) != 1)
    return tuple(zip(ids[starts].tolist(), np.diff(starts, append=len(ids)).tolist(), strict=True))


def from_runs(runs: Runs) -> NDArray[np.int64]:
    check_shape(sum(length for _, length in runs), 1)
    return np.concatenate([np.arange(0), *(np.arange(first, first + length) for first, length in runs)])
