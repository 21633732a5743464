"""When many lasso fits are equally good, the answer is the one with the smallest Σ b².

That one is unique, so the order of the columns cannot matter, and identical columns share equally. See
Tibshirani (2013), The lasso problem and uniqueness, Electronic Journal of Statistics 7, 1456–1490. The
least-distance and non-negative solvers follow Lawson and Hanson, Solving Least Squares Problems, chapter 23.
"""

import numpy as np
from numpy.typing import NDArray

from explorer import progress
from explorer.model.factors import triangular
from explorer.model.precision import Flags, Floats, without_noise
from explorer.model.system import System

_SLACK = 1e-11  # the rounding error allowed in unit vectors that come out of two factorizations


class Tie:
    """Columns that are all as correlated with the residuals as λ allows, along one segment of the path."""

    def __init__(self, system: System, columns: NDArray[np.intp], signs: Floats, combinations: Floats) -> None:
        """The rows of `combinations` span the combinations of the columns that come to zero."""
        moves = _keeping_the_sum(combinations * signs, system.scales[columns])
        moving = moves.any(axis=0)
        self._columns, self._signs, self._moves = columns[moving], signs[moving], np.linalg.qr(moves.T[moving]).Q
        self._negligible = 16 * system.negligible[self._columns]  # the moves add their own rounding to the path's

    def shortest(self, coefficients: Floats, held: Flags) -> Floats:
        """The equally good fit of least length: a least-distance problem, solved through its dual.

        `held` guesses which coefficients their signs hold at zero, and is updated for the next λ.
        """
        sizes, moves = coefficients[self._columns] * self._signs, self._moves
        best, length = sizes - moves @ (sizes @ moves), np.linalg.norm(sizes)
        if (negative := best < -_SLACK * length).any():
            bounds = np.minimum(best / length, 2)  # a larger bound than 1 never binds
            guess = held[self._columns] if held.any() else negative
            dual = nonnegative_fit(np.vstack([moves.T, -bounds]), np.append(np.zeros(moves.shape[1]), 1), guess)
            best += moves @ (dual @ moves) * length / (1 + dual @ bounds)
            held[self._columns], best[dual > _SLACK] = dual > _SLACK, 0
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
        weights = 1 + nonnegative_fit(limits, -limits.sum(axis=1), np.zeros(limits.shape[1], dtype=bool))
        return bool(np.linalg.norm(limits @ weights) < 1000 * _SLACK)  # the weights can be large


def _keeping_the_sum(moves: Floats, scales: Floats) -> Floats:
    """From changes to |b| that keep the fitted values, those that keep Σ|b| too. No noise moves the other columns."""
    sizes = np.abs(moves * scales)
    moves = np.where(sizes > 100 * _SLACK * sizes.max(axis=1, keepdims=True, initial=0), moves, 0)
    moves /= np.abs(moves).sum(axis=1, keepdims=True)
    sums = without_noise(moves.sum(axis=1), _SLACK)
    if not sums.any():
        return moves
    pivot = np.abs(sums).argmax()
    return np.asarray(np.delete(moves - np.outer(sums / sums[pivot], moves[pivot]), pivot, axis=0))


def nonnegative_fit(matrix: Floats, target: Floats, guess: Flags) -> Floats:
    """Least squares with every weight at least zero, by active sets, from a guess of which weights are positive."""
    weights = _fit(matrix, target, guess)
    while (weights < 0).any():
        weights = _fit(matrix, target, weights > 0)
    for _ in range(5 * len(weights)):
        progress.report()
        gain = np.where(weights > 0, 0.0, (target - matrix @ weights) @ matrix)
        if gain.max() <= _SLACK / 10:
            break
        used = weights > 0
        used[gain.argmax()] = True
        while len(crossed := np.flatnonzero((trial := _fit(matrix, target, used)) < 0)):
            shares = weights[crossed] / (weights[crossed] - trial[crossed])
            weights += shares.min() * (trial - weights)
            used[crossed[shares.argmin()]] = False
        weights = trial
    return weights


def _fit(matrix: Floats, target: Floats, used: Flags) -> Floats:
    """Least squares on some columns of about unit length. QR is several times faster, if they are independent."""
    weights, count = np.zeros(len(used)), np.count_nonzero(used)
    r = triangular(np.column_stack([matrix[:, used], target]))[:count]
    if len(r) == count and (np.abs(np.diagonal(r)) > 1e-6).all():
        weights[used] = np.linalg.solve(r[:, :-1], r[:, -1])
    else:
        weights[used] = np.linalg.lstsq(r[:, :-1], r[:, -1], rcond=_SLACK)[0]
    return weights
