"""From summaries to verified coefficients, of the scaled predictors and in the original units."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.caching import cached_property
from explorer.errors import FitError
from explorer.model.precision import EPSILON, Flags, Floats, without_noise
from explorer.model.spec import Model
from explorer.model.summary import Summary
from explorer.model.system import Solution
from explorer.model.verification import verify

_BATCH_CELLS = 400_000  # of the factors solved together; the working memory is a few times that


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
            raise self.refusal(lambdas[~passed][-1])
        return rows

    @cached_property
    def floor(self) -> float:
        """0 if the fit at λ = 0 can be verified. Otherwise the last power of ten before the first that can."""
        if self.solution.system.well_conditioned or self.verified(np.zeros(1))[1][0]:
            return 0.0
        low, high = np.log10(self.solution.span or (1, 1)).astype(int)
        powers = np.array([float(f"1e{power}") for power in range(low - 12, high + 2)])
        return float(powers[max(int(self.verified(powers)[1].argmax()) - 1, 0)])

    @property
    def cause(self) -> str:
        """Why some fits cannot be verified."""
        if self.solution.system.well_conditioned:
            return "rounding error is too large"
        return "some predictors are so nearly collinear that rounding error would decide the fit"

    def refusal(self, lam: float) -> FitError:
        return FitError(f"The fit at λ = {lam:g} failed its optimality check, as {self.cause}. Try a larger λ.")

    def note(self, lambdas: Floats, passed: Flags) -> str:
        """What to say of the λ that were left out, if any were. FitError if all were."""
        if not passed.any():
            raise self.refusal(lambdas[-1])
        first = passed.argmax()
        below = [f"below {lambdas[first]:g}"] if first else []
        gaps = [f"at {lam:g}" for lam in lambdas[first:][~passed[first:]]]
        where = ", ".join([*below, *gaps[:3], *["and at others"] * (len(gaps) > 3)])
        return where and f"Values of λ that cannot be verified are left out ({where}), as {self.cause}."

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
