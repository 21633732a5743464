"""The elastic net at any λ, by searching for the coefficients' signs.

Its path is not piecewise linear, but once the signs s are known the fit solves one linear system. Write t = λ·mix/2
and μ = λ·(1 − mix). On the active columns, those whose sign is not 0,

    (AᵀA + μ·I)·b = Aᵀz − t·s

From a guess, the search moves towards that solution, drops a coefficient that would cross zero, and adds the columns
whose correlation with the residuals is beyond ±t. Q falls at each step, so no set of signs comes twice and it ends.

This is the feature-sign search of Lee, Battle, Raina and Ng (2007), Advances in Neural Information Processing
Systems 19. The first few rounds skip the line search and change every wrong sign at once, which from a good guess
nearly always suffices.
"""

from typing import Protocol

import numpy as np

from explorer import progress
from explorer.caching import cached_property
from explorer.model.precision import EPSILON, Floats, without_noise
from explorer.model.solvers.normal_equations import NARROW, NormalEquations
from explorer.model.solvers.orthogonal import OrthogonalFactors
from explorer.model.solvers.svd import SvdSolution
from explorer.model.system import Solution, System

_FULL_STEPS = 4  # rounds without a line search
_DESCENT = 0.4  # from one λ to the next on the way down; after longer steps, a wide table takes many more rounds


class FixedSigns(Protocol):
    def solve(self, lambdas: Floats, signs: Floats, guesses: Floats) -> tuple[Floats, Floats]:
        """For k values of λ: the coefficients, and the signs with which other columns should enter. All are k × p."""


