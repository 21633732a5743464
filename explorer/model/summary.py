"""All that any fit needs to know of the data: n, the means and one factor.

With [X | y] centred and factored as Q·R with orthonormal Q, and b in original units,

    RSS = ‖R·(−b, 1)‖² + n·(ȳ − b0 − x̄·b)²

so after one factorization no step depends on the number of rows.
"""

from dataclasses import dataclass

import numpy as np

from explorer.caching import cached_property
from explorer.model.factors import factor
from explorer.model.precision import (
    EPSILON,
    ROUNDING,
    Floats,
    without_noise,
)
from explorer.model.spec import Model, Scaling
from explorer.model.system import System


@dataclass(frozen=True, eq=False)
class Summary:
    n: int
    means: Floats  # of [X | y]
    factor: Floats  # R; the column of a constant is exactly zero

    @cached_property
    def spreads(self) -> Floats:
        """Standard deviations of [X | y], with divisor n."""
        return np.asarray(np.linalg.norm(self.factor, axis=0) / np.sqrt(self.n))

    def shifted(self, constant: float) -> "Summary":
        """The same data with a constant added to y."""
        return Summary(self.n, np.append(self.means[:-1], self.means[-1] + constant), self.factor)

    def origin(self, scaling: Scaling) -> Floats:
        """The predictors' values at which the scaled fit's b0 is the prediction."""
        return self.means[:-1] * (scaling != "raw")

    def units(self, scaling: Scaling) -> Floats:
        """What each predictor is divided by."""
        spreads = self.spreads[:-1]
        return np.where((spreads > 0) & (scaling == "standardize"), spreads, 1.0)

    def system(self, model: Model) -> System:
        """The problem in the penalized coefficients. A penalized intercept is one more column and one more row."""
        units, root = self.units(model.scaling), np.sqrt(self.n)
        matrix, target = self.factor[:, :-1] / units, self.factor[:, -1]
        magnitudes = root * np.hypot(self.means, self.spreads)[:-1] / units
        if not model.penalize_intercept:
            return System(matrix, target, magnitudes)
        bordered = np.zeros((len(matrix) + 1, len(units) + 1))
        bordered[0, 0] = root
        bordered[0, 1:] = root * (self.means[:-1] - self.origin(model.scaling)) / units
        bordered[1:, 1:] = matrix
        return System(bordered, np.append(root * self.means[-1], target), np.append(root, magnitudes))

    def rows(self, model: Model, data: Floats) -> tuple[Floats, Floats]:
        """Other rows of [X | y] in the terms of `system`: their columns, and what those are to predict."""
        if model.penalize_intercept:
            scaled = (data[:, :-1] - self.origin(model.scaling)) / self.units(model.scaling)
            return np.vstack([np.ones(len(data)), scaled.T]).T, data[:, -1]
        return (data[:, :-1] - self.means[:-1]) / self.units(model.scaling), data[:, -1] - self.means[-1]

    def best_height(self, slopes: Floats, at: Floats | float = 0.0) -> Floats:
        """The prediction at x = `at` that makes the residuals sum to zero, for each row of slopes."""
        offsets = self.means[:-1] - at
        terms = abs(self.means[-1]) + np.abs(slopes) @ np.abs(offsets)
        return without_noise(self.means[-1] - slopes @ offsets, 8 * EPSILON * terms)

    def rss(self, slopes: Floats, mean_residual: Floats) -> Floats:
        scatter = np.linalg.norm(self.factor[:, -1] - slopes @ self.factor[:, :-1].T, axis=-1)
        scatter = without_noise(scatter, ROUNDING * np.sqrt(self.n) * self.spreads[-1])
        return np.asarray(scatter**2 + self.n * mean_residual**2)


def centre(data: Floats) -> tuple[Floats, Floats]:
    """Means and deviations. The second pass removes the rounding error of the first."""
    rough = data.mean(axis=0)
    deviations = data - rough
    shift = deviations.mean(axis=0)
    deviations -= shift
    means = rough + shift
    spreads = np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / len(data))
    deviations[:, spreads <= ROUNDING * np.abs(means)] = 0
    return without_noise(means, 8 * EPSILON * spreads), deviations


def summarize(data: Floats) -> Summary:
    means, deviations = centre(data)
    rows, columns = data.shape
    if rows <= columns:  # a wide table is its own factor, once a reflection has taken out the row that centring emptied
        return Summary(rows, means, deviations[1:] - deviations[0] / (1 + np.sqrt(rows)) if rows > 1 else deviations)
    return Summary(rows, means, factor(deviations))
