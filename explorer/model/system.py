"""The one problem that every solver takes: minimize ‖z − A·b‖² + λ·P(b), with every b in P."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from explorer.caching import cached_property
from explorer.model.factors import factor, positive_definite, thin_svd
from explorer.model.precision import ROUNDING, Flags, Floats, above_rounding, like_sizes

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
        """Rounding error, as a share of the spreads. Centring 1000.1, 1000.2, … leaves more than 0.1, 0.2, …

        Centring costs about 8 EPSILON of a column's size, which passes ROUNDING once that is 16 times its spread.
        The upper limit keeps the noise, at 6×10⁻¹¹, well inside OPTIMALITY.
        """
        varying = self.norms > 0
        offset = np.max(self.magnitudes[varying] / self.norms[varying], initial=0)
        return ROUNDING * float(np.clip(offset / 16, 1, 2000))

    @cached_property
    def negligible(self) -> Floats:
        """The coefficients that would change the fit by no more than rounding error."""
        return self.noise * self.target_norm / np.where(self.norms > 0, self.norms, 1.0)

    @cached_property
    def uncorrelated(self) -> Floats:
        """Correlations with the residuals that are only rounding: those of an eighth of a negligible coefficient."""
        return self.negligible * self.norms**2 / 8

    @cached_property
    def faint(self) -> Floats:
        """Gradients too small for the optimality conditions to tell from zero."""
        return 2 * OPTIMALITY * self.target_norm * self.scales

    @cached_property
    def well_conditioned(self) -> bool:
        """Whether no singular value is below 10⁻⁴, which Cholesky tells in a tenth of an SVD's time."""
        scaled = self.matrix / self.scales
        products = scaled.T @ scaled if len(scaled) >= scaled.shape[1] else scaled @ scaled.T
        return positive_definite(products - 1e-8 * np.eye(len(products)))

    @cached_property
    def svd(self) -> tuple[Floats, Floats, Floats]:
        """U, s and Vᵀ of A over `scales`. Constant columns have no part in them."""
        varying = self.norms > 0
        left, values, right = thin_svd(self.matrix[:, varying] / self.scales[varying])
        directions = np.zeros((len(values), len(varying)))
        directions[:, varying] = right
        return left, values, directions

    @cached_property
    def rank(self) -> int:
        return min(self.matrix.shape) if self.well_conditioned else int(above_rounding(self.svd[1]).sum())

    @property
    def full_rank(self) -> bool:
        return self.rank == len(self.magnitudes)

    def gradient(self, coefficients: Floats) -> Floats:
        """∂RSS/∂b, for each row of coefficients."""
        return 2 * (coefficients @ self.matrix.T - self.target) @ self.matrix

    def optimal(self, coefficients: Floats, violation: Floats) -> Flags:
        """Whether each row's distance from the optimality conditions is no more than rounding.

        Large coefficients that cancel in A·b leave an error of their own in the gradient, so the bound grows with them.
        """
        if (violation.max(axis=0) <= OPTIMALITY * self.target_norm * self.magnitudes).all():
            return np.ones(len(violation), dtype=bool)
        allowed = OPTIMALITY * self.target_norm + 8 * ROUNDING * (np.abs(coefficients) @ self.magnitudes)
        return np.asarray((violation <= allowed[:, None] * self.magnitudes).all(axis=1))

    def narrowed(self, rows: Floats) -> tuple["System", Floats]:
        """This system and further rows, with the coefficients rotated so that there are no more of them than rows.

        The rotation mixes the columns' rounding errors, so a system that is sensitive to them stays as it is.
        """
        height = len(self.target)
        if height + len(rows) >= len(self.magnitudes) or not like_sizes(self.magnitudes):
            return self, rows
        rotated = factor(np.vstack([self.matrix, rows]).T).T
        narrow = System(rotated[:height], self.target, np.full(len(rotated), self.magnitudes.max()))
        return (narrow, rotated[height:]) if narrow.well_conditioned else (self, rows)


class Solution(ABC):
    """A system solved for every λ at once. Each method takes k values of λ, ascending."""

    def __init__(self, system: System) -> None:
        self.system = system

    @property
    @abstractmethod
    def span(self) -> tuple[float, float] | None:
        """The range of λ in which the fit visibly moves, if it ever does."""

    @abstractmethod
    def coefficients(self, lambdas: Floats) -> Floats:
        """k × p. The caller verifies them."""

    def retry(self, lambdas: Floats) -> Floats:
        """A slower and more careful answer, where `coefficients` failed its check."""
        return self.coefficients(lambdas)

    def unique(self, lambdas: Floats) -> Flags:
        """Whether no other fit is as good. Override this unless the penalty is strictly convex."""
        return lambdas > 0 if lambdas.all() else (lambdas > 0) | self.system.full_rank

    @property
    def knots(self) -> Floats:
        """Where a piecewise linear path bends, ascending."""
        return np.empty(0)

    def freedom(self, lambdas: Floats) -> Floats | None:
        """The effective degrees of freedom, of a fit that is linear in y."""
        return None
