import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler

from explorer import DataError, FitError, evaluate, fit, fit_path
from explorer.model import PENALTIES
from explorer.model.penalties import lasso
from explorer.model.solvers import homotopy
from explorer.tables import datasets

LASSO, PENALIZED = {"method": "lasso"}, {"penalize_intercept": True}
PAIR = [[0, 1], [1, 0], [2, 2]]


def line(result):
    return [result.intercept, *result.slopes]


@pytest.mark.parametrize(
    ("X", "y", "lam", "model", "expected"),
    [
        (PAIR, [2, 4, 6], 0, {}, [2, 2, 0]),
        (PAIR, [2, 4, 6], 1, {}, [2.5, 1.25, 1 / 4]),
        (PAIR, [2, 4, 6], 10, {}, [504 / 143 + 2 / 143, 46 / 143, 20 / 143]),
        ([0, 1, 2], [2, 3, 4], 1, LASSO, [2.25, 0.75]),
        ([0, 1, 2], [2, 3, 4], 2, {}, [2.5, 0.5]),
        (None, [2, 4], 2, PENALIZED, [1.5]),
        (None, [12, 14], 2, PENALIZED, [6.5]),
        (None, [12, 14], 2, PENALIZED | LASSO, [12.5]),
        (None, [2, 4], 12, PENALIZED | LASSO, [0]),
        ([1, 2, 3], [5, 7, 9], 4, {}, [17 / 3, 2 / 3]),
        ([1, 2, 3], [5, 7, 9], 4, PENALIZED, [17 / 15, 98 / 45]),
        ([1, 2, 3], [1, 3, 5], 1, PENALIZED, [1 / 8, 17 / 12]),
        ([[3, 4]], [7], 1, {}, [7, 0, 0]),
        ([[2]], [5], 0, PENALIZED, [1, 2]),
        ([[2]], [5], 0, PENALIZED | LASSO, [0, 2.5]),
        ([1, 2, 3], [0.1, 0.1, 0.1], 0, LASSO, [0.1, 0]),
    ],
)
def test_values_worked_by_hand(X, y, lam, model, expected):
    assert line(fit(X, y, lam, **model)) == approx(expected, rel=1e-12, abs=0)


def test_the_lasso_is_exactly_zero_from_its_knot():
    path = fit_path([0, 1, 2], [2, 3, 4], **LASSO)
    assert path.knots == approx([4])
    assert {0, 0.5, 2, 3, 4} <= set(path.lambdas)
    assert np.array_equal(path.slopes[:, 0] == 0, path.lambdas >= 4)


@pytest.mark.parametrize(
    ("X", "y", "slopes", "lam", "options", "expected"),
    [
        ([1, 3], [5, 11], [2], 0, {}, (4, 2, 2)),
        ([1, 3], [5, 11], [2], 0, {"intercept": 3}, (3, 4, 4)),
        (PAIR, [2, 4, 6], [1, 1], 0.5, {"scaling": "center"}, (2, 2, 3)),
        ([1, 2, 3], [5, 7, 9], [2], 4, LASSO, (3, 0, 8)),
        ([1, 2, 3], [5, 7, 9], [2], 4, PENALIZED | {"intercept": 3}, (3, 0, 52)),
        ([1, 2, 3], [5, 7, 9], [2], 3, PENALIZED, (1.5, 6.75, 25.5)),
    ],
)
def test_candidates(X, y, slopes, lam, options, expected):
    result = evaluate(X, y, slopes, lam, **options)
    assert (result.intercept, result.rss, result.objective) == approx(expected)


@pytest.mark.parametrize("method", PENALTIES)
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_identical_columns_share_equally_beside_a_column_in_other_units(method, unit):
    twin, other = np.array([1.0, 4, 2, 8, 5]) * unit, np.array([3.0, 1, 4, 1, 6])
    y = twin / unit + other
    result = fit(np.column_stack([twin, other, twin]), y, 0, method=method)
    assert result.slopes == approx([0.5 / unit, 1, 0.5 / unit], rel=1e-6, abs=0)
    assert not result.unique


def test_twins_are_unique_once_both_are_zero():
    twins = np.column_stack([[0, 1, 2]] * 2)
    assert fit_path(twins, [2, 3, 4], [1, 5], **LASSO).unique.tolist() == [False, True]


