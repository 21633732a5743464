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

from explorer import progress
from explorer.model.precision import EPSILON, ROUNDING, SAME_VALUE, Flags, Floats
from explorer.model.solvers.active import ActiveSets
from explorer.model.system import System

TIED = 1e-9  # a correlation within this share of its bound is at the bound


class Segments(NamedTuple):
    """Segment i runs from lambdas[i] up to lambdas[i + 1]. The last is all zero."""

    lambdas: Floats
    lower: Floats  # the coefficients at each segment's two ends
    upper: Floats
    tied: dict[int, Floats]  # where an unused column may be as correlated as the used ones: the signs of them all


def follow(systems: Sequence[System], least: float = 0.0) -> list[Segments]:
    """The paths, at least as far down as λ = `least`. A faint λ is verified by way of λ = 0, so they then go on."""
    width = len(systems[0].norms)
    if not width:
        return [Segments(np.zeros(1), np.zeros((1, 0)), np.zeros((1, 0)), {}) for _ in systems]
    least *= least > max(system.faint.max() for system in systems)
    active = ActiveSets(systems)
    negligible = np.array([system.negligible for system in systems])
    uncorrelated = np.array([system.uncorrelated for system in systems])
    same = 1 - np.array([max(SAME_VALUE, system.noise) for system in systems])
    each = np.arange(len(systems))
    t = np.full(len(systems), np.inf)
    ends, lines = [], []
    usual = 2 * min(systems[0].matrix.shape)  # steps
    for step in range(100 * (width + 10)):  # if rounding makes it go round, the fits further down fail their check
        progress.report(1 - 0.2 ** (step / usual))
        least_squares, direction, rest, drift = active.segment()
        leaving = active.signs * least_squares < -negligible
        entering = (np.abs(rest) > uncorrelated) & active.may_enter
        sign = np.sign(rest)
        times = np.zeros_like(rest)
        with np.errstate(divide="ignore"):
            np.divide(rest, sign - drift, out=times, where=entering)
            np.divide(least_squares, direction, out=times, where=leaving)
        times = np.where(times < 0, t[:, None], np.minimum(times, t[:, None]))  # overdue events happen now

        following = times.max(axis=1)
        moved = following < t * same
        t = np.where(moved, following, t)
        ends.append(np.where(moved, t, -1.0))
        lines.append((least_squares, direction, active.signs.copy(), drift.copy(), rest))
        if t.max() <= 0.49 * least:  # a little past λ/2, so that `least` lies inside a finished segment
            break

        column = (times >= (following * same)[:, None]).argmax(axis=1)
        drops = (t > 0) & leaving[each, column]
        active.add(column, sign[each, column], (t > 0) & ~drops)
        for index in np.flatnonzero(drops):
            active.drop(int(index), column[index])
    stops, steps = np.array(ends[::-1]), np.array(lines[::-1])
    return [_segments(systems[i], stops[kept, i], steps[kept, :, i]) for i, kept in enumerate(stops.T >= 0)]


def _segments(system: System, stops: Floats, lines: Floats) -> Segments:
    changed = np.append(True, np.diff(lines[:, 2], axis=0).any(axis=1))  # a column that was turned away is no knot
    stops, (least_squares, direction, signs, drift, rest) = stops[changed], lines[changed].swapaxes(0, 1)
    ends = least_squares - np.array([stops, np.append(stops[1:], 0)])[:, :, None] * direction
    ends[signs * ends <= system.negligible + 8 * EPSILON * np.abs(least_squares)] = 0
    lower, upper = ends
    # Of the two segments that share an end, one gives it with less cancellation: usually the one above. But if a column
    # came or went too fast to time, the end may not have the other segment's signs.
    cancelled = np.abs(least_squares) @ system.norms
    from_below = (16 * cancelled[:-1] < cancelled[1:]) & _fits(upper[:-1], signs[1:])
    lower[1:][from_below] = upper[:-1][from_below]
    from_above = _fits(lower[1:], signs[:-1])
    upper[:-1][from_above] = lower[1:][from_above]

    # A column stays at its bound only if its drift is ±1. Rounding in that grows with ‖A·direction‖.
    noise = np.outer(ROUNDING * np.sqrt(np.abs(np.vecdot(signs, direction))), system.magnitudes)
    spare = (np.abs(np.abs(drift) - 1) <= TIED + noise) & (signs == 0) & (drift != 0)
    spare &= np.abs(rest) <= TIED * stops[:, None] + np.outer(
        ROUNDING * system.target_norm + 8 * EPSILON * np.abs(least_squares) @ system.magnitudes, system.magnitudes
    )
    tied = {at: signs[at] + np.sign(drift[at]) * spare[at] for at in np.flatnonzero(spare.any(axis=1)).tolist()}
    return Segments(2 * stops, lower, upper, tied)


def _fits(rows: Floats, signs: Floats) -> Flags:
    """Whether each row is zero wherever it does not have the sign."""
    return np.asarray((signs * rows == np.abs(rows)).all(axis=1))
