"""The checks that every fit must pass before it is shown, and what is said of one that does not."""

import numpy as np

from explorer import progress
from explorer.errors import FitError
from explorer.model.collinearity import floor_of_data, floor_of_fit, in_doubt
from explorer.model.penalties import Penalty
from explorer.model.precision import Flags, Floats
from explorer.model.system import Solution, System


def verify(solution: Solution, penalty: Penalty, lambdas: Floats) -> tuple[Floats, Flags]:
    """The coefficients at each λ, and whether they pass: they are optimal, and λ is not below the floor."""
    system = solution.system
    if not in_doubt(system, penalty, lambdas[0]):
        return _optimal(solution, penalty, lambdas)
    if floor := floor_of_data(system, penalty):
        rows, passed = np.zeros((len(lambdas), len(system.norms))), lambdas >= floor
        if passed.any():
            rows[lambdas >= floor], passed[lambdas >= floor] = _optimal(solution, penalty, lambdas[passed])
        return rows, passed
    rows, passed = _optimal(solution, penalty, lambdas)
    least_squares = solution.coefficients(np.zeros(1)) if lambdas[0] else rows
    return rows, passed & (lambdas >= floor_of_fit(system, penalty, least_squares[0]))


def _optimal(solution: Solution, penalty: Penalty, lambdas: Floats) -> tuple[Floats, Flags]:
    def passes(rows: Floats, lambdas: Floats) -> Flags:
        progress.report()
        return system.optimal(rows, penalty.violation(rows, system.gradient(rows), lambdas[:, None]))

    progress.report()
    system, rows = solution.system, solution.coefficients(lambdas)
    passed = passes(rows, lambdas)
    if (failed := ~passed).any():
        rows[failed] = solution.retry(lambdas[failed])
        passed[failed] = passes(rows[failed], lambdas[failed])
    return rows, passed


def cause(system: System) -> str:
    """Why some fits cannot be verified."""
    if system.well_conditioned:
        return "rounding error is too large"
    return "some predictors are so nearly collinear or constant that rounding error could decide the fit"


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
