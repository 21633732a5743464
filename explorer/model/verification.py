"""The checks that every fit must pass before it is shown.

The first is the optimality conditions. They say little about a direction in which nearly collinear columns almost
cancel: RSS is so flat along it that a fit far from the best has almost no gradient. So the second looks at those
directions one by one. Where the data do not settle one, the penalty must, and that takes a λ large enough.
"""

from bisect import bisect_left

import numpy as np

from explorer import progress
from explorer.errors import FitError
from explorer.model.factors import positive_definite
from explorer.model.penalties import Penalty
from explorer.model.precision import NEARLY_COLLINEAR, ROUNDING, Flags, Floats
from explorer.model.system import Solution, System

# A singular value or a gradient of this share of the columns' size stands over four digits above what rounding hides.
_CLEAR_OF_ROUNDING = 1e-9
_LEFT_OVER = 1e-3  # the share of the residuals that may lie along a direction, which adds its square to RSS


def verify(solution: Solution, penalty: Penalty, lambdas: Floats) -> tuple[Floats, Flags]:
    """The coefficients at each λ, and whether they pass."""
    system = solution.system

    def optimal(rows: Floats, lambdas: Floats) -> Flags:
        return system.optimal(rows, penalty.violation(rows, system.gradient(rows), lambdas[:, None]))

    progress.report()
    rows = solution.coefficients(lambdas)
    passed = optimal(rows, lambdas)
    if (failed := ~passed).any():
        rows[failed] = solution.retry(lambdas[failed])
        passed[failed] = optimal(rows[failed], lambdas[failed])
    return rows, passed if system.well_conditioned else passed & _settled(solution, penalty, lambdas, rows)


def _settled(solution: Solution, penalty: Penalty, lambdas: Floats, rows: Floats) -> Flags:
    """The λ at which the penalty's gradient outweighs the doubt in RSS's, along every doubtful direction."""
    system = solution.system
    # Taken as if each coefficient had a usual size, since ridge's is 0 wherever one changes sign.
    usual = np.minimum(np.abs(rows * system.norms).max(axis=1, keepdims=True, initial=0), system.target_norm)
    sizes = usual / np.where(system.norms > 0, system.norms, 1)
    gradients = np.abs(penalty.violation(sizes, np.zeros_like(rows), lambdas[:, None]))
    if (gradients > system.faint).all():
        return np.ones(len(rows), dtype=bool)
    least_squares = rows[0] if lambdas[0] == 0 else solution.coefficients(np.zeros(1))[0]
    directions = _doubtful(system, least_squares)

    def settled(row: int) -> bool:
        residuals = system.target - system.matrix @ rows[row]
        doubt = _CLEAR_OF_ROUNDING * float(np.linalg.norm(residuals)) + 100 * ROUNDING * system.target_norm
        weighted = directions * np.minimum(gradients[row] / system.scales / doubt, 1e6)  # more would swamp the rest
        return positive_definite(weighted @ weighted.T - np.eye(len(directions)))

    doubtless = not len(directions) or not system.target_norm
    return np.arange(len(rows)) >= (0 if doubtless else bisect_left(range(len(rows)), True, key=settled))


def _doubtful(system: System, least_squares: Floats) -> Floats:
    """The singular vectors that least squares cannot settle, or that this fit has not."""
    left, values, directions = system.svd
    real = np.arange(len(values)) < system.rank
    residuals, size = system.target - system.matrix @ least_squares, np.abs(least_squares) @ system.norms
    rounding = 16 * system.noise * system.target_norm + ROUNDING * size
    missed = real & (np.abs(residuals @ left) > _LEFT_OVER * np.linalg.norm(residuals) + rounding)
    if not real.all() and (values[real] < _CLEAR_OF_ROUNDING).any():  # with no gap, the hidden ones may be real too
        return np.asarray(directions[missed | (values < _CLEAR_OF_ROUNDING)])
    weak = values < NEARLY_COLLINEAR * np.linalg.norm(directions * system.norms / system.scales, axis=1)
    fitted_rounding = NEARLY_COLLINEAR * size > system.target_norm
    return np.asarray(directions[missed | weak & (real | fitted_rounding)])


def cause(system: System) -> str:
    """Why some fits cannot be verified."""
    if system.well_conditioned:
        return "rounding error is too large"
    return "some predictors are so nearly collinear that rounding error would decide the fit"


def refusal(system: System, lam: float) -> FitError:
    return FitError(f"The fit at λ = {lam:g} failed its optimality check, as {cause(system)}. Try a larger λ.")


def left_out(system: System, lambdas: Floats, passed: Flags) -> str:
    """What to say of the λ that did not pass, if there are any. FitError if none did."""
    if not passed.any():
        raise refusal(system, lambdas[-1])
    first = passed.argmax()
    below = [f"below {lambdas[first]:g}"] if first else []
    gaps = [f"at {lam:g}" for lam in lambdas[first:][~passed[first:]]]
    where = ", ".join([*below, *gaps[:3], *["and at others"] * (len(gaps) > 3)])
    return where and f"Values of λ that cannot be verified are left out ({where}), as {cause(system)}."