def test_constant_is_relative_to_size():
    assert fit([0.1, 0.1, 0.1], [1, 2, 6], 0, scaling="standardize").slopes == [0]
    assert fit([0.3, 0.1 + 0.2, 0.3], [1, 2, 6], 0).slopes == [0]
    assert fit([1e-9, 2e-9, 3e-9], [1, 2, 3], 0).slopes == approx([1e9])
    assert fit(1.7e9 + np.arange(3), [1, 2, 3], 0).slopes == approx([1])


@pytest.mark.parametrize("method", PENALTIES)
def test_an_ill_conditioned_polynomial_keeps_its_digits(method):
    powers = np.arange(21.0)[:, None] ** np.arange(1, 6)
    assert line(fit(powers, 1 + powers.sum(axis=1), 0, method=method)) == approx(np.ones(6), rel=1e-8)


@pytest.mark.parametrize("lam", [1, 300, 20_000])
def test_agreement_with_scikit_learn(lam):
    frame = datasets.load("diabetes").frame
    X, y = frame.iloc[:, :10], frame.iloc[:, 10]
    Z = StandardScaler().fit_transform(X)
    for method, theirs in (("ridge", Ridge(lam)), ("lasso", Lasso(lam / (2 * len(y)), tol=1e-14, max_iter=10**6))):
        ours = fit(X, y, lam, method=method, scaling="standardize")
        assert ours.charged[1:] == approx(theirs.fit(Z, y).coef_, abs=1e-7)
        assert ours.fitted == approx(theirs.predict(Z))


def test_a_long_table_gives_the_same_fit_as_least_squares():
    random = np.random.default_rng(0)
    X, y = random.normal(5, 1, (3000, 30)), random.normal(size=3000)
    assert line(fit(X, y, 0)) == approx(np.linalg.lstsq(np.c_[np.ones(3000), X], y)[0], rel=1e-9)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (([1, np.nan], [1, 2], 1), {}, "X has a missing"),
        (([1, 2], [1, np.inf], 1), {}, "y has a missing"),
        (([1, 2], [1, 2], -1), {}, "negative"),
        (([1, 2], [1, 2], np.nan), {}, "λ has a missing"),
        (([1, 2], [1, 2], [1, 2]), {}, "one number"),
        (([1, 2, 3], [1, 2], 1), {}, "3 rows and y has 2"),
        (([], [], 1), {}, "at least one row"),
        ((pd.DataFrame({"a": ["u", "v"]}), [1, 2], 1), {}, "real numbers"),
        (([1e200, 1], [1, 2], 1), {}, "units"),
        (([1, 2], [1, 2], 1), {"method": "net"}, "method must be"),
        (([1, 2], [1, 2], 1), {"method": "elastic", "mix": 1.5}, "mix must be a number from 0 to 1"),
        (([1, 2], [1, 2], 1), {"method": "elastic", "mix": np.nan}, "mix must be"),
        (([1, 2], [1, 2], 1), {"method": "elastic", "mix": "0.5"}, "mix must be"),
        (([1, 2], [1, 2], 1), {"mix": 0.5}, "mix does not apply to method='ridge'"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(DataError, match=message):
        fit(*arguments, **options)


def test_a_fit_that_is_not_optimal_is_never_returned(monkeypatch):
    def slightly_off(*given):
        return [path._replace(lower=path.lower * 1.001) for path in homotopy.follow(*given)]

    monkeypatch.setattr(lasso, "follow", slightly_off)
    with pytest.raises(FitError, match="optimality"):
        fit([0, 1, 2], [2, 3, 4], 1, **LASSO)


def test_twins_share_equally_beside_an_intercept_that_nearly_cancels_them():
    twin = [10.1, 9.9, 10.2, 9.9]
    X = np.column_stack([twin, [10.2, 10.1, 9.9, 10.2], [10, 9.8, 10.2, 9.8], twin])
    result = fit(X, [-2, 2, -1, 1], 0, penalize_intercept=True, **LASSO)
    assert result.charged == approx([251, -5, -10, -5, -5])


@pytest.mark.parametrize("shape", [(30, 6), (8, 20)])
def test_a_single_lasso_fit_stops_early_but_is_the_same(shape):
    random = np.random.default_rng(0)
    X, y = random.integers(-2, 3, shape), random.integers(-5, 6, shape[0])
    path = fit_path(X, y, **LASSO)
    for lam, slopes, unique in list(zip(path.lambdas, path.slopes, path.unique, strict=True))[::3]:
        single = fit(X, y, lam, **LASSO)
        assert (single.slopes, single.unique) == (approx(slopes, abs=1e-12), unique)
