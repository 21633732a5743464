"""The one problem that both solvers take: minimize ‖z − A·b‖² + λ·P(b), with every b charged."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from explorer.errors import FitError
from explorer.model.spec import ROUNDING, Flags, Floats

# How far from optimal an answer may be, as a share of the largest gradient that the data can produce.
OPTIMALITY = 1e-9


@dataclass(frozen=True, eq=False)
class System:
    matrix: Floats  # A
    target: Floats  # z
    magnitudes: Floats  # the columns' norms before centring, which set their rounding error

    @cached_property
    def norms(self) -> Floats:
        return np.asarray(np.linalg.norm(self.matrix, axis=0))

    @cached_property
    def target_norm(self) -> float:
        return float(np.linalg.norm(self.target))

    @cached_property
    def scales(self) -> Floats:
        """Dividing by these frees a rank decision from the data's units."""
        return np.where(self.magnitudes > 0, self.magnitudes, 1.0)

    @cached_property
    def noise(self) -> float:
        """Rounding error, as a share of the spreads. Centring 1000.1, 1000.2, … leaves more than 0.1, 0.2, …"""
        varying = self.norms > 0
        offset = np.max(self.magnitudes[varying] / self.norms[varying], initial=0)
        return ROUNDING * float(np.clip(offset / 16, 1, 2000))

    @cached_property
    def negligible(self) -> Floats:
        """The coefficients that would change the fit by no more than rounding error."""
        return self.noise * self.target_norm / np.where(self.norms > 0, self.norms, 1.0)

    @cached_property
    def rank(self) -> int:
        return int((np.linalg.svd(self.matrix / self.scales, compute_uv=False) > ROUNDING).sum())

    @property
    def full_rank(self) -> bool:
        return self.rank == len(self.magnitudes)

    def pull(self, coefficients: Floats) -> Floats:
        """−∂RSS/∂b, for each row of coefficients."""
        return 2 * (self.target - coefficients @ self.matrix.T) @ self.matrix

    def optimal(self, coefficients: Floats, miss: Floats) -> Flags:
        """Whether each row's distance from the optimality conditions is no more than rounding."""
        cancelled = np.abs(coefficients) @ self.magnitudes
        allowed = OPTIMALITY * self.target_norm + 8 * ROUNDING * cancelled
        return np.asarray((miss <= allowed[:, None] * self.magnitudes).all(axis=1))


class Solution(Protocol):
    """A system solved for every λ at once."""

    @property
    def knots(self) -> Floats:
        """Where the path bends, ascending."""

    @property
    def span(self) -> tuple[float, float] | None:
        """The range of λ in which the fit visibly moves, if it ever does."""

    def coefficients(self, lambdas: Floats) -> Floats:
        """One verified row for each λ."""

    def freedom(self, lambdas: Floats, coefficients: Floats) -> Floats:
        """Effective degrees of freedom for ridge, the non-zero count for the lasso."""

    def unique(self, lambdas: Floats) -> Flags: ...


def require(optimal: Flags, lambdas: Floats) -> None:
    if not optimal.all():
        raise FitError(
            f"The fit at λ = {lambdas[~optimal][0]:g} failed its optimality check, so it is not shown. "
            "Standardize the predictors, or leave out one of any that are nearly identical."
        )
