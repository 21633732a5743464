"""The elastic net's fit for given signs, from AᵀA. feature_sign.py defines t, μ and the equations."""

import numpy as np

from explorer.caching import cached_property
from explorer.model.factors import positive_definite
from explorer.model.precision import ROUNDING, WELL_CONDITIONED, Flags, Floats
from explorer.model.system import System

NARROW = 24  # up to this many columns, one call for all the λ costs less than a smaller system for each

# Limits on the least eigenvalue of AᵀA + μ·I, scaled to a unit diagonal. At 10⁻ᵏ, a step loses k digits.
_ONE_STEP = 1e-6  # enough digits are left to tell the signs
_TWO_STEPS = 1e-11  # enough are left for a second step to win the rest back


class NormalEquations:
    """Fast, but not accurate at every λ. It takes Newton steps from a guess, with residuals from A itself.

    Such a correction wins back the digits that forming AᵀA loses, as in Björck (1987),
    Linear Algebra and its Applications 88/89, 31–48.
    """

    def __init__(self, system: System, mix: float) -> None:
        self._system, self._mix = system, mix
        self._squares = system.norms**2
        self._like_sizes = self._squares.max(initial=0) < 4 * self._squares.min(initial=np.inf)
        self._least_ridges: dict[float, float] = {}

    @cached_property
    def _products(self) -> Floats:
        return self._system.matrix.T @ self._system.matrix

    def accurate_at(self, lambdas: Floats) -> Flags:
        """The λ at which the fit keeps 9 digits or more.

        How redundant columns share is decided by μ·b, which must stand out from the rounding in the gradient. At a
        small μ it does only if the residuals vanish with λ, and t is within about 10⁴ times μ·b.
        """
        system, enough = self._system, self._conditioned(lambdas, _ONE_STEP)
        mostly_lasso = self._mix * system.norms.max() > 1e4 * (1 - self._mix) * system.target_norm
        if enough.all() or mostly_lasso or self._exactly_redundant():
            return enough
        return self._conditioned(lambdas, _TWO_STEPS)

    def _exactly_redundant(self) -> bool:
        """Whether some columns depend on the others, which are far from it. Near it, no method keeps 9 digits."""
        system = self._system
        return system.rank < min(system.matrix.shape) and bool((system.svd[1][: system.rank] > 1e-7).all())

    @cached_property
    def suits_least_squares(self) -> bool:
        """Whether the fit at λ = 0 keeps 12 digits, as it would from an SVD."""
        return bool(self._conditioned(np.zeros(1), WELL_CONDITIONED)[0])

    def solve(self, lambdas: Floats, signs: Floats, guesses: Floats) -> tuple[Floats, Floats]:
        rows, residuals = self._step(lambdas, signs, guesses, self._residuals(guesses))
        if (again := ~self._conditioned(lambdas, _ONE_STEP)).any():
            rows[again], residuals[again] = self._step(lambdas[again], signs[again], rows[again], residuals[again])
        correlations = residuals @ self._system.matrix
        beyond = np.abs(correlations) > self._mix / 2 * lambdas[:, None] * (1 + ROUNDING)
        return rows, np.sign(correlations) * (beyond & (signs == 0))

    def refined(self, lambdas: Floats, rows: Floats) -> Floats:
        """One more step for the finished rows, where they have fewer than 12 digits."""
        if (rough := ~self._conditioned(lambdas, WELL_CONDITIONED)).any():
            again, _ = self._step(lambdas[rough], np.sign(rows[rough]), rows[rough], self._residuals(rows[rough]))
            rows[rough] = np.where(again * rows[rough] > 0, again, 0)
        return rows

    def _conditioned(self, lambdas: Floats, least_eigenvalue: float) -> Flags:
        ridges = (1 - self._mix) * lambdas
        if (surely := ridges >= least_eigenvalue * self._squares.max()).all():
            return np.asarray(surely)
        if least_eigenvalue not in self._least_ridges:
            self._least_ridges[least_eigenvalue] = self._least_ridge(least_eigenvalue)
        return ridges >= self._least_ridges[least_eigenvalue]

    def _least_ridge(self, least_eigenvalue: float) -> float:
        """A μ that gives no smaller eigenvalue. Cholesky tries 0, then the μ that each size of column would need."""
        varying = self._squares > 0
        if self._like_sizes and len(self._system.target) < len(varying):  # a wide system has eigenvalues of 0
            return float(least_eigenvalue * self._squares.max())
        products, squares = self._products[varying][:, varying], self._squares[varying]

        def holds(ridge: float) -> bool:
            return positive_definite(products + np.diag(ridge - least_eigenvalue * squares))

        tried = [0.0, *least_eigenvalue * 10 ** np.unique(np.floor(np.log10(squares)) + 1)[:-1]]
        return float(next(filter(holds, tried), least_eigenvalue * squares.max()))

    @cached_property
    def _eigen(self) -> tuple[Floats, Floats] | None:
        """AᵀA's eigenvalues and vectors. They keep their digits if the columns are of one size or no value is small."""
        values, vectors = np.linalg.eigh(self._products)
        return (values, vectors) if self._like_sizes or values[0] > WELL_CONDITIONED * values[-1] else None

    def _residuals(self, rows: Floats) -> Floats:
        return self._system.target - rows @ self._system.matrix.T

    def _step(self, lambdas: Floats, signs: Floats, rows: Floats, residuals: Floats) -> tuple[Floats, Floats]:
        """The residuals are updated. Made afresh, their rounding would swamp the correlations at a small λ."""
        matrix, ridges, active = self._system.matrix, (1 - self._mix) * lambdas, signs != 0
        right_sides = (residuals @ matrix - ridges[:, None] * rows - self._mix / 2 * lambdas[:, None] * signs) * active
        if signs.shape[1] <= NARROW:
            matrices = self._products * (active[:, :, None] & active[:, None, :])
            np.einsum("kii->ki", matrices)[:] += np.where(active, ridges[:, None], 1)
            steps = self._solve_scaled(matrices, right_sides)
        else:
            steps = np.array(
                [self._solve_one(*each) for each in zip(active, ridges.tolist(), right_sides, strict=True)]
            )
        return rows + steps, residuals - steps @ matrix.T

    def _solve_one(self, active: Flags, ridge: float, right_side: Floats) -> Floats:
        """Through the smallest of three systems: in the active columns, in the rows, or in the other columns."""
        (columns,), step = active.nonzero(), np.zeros(len(right_side))
        height, others = len(self._system.target), len(right_side) - len(columns)
        if (
            2 * others < min(len(columns), height)
            and (eigen := self._eigen)
            and eigen[0][0] + ridge > _TWO_STEPS * eigen[0][-1]
        ):
            values, vectors = eigen  # invert with every column, then hold the others at zero
            weights, held, projected = 1 / (values + ridge), vectors[~active], right_side @ vectors
            weighted = held * weights
            projected -= np.linalg.solve(weighted @ held.T, weighted @ projected) @ held
            return np.asarray(vectors @ (weights * projected) * active)
        if len(columns) > height and ridge >= _TWO_STEPS * self._squares.max():  # Woodbury's identity
            matrix = self._system.matrix.take(columns, 1)
            step[columns] = (
                np.linalg.solve(_with_ridge(matrix @ matrix.T, ridge), matrix @ right_side[columns]) @ matrix
            )
            return np.asarray((right_side - step) / ridge)
        products = self._products.take(columns, 0).take(columns, 1)
        step[columns] = self._solve_scaled(_with_ridge(products, ridge), right_side[columns])
        return step

    def _solve_scaled(self, matrices: Floats, right_sides: Floats) -> Floats:
        """With a unit diagonal, since LAPACK would choose its pivots by the columns' units."""
        if self._like_sizes:
            return np.asarray(np.linalg.solve(matrices, right_sides[..., None])[..., 0])
        scales = np.sqrt(np.diagonal(matrices, 0, -2, -1))[..., None]
        return np.asarray(np.linalg.solve(matrices / scales / scales.mT, right_sides[..., None] / scales) / scales)[
            ..., 0
        ]


def _with_ridge(products: Floats, ridge: float) -> Floats:
    products.reshape(-1)[:: len(products) + 1] += ridge
    return products
