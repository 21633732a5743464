"""The public functions. Each checks its input, then hands it to the solvers."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from explorer.errors import DataError
from explorer.model.grid import lambda_grid
from explorer.model.inputs import check_lambda, check_lambdas, column_names, finite, observations
from explorer.model.path import Fit, Path, candidate, fit_at
from explorer.model.solver import solve
from explorer.model.spec import Model, Scaling
from explorer.model.summary import summarize
from explorer.model.validation import CrossValidation, assign_folds, validate


def fit(
    X: ArrayLike | None,
    y: ArrayLike,
    lam: float,
    *,
    method: str = "ridge",
    mix: float | None = None,
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> Fit:
    """Minimize RSS + λ·P, with no 1/n and no ½.

    Parameters
    ----------
    X : (n, p) array or DataFrame
        1-D for one predictor, or None for an intercept alone.
    y : (n,) array
    lam : float
        λ, from 0 up. At 0 the answer is the limit from above, so wide and collinear tables have one.
    method : "ridge", "lasso" or "elastic"
        P is Σ b², Σ |b|, or mix·Σ |b| + (1 − mix)·Σ b².
    mix : float, optional
        For the elastic net only: from 0, which is ridge, to 1, which is the lasso. By default 0.5.
    penalize_intercept : bool
        Whether P holds the intercept's term too.
    scaling : "raw", "center" or "standardize"
        What is done to the predictors before P is computed. Standard deviations have divisor n.

    Returns
    -------
    Fit
        In the data's own units, whatever the scaling.

    Raises
    ------
    DataError
        If the input cannot be used.
    FitError
        If the fit fails its optimality check, as it can near λ = 0 with nearly collinear predictors.

    Examples
    --------
    >>> result = fit([0, 1, 2], [2, 3, 4], lam=1, method="lasso")
    >>> round(result.intercept, 9), result.slopes.round(9)
    (2.25, array([0.75]))
    """
    data, lam, model = observations(X, y), check_lambda(lam), Model(method, penalize_intercept, scaling, mix=mix)
    return fit_at(data, solve(summarize(data), model, least=lam), lam, column_names(X))


def fit_path(
    X: ArrayLike | None,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    *,
    method: str = "ridge",
    mix: float | None = None,
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> Path:
    """Fit at many λ, from one factorization of the data.

    Parameters
    ----------
    X : (n, p) array or DataFrame
    y : (n,) array
    lambdas : (k,) array, optional
        By default 0, round values over the range where the fit moves, and the knots.
    method, mix, penalize_intercept, scaling
        As in `fit`.

    Returns
    -------
    Path
        With λ ascending, and k × p `slopes`. A λ whose fit cannot be verified is left out, so with nearly collinear
        predictors the path can begin above 0. Its `note` then says why, and so does a warning if you gave that λ.

    Examples
    --------
    >>> fit_path([0, 1, 2], [2, 3, 4], [0, 2, 6]).slopes.round(9)
    array([[1.  ],
           [0.5 ],
           [0.25]])
    """
    data = observations(X, y)
    solved = solve(summarize(data), Model(method, penalize_intercept, scaling, mix=mix))
    grid = lambda_grid([solved]) if lambdas is None else check_lambdas(lambdas)
    path = Path(data, solved, grid, column_names(X))
    if path.note and lambdas is not None:
        warnings.warn(path.note, stacklevel=2)
    return path


def evaluate(
    X: ArrayLike | None,
    y: ArrayLike,
    slopes: ArrayLike,
    lam: float,
    intercept: float | None = None,
    *,
    method: str = "ridge",
    mix: float | None = None,
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> Fit:
    """Score coefficients of your own.

    Parameters
    ----------
    X : (n, p) array or DataFrame
    y : (n,) array
    slopes : (p,) array
        In the original units.
    lam : float
    intercept : float, optional
        By default the one that minimizes RSS + λ·P for these slopes.
    method, mix, penalize_intercept, scaling
        As in `fit`.

    Returns
    -------
    Fit

    Examples
    --------
    >>> line = evaluate([1, 2, 3], [5, 7, 9], slopes=[2], lam=4)
    >>> line.intercept, line.rss, line.objective
    (3.0, 0.0, 16.0)
    """
    data, given = observations(X, y), np.atleast_1d(finite(slopes, "slopes"))
    if given.shape != (data.shape[1] - 1,):
        raise DataError(f"X has {data.shape[1] - 1} predictors, but the slopes' shape is {given.shape}.")
    if intercept is not None and finite(intercept, "intercept").ndim:
        raise DataError("intercept must be one number.")
    model = Model(method, penalize_intercept, scaling, mix=mix)
    return candidate(data, summarize(data), model, check_lambda(lam), given.copy(), intercept, column_names(X))


def cross_validate(
    X: ArrayLike | None,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    folds: int | ArrayLike = 10,
    seed: int = 0,
    *,
    method: str = "ridge",
    mix: float | None = None,
    penalize_intercept: bool = False,
    scaling: Scaling = "raw",
) -> CrossValidation:
    """Estimate the mean squared error on new rows, at each λ. Every fold is scaled on its own training rows.

    Parameters
    ----------
    X : (n, p) array or DataFrame
    y : (n,) array
    lambdas : (k,) array, optional
        By default those of `fit_path`.
    folds : int or (n,) array
        A count, of which n or more leaves one row out at a time, or a label for each row.
    seed : int
        Shuffles the rows into a count of folds.
    method, mix, penalize_intercept, scaling
        As in `fit`.

    Returns
    -------
    CrossValidation
        Without any λ at which some fold's fit cannot be verified, as in `fit_path`.

    Examples
    --------
    >>> cross_validate([1, 2, 3, 4, 5, 6], [2, 1, 4, 3, 7, 4], [0, 1, 10, 100], folds=6).best
    10.0
    """
    data, model = observations(X, y), Model(method, penalize_intercept, scaling, mix=mix)
    assigned = assign_folds(len(data), folds, seed)
    grid = lambda_grid([solve(summarize(data), model)]) if lambdas is None else check_lambdas(lambdas)
    result = validate(data, model, grid, assigned)
    if result.note and lambdas is not None:
        warnings.warn(result.note, stacklevel=2)
    return result