class FeatureSignSolution(Solution):
    """For 0 < mix < 1."""

    def __init__(self, system: System, mix: float) -> None:
        super().__init__(system)
        self._mix, self._width = mix, len(system.norms)
        self._fast, self._careful = NormalEquations(system, mix), OrthogonalFactors(system, mix)
        correlations = np.abs(system.target @ system.matrix)
        largest = float(correlations.max(initial=0, where=correlations > system.uncorrelated))
        self._all_zero_from = min(2 * largest / mix, 1e300)  # finite for any mix

    @property
    def span(self) -> tuple[float, float] | None:
        """At least two decades, up to where every coefficient is zero or, with a tiny mix, a millionth of its size."""
        if not self._all_zero_from or not (ridge := self._ridge.span):
            return None
        mix, size = self._mix, float(np.abs(self._ridge.coefficients(np.zeros(1))).max())
        last = min(2 * self._all_zero_from, 1e4 * ridge[1] / (1 - mix))
        # On a coefficient of that size, the lasso's part acts like a ridge of mix/(2·size).
        return min(ridge[0] * size / ((1 - mix) * size + mix / 2) or last, last / 200), last

    def coefficients(self, lambdas: Floats) -> Floats:
        rows = np.zeros((len(lambdas), self._width))
        wanted = lambdas < self._all_zero_from
        if wanted[0] and lambdas[0] == 0 and not self._fast.suits_least_squares and self.system.full_rank:
            rows[lambdas == 0] = self._ridge.coefficients(np.zeros(1))
            wanted &= lambdas > 0
        if wanted.any():
            rows[wanted] = self._path(lambdas[wanted])
        return rows

    def retry(self, lambdas: Floats) -> Floats:
        return self._search(self._careful, lambdas, self.coefficients(lambdas), full_steps=0)

    @cached_property
    def _ridge(self) -> SvdSolution:
        return SvdSolution(self.system)

    def _path(self, lambdas: Floats) -> Floats:
        """Come down from large λ in long steps, then fill in, guessing each fit from those on either side."""
        known = np.unique(np.concatenate([lambdas, steps := self._steps(lambdas), [self._all_zero_from]]))
        rows, solved = np.zeros((len(known), self._width)), known == self._all_zero_from
        if self._width <= NARROW:  # so cheap that no guess is worth making
            new = ~solved & self._fast.accurate_at(known)
            rows[new], solved[new] = self._solve(known[new], self._guess(known[new], rows[new])), True
        for place in np.searchsorted(known, steps):
            if not solved[place]:
                rows[place], solved[place] = self._solve(known[[place]], rows[[solved.argmax()]]), True
                progress.report(solved.mean())
        for stride in (16, 4, 1):
            if solved.all():
                break
            progress.report(solved.mean())
            new, old = np.flatnonzero(~solved & (np.arange(len(known)) % stride == 0)), np.flatnonzero(solved)
            above, below = old[np.searchsorted(old, new)], old[np.searchsorted(old, new) - 1]
            share = (known[new] - known[below]) / (known[above] - known[below])
            between = rows[below] + share[:, None] * (rows[above] - rows[below])
            rows[new], solved[new] = self._solve(known[new], self._guess(known[new], between)), True
        return rows[np.searchsorted(known, lambdas)]

    def _steps(self, lambdas: Floats) -> Floats:
        """Descending to the least λ, from where the coefficients are all zero, or a thousandth of their size."""
        top = min(self._all_zero_from, 1e3 * float(self.system.norms.max()) ** 2 / (1 - self._mix))
        steps = top * _DESCENT ** np.arange(1, 40 if self._width > NARROW else 0)
        steps = steps[(steps > next(filter(None, lambdas), 0)) & self._fast.accurate_at(steps)]
        wanted = lambdas[np.searchsorted(lambdas, steps) - 1]  # the next λ down saves a fit, if it is near
        return np.append(np.where(wanted > 0.8 * steps, wanted, steps), lambdas[0])

    def _guess(self, lambdas: Floats, rows: Floats) -> Floats:
        """The rows, with the sign that each coefficient would take if it alone could move."""
        alone = self.system.norms**2 * rows - self.system.gradient(rows) / 2
        best = np.sign(alone) * np.maximum(np.abs(alone) - self._mix / 2 * lambdas[:, None], 0)
        return np.where(best * rows > 0, rows, best / self._curvatures(lambdas))

    def _curvatures(self, lambdas: Floats) -> Floats:
        """Half the second derivative of Q in each coefficient. That of a constant column is never used."""
        return np.where(self.system.norms > 0, self.system.norms**2, 1) + (1 - self._mix) * lambdas[:, None]

    def _solve(self, lambdas: Floats, guesses: Floats) -> Floats:
        rows, fast = guesses.copy(), self._fast.accurate_at(lambdas)
        if fast.any():
            found = self._search(self._fast, lambdas[fast], guesses[fast], _FULL_STEPS)
            rows[fast] = self._fast.refined(lambdas[fast], found)
        if not fast.all():
            lambdas, guesses, wide = lambdas[~fast], guesses[~fast], self._width > NARROW
            # Among a few nearly collinear columns, a full step only spoils the guess.
            guesses = self._or_ridge(lambdas, guesses) if wide else guesses
            rows[~fast] = self._search(self._careful, lambdas, guesses, _FULL_STEPS * wide)
        return rows

    def _or_ridge(self, lambdas: Floats, guesses: Floats) -> Floats:
        """The guesses, or ridge's fits where those have a lower Q, as when nearly collinear columns make b large."""
        system, ridge = self.system, self._ridge.coefficients((1 - self._mix) * lambdas)
        rows = np.array([guesses, ridge])
        squares, residuals = np.vecdot(rows, rows), system.target - rows @ system.matrix.T
        q = np.vecdot(residuals, residuals) + lambdas * (
            self._mix * np.abs(rows).sum(axis=2) + (1 - self._mix) * squares
        )
        # At λ = 0 ridge has the least RSS anyway, but it is the nearer only if the guess is still much shrunk.
        return np.where(np.where(lambdas > 0, q[1] < q[0], squares[1] > 4 * squares[0])[:, None], ridge, guesses)

    def _search(self, equations: FixedSigns, lambdas: Floats, guesses: Floats, full_steps: int) -> Floats:
        """All the λ advance together. One that is still unfinished at the end fails the optimality check."""
        system = self.system
        sensitivity = system.norms / self._curvatures(lambdas)  # how far an error of 1 in the residuals moves each b
        rows, signs = guesses.copy(), np.sign(guesses)
        last_signs = np.full_like(signs, np.nan)  # of each λ's last fit without a crossing
        left = np.arange(len(lambdas))
        for number in range(20 * (self._width + 5)):  # many times what any table has needed
            progress.report()
            b, s = rows[left], signs[left]
            proposed, entering = equations.solve(lambdas[left], s, b)
            noise = system.noise * system.target_norm + 8 * EPSILON * np.abs(proposed) @ system.norms
            proposed = without_noise(proposed, noise[:, None] * sensitivity[left])
            crossing = s * proposed < 0
            blocked = crossing.any(axis=1)
            # The signs come back unchanged if the columns that entered were only tied, or only rounding error.
            finished = ~blocked & (~entering.any(axis=1) | (s == last_signs[left]).all(axis=1))
            if number >= full_steps:  # stop at the first crossing, and add no column until there is none
                shares = np.divide(b, b - proposed, out=np.ones_like(b), where=crossing)
                share = shares.min(axis=1, keepdims=True)
                crossing &= shares <= share
                proposed[blocked], entering[blocked] = (b + share * (proposed - b))[blocked], 0
                last_signs[left[~blocked]] = s[~blocked]
            rows[left], signs[left] = np.where(crossing, 0, proposed), np.where(crossing, 0, s) + entering
            left = left[~finished]
            if not len(left):
                break
        return rows
