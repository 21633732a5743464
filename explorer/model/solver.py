"""From summaries to verified coefficients, of the scaled predictors and in the original units."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer import progress
from explorer.errors import FitError
from explorer.model.penalties import Penalty
from explorer.model.precision import EPSILON, Flags, Floats, without_noise
from explorer.model.spec import Model
from explorer.model.summary import Summary
from explorer.model.system import Solution

_BATCH_CELLS = 400_000  # of the factors solved together; the working memory is a few times that


@dataclass(frozen=True, eq=False)
class Solved:
    summary: Summary
    model: Model
    solution: Solution

    def scaled(self, lambdas: Floats) -> Floats:
        """(b0, b1, …, bp) of the scaled predictors, one row for each λ."""
        rows = verified(self.solution, self.model.penalty, lambdas)
        if self.model.penalize_intercept:
            return rows
        slopes = rows / self.summary.units(self.model.scaling)
        return np.column_stack([self.summary.best_height(slopes, self.summary.origin(self.model.scaling)), rows])

    def original(self, scaled: Floats) -> tuple[Floats, Floats]:
        """Intercepts and slopes in the data's own units."""
        slopes = scaled[:, 1:] / self.summary.units(self.model.scaling)
        moved = slopes @ self.summary.origin(self.model.scaling)
        return without_noise(scaled[:, 0] - moved, 8 * EPSILON * np.abs(moved)), slopes


def solve(summary: Summary, model: Model, least: float = 0.0) -> Solved:
    """For every λ from `least` up."""
    return next(solve_each([summary], model, least))


def solve_each(summaries: Iterable[Summary], model: Model, least: float = 0.0) -> Iterator[Solved]:
    """Solve many data sets of one width, holding only a batch of them at a time."""
    remaining = iter(summaries)
    for first in remaining:
        batch = [first, *islice(remaining, _BATCH_CELLS // first.factor.size)]
        solutions = model.penalty.solve([summary.system(model) for summary in batch], least)
        yield from (Solved(summary, model, one) for summary, one in zip(batch, solutions, strict=True))


def verified(solution: Solution, penalty: Penalty, lambdas: Floats) -> Floats:
    """The coefficients at each λ, or FitError if some do not meet the penalty's optimality conditions."""
    system = solution.system
    progress.report()

    def failing(rows: Floats) -> Flags:
        return ~system.optimal(rows, penalty.violation(rows, system.gradient(rows), lambdas[:, None]))

    rows = solution.coefficients(lambdas)
    if (failed := failing(rows)).any():
        rows[failed] = solution.retry(lambdas[failed])
        if (failed := failing(rows)).any():
            raise FitError(
                f"The fit at λ = {lambdas[failed][0]:g} failed its optimality check, so it is not shown. "
                "Standardize the predictors, or leave out one of any that are nearly identical."
            )
    return rows
