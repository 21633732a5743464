"""Small whole numbers, so that ties, twins and constant columns are common."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog

from explorer import evaluate, fit, fit_path


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, p = random.integers(1, 8), random.integers(0, 8)
    return random.integers(0, random.integers(2, 5), (n, p)).astype(float), random.integers(-2, 8, n).astype(float)


MIXES = {"ridge": 0, "lasso": 1, "elastic": 0.5}
methods = st.sampled_from(list(MIXES))
scalings = st.sampled_from(["raw", "center", "standardize"])
models = st.fixed_dictionaries({"method": methods, "penalize_intercept": st.booleans(), "scaling": scalings})
lambdas = st.sampled_from([0, 0.1, 0.5, 1, 2, 7])


def violation(X, y, lam, coefficients, method, penalize_intercept):
    design = np.column_stack([np.ones(len(y)), X])
    gradient = -2 * design.T @ (y - design @ coefficients)
    weights = np.append(lam * penalize_intercept, np.full(X.shape[1], lam))
    gradient, weights = gradient + 2 * (1 - MIXES[method]) * weights * coefficients, MIXES[method] * weights
    miss = np.abs(gradient + weights * np.sign(coefficients)) - weights * (coefficients == 0)
    return (miss / (np.linalg.norm(design, axis=0) * np.linalg.norm(y) + 1e-300)).max()


@given(tables(), methods, st.booleans(), st.sampled_from([1e-6, 1, 1e6]))
def test_the_whole_path_is_optimal(table, method, penalized, unit):
    X, y = table[0], table[1] * unit
    path = fit_path(X, y, method=method, penalize_intercept=penalized)
    assert all(
        violation(X, y, lam, b, method, penalized) < 1e-9 for lam, b in zip(path.lambdas, path.scaled, strict=True)
    )


@pytest.mark.parametrize("method", MIXES)
@pytest.mark.parametrize("shape", [(15, 60), (80, 40)])
def test_correlated_columns_in_wildly_different_units(method, shape):
    random = np.random.default_rng(1)
    X = (random.normal(size=shape) + 3 * random.normal(size=(shape[0], 1))) * 10.0 ** random.integers(-7, 8, shape[1])
    y = random.normal(size=shape[0]) + 10
    path = fit_path(X, y, [0, 1e-6, 1, 1e6], method=method)
    assert all(violation(X, y, lam, b, method, False) < 1e-8 for lam, b in zip(path.lambdas, path.scaled, strict=True))


@given(tables(), models)
def test_rss_never_falls_and_p_never_rises(table, model):
    path = fit_path(*table, **model)
    assert np.diff(path.rss).min() > -1e-9
    assert np.diff(path.penalty).max() < 1e-9


@given(tables(), lambdas, methods, scalings)
def test_a_free_fit_slides_with_y(table, lam, method, scaling):
    X, y = table
    before, after = (fit(X, y + shift, lam, method=method, scaling=scaling) for shift in (0, 100))
    assert [after.intercept - 100, *after.slopes] == approx([before.intercept, *before.slopes], abs=1e-9)
    assert before.residuals.sum() == approx(0, abs=1e-9)


@given(tables(), lambdas, methods)
def test_centring_changes_no_slope_under_a_free_intercept(table, lam, method):
    X, y = table
    centred = fit(X - X.mean(axis=0), y, lam, method=method)
    assert centred.slopes == approx(fit(X, y, lam, method=method).slopes, abs=1e-9)
    assert centred.intercept == approx(y.mean())


@given(tables(), lambdas, models)
def test_the_order_of_the_columns_never_matters(table, lam, model):
    X, y = table
    one, other = fit(X, y, lam, **model), fit(X[:, ::-1], y, lam, **model)
    assert one.slopes == approx(other.slopes[::-1], abs=1e-9)
    assert one.unique == other.unique


@given(tables(), lambdas, models)
def test_a_fit_agrees_with_its_own_arithmetic(table, lam, model):
    X, y = table
    best = fit(X, y, lam, **model)
    assert best.fitted == approx(best.intercept + X @ best.slopes, abs=1e-9)
    assert best.predict(X) == approx(best.fitted, abs=1e-9)
    assert best.rss == approx(np.square(y - best.fitted).sum(), abs=1e-9)
    assert evaluate(X, y, best.slopes, lam, **model).objective == approx(best.objective, abs=1e-9)


@given(tables(), st.sampled_from([0.1, 0.5, 1, 2]))
def test_unique_agrees_with_a_linear_program(table, lam):
    X, y = table
    best = fit(X, y, lam, method="lasso", penalize_intercept=True)
    design = np.column_stack([np.ones(len(y)), X])
    direction = np.random.default_rng(0).normal(size=design.shape[1])
    equally_good = {
        "A_eq": np.hstack([design, -design]),
        "b_eq": best.fitted,
        "A_ub": np.ones((1, 2 * len(direction))),
        "b_ub": [best.penalty + 1e-12],
    }
    low, high = (sign * linprog(sign * np.append(direction, -direction), **equally_good).fun for sign in (1, -1))
    assert best.unique == (high - low < 1e-6)
