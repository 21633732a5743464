"""How small λ can be before rounding error decides the fit.

Where nearly collinear columns almost cancel, RSS is so flat that a fit far from the best has almost no gradient, and
would pass the optimality conditions. If the data do not settle such a direction then the penalty must, and that takes
a λ large enough: the floor.
"""

from bisect import bisect_left

import numpy as np

from explorer.model.factors import positive_definite
from explorer.model.penalties import Penalty
from explorer.model.precision import NEARLY_COLLINEAR, ROUNDING, Flags, Floats, like_sizes
from explorer.model.system import System

_CLEAR = 1e-9  # a singular value or gradient of this share of the columns' size is four digits above rounding
_LEFT_OVER = 1e-3  # the share of the residuals that may lie along a direction, which adds its square to RSS
_ROUND_VALUES = [f"{mantissa}e{power}" for power in range(-300, 150) for mantissa in (1, 2, 5)]


def in_doubt(system: System, penalty: Penalty, lam: float) -> bool:
    """Whether this λ could be below a floor. If not, the columns need no closer look."""
    return not system.well_conditioned and bool(
        (_gradients(system, penalty, lam, system.target_norm) < system.faint).any()
    )


def floor_of_data(system: System, penalty: Penalty) -> float:
    """The floor that the columns set for any solver, or 0."""
    _, values, directions = system.svd
    real = np.arange(len(values)) < system.rank
    if not real.all() and (values[real] < _CLEAR).any():  # with no gap, the values lost in rounding may be real too
        return _floor(system, penalty, values < _CLEAR)
    sizes = np.linalg.norm(directions * system.norms / system.scales, axis=1)
    return _floor(system, penalty, real & (values < NEARLY_COLLINEAR * sizes))


def floor_of_fit(system: System, penalty: Penalty, least_squares: Floats) -> float:
    """0 if a solver's fit at λ = 0 has left no residuals along any real direction, and has fitted no rounding."""
    left, values, _ = system.svd
    real = np.arange(len(values)) < system.rank
    residuals, size = system.target - system.matrix @ least_squares, np.abs(least_squares) @ system.norms
    allowed = _LEFT_OVER * np.linalg.norm(residuals) + 16 * system.noise * system.target_norm + ROUNDING * size
    fitted_rounding = NEARLY_COLLINEAR * size > system.target_norm
    return _floor(system, penalty, np.where(real, np.abs(residuals @ left) > allowed, fitted_rounding))


def _floor(system: System, penalty: Penalty, unsettled: Flags) -> float:
    """The first round λ at which the penalty's gradient outweighs the doubt in RSS's, along these singular vectors."""
    if not (unsettled.any() and system.target_norm):
        return 0.0
    left, values, directions = system.svd
    clear = (values > _CLEAR) & ~unsettled
    parts = system.target @ left[:, clear]  # of least squares, without the other directions
    residuals, least_squares = system.target - left[:, clear] @ parts, parts / values[clear] @ directions[clear]
    size = system.target_norm
    if like_sizes(system.norms[system.norms > 0]):  # else the penalty shrinks the small columns' coefficients first
        size = max(size, np.abs(least_squares * system.norms / system.scales).max())
    doubt = (_CLEAR * np.linalg.norm(residuals) + 100 * ROUNDING * system.target_norm) * system.scales

    def settles(lam: str) -> bool:
        weights = np.minimum(_gradients(system, penalty, float(lam), size) / doubt, 1e6)  # more would swamp the rest
        weighted = directions[unsettled] * weights
        return positive_definite(weighted @ weighted.T - np.eye(len(weighted)))

    return float(_ROUND_VALUES[bisect_left(_ROUND_VALUES, True, hi=len(_ROUND_VALUES) - 1, key=settles)])


def _gradients(system: System, penalty: Penalty, lam: float, size: float) -> Floats:
    """Of λ·P, where each coefficient times its column has this length. Constant columns do not count."""
    varying = system.norms > 0
    sizes = size / np.where(varying, system.norms, 1.0)[None]
    return np.where(varying, penalty.violation(sizes, np.zeros_like(sizes), np.array([[lam]]))[0], np.inf)
