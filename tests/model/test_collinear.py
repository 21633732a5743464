"""Nearly collinear predictors get every fit that can be verified, and no other."""

from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from explorer import FitError, cross_validate, fit, fit_path

RANDOM = np.random.default_rng(3)
YEARS, UNIT, PARTS = np.arange(1990.0, 2021), RANDOM.random(20), RANDOM.gamma(4, 5, (40, 3))
SHARES = 100 * PARTS / PARTS.sum(axis=1, keepdims=True)


def powers(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def saved(values, digits):
    return np.array([[float(f"{value:.{digits}g}") for value in row] for row in values])


TABLES = {
    "powers to 12": powers(UNIT, 12),
    "powers to 16": powers(UNIT, 16),
    "years to 5": powers(YEARS, 5),
    "years to 8": powers(YEARS, 8),
    **{f"shares, {digits} digits": saved(SHARES, digits) for digits in (9, 12, 13)},
    **{f"two units, {digits} digits": saved(PARTS[:, [0, 0, 1]] / [1, 2.2046, 1], digits) for digits in (9, 12)},
}


def table(name):
    X = TABLES[name]
    return X, (10 + np.sin(6 * X[:, 0] / np.ptp(X[:, 0])) + np.random.default_rng(0).normal(size=len(X)) / 2).round(2)


def exact_ridge_rss(X, y, lam):
    """In fractions, with a free intercept."""
    data = np.vectorize(Fraction, otypes=[object])(np.column_stack([X, y]))
    data -= data.sum(axis=0) / len(data)
    rows = data[:, :-1].T @ data + Fraction(lam) * np.eye(X.shape[1], data.shape[1], dtype=int)
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows -= np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return float(((data[:, -1] - data[:, :-1] @ rows[:, -1]) ** 2).sum())


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("method", ["ridge", "lasso", "elastic"])
@pytest.mark.parametrize("scaling", ["raw", "standardize"])
@pytest.mark.parametrize("penalized", [False, True])
def test_each_has_a_path_and_cross_validation(name, method, scaling, penalized):
    X, y = table(name)
    model = {"method": method, "scaling": scaling, "penalize_intercept": penalized}
    path, validation = fit_path(X, y, **model), cross_validate(X, y, folds=3, **model)
    assert min(len(path.lambdas), len(validation.lambdas)) >= 20
    assert np.isfinite(validation.mean).all()
    assert (np.diff(path.rss) > -1e-5 * path.rss[0]).all()
    assert (path.knots >= path.lambdas[0] * 0.999).all()
    assert scaling == "raw" or path.lambdas[0] < 1e-5
    if path.lambdas[0]:
        assert "nearly collinear" in path.note
        assert f"below {path.lambdas[0]:g}" in path.note
    else:
        assert path.rss[0] == approx(exact_ridge_rss(X, y, 0), rel=1e-5)


@pytest.mark.parametrize("name", TABLES)
def test_the_first_ridge_fit_is_exact(name):
    X, y = table(name)
    path = fit_path(X, y)
    assert path.rss[0] == approx(exact_ridge_rss(X, y, path.lambdas[0]), rel=1e-5)


@pytest.mark.parametrize("method", ["ridge", "lasso", "elastic"])
@pytest.mark.parametrize("lam", [0, 1e-30])
def test_a_single_fit_that_rounding_would_decide_is_refused(method, lam):
    with pytest.raises(FitError, match=r"nearly collinear.*larger λ"):
        fit(*table("years to 5"), lam, method=method, scaling="standardize")


@pytest.mark.parametrize("function", [fit_path, cross_validate])
def test_a_given_lambda_is_left_out_with_a_warning(function):
    with pytest.warns(UserWarning, match=r"left out \(below 1\)"):
        result = function(*table("years to 5"), [0, 1, 10], scaling="standardize")
    assert result.lambdas.tolist() == [1, 10]
    with pytest.raises(FitError, match="λ = 0 "):
        function(*table("years to 5"), [0], scaling="standardize")


def test_a_column_far_from_zero_is_not_collinear():
    assert fit(1.7e12 + np.arange(5), [1, 3, 5, 7, 9], 0).slopes == approx([2])


def test_noise_free_spectra_get_the_lasso_path_that_can_be_told_from_rounding():
    amounts, waves = np.random.default_rng(0).random((30, 3)), np.linspace(0, 1, 200)
    X, y = amounts @ np.exp(-((waves - np.array([[0.2], [0.5], [0.7]])) ** 2) / 0.01), amounts @ [1, 2, -1]
    path = fit_path(X.round(6), y.round(6), method="lasso")
    assert path.lambdas[0] < 1e-8
    assert path.rss[0] < 1e-9


@pytest.mark.parametrize("method", ["ridge", "lasso", "elastic"])
def test_the_path_reaches_the_curve_that_the_first_powers_can_draw(method):
    X, y = table("years to 5")
    assert fit_path(X, y, method=method, scaling="standardize").rss[0] < 1.01 * exact_ridge_rss(X[:, :3], y, 0)
