from itertools import product

import numpy as np
import pytest
from pytest import approx

from explorer import DataError, cross_validate, fit
from explorer.model import PENALTIES, Model
from explorer.model.simulation import Simulation

LAMBDAS = [0, 0.5, 20, 3000]


def table(n, p):
    random = np.random.default_rng(n)
    X = random.normal(3, 1, (n, p)) * random.uniform(0.1, 10, p)
    return X, X[:, :2].sum(axis=1) + random.normal(5, 2, n)


@pytest.mark.parametrize(("n", "p", "folds"), [(43, 4, 5), (9, 12, 9), (12, 0, 3), (200, 2, 2)])
@pytest.mark.parametrize("model", list(product(PENALTIES, [False, True], ["raw", "center", "standardize"])))
def test_it_matches_explicit_refits(n, p, folds, model):
    (X, y), model = table(n, p), dict(zip(("method", "penalize_intercept", "scaling"), model, strict=True))
    result = cross_validate(X, y, LAMBDAS, folds, **model)
    errors = np.empty((folds, len(LAMBDAS)))
    for fold, (at, lam) in product(range(folds), enumerate(LAMBDAS)):
        out = result.folds == fold
        refit = fit(X[~out], y[~out], lam, **model)
        errors[fold, at] = np.mean((y[out] - refit.intercept - X[out] @ refit.slopes) ** 2)
    assert result.mean == approx(errors.mean(axis=0), rel=1e-9)
    assert result.se == approx(errors.std(axis=0, ddof=1) / folds**0.5, rel=1e-8)


def test_best_and_one_standard_error():
    result = cross_validate(*table(40, 15), scaling="standardize")
    best = result.mean.argmin()
    within = result.mean <= result.mean[best] + result.se[best]
    assert 0 < result.best == result.lambdas[best] < result.one_se == result.lambdas[within].max()


def test_folds_come_from_a_seed_or_from_labels():
    X, y = table(6, 1)
    assert cross_validate(X, y, [1], 3, seed=0).folds.tolist() == [2, 2, 1, 0, 0, 1]
    assert cross_validate(X, y, [1], 3, seed=1).folds.tolist() != [2, 2, 1, 0, 0, 1]
    assert cross_validate(X, y, [1], list("ccbaab")).mean == cross_validate(X, y, [1], 3).mean


@pytest.mark.parametrize("folds", [1, [0, 1], [7] * 6, 2.5])
def test_bad_folds(folds):
    with pytest.raises(DataError, match="fold"):
        cross_validate(*table(6, 1), folds=folds)


def test_the_simulation_really_fits_each_sample():
    simulation, lambdas = Simulation(noise=2, correlation=0.8, size=12, seed=0), np.array([0, 5.0])
    fits = simulation.fits(Model("lasso", True), lambdas, baseline=4)
    for sample, ours in zip(simulation.samples[:5], fits[1], strict=False):
        assert ours == approx(fit(sample[:, :2], sample[:, 2] + 4, 5, method="lasso", penalize_intercept=True).charged)

    fits = simulation.fits(Model(), lambdas, baseline=3)
    bias, variance, error = simulation.errors(fits, baseline=3)
    predictions = fits[..., :1] + fits[..., 1:] @ simulation.test[:, :2].T
    assert variance == approx(predictions.var(axis=1).mean(axis=1))
    assert error == approx(np.square(predictions - 3 - simulation.test[:, 2]).mean(axis=(1, 2)))
    assert error == approx(bias + variance + 2**2, rel=0.05)
    assert variance[1] < variance[0] and bias[1] > bias[0]


@pytest.mark.parametrize("shape", [(7, 30), (62, 300)])
@pytest.mark.parametrize("scaling", ["raw", "standardize"])
@pytest.mark.parametrize("penalized", [False, True])
@pytest.mark.parametrize("repeated", [False, True])
def test_ridge_on_a_wide_table_agrees_with_the_pseudoinverse(shape, scaling, penalized, repeated):
    random = np.random.default_rng(0)
    X, y, folds = 1 + random.normal(size=shape), random.normal(size=shape[0]), np.arange(shape[0]) % 4
    X[1] = X[0] if repeated else X[1]
    lambdas, errors = [0, 0.5, 300], []
    for train in (folds != fold for fold in range(4)):
        Z = X - X[train].mean(axis=0) * (scaling != "raw" or not penalized)
        Z = np.column_stack([np.full(len(y), penalized), Z / (X[train].std(axis=0) if scaling != "raw" else 1)])
        target = y - y[train].mean() * (not penalized)
        inverses = [np.linalg.pinv(Z[train] @ Z[train].T + lam * np.eye(train.sum()), 1e-10) for lam in lambdas]
        errors.append(
            [np.mean((Z[~train] @ Z[train].T @ each @ target[train] - target[~train]) ** 2) for each in inverses]
        )
    result = cross_validate(X, y, lambdas, folds, scaling=scaling, penalize_intercept=penalized)
    assert result.mean == approx(np.mean(errors, axis=0), rel=1e-10)
