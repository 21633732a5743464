"""The elastic net's fit for given signs, by orthogonal factors. feature_sign.py defines t, μ and the equations."""

import numpy as np

from explorer import progress
from explorer.model.factors import triangular
from explorer.model.precision import ROUNDING, Floats, without_noise
from explorer.model.solvers.svd import column_basis
from explorer.model.system import System

_BATCH_CELLS = 1_000_000  # of the matrices factored together


class OrthogonalFactors:
    """Slower, but right for collinear columns in any units, and at λ = 0, where it gives the limit from above.

    The active columns are factored as Q·M·Bᵀ, with orthonormal Q and B, and M of full rank. The data decide w = Bᵀb.
    Orthogonal to B only the penalty matters, and it puts b at −(t/μ)·s, whatever λ is.
    """

    def __init__(self, system: System, mix: float) -> None:
        self._system, self._mix = system, mix

    def solve(self, lambdas: Floats, signs: Floats, guesses: Floats) -> tuple[Floats, Floats]:
        """The λ that have the same signs share one factorization."""
        rows, entering = np.zeros_like(signs), np.zeros_like(signs)
        groups: dict[bytes, list[int]] = {}
        for place, row in enumerate(signs.astype(np.int8)):
            groups.setdefault(row.tobytes(), []).append(place)
        for places in groups.values():
            progress.report()
            rows[places], entering[places] = self._solve_group(lambdas[places, None], signs[places[0]])
        return rows, entering

    def _solve_group(self, lambdas: Floats, signs: Floats) -> tuple[Floats, Floats]:
        system, half, ridge = self._system, self._mix / 2, 1 - self._mix
        active = np.argsort(-system.norms * (signs != 0), kind="stable")[: np.count_nonzero(signs)]  # largest first
        projected = column_basis(system, active)
        columns, target, rank = projected[:, :-1], projected[:, -1], len(projected)
        if rank == len(active):
            basis, matrix = np.eye(rank), columns[:, active]
        else:
            basis, upper = np.linalg.qr(columns[:, active].T)
            matrix = upper.T
        row_signs = signs[active] @ basis
        # Rounding from two factorizations is removed, as it would be multiplied by t/μ, which can be far larger than b.
        null_part = -half / ridge * without_noise(signs[active] - basis @ row_signs, 16 * system.noise)

        problem = np.column_stack([matrix, target - columns[:, active] @ null_part])  # minus rounding
        batches = np.array_split(lambdas, 1 + len(lambdas) * problem.size // _BATCH_CELLS)
        w = np.vstack([_by_qr(problem, ridge * each, half * each * row_signs) for each in batches])
        rows = np.zeros((len(lambdas), len(signs)))
        rows[:, active] = w @ basis.T + null_part

        # A correlation is `rest`, which least squares on the active columns leaves, plus λ·rate. If no rest is left,
        # the rate alone decides, even at λ = 0.
        rest = without_noise(system.target @ system.matrix - target @ columns, system.uncorrelated)
        rate = np.linalg.solve(matrix.T, (ridge * w + half * row_signs).T).T @ columns
        weight = np.where(rest == 0, 1, lambdas)
        correlations = rest + weight * rate
        beyond = np.abs(correlations) >= weight * half * (1 - ROUNDING)
        return rows, np.sign(correlations) * (beyond & (signs == 0))


def _by_qr(problem: Floats, ridges: Floats, linear: Floats) -> Floats:
    """For [M | z] and each μ and c, the w that minimizes ‖z − M·w‖² + μ·‖w‖² + 2·c·w. QR ignores the units.

    The rows of √μ come first, so that a column far smaller than √μ keeps its digits.
    """
    size = len(problem)
    stacked = np.zeros((len(ridges), 2 * size, size + 1))
    stacked[:, :size], stacked[:, size:] = np.sqrt(ridges)[:, :, None] * np.eye(size, size + 1), problem
    factors = triangular(stacked)[:, :size]
    upper = factors[:, :, :-1]
    return np.asarray(
        np.linalg.solve(upper, factors[:, :, -1:] - np.linalg.solve(upper.mT, linear[:, :, None]))[:, :, 0]
    )
