"""From summaries to coefficients, in both the charged and the original units."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.model.homotopy import follow
from explorer.model.lasso import Lasso
from explorer.model.ridge import Ridge
from explorer.model.spec import Floats, Model
from explorer.model.summary import Summary, without_noise
from explorer.model.system import Solution

_BATCH_CELLS = 400_000  # of the factors solved together; the working memory is a few times that


@dataclass(frozen=True, eq=False)
class Solved:
    summary: Summary
    model: Model
    solution: Solution

    def charged(self, lambdas: Floats) -> Floats:
        """(b0, b1, …, bp) of the transformed predictors, one row for each λ."""
        rows = self.solution.coefficients(lambdas)
        if self.model.penalize_intercept:
            return rows
        slopes = rows / self.summary.units(self.model.scaling)
        return np.column_stack([self.summary.level(slopes, self.summary.origin(self.model.scaling)), rows])

    def original(self, charged: Floats) -> tuple[Floats, Floats]:
        """Intercepts and slopes in the data's own units."""
        slopes = charged[:, 1:] / self.summary.units(self.model.scaling)
        moved = slopes @ self.summary.origin(self.model.scaling)
        return without_noise(charged[:, 0] - moved, np.abs(moved) / 16), slopes


def solve(summary: Summary, model: Model, least: float = 0.0) -> Solved:
    """For every λ from `least` up."""
    return next(solve_each([summary], model, least))


def solve_each(summaries: Iterable[Summary], model: Model, least: float = 0.0) -> Iterator[Solved]:
    """Solve many data sets of one width, holding only a batch of them at a time."""
    remaining = iter(summaries)
    for first in remaining:
        batch = [first, *islice(remaining, _BATCH_CELLS // first.factor.size)]
        systems = [summary.system(model) for summary in batch]
        solutions: list[Solution]
        if model.method == "ridge":
            solutions = [Ridge(system) for system in systems]
        else:
            solutions = [Lasso(system, path) for system, path in zip(systems, follow(systems, least), strict=True)]
        yield from (Solved(summary, model, one) for summary, one in zip(batch, solutions, strict=True))
