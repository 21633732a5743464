"""The lasso path, followed knot to knot from large λ down to 0.

Write t = λ/2. While the active columns and their signs s stay the same,

    b(t) = least_squares − t·direction        Aᵀ(z − A·b(t)) = rest + t·drift

`rest` is the correlation that least squares on the active columns leaves, and `drift` its rate of change.
A column enters where its correlation reaches ±t, and leaves where its coefficient reaches 0. When several
events fall on one t, taking the lowest column first, in steps of length zero, is Murty's rule for the
sign-constrained least-squares problem over the tied columns, and it ends at the right direction.
Several systems, such as folds or simulated samples, advance together.

The method is that of Osborne, Presnell and Turlach (2000), IMA Journal of Numerical Analysis 20, 389–403, and of
Efron, Hastie, Johnstone and Tibshirani (2004), Annals of Statistics 32, 407–499. The rule for ties is from
Murty (1974), Opsearch 11, 123–130.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer import progress
from explorer.model.precision import EPSILON, ROUNDING, SAME_VALUE, Flags, Floats
from explorer.model.solvers.active import ActiveSets
from explorer.model.system import System

Signs = NDArray[np.int8]

TIED = 1e-9  # a correlation within this share of its bound is at the bound
_AT_ONCE = 200  # segments, to bound the working memory of a path that has thousands


class Segments(NamedTuple):
    """Segment i runs from lambdas[i] up to lambdas[i + 1]. The last is all zero."""

    lambdas: Floats
    columns: NDArray[np.intp]  # those that are ever used
    lower: Floats  # their coefficients at each segment's two ends
    upper: Floats
    tied: dict[int, Signs]  # where an unused column may be as correlated as the used ones: every column's sign


@np.errstate(divide="ignore", invalid="ignore")
def follow(systems: Sequence[System], least: float = 0.0) -> list[Segments]:
    """The paths, at least as far down as λ = `least`."""
    count, width = len(systems), len(systems[0].norms)
    if not width:
        return [Segments(np.zeros(1), np.arange(0), np.zeros((1, 0)), np.zeros((1, 0)), {}) for _ in systems]
    active, each = ActiveSets(systems), np.arange(count)
    negligible = np.array([np.append(system.negligible, 0) for system in systems])
    uncorrelated, faint = np.array([(system.uncorrelated, system.faint) for system in systems]).swapaxes(0, 1)
    same = 1 - np.array([max(SAME_VALUE, system.noise) for system in systems])
    (rest, drift), (least_squares, direction, signs) = active.correlations.swapaxes(0, 1), active.lines.swapaxes(0, 1)
    t, usual_steps = np.full(count, np.inf), 2 * min(systems[0].matrix.shape)
    ends, members, lines = [], [], []
    tied: list[dict[float, Signs]] = [{} for _ in systems]
    for step in range(1000 + 10 * width):  # rounding can make a path go round in circles; the fits below then fail
        progress.report(1 - 0.2 ** (step / usual_steps))
        places, size, sign = (each[:, None], active.members), np.abs(rest), np.sign(rest)
        times = np.zeros((count, width + 1))  # the last is for the members' padding
        times[:, :-1] = np.where((size > uncorrelated) & active.may_enter, rest / (sign - drift), 0)
        times[places] = np.where(signs * least_squares < -negligible[places], least_squares / direction, 0)
        times[times < 0] = np.inf  # overdue events happen now

        following = np.minimum(times.max(axis=1), t)
        moved = following < t * same
        if moved.any():
            t = np.where(moved, following, t)
            ends.append(np.where(moved, t, -1.0))
            members.append(active.members[:, : active.most].astype(np.int32))
            lines.append(active.lines[:, :, : active.most].copy())
            for index in (moved & ((size <= faint) & active.unused).any(axis=1)).nonzero()[0].tolist():
                if (found := _tied(systems[index], active, index, t[index])) is not None:
                    tied[index][t[index]] = found
            if t.max() <= 0.49 * least:  # a little past λ/2, so that `least` lies inside a finished segment
                break

        column = (times >= (following * same)[:, None]).argmax(axis=1)
        unfinished = t > 0
        enters = unfinished & active.unused[each, column]
        if enters.any():
            active.add(column, sign[each, column], enters)
        for index in (unfinished ^ enters).nonzero()[0].tolist():
            active.drop(index, column[index])
    room = max(len(step[0]) for step in members)
    all_members, all_lines = np.full((count, len(ends), room), width, np.int32), np.zeros((count, len(ends), 3, room))
    for row in range(len(ends)):  # from the lowest λ up
        taken = len(members[-1][0])
        all_members[:, row, :taken], all_lines[:, row, :, :taken] = members.pop(), lines.pop()
    return [*map(_segments, systems, np.array(ends[::-1]).T, all_members, all_lines, tied)]


def _tied(system: System, active: ActiveSets, index: int, t: float) -> Signs | None:
    """Every column's sign, if an unused one stays at its bound: its rest is 0 and its drift ±1, to within rounding."""
    (rest, drift), (least_squares, direction, signs) = active.correlations[index], active.lines[index]
    noise = ROUNDING * np.sqrt(abs(signs @ direction)) * system.magnitudes  # the root is ‖A·direction‖
    spare = (np.abs(np.abs(drift) - 1) <= TIED + noise) & active.unused[index]
    if not spare.any():
        return None
    members = active.members[index, : np.count_nonzero(signs)]
    cancelled = np.abs(least_squares[: len(members)]) @ system.magnitudes[members]
    spare &= np.abs(rest) <= TIED * t + (ROUNDING * system.target_norm + 8 * EPSILON * cancelled) * system.magnitudes
    found = np.sign(drift) * spare
    if not found.any():
        return None
    found[members] = signs[: len(members)]
    return np.asarray(found, dtype=np.int8)


def _segments(
    system: System, stops: Floats, members: NDArray[np.int32], lines: Floats, tied: dict[float, Signs]
) -> Segments:
    """From the steps that the systems took together, at some of which this one did not move: its stop is then −1."""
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
