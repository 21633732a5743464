"""The lasso at any λ, read off its piecewise linear path."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from explorer import progress
from explorer.caching import cached_property
from explorer.model.precision import NEARLY_COLLINEAR, SAME_VALUE, Flags, Floats
from explorer.model.solvers.active import ActiveSets
from explorer.model.solvers.homotopy import TIED
from explorer.model.solvers.segments import Segments
from explorer.model.solvers.ties import Tie
from explorer.model.system import Solution, System


class PiecewiseSolution(Solution):
    def __init__(self, system: System, segments: Segments) -> None:
        super().__init__(system)
        self._lambdas, self._columns, self._lower, self._upper, self._signs = segments
        self._only_fit: dict[float, bool] = {}  # by λ, wherever a tie has been looked at

    @cached_property
    def knots(self) -> Floats:
        """Vertices where the fitted values turn. A swap between interchangeable columns is none."""
        knots = self._lambdas[1:]
        if not self._signs:
            return knots
        speeds = (
            (self._upper - self._lower)[:-1] @ self.system.matrix.T[self._columns] / np.diff(self._lambdas)[:, None]
        )
        turns = np.linalg.norm(np.diff(speeds, axis=0, append=0), axis=1)
        return np.asarray(knots[turns > TIED * np.linalg.norm(speeds, axis=1)])

    @property
    def span(self) -> tuple[float, float] | None:
        """All the knots, with room on both sides, and at least two decades."""
        return (min(self.knots[0] / 10, self.knots[-1] / 100), self.knots[-1] * 2) if len(self.knots) else None

    def coefficients(self, lambdas: Floats) -> Floats:
        rows, held = self._interpolate(lambdas), np.zeros(len(self.system.norms), dtype=bool)
        for row, tie in self._ties(lambdas):
            self._only_fit[lambdas[row]] = tie.is_only_fit(rows[row])
            rows[row] = tie.shortest(rows[row], held)
        return rows

    def unique(self, lambdas: Floats) -> Flags:
        if self._signs:
            self.coefficients(np.setdiff1d(lambdas, [*self._only_fit]))
        return np.array([self._only_fit.get(lam, True) if lam else self.system.full_rank for lam in lambdas], bool)

    def _segments(self, lambdas: Floats) -> NDArray[np.intp]:
        return np.searchsorted(self._lambdas[1:], lambdas * (1 + SAME_VALUE), side="right")

    def _interpolate(self, lambdas: Floats) -> Floats:
        below = self._segments(lambdas)
        above = np.minimum(below + 1, len(self._lambdas) - 1)
        start, gap = self._lambdas[below], self._lambdas[above] - self._lambdas[below]
        inside = (gap > 0) & (lambdas > start * (1 + SAME_VALUE))
        share = np.divide(lambdas - start, gap, out=np.zeros(len(lambdas)), where=inside)
        lower, rows = self._lower[below], np.zeros((len(lambdas), len(self.system.norms)))
        rows[:, self._columns] = lower + share[:, None] * (self._upper[below] - lower)
        rows[lambdas * (1 + SAME_VALUE) < self._lambdas[0]] = 0  # the path stopped short, so these must fail
        return rows

    def _ties(self, lambdas: Floats) -> Iterator[tuple[int, Tie]]:
        """The set of solutions moves continuously with λ, so a segment's tie also serves at its ends."""
        places = [(row, at) for row, at in enumerate(self._segments(lambdas).tolist()) if at in self._signs]
        if not places:
            return
        # Columns whose correlations cannot be told apart are tied, even if a little more than rounding parts them.
        basis = ActiveSets([self.system], slack=NEARLY_COLLINEAR)
        for _, group in groupby(reversed(places), key=lambda place: self._signs[place[1]].tobytes()):
            progress.report()
            rows, (at, *_) = zip(*group, strict=True)
            used = self._columns[self._lower[at] + self._upper[at] != 0]  # first, as they are known to be independent
            columns = np.append(used, np.setdiff1d(np.flatnonzero(self._signs[at]), used))
            tie = Tie(self.system, columns, self._signs[at][columns] * 1.0, basis.span(columns))
            yield from ((row, tie) for row in rows)
