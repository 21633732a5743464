"""The public functions. Each checks its input, then hands it to the solvers.

X is n × p, 1-D for one predictor, or None for an intercept alone. Results are in the data's own units.
Bad input raises DataError, and a fit that fails its optimality check raises FitError.
"""

import numpy as np
from numpy.typing import ArrayLike

from explorer.errors import DataError
from explorer.model.grid import lambda_grid
from explorer.model.inputs import finite, observations, price, prices
from explorer.model.path import Fit, Path, candidate, fit_at
from explorer.model.solver import solve
from explorer.model.spec import Method, Model, Scaling
from explorer.model.summary import summarize
from explorer.model.validation import CrossValidation, assign_folds, validate


def fit(
    X: ArrayLike | None,
    y: ArrayLike,
    lam: float,
    *,
    method: Method = "ridge",
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> Fit:
    """Minimize RSS + λ·P. At λ = 0 the answer is the limit from above."""
    data, lam = observations(X, y), price(lam)
    return fit_at(data, solve(summarize(data), Model(method, penalize_intercept, scaling), least=lam), lam)


def fit_path(
    X: ArrayLike | None,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    *,
    method: Method = "ridge",
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> Path:
    """Fit at many λ: by default 0, round values over the range where the fit moves, and the knots."""
    data = observations(X, y)
    solved = solve(summarize(data), Model(method, penalize_intercept, scaling))
    return Path(data, solved, lambda_grid([solved.solution]) if lambdas is None else prices(lambdas))


def evaluate(
    X: ArrayLike | None,
    y: ArrayLike,
    slopes: ArrayLike,
    lam: float,
    intercept: float | None = None,
    *,
    method: Method = "ridge",
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> Fit:
    """Score a candidate. Without an intercept, it gets the one that minimizes Q for its slopes."""
    data, given = observations(X, y), np.atleast_1d(finite(slopes, "slopes"))
    if given.shape != (data.shape[1] - 1,):
        raise DataError(f"X has {data.shape[1] - 1} predictors, but the slopes' shape is {given.shape}.")
    if intercept is not None and finite(intercept, "intercept").ndim:
        raise DataError("intercept must be one number.")
    model = Model(method, penalize_intercept, scaling)
    return candidate(data, summarize(data), model, price(lam), given.copy(), intercept)


def cross_validate(
    X: ArrayLike | None,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    folds: int | ArrayLike = 10,
    seed: int = 0,
    *,
    method: Method = "ridge",
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> CrossValidation:
    """Estimate the squared error on new rows. `folds` is a count (n leaves one out) or a label for each row."""
    data, model = observations(X, y), Model(method, penalize_intercept, scaling)
    assigned = assign_folds(len(data), folds, seed)
    grid = lambda_grid([solve(summarize(data), model).solution]) if lambdas is None else prices(lambdas)
    return validate(data, model, grid, assigned)
