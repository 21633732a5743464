"""Ridge for every λ from one SVD: with A = U·S·Vᵀ, b = V·diag(s / (s² + λ))·Uᵀz.

See Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, 2nd edition, section 3.4.1.
"""

import numpy as np
from numpy.typing import NDArray

from explorer.model.factors import thin_svd, triangular
from explorer.model.precision import EPSILON, ROUNDING, Flags, Floats, above_rounding, like_sizes, without_noise
from explorer.model.system import Solution, System


class SvdSolution(Solution):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        # Largest column first, so that the factors also resolve columns in much smaller units.
        order = np.argsort(-system.norms, kind="stable")[: np.count_nonzero(system.norms)]
        self._order, self._matrix, self._target = order, system.matrix[:, order], system.target
        self._basis: Floats | None = None
        alike = like_sizes(system.magnitudes[order])
        if not alike and system.rank < len(order):  # restate the problem with full rank, in w: b = basis·w
            rows = column_basis(system, order)
            self._basis, r = np.linalg.qr(rows[:, order].T)
            self._matrix, self._target = r.T, rows[:, -1]
        left, values, right = thin_svd(self._matrix)
        real = _real(values, system, order) if alike else values > 0
        self._values, self._right = values[real], self._in_place(right[real])
        self._projection = without_noise(self._target @ left[:, real], 8 * EPSILON * system.target_norm)

    @property
    def span(self) -> tuple[float, float] | None:
        """From where every direction keeps 99% of its coefficient to where none keeps 1%."""
        return (self._values[-1] ** 2 / 100, self._values[0] ** 2 * 100) if len(self._values) else None

    def coefficients(self, lambdas: Floats) -> Floats:
        rows = (self._values / (self._values**2 + lambdas[:, None]) * self._projection) @ self._right
        return self._with_exact_zeros(rows, lambdas)

    def retry(self, lambdas: Floats) -> Floats:
        return self._with_exact_zeros(np.array([self._by_qr(lam) for lam in lambdas]), lambdas)

    def freedom(self, lambdas: Floats) -> Floats:
        squares = self._values**2
        return np.asarray((squares / (squares + lambdas[:, None])).sum(axis=1))

    def _with_exact_zeros(self, rows: Floats, lambdas: Floats) -> Floats:
        """A least-squares coefficient can be exactly zero."""
        system = self.system
        if not lambdas.all() and system.full_rank:
            rows[lambdas == 0] = without_noise(rows[lambdas == 0], 8 * EPSILON * system.target_norm / system.scales)
        return rows

    def _in_place(self, rows: Floats) -> Floats:
        """Rows of the restated problem, with one entry for each of the system's columns."""
        placed = np.zeros((len(rows), len(self.system.norms)))
        placed[:, self._order] = rows if self._basis is None else rows @ self._basis.T
        return placed

    def _by_qr(self, lam: float) -> Floats:
        """For units too far apart for the SVD: least squares on A stacked over √λ·I, which ignores units."""
        width = self._matrix.shape[1]
        stacked = np.block([[self._matrix, self._target[:, None]], [np.sqrt(lam) * np.eye(width, width + 1)]])
        r = triangular(stacked)[:width]
        row = self._in_place(np.array([np.linalg.solve(r[:, :-1], r[:, -1])]))[0]
        faint = self.system.norms**2 < 1e-6 * lam  # these barely touch the residuals, so 2λ·b = −gradient is exact
        row[faint] = -self.system.gradient(row)[faint] / (2 * lam)
        return np.asarray(row)


def _real(values: Floats, system: System, columns: NDArray[np.intp]) -> Flags:
    """Which singular values of some columns are more than rounding. Where their sizes leave doubt, scale them."""
    magnitudes = system.magnitudes[columns]
    real = above_rounding(values, magnitudes.max())
    if (real == above_rounding(values, magnitudes.min())).all():
        return real
    return above_rounding(thin_svd(system.matrix[:, columns] / magnitudes)[1])


def column_basis(system: System, columns: NDArray[np.intp]) -> Floats:
    """[A | z] in an orthonormal basis of some of A's columns: rank × (p + 1).

    Columns in units far apart take Gram–Schmidt with pivoting, in which what is left of a column becomes exactly zero
    once it is only rounding error. Otherwise the noise between two identical columns in large units could pass for a
    column in small ones.
    """
    rest, noise = np.column_stack([system.matrix, system.target]), ROUNDING * system.magnitudes
    if like_sizes(system.magnitudes[columns]):
        left, values, _ = thin_svd(system.matrix[:, columns])
        return left[:, _real(values, system, columns)].T @ rest
    chosen = np.isin(np.arange(len(noise)), columns)
    rows: list[Floats] = []
    while True:
        lengths = np.sqrt(np.einsum("ij,ij->j", rest, rest)[:-1])
        rest[:, :-1] *= lengths > noise
        candidates = lengths * (chosen & (lengths > noise))
        if not candidates.any():
            return np.array(rows).reshape(-1, rest.shape[1])
        pivot = candidates.argmax()
        unit = rest[:, pivot] / lengths[pivot]
        rows.append(unit @ rest)
        rest -= np.outer(unit, rows[-1])
        noise = np.maximum(noise, noise[pivot] * np.abs(rows[-1][:-1]) / lengths[pivot])
