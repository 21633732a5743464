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
from explorer.errors import FitError
from explorer.model.precision import EPSILON, SAME_VALUE, Floats
from explorer.model.solvers.active import ActiveSets
from explorer.model.system import System


class Segments(NamedTuple):
    """Segment i runs from lambdas[i] up to lambdas[i + 1]. The last is all zero."""

    lambdas: Floats
    lower: Floats  # the coefficients at each segment's two ends
    upper: Floats


def follow(systems: Sequence[System], least: float = 0.0) -> list[Segments]:
    """The paths, at least as far down as λ = `least`."""
    width = len(systems[0].norms)
    if not width:
        return [Segments(np.zeros(1), np.zeros((1, 0)), np.zeros((1, 0))) for _ in systems]
    active = ActiveSets(systems)
    negligible = np.array([system.negligible for system in systems])
    uncorrelated = np.array([system.uncorrelated for system in systems])
    same = 1 - np.array([max(SAME_VALUE, system.noise) for system in systems])
    each = np.arange(len(systems))
    t = np.full(len(systems), np.inf)
    ends, lines = [], []
    usual = 2 * min(systems[0].matrix.shape)  # steps
    for step in range(100 * (width + 10)):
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
        lines.append((least_squares, direction, active.signs.copy()))
        if t.max() <= 0.49 * least:  # a little past λ/2, so that `least` lies inside a finished segment
            stops, steps = np.array(ends[::-1]), np.array(lines[::-1])
            return [_segments(systems[i], stops[kept, i], steps[kept, :, i]) for i, kept in enumerate(stops.T >= 0)]

        column = (times >= (following * same)[:, None]).argmax(axis=1)
        drops = (t > 0) & leaving[each, column]
        active.add(column, sign[each, column], (t > 0) & ~drops)
        for index in np.flatnonzero(drops):
            active.drop(int(index), column[index])
    raise FitError("The lasso path did not end, so no fit is shown. Leave out nearly identical predictors.")


def _segments(system: System, stops: Floats, lines: Floats) -> Segments:
    least_squares, direction, signs = lines.swapaxes(0, 1)
    ends = least_squares - np.array([stops, np.append(stops[1:], 0)])[:, :, None] * direction
    ends[signs * ends <= system.negligible + 8 * EPSILON * np.abs(least_squares)] = 0
    lower, upper = ends
    # The segment above gives a shared end with less cancellation, unless a column left too fast to time.
    shared = np.flatnonzero((signs[:-1] * lower[1:] == np.abs(lower[1:])).all(axis=1))
    upper[shared] = lower[shared + 1]
    return Segments(2 * stops, lower, upper)
