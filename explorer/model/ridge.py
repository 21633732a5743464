"""Ridge for every λ from one SVD: with A = U·S·Vᵀ, b = V·diag(s / (s² + λ))·Uᵀz."""

import numpy as np

from explorer.model.spec import ROUNDING, Flags, Floats
from explorer.model.summary import triangular, without_noise
from explorer.model.system import System, require


class Ridge:
    knots = np.empty(0)

    def __init__(self, system: System) -> None:
        self._system = system
        # Largest column first, so that the factors also resolve columns in much smaller units.
        order = np.argsort(-system.norms, kind="stable")[: np.count_nonzero(system.norms)]
        self._order, self._matrix, self._target = order, system.matrix[:, order], system.target
        self._basis: Floats | None = None
        magnitudes = system.magnitudes[order]
        # Among columns of like size, the SVD itself can tell which directions are only rounding error.
        floor = ROUNDING * magnitudes.max() if len(order) and magnitudes.max() < 100 * magnitudes.min() else 0
        if not floor and system.rank < len(order):  # restate the problem with full rank, in w: b = basis·w
            rows = _independent_rows(system)
            self._basis, r = np.linalg.qr(rows[:, order].T)
            self._matrix, self._target = r.T, rows[:, -1]
        left, values, right = _svd(self._matrix)
        real = values > floor
        self._values, self._right = values[real], self._in_place(right[real])
        self._projection = without_noise(self._target @ left[:, real], system.target_norm / 16)

    @property
    def span(self) -> tuple[float, float] | None:
        return (self._values[-1] ** 2 / 100, self._values[0] ** 2 * 100) if len(self._values) else None

    def coefficients(self, lambdas: Floats) -> Floats:
        system = self._system
        rows = (self._values / (self._values**2 + lambdas[:, None]) * self._projection) @ self._right
        failed = ~self._optimal(rows, lambdas)
        if failed.any():
            rows[failed] = [self._by_qr(lam) for lam in lambdas[failed]]
            require(self._optimal(rows, lambdas), lambdas)
        if not lambdas.all() and system.full_rank:  # a least-squares coefficient can be exactly zero
            rows[lambdas == 0] = without_noise(rows[lambdas == 0], system.target_norm / system.scales / 16)
        return np.asarray(rows)

    def freedom(self, lambdas: Floats, coefficients: Floats) -> Floats:
        squares = self._values**2
        return np.asarray((squares / (squares + lambdas[:, None])).sum(axis=1))

    def unique(self, lambdas: Floats) -> Flags:
        return (lambdas > 0) | self._system.full_rank

    def _in_place(self, rows: Floats) -> Floats:
        """Rows of the restated problem, with one entry for each of the system's columns."""
        placed = np.zeros((len(rows), len(self._system.norms)))
        placed[:, self._order] = rows if self._basis is None else rows @ self._basis.T
        return placed

    def _optimal(self, rows: Floats, lambdas: Floats) -> Flags:
        return self._system.optimal(rows, np.abs(self._system.pull(rows) - 2 * lambdas[:, None] * rows))

    def _by_qr(self, lam: float) -> Floats:
        """For units too far apart for the SVD: least squares on A stacked over √λ·I, which ignores units."""
        width = self._matrix.shape[1]
        stacked = np.block([[self._matrix, self._target[:, None]], [np.sqrt(lam) * np.eye(width, width + 1)]])
        r = triangular(stacked)[:width]
        row = self._in_place(np.array([np.linalg.solve(r[:, :-1], r[:, -1])]))[0]
        faint = self._system.norms**2 < 1e-6 * lam  # these barely touch the residuals, so 2λ·b = pull is exact
        row[faint] = self._system.pull(row)[faint] / (2 * lam)
        return np.asarray(row)


def _svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """LAPACK is faster on the tall one of a matrix and its transpose."""
    if len(matrix) >= matrix.shape[1]:
        return np.linalg.svd(matrix, full_matrices=False)
    right, values, left = np.linalg.svd(matrix.T, full_matrices=False)
    return left.T, values, right.T


def _independent_rows(system: System) -> Floats:
    """[A | z] in an orthonormal basis of A's columns, by Gram–Schmidt with pivoting.

    What is left of a column becomes exactly zero once it is only rounding error. Otherwise the noise
    between two identical columns in large units could pass for a column in small ones.
    """
    rest, noise = np.column_stack([system.matrix, system.target]), ROUNDING * system.magnitudes
    rows: list[Floats] = []
    while True:
        lengths = np.sqrt(np.einsum("ij,ij->j", rest, rest)[:-1])
        rest[:, :-1] *= lengths > noise
        if not (lengths > noise).any():
            return np.array(rows).reshape(-1, rest.shape[1])
        pivot = (lengths * (lengths > noise)).argmax()
        unit = rest[:, pivot] / lengths[pivot]
        rows.append(unit @ rest)
        rest -= np.outer(unit, rows[-1])
        noise = np.maximum(noise, noise[pivot] * np.abs(rows[-1][:-1]) / lengths[pivot])
