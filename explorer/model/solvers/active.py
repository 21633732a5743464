"""The lasso's active columns, for several systems at once, which spreads NumPy's cost per call over all.

They are held as an orthonormal basis Q = A·W, so no normal equations are formed. With signs s,

    least_squares = W·Qᵀz    rest = Aᵀ(z − Q·Qᵀz)    direction = W·Wᵀs    drift = Aᵀ·Q·Wᵀs

Each is a sum over the basis, so a new column only adds a term. A second pass of Gram–Schmidt, where the first
cancelled much, follows Daniel, Gragg, Kaufman and Stewart (1976), Mathematics of Computation 30, 772–795.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from explorer.model.precision import ROUNDING, Flags, Floats
from explorer.model.system import System


class ActiveSets:
    """A basis row is (q, w). w has one entry for each active column, in the order of `_members`."""

    def __init__(self, systems: Sequence[System], slack: float = 0.0) -> None:
        """A column counts as spanned if no more is left of it than rounding, and `slack` times its length."""
        count, width = len(systems), len(systems[0].norms)
        height = max(len(system.target) for system in systems)
        room = min(width, height) + 1
        self._columns, self._targets = np.zeros((count, width, height)), np.zeros((count, height))
        for index, system in enumerate(systems):
            self._columns[index, :, : len(system.target)] = system.matrix.T
            self._targets[index, : len(system.target)] = system.target
        self._noise = np.array([ROUNDING * system.scales + slack * system.norms for system in systems])
        self._correlations = np.matvec(self._columns, self._targets)

        self._each, self._height = np.arange(count), height
        self._basis = np.zeros((count, room, height + room))
        self._members = np.zeros((count, room), dtype=np.intp)
        self._sizes = np.zeros(count, dtype=np.intp)
        self._coefficients = np.zeros((count, 2, room))  # least_squares and direction, by member
        self._explained = np.zeros((count, 2, width))  # Aᵀz − rest, and drift
        self.signs = np.zeros((count, width))
        self.may_enter = np.ones((count, width), dtype=bool)

    def segment(self) -> tuple[Floats, Floats, Floats, Floats]:
        """least_squares, direction, rest and drift, with one entry for each column."""
        system, place = np.nonzero(np.arange(self._members.shape[1]) < self._sizes[:, None])
        lines = np.zeros_like(self._explained)
        lines[system, :, self._members[system, place]] = self._coefficients[system, :, place]
        return lines[:, 0], lines[:, 1], self._correlations - self._explained[:, 0], self._explained[:, 1]

    def add(self, column: NDArray[np.intp], sign: Floats, wanted: Flags) -> None:
        """Gram–Schmidt. A column that the active ones already span waits until one of them leaves."""
        each, sizes, height = self._each, self._sizes, self._height
        size = sizes.max()
        basis = self._basis[:, :size, : height + size]
        self._members[each, sizes] = column
        new = np.zeros((len(each), self._basis.shape[2]))
        q, w = new[:, :height], new[:, height:]
        q[:], w[each, sizes] = self._columns[each, column], 1
        for _ in range(2):
            overlap = np.matvec(basis[:, :, :height], q)
            new[:, : height + size] -= np.vecmat(overlap, basis)
            square = np.vecdot(q, q)
            if not (wanted & (4 * square < np.vecdot(overlap, overlap))).any():  # else much cancelled: go again
                break

        members = each[:, None], self._members
        noise = w * self._noise[members]
        added = wanted & (square > np.vecdot(noise, noise))
        new *= (added / np.sqrt(np.where(added, square, 1.0)))[:, None]
        self.may_enter[each, column] &= ~wanted
        self.signs[each, column] += sign * added
        weights = np.array([np.vecdot(q, self._targets), np.vecdot(w, self.signs[members])]).T[:, :, None]
        self._coefficients += weights * w[:, None]
        self._explained += weights * np.matvec(self._columns, q)[:, None]
        self._basis[each, sizes] = new
        sizes += added

    def span(self, columns: NDArray[np.intp]) -> Floats:
        """Make the first system's members a basis of these columns, and return their combinations that come to zero.

        There is one row for each column outside the basis, with one entry for each of `columns`.
        """
        for column in np.setdiff1d(self._members[0, : self._sizes[0]], columns):
            self.drop(0, column)
        tried = False
        while True:
            size, height = self._sizes[0], self._height
            members, basis = self._members[0, :size], self._basis[0, :size, : height + size]
            others = columns[~np.isin(columns, members)]
            parts = self._columns[0, others] @ basis[:, :height].T @ basis
            combinations = np.zeros((len(others), self.signs.shape[1]))
            combinations[:, members], combinations[np.arange(len(others)), others] = -parts[:, height:], 1
            left, noise = self._columns[0, others] - parts[:, :height], combinations * self._noise[0]
            outside = others[np.vecdot(left, left) > np.vecdot(noise, noise)]
            if tried or not len(outside):
                return combinations[:, columns]
            for column in outside[:, None]:
                self.add(column, np.ones(1), np.ones(1, dtype=bool))
            tried = True

    def drop(self, index: int, column: int) -> None:
        """Reflect the basis so that only its last row involves the column, and discard that row."""
        size, height, members = self._sizes[index], self._height, self._members[index]
        basis, place = self._basis[index, :size], (members == column).argmax()
        q, w = basis[:, :height], basis[:, height:]
        mirror = w[:, place].copy()
        mirror[-1] += np.copysign(np.sqrt(mirror @ mirror), mirror[-1])
        basis -= np.einsum("i,j->ij", 2 / (mirror @ mirror) * mirror, mirror @ basis)
        w[:, place], members[place] = w[:, size - 1], members[size - 1]
        basis[-1] = w[:, size - 1] = self.signs[index, column] = 0
        self.may_enter[index] = self.signs[index] == 0
        self._sizes[index] -= 1

        sums = np.array([q @ self._targets[index], w @ self.signs[index, members]]) @ basis
        self._coefficients[index], self._explained[index] = sums[:, height:], sums[:, :height] @ self._columns[index].T
