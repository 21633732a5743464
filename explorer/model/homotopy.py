"""The lasso path, followed knot to knot from large λ down to 0.

Write t = λ/2. While the active columns and their signs s stay the same,

    b(t) = least_squares − t·direction        Aᵀ(z − A·b(t)) = rest + t·drift

A column enters where its correlation reaches ±t, and leaves where its coefficient reaches 0. When several
events fall on one t, taking the lowest column first, in steps of length zero, is Murty's rule for the
sign-constrained least-squares problem over the tied columns, and it ends at the right direction.

The active columns are held as an orthonormal basis Q = A·W, so no normal equations are formed. Several
systems (folds, simulated samples) advance together, which spreads NumPy's cost per call over all of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.errors import FitError
from explorer.model.spec import ROUNDING, SAME_LAMBDA, Flags, Floats
from explorer.model.system import System


class Segments(NamedTuple):
    """Segment i runs from lambdas[i] up to lambdas[i + 1]. The first starts at 0, and the last is all zero."""

    lambdas: Floats
    lower: Floats  # the coefficients at each segment's two ends
    upper: Floats


def follow(systems: Sequence[System]) -> list[Segments]:
    width = len(systems[0].norms)
    if not width:
        return [Segments(np.zeros(1), np.zeros((1, 0)), np.zeros((1, 0))) for _ in systems]
    active = _ActiveSets(systems)
    negligible = np.array([system.negligible for system in systems])
    uncorrelated = np.array([system.negligible * system.norms**2 / 8 for system in systems])
    same = 1 - np.array([max(SAME_LAMBDA, system.noise) for system in systems])
    each = np.arange(len(systems))
    t = np.full(len(systems), np.inf)
    ends, lines = [], []
    for _ in range(100 * (width + 10)):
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
        if not t.any():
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
    ends[signs * ends <= system.negligible + ROUNDING / 16 * np.abs(least_squares)] = 0
    lower, upper = ends
    # The segment above gives a shared end with less cancellation, unless a column left too fast to time.
    shared = np.flatnonzero((signs[:-1] * lower[1:] == np.abs(lower[1:])).all(axis=1))
    upper[shared] = lower[shared + 1]
    return Segments(2 * stops, lower, upper)


class _ActiveSets:
    """One active set for each system. A basis row is (q, w, Aᵀq), with q = A·w of length 1."""

    def __init__(self, systems: Sequence[System]) -> None:
        count, width = len(systems), len(systems[0].norms)
        height = max(len(system.target) for system in systems)
        self._columns, self._targets = np.zeros((count, width, height)), np.zeros((count, height))
        for index, system in enumerate(systems):
            self._columns[index, :, : len(system.target)] = system.matrix.T
            self._targets[index, : len(system.target)] = system.target
        self._magnitudes = np.array([system.scales for system in systems])
        self._correlations = np.matvec(self._columns, self._targets)

        self._q, self._w, self._c = slice(height), slice(height, height + width), slice(height + width, None)
        self._basis = np.zeros((count, min(width, height) + 1, height + 2 * width))
        self._weights = np.zeros((count, 2, min(width, height) + 1))  # Qᵀz and Wᵀs
        self._sizes = np.zeros(count, dtype=np.intp)
        self._each = np.arange(count)
        self.signs = np.zeros((count, width))
        self.may_enter = np.ones((count, width), dtype=bool)

    def segment(self) -> tuple[Floats, Floats, Floats, Floats]:
        size, width = self._sizes.max(), self.signs.shape[1]
        sums = self._weights[:, :, :size] @ self._basis[:, :size, self._w.start :]
        rest = self._correlations - sums[:, 0, width:]
        return sums[:, 0, :width], sums[:, 1, :width], rest, sums[:, 1, width:]

    def add(self, column: NDArray[np.intp], sign: Floats, wanted: Flags) -> None:
        """Gram–Schmidt. A column that the active ones already span waits until one of them leaves."""
        each, size = self._each, self._sizes.max()
        basis = self._basis[:, :size, : self._w.stop]
        new = np.zeros((len(each), self._w.stop))
        new[:, self._q] = self._columns[each, column]
        new[each, self._w.start + column] = 1
        overlap = self._basis[each, :size, self._c.start + column]
        new -= np.vecmat(overlap, basis)
        length = np.linalg.norm(new[:, self._q], axis=1)
        if (wanted & (4 * length**2 < np.vecdot(overlap, overlap))).any():  # much cancelled: go again
            new -= np.vecmat(np.matvec(basis[:, :, self._q], new[:, self._q]), basis)
            length = np.linalg.norm(new[:, self._q], axis=1)

        self.may_enter[each, column] &= ~wanted
        added = wanted & (length > ROUNDING * np.linalg.norm(new[:, self._w] * self._magnitudes, axis=1))
        new *= (added / np.where(added, length, 1.0))[:, None]
        self.signs[each, column] += sign * added
        self._basis[each, self._sizes, : self._w.stop] = new
        self._basis[each, self._sizes, self._c] = np.matvec(self._columns, new[:, self._q])
        self._weights[each, 0, self._sizes] = np.vecdot(new[:, self._q], self._targets)
        self._weights[each, 1, self._sizes] = np.vecdot(new[:, self._w], self.signs)
        self._sizes += added

    def drop(self, index: int, column: int) -> None:
        """Reflect the basis so that only its last row involves the column, and discard that row."""
        size = self._sizes[index]
        basis = self._basis[index, :size]
        mirror = basis[:, self._w.start + column].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        basis -= np.outer(2 * mirror / (mirror @ mirror), mirror @ basis)
        basis[-1] = basis[:, self._w.start + column] = self.signs[index, column] = 0
        self._weights[index, 0, :size] = basis[:, self._q] @ self._targets[index]
        self._weights[index, 1, :size] = basis[:, self._w] @ self.signs[index]
        self.may_enter[index] = self.signs[index] == 0
        self._sizes[index] -= 1
