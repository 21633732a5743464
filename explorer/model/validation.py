"""Cross-validation: the same λ in every fold, and scaling inside each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer import progress
from explorer.errors import DataError
from explorer.model.precision import Floats, triangular
from explorer.model.solver import solve_each
from explorer.model.spec import Model
from explorer.model.summary import Summary, centre, safe_cholesky, summarize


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
            factor = safe_cholesky(products - block.T @ block - n * np.outer(shift, shift), np.diag(products))
            if factor is not None:
                return Summary(n, means + shift, factor)
        return summarize(np.delete(data, rows, axis=0))

    errors, passed = np.empty((len(held_out), len(lambdas))), np.ones(len(lambdas), dtype=bool)
    note = ""
    for fold, solved in enumerate(
        progress.steps(solve_each(map(training, held_out), model, lambdas.min()), len(held_out))
    ):
        scaled, verified = solved.verified(lambdas)
        if not verified.all():
            passed &= verified
            note = solved.note(lambdas, passed)
        _, slopes = solved.original(scaled)
        block = data.T.take(held_out[fold], axis=1).T - np.append(solved.summary.origin(model.scaling), 0)
        rows = np.vstack([np.ones(len(block)), block.T]).T
        if len(rows) > 10 * rows.shape[1]:  # the factor has the same sums of squares, in fewer rows
            rows = triangular(rows)
        residuals = rows[:, :-1] @ np.column_stack([scaled[:, 0], slopes]).T - rows[:, -1:]
        errors[fold] = np.einsum("ij,ij->j", residuals, residuals) / len(block)
    errors = errors[:, passed]
    return CrossValidation(
        lambdas[passed], errors.mean(axis=0), errors.std(axis=0, ddof=1) / len(errors) ** 0.5, folds, note
    )
