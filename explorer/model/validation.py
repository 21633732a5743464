"""Cross-validation: the same λ in every fold, and scaling inside each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer import progress
from explorer.errors import DataError
from explorer.model.factors import factor, safe_cholesky
from explorer.model.precision import Floats
from explorer.model.solver import solve_each
from explorer.model.spec import Model
from explorer.model.summary import Summary, centre, summarize
from explorer.model.system import System
from explorer.model.verification import left_out, verify


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """What `cross_validate` returns. The first three arrays have one entry for each λ."""

    lambdas: Floats
    mean: Floats  # of the folds' mean squared errors
    se: Floats  # their standard deviation (divisor k − 1) over √k
    folds: NDArray[np.intp]  # each row's fold, from 0
    note: str = ""  # which λ were left out because some fold's fit cannot be verified, and why

    @property
    def best(self) -> float:
        """The λ with the lowest mean error."""
        return float(self.lambdas[self.mean.argmin()])

    @property
    def one_se(self) -> float:
        """The largest λ whose error is within one standard error of the best."""
        best = self.mean.argmin()
        return float(self.lambdas[self.mean <= self.mean[best] + self.se[best]][-1])


def assign_folds(n: int, folds: int | ArrayLike, seed: int) -> NDArray[np.intp]:
    """Each row's fold, from a count or from labels. A count of n or more leaves one row out at a time."""
    if isinstance(folds, int | np.integer):
        if min(folds, n) < 2:
            raise DataError("Cross-validation needs at least two rows and two folds.")
        # The legacy generator's stream is frozen, so a seed in a link always means the same folds.
        return np.asarray(np.random.RandomState(seed).permutation(n) % folds)
    labels = np.asarray(folds)
    if labels.shape != (n,) or (labels != labels).any():
        raise DataError(f"folds must be a whole number, or one label for each of the {n} rows.")
    names, assigned = np.unique(labels, return_inverse=True)
    if len(names) < 2:
        raise DataError("Cross-validation needs at least two different fold labels.")
    return assigned


def validate(data: Floats, model: Model, lambdas: Floats, folds: NDArray[np.intp]) -> CrossValidation:
    means, deviations = centre(data)
    products = deviations.T @ deviations if len(data) > data.shape[1] else None
    held_out = np.split(np.argsort(folds, kind="stable"), np.cumsum(np.bincount(folds))[:-1])

    def training(rows: NDArray[np.intp]) -> Summary:
        """Take the fold's cross products away from the whole table's, or start afresh if that loses digits."""
        if products is not None:
            block, n = deviations.T.take(rows, axis=1).T, len(data) - len(rows)
            shift = -block.sum(axis=0) / n
            upper = safe_cholesky(products - block.T @ block - n * np.outer(shift, shift), np.diag(products))
            if upper is not None:
                return Summary(n, means + shift, upper)
        return summarize(np.delete(data, rows, axis=0))

    def fold(rows: NDArray[np.intp]) -> System:
        """The system of the other rows. These rows go into `tests`, in its terms."""
        summary = training(rows)
        system, (X, y) = summary.system(model), summary.rows(model, data.T.take(rows, axis=1).T)
        if len(X) > 10 * (X.shape[1] + 1):  # the factor has the same sums of squares, in fewer rows
            upper = factor(np.vstack([X.T, y]).T)
            X, y = upper[:, :-1], upper[:, -1]
        if model.penalty.rotates:
            system, X = system.narrowed(X)
        tests.append((X, y))
        return system

    tests: list[tuple[Floats, Floats]] = []  # of the folds that have been handed to the solver, and not yet scored
    solutions = solve_each(map(fold, held_out), model.penalty, lambdas.min())
    errors, passed, note = np.empty((len(held_out), len(lambdas))), np.ones(len(lambdas), dtype=bool), ""
    for place, solution in enumerate(progress.steps(solutions, len(held_out))):
        (X, y), (coefficients, verified) = tests.pop(0), verify(solution, model.penalty, lambdas)
        residuals = coefficients @ X.T - y
        errors[place] = np.vecdot(residuals, residuals) / len(held_out[place])
        if not verified.all():
            passed &= verified
            note = left_out(solution.system, lambdas, passed)
    errors = errors[:, passed]
    se = errors.std(axis=0, ddof=1) / len(errors) ** 0.5
    return CrossValidation(lambdas[passed], errors.mean(axis=0), se, folds, note)
