"""When many lasso fits are equally good, the answer is the one with the smallest Σ b².

That one is unique, so the order of the columns cannot matter, and identical columns share equally. See
Tibshirani (2013), The lasso problem and uniqueness, Electronic Journal of Statistics 7, 1456–1490. The
least-distance and non-negative solvers follow Lawson and Hanson, Solving Least Squares Problems, chapter 23.
"""

import numpy as np
from numpy.typing import NDArray

from explorer.model.precision import ROUNDING, Floats
from explorer.model.system import System

_SLACK = 1e-11  # the rounding error allowed in unit vectors that come out of an SVD and then a QR


class Tie:
    """Columns that are all as correlated with the residuals as λ allows, along one segment of the path."""

    def __init__(self, system: System, columns: NDArray[np.intp], signs: Floats) -> None:
        self._columns, self._signs = columns, signs
        self._negligible = 16 * system.negligible[columns]  # the moves add their own rounding to the path's
        scales = system.scales[columns]
        # Changes to |b| that keep both the fitted values and Σ|b| as they are.
        kept = np.vstack([system.matrix[:, columns] * signs, np.full(len(columns), scales.min())]) / scales
        moving = np.linalg.norm(_null_space(kept), axis=1) > 100 * _SLACK  # the others must not move by any noise
        free = _null_space(kept[:, moving]) / scales[moving, None]
        self._moves = np.zeros((len(columns), free.shape[1]))
        self._moves[moving] = np.linalg.qr(free).Q

    def shortest(self, coefficients: Floats) -> Floats:
        """The equally good fit of least length: a least-distance problem, solved through its dual."""
        sizes, moves = coefficients[self._columns] * self._signs, self._moves
        best = sizes - moves @ (sizes @ moves)
        length = np.linalg.norm(sizes[moves.any(axis=1)])
        if best.min() < -_SLACK * length:
            bounds = np.minimum(best / length, 2)  # a larger bound than 1 never binds
            dual = nonnegative_fit(np.vstack([moves.T, -bounds]), np.append(np.zeros(moves.shape[1]), 1))
            best += moves @ np.linalg.lstsq(moves[dual > 0], -best[dual > 0])[0]
        best[best <= self._negligible] = 0
        result = coefficients.copy()
        result[self._columns] = best * self._signs + 0.0
        return result

    def is_only_fit(self, coefficients: Floats) -> bool:
        """Whether every move would push a zero coefficient past zero (Stiemke's lemma)."""
        if not self._moves.size:
            return True
        limits = self._moves[coefficients[self._columns] == 0].T
        if limits.shape[1] <= len(limits) or np.linalg.matrix_rank(limits, tol=_SLACK) < len(limits):
            return False
        weights = 1 + nonnegative_fit(limits, -limits.sum(axis=1))
        return bool(np.linalg.norm(limits @ weights) < 1000 * _SLACK)  # the weights can be large


def _null_space(matrix: Floats) -> Floats:
    _, values, right = np.linalg.svd(matrix)
    return np.asarray(right[np.count_nonzero(values > ROUNDING) :].T)


def nonnegative_fit(matrix: Floats, target: Floats) -> Floats:
    """Least squares with every weight at least zero, by Lawson and Hanson's active sets."""
    weights = np.zeros(matrix.shape[1])
    for _ in range(5 * len(weights)):
        gain = np.where(weights > 0, 0.0, (target - matrix @ weights) @ matrix)
        if gain.max() <= _SLACK / 10:
            break
        used = weights > 0
        used[gain.argmax()] = True
        while True:
            trial = np.zeros_like(weights)
            trial[used] = np.linalg.lstsq(matrix[:, used], target)[0]
            crossed = np.flatnonzero(trial < 0)
            if not len(crossed):
                break
            shares = weights[crossed] / (weights[crossed] - trial[crossed])
            weights += shares.min() * (trial - weights)
            used[crossed[shares.argmin()]] = False
        weights = trial
    return weights
