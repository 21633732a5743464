"""From summaries to verified coefficients, of the scaled predictors and in the original units."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.caching import cached_property
from explorer.model.collinearity import floor_of_data, floor_of_fit, in_doubt
from explorer.model.penalties import Penalty
from explorer.model.precision import EPSILON, Flags, Floats, without_noise
from explorer.model.spec import Model
from explorer.model.summary import Summary
from explorer.model.system import Solution, System
from explorer.model.verification import refusal, verify

_BATCH_CELLS = 200_000  # of the factors solved together; the working memory is a few times that


@dataclass(frozen=True, eq=False)
class Solved:
    summary: Summary
    model: Model
    solution: Solution

    def verified(self, lambdas: Floats) -> tuple[Floats, Flags]:
        """(b0, b1, …, bp) of the scaled predictors, one row for each λ, and which of the rows may be shown."""
        rows, passed = verify(self.solution, self.model.penalty, lambdas)
        if self.model.penalize_intercept:
            return rows, passed
        slopes = rows / self.summary.units(self.model.scaling)
        heights = self.summary.best_height(slopes, self.summary.origin(self.model.scaling))
        return np.column_stack([heights, rows]), passed

    def scaled(self, lambdas: Floats) -> Floats:
        """The same rows, or FitError unless all may be shown."""
        rows, passed = self.verified(lambdas)
        if not passed.all():
            raise refusal(self.solution.system, lambdas[~passed][-1])
        return rows

    @cached_property
    def floor(self) -> float:
        """The least λ that nearly collinear predictors allow, which is usually 0."""
        system, penalty = self.solution.system, self.model.penalty
        if not in_doubt(system, penalty, 0):
            return 0.0
        return floor_of_data(system, penalty) or floor_of_fit(
            system, penalty, self.solution.coefficients(np.zeros(1))[0]
        )

    def original(self, scaled: Floats) -> tuple[Floats, Floats]:
        """Intercepts and slopes in the data's own units."""
        slopes = scaled[:, 1:] / self.summary.units(self.model.scaling)
        moved = slopes @ self.summary.origin(self.model.scaling)
        return without_noise(scaled[:, 0] - moved, 8 * EPSILON * np.abs(moved)), slopes


def solve(summary: Summary, model: Model, least: float = 0.0) -> Solved:
    """For every λ from `least` up."""
    return Solved(summary, model, next(solve_each([summary.system(model)], model.penalty, least)))


def solve_each(systems: Iterable[System], penalty: Penalty, least: float = 0.0) -> Iterator[Solution]:
    """Solve many systems, holding only a batch of them at a time."""
    remaining = iter(systems)
    for first in remaining:
        batch = [first, *islice(remaining, _BATCH_CELLS // (first.matrix.size or 1))]
        # A λ in doubt is verified by way of the fit at 0, unless the floor puts that out of reach.
        ends = [floor_of_data(system, penalty) if in_doubt(system, penalty, least) else least for system in batch]
        yield from penalty.solve(batch, min(ends))
