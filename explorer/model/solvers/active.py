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
    """A basis row is (q, w). The active columns are the members, and w has an entry for each.

    Attributes
    ----------
    members : (systems, room) array
        Columns, then the width as padding.
    lines : (systems, 3, room) array
        least_squares, direction and the sign of each member, then zeros.
    correlations : (systems, 2, width) array
        rest and drift.
    unused, may_enter : (systems, width) arrays
        The columns that are no members, and those of them that the members are not known to span.
    most : int
        No system has more members.
    """

    def __init__(self, systems: Sequence[System], slack: float = 0.0) -> None:
        """A column counts as spanned if no more is left of it than rounding, and `slack` times its length."""
        count, width = len(systems), len(systems[0].norms)
        height = max(len(system.target) for system in systems)
        room = min(width, height) + 1
        self._rows, self._targets = np.zeros((count, height, width)), np.zeros((count, height))
        for index, system in enumerate(systems):
            self._rows[index, : len(system.target)] = system.matrix
            self._targets[index, : len(system.target)] = system.target
        self._noise = np.array([ROUNDING * system.scales + slack * system.norms for system in systems])
        self._at_start = np.vecmat(self._targets, self._rows)

        self._each, self._height, self._width = np.arange(count), height, width
        self._basis = np.zeros((count, room, height + room))
        self._sizes, self._member_noise = np.zeros(count, dtype=np.intp), np.zeros((count, room))
        self.members, self.lines = np.full((count, room), width), np.zeros((count, 3, room))
        self.correlations = np.stack([self._at_start, np.zeros((count, width))], axis=1)
        self.most = 0
        self.unused, self.may_enter = np.ones((2, count, width), dtype=bool)

    def add(self, column: NDArray[np.intp], sign: Floats, wanted: Flags) -> None:
        """Gram–Schmidt. A column that the members already span waits until one of them leaves."""
        each, sizes, height = self._each, self._sizes, self._height
        size = self.most
        basis = self._basis[:, :size, : height + size]
        new = np.zeros((len(each), self._basis.shape[2]))
        q, w = new[:, :height], new[:, height:]
        q[:], w[each, sizes] = self._rows[each, :, column], 1
        for _ in range(2):
            overlap = np.matvec(basis[:, :, :height], q)
            new[:, : height + size] -= np.vecmat(overlap, basis)
            square = np.vecdot(q, q)
            if not (wanted & (4 * square < np.vecdot(overlap, overlap))).any():  # else much cancelled: go again
                break

        self._member_noise[each, sizes] = self._noise[each, column]
        noise = w * self._member_noise
        added = wanted & (square > np.vecdot(noise, noise))
        new *= (added / np.sqrt(np.where(added, square, 1.0)))[:, None]
        self.may_enter[each, column] &= ~wanted
        self.unused[each, column] ^= added
        self.members[each, sizes], self.lines[each, 2, sizes] = np.where(added, column, self._width), sign * added
        weights = np.array([np.vecdot(q, self._targets), np.vecdot(w, self.lines[:, 2])]).T[:, :, None]
        self.lines[:, :2] += weights * w[:, None]
        weights[:, 0] *= -1
        self.correlations += weights * np.vecmat(q, self._rows)[:, None]
        self._basis[each, sizes] = new
        sizes += added
        self.most = int(sizes.max())

    def drop(self, index: int, column: int) -> None:
        """Reflect the basis so that only its last row involves the column, and discard that row."""
        last, height, members, lines = self._sizes[index] - 1, self._height, self.members[index], self.lines[index]
        basis, place = self._basis[index, : last + 1], (members == column).argmax()
        w = basis[:, height:]
        mirror = w[:, place].copy()
        mirror[-1] += np.copysign(np.sqrt(mirror @ mirror), mirror[-1])
        basis -= np.einsum("i,j->ij", 2 / (mirror @ mirror) * mirror, mirror @ basis)
        w[:, place], members[place], lines[2, place] = w[:, last], members[last], lines[2, last]
        self._member_noise[index, place] = self._member_noise[index, last]
        basis[last] = w[:, last] = lines[2, last] = 0
        members[last], self._sizes[index], self.unused[index, column] = self._width, last, True
        self.may_enter[index] = self.unused[index]

        sums = np.array([basis[:, :height] @ self._targets[index], w @ lines[2]]) @ basis
        lines[:2], self.correlations[index] = sums[:, height:], sums[:, :height] @ self._rows[index]
        self.correlations[index, 0] = self._at_start[index] - self.correlations[index, 0]

    def span(self, columns: NDArray[np.intp]) -> Floats:
        """Make the first system's members a basis of these columns, and return their combinations that come to zero.

        There is one row for each column outside the basis, with one entry for each of `columns`.
        """
        for column in np.setdiff1d(self.members[0, : self._sizes[0]], columns):
            self.drop(0, column)
        combinations, outside = self._express(columns[self.unused[0, columns]])
        if len(outside):
            for column in outside[:, None]:
                self.add(column, np.ones(1), np.ones(1, dtype=bool))
            combinations, _ = self._express(columns[self.unused[0, columns]])
        return combinations[:, columns]

    def _express(self, columns: NDArray[np.intp]) -> tuple[Floats, NDArray[np.intp]]:
        """Each column less its nearest combination of the members, and the columns of which that leaves something."""
        size, height = self._sizes[0], self._height
        basis, vectors = self._basis[0, :size, : height + size], self._rows[0].T[columns]
        nearest = vectors @ basis[:, :height].T @ basis
        combinations = np.zeros((len(columns), self._width))
        combinations[:, self.members[0, :size]] = -nearest[:, height:]
        combinations[np.arange(len(columns)), columns] = 1
        left, noise = vectors - nearest[:, :height], combinations * self._noise[0]
        return combinations, columns[np.vecdot(left, left) > np.vecdot(noise, noise)]
