"""The straight pieces of a lasso path, from the steps that homotopy.py took."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.model.precision import EPSILON, Flags, Floats
from explorer.model.system import System

Signs = NDArray[np.int8]

_AT_ONCE = 200  # segments, to bound the working memory of a path that has thousands


class Segments(NamedTuple):
    """Segment i runs from lambdas[i] up to lambdas[i + 1]. The last is all zero."""

    lambdas: Floats
    columns: NDArray[np.intp]  # those that are ever used
    lower: Floats  # their coefficients at each segment's two ends
    upper: Floats
    tied: dict[int, Signs]  # where an unused column may be as correlated as the used ones: every column's sign


def segments(
    system: System, stops: Floats, members: NDArray[np.int32], lines: Floats, tied: dict[float, Signs]
) -> Segments:
    """Each step, from the lowest up, has t = λ/2, or −1 if only other systems moved, and the active set."""
    kept = np.flatnonzero(stops >= 0)
    states = np.where(lines[:, 2] < 0, ~members, members)[kept]
    kept = kept[np.append(True, (states[1:] != states[:-1]).any(axis=1))]  # a column that was turned away is no knot
    used = np.bincount(members.ravel(), minlength=len(system.norms) + 1) > 0
    used[-1] = True  # the members' padding
    place, negligible, norms = used.cumsum() - 1, np.append(system.negligible, 0), np.append(system.norms, 0)
    stops, shape = stops[kept], (len(kept), used.sum())
    lower, upper, signs, cancelled = np.zeros(shape), np.zeros(shape), np.zeros(shape, np.int8), np.zeros(len(kept))
    for rows in np.array_split(np.arange(len(kept)), 1 + len(kept) // _AT_ONCE):
        columns, (least_squares, direction, sign) = members[kept[rows]], lines[kept[rows]].swapaxes(0, 1)
        places, noise = (rows[:, None], place[columns]), negligible[columns] + 8 * EPSILON * np.abs(least_squares)
        signs[places], cancelled[rows] = sign, np.vecdot(np.abs(least_squares), norms[columns])
        for end, t in ((lower, stops[rows]), (upper, np.append(stops, 0)[rows + 1])):
            values = least_squares - t[:, None] * direction
            end[places] = np.where(sign * values > noise, values, 0)

    # Of the two segments that share an end, one gives it with less cancellation: usually the one above. But if a column
    # came or went too fast to time, the end may not have the other segment's signs.
    if (from_below := 16 * cancelled[:-1] < cancelled[1:]).any():
        np.copyto(lower[1:], upper[:-1], where=from_below[:, None] & _fits(upper[:-1], signs[1:]))
    np.copyto(upper[:-1], lower[1:], where=_fits(lower[1:], signs[:-1]))
    ties = {int(stops.searchsorted(t, side="right")) - 1: found for t, found in tied.items()}
    return Segments(2 * stops, np.flatnonzero(used[:-1]), lower[:, :-1], upper[:, :-1], ties)


def _fits(rows: Floats, signs: Signs) -> Flags:
    """Whether each row is zero wherever it does not have the sign, as a column."""
    return np.asarray(
        ((rows == 0) | ((rows > 0) & (signs > 0)) | ((rows < 0) & (signs < 0))).all(axis=1, keepdims=True)
    )
