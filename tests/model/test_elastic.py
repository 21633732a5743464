"""The elastic net, against hand-worked values, the lasso, scikit-learn and exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import ElasticNet

from explorer import evaluate, fit, fit_path
from explorer.tables import datasets

ELASTIC = {"method": "elastic"}


def test_values_worked_by_hand():
    single = fit([0, 1, 2], [2, 3, 4], 2, **ELASTIC, mix=0.5)
    assert (single.intercept, *single.slopes, single.penalty) == approx((2.5, 0.5, 0.375))
    twins = fit(np.column_stack([[0, 1, 2]] * 2), [2, 3, 4], 2, **ELASTIC, mix=0.5)
    assert twins.slopes == approx([0.3, 0.3]) and twins.unique
    assert evaluate(None, [2, 4], [], 2, **ELASTIC, penalize_intercept=True).intercept == approx(11 / 6)


def test_the_slope_is_exactly_zero_from_the_lassos_knot_over_the_mix():
    path = fit_path([0, 1, 2], [2, 3, 4], **ELASTIC, mix=0.5)
    assert 8 in path.lambdas
    assert np.array_equal(path.slopes[:, 0] == 0, path.lambdas >= 8)


@pytest.mark.parametrize(("mix", "method"), [(0, "ridge"), (1e-300, "ridge"), (1 - 1e-15, "lasso"), (1, "lasso")])
def test_the_ends_of_the_mix_are_ridge_and_the_lasso(mix, method):
    table = datasets.load("diabetes").frame.to_numpy()
    path = fit_path(table[:, :10], table[:, 10], **ELASTIC, mix=mix, scaling="standardize")
    end = fit_path(table[:, :10], table[:, 10], path.lambdas, method=method, scaling="standardize")
    assert path.scaled == approx(end.scaled, abs=1e-8)


def test_agreement_with_scikit_learn():
    table = datasets.load("diabetes").frame.to_numpy()
    X, y, lam, mix = table[:, :10], table[:, 10], 20_000, 0.8
    theirs = ElasticNet(lam * (1 - mix / 2) / len(y), l1_ratio=mix / (2 - mix), tol=1e-14, max_iter=10**6).fit(X, y)
    ours = fit(X, y, lam, **ELASTIC, mix=mix)
    assert ours.slopes == approx(theirs.coef_, abs=1e-8)
    assert np.array_equal(ours.slopes == 0, theirs.coef_ == 0) and not ours.slopes.all()


@pytest.mark.parametrize("mix", [0.3, pytest.param(0.95, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("n", "p", "spread"), [(200, 40, 0), (200, 40, 3), (40, 40, 0), (15, 70, 0), (15, 70, 2)])
def test_each_fit_is_a_lasso_with_rows_stacked_under_the_table(n, p, spread, mix):
    random = np.random.default_rng(n + p)
    X = (random.normal(size=(n, p)) + random.normal(size=(n, 1))) * 10 ** random.uniform(-spread, spread, p)
    y = X @ (random.normal(size=p) / X.std(axis=0)) + random.normal(size=n)
    path, centred = fit_path(X, y, **ELASTIC, mix=mix), np.column_stack([X, y]) - np.append(X.mean(axis=0), y.mean())
    for lam, slopes in list(zip(path.lambdas, path.slopes, strict=True))[1::15]:
        rows = np.vstack([centred, np.sqrt(lam * (1 - mix)) * np.eye(p, p + 1)])
        rows = np.vstack([rows, -rows])  # twice the RSS, and every mean 0
        lasso = fit(rows[:, :-1], rows[:, -1], 2 * lam * mix, method="lasso")
        assert slopes * X.std(axis=0) == approx(lasso.slopes * X.std(axis=0), abs=1e-7)
        assert fit(X, y, lam, **ELASTIC, mix=mix).slopes * X.std(axis=0) == approx(slopes * X.std(axis=0), abs=1e-9)


def exact_fit(design, y, lam, mix, signs):
    """In fractions, with every coefficient penalized. It corrects the first wrong sign until there is none."""
    design, y = (np.vectorize(Fraction)(each) for each in (design, y))
    t, ridge, width = lam * Fraction(mix) / 2, lam * (1 - Fraction(mix)), design.shape[1]
    products, targets = design.T @ design + ridge * np.eye(width, dtype=int), design.T @ y
    while True:
        active = np.flatnonzero(signs)
        rows = np.column_stack([products[np.ix_(active, active)], (targets - t * signs)[active]])
        for i in range(len(active)):
            pivot = rows[i] / rows[i, i]
            rows -= np.outer(rows[:, i], pivot)
            rows[i] = pivot
        b = np.zeros(width, dtype=object)
        b[active] = rows[:, -1]
        correlations = targets - products @ b
        wrong = np.flatnonzero(np.where(signs, b * signs < 0, abs(correlations) > t))
        if not len(wrong):
            return b.astype(float)
        signs[wrong[0]] = 0 if signs[wrong[0]] else 1 if correlations[wrong[0]] > 0 else -1


def assert_exact(X, y, lam, mix):
    ours = fit(X, y, lam, **ELASTIC, mix=mix, penalize_intercept=True).charged
    design = np.column_stack([np.ones(len(y)), X])
    exact = exact_fit(design, y, Fraction(lam) or Fraction(1, 10**60), mix, np.sign(ours).astype(int))
    sizes = np.abs(design).max(axis=0)
    assert ours * sizes == approx(exact * sizes, abs=1e-8 * max(np.abs(exact * sizes).max(), np.abs(y).max()))


@given(st.integers(0, 2**32), st.sampled_from([0, 1e-12, 0.5, 4]), st.sampled_from([0.05, 0.5, 0.95]))
def test_tables_full_of_ties_in_any_units_agree_with_exact_fractions(seed, lam, mix):
    random = np.random.default_rng(seed)
    n, p = random.integers(1, 7, 2)
    X = random.integers(0, 3, (n, p)) * 2.0 ** random.choice([0, 0, -15, 15], p)
    assert_exact(X, random.integers(-3, 9, n) * 2.0 ** random.choice([0, -30, 30]), lam, mix)


def test_the_limit_at_zero_is_found_past_a_coefficient_that_is_only_rounding():
    digits = ["02200200", "00201100", "20212112", "21212211", "10202220", "10200101"]
    assert_exact(1000.0 + np.array([[*map(int, row)] for row in digits]), np.array([0.0, -2, 4, -1, 2, 4]), 0, 0.5)
