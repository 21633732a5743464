"""The lasso at any λ, read off its piecewise linear path."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from explorer import progress
from explorer.caching import cached_property
from explorer.model.precision import EPSILON, ROUNDING, SAME_VALUE, Flags, Floats
from explorer.model.solvers.homotopy import Segments
from explorer.model.solvers.ties import Tie
from explorer.model.system import Solution, System

_TIED = 1e-9  # a correlation within this share of its bound is at the bound


class PiecewiseSolution(Solution):
    def __init__(self, system: System, segments: Segments) -> None:
        super().__init__(system)
        self._lambdas, self._lower, self._upper = segments

    @cached_property
    def knots(self) -> Floats:
        """Vertices where the fitted values turn. A swap between interchangeable columns is none."""
        knots = self._lambdas[1:]
        if not self._ties:
            return knots
        speeds = (self._upper - self._lower)[:-1] @ self.system.matrix.T / np.diff(self._lambdas)[:, None]
        turns = np.linalg.norm(np.diff(speeds, axis=0, append=0), axis=1)
        return np.asarray(knots[turns > _TIED * np.linalg.norm(speeds, axis=1)])

    @property
    def span(self) -> tuple[float, float] | None:
        """All the knots, with room on both sides, and at least two decades."""
        return (min(self.knots[0] / 10, self.knots[-1] / 100), self.knots[-1] * 2) if len(self.knots) else None

    def coefficients(self, lambdas: Floats) -> Floats:
        rows = self._interpolate(lambdas)
        for row, tie in self._tied(lambdas):
            rows[row] = tie.shortest(rows[row])
        return rows

    def unique(self, lambdas: Floats) -> Flags:
        unique, rows = np.ones(len(lambdas), dtype=bool), self._interpolate(lambdas)
        for row, tie in self._tied(lambdas):
            unique[row] = tie.is_only_fit(rows[row])
        if not lambdas.all():
            unique[lambdas == 0] = self.system.full_rank
        return unique

    def _segments(self, lambdas: Floats) -> NDArray[np.intp]:
        return np.searchsorted(self._lambdas, lambdas * (1 + SAME_VALUE), side="right") - 1

    def _interpolate(self, lambdas: Floats) -> Floats:
        below = self._segments(lambdas)
        above = np.minimum(below + 1, len(self._lambdas) - 1)
        start, gap = self._lambdas[below], self._lambdas[above] - self._lambdas[below]
        inside = (gap > 0) & (lambdas > start * (1 + SAME_VALUE))
        share = np.divide(lambdas - start, gap, out=np.zeros(len(lambdas)), where=inside)
        rows = self._lower[below]
        return np.asarray(rows + share[:, None] * (self._upper[below] - rows))

    def _tied(self, lambdas: Floats) -> Iterator[tuple[int, Tie]]:
        if self._ties:
            for row, segment in enumerate(self._segments(lambdas).tolist()):
                if segment in self._ties:
                    progress.report()
                    yield row, self._ties[segment]

    @cached_property
    def _ties(self) -> dict[int, Tie]:
        """Segments along which an unused column is as correlated as the used ones.

        The set of solutions moves continuously with λ, so a segment's tie also serves at its ends.
        """
        system = self.system
        middles = (self._lower + self._upper)[:-1] / 2
        bounds = (self._lambdas[1:] + self._lambdas[:-1])[:, None] / 2
        gradient = system.gradient(middles)
        cancelled = np.abs(middles) @ system.magnitudes  # the terms of A·b, which is one sum of products
        noise = np.outer(ROUNDING * system.target_norm + 8 * EPSILON * cancelled, system.magnitudes)
        spare = (np.abs(gradient) >= bounds * (1 - _TIED) - noise) & (middles == 0) & (gradient != 0)
        signs = np.sign(np.where(spare, -gradient, middles))
        distinct: dict[bytes, Tie] = {}
        ties = {}
        for segment in np.flatnonzero(spare.any(axis=1)).tolist():
            key, columns = signs[segment].tobytes(), np.flatnonzero(signs[segment])
            if key not in distinct:
                progress.report()
                distinct[key] = Tie(system, columns, signs[segment, columns])
            ties[segment] = distinct[key]
        return ties
