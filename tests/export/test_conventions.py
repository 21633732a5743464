"""Each conversion is tried on the real library."""

import subprocess
from dataclasses import asdict
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from statsmodels.regression.linear_model import OLS

from explorer.export.conventions import conventions
from explorer.model import Model, fit

MODELS = [Model(*args) for args in product(("ridge", "lasso"), (False, True))]
RNG = np.random.default_rng(1)
X = RNG.normal(0.5, 1, (20, 3))
Y = 5 + X @ [3, -2, 0] + RNG.normal(size=20)
WITH_ONES = np.column_stack([np.ones(20), X])
LAM = 12.0

each_model = pytest.mark.parametrize("model", MODELS, ids=str)


def theirs(key, model):
    return LAM * next(convention.factor for convention in conventions(Y, model) if convention.key == key)


def ours(model):
    result = fit(X, Y, LAM, **asdict(model))
    return np.append(result.intercept, result.slopes)


@each_model
def test_scikit_learn(model):
    estimator = Ridge if model.method == "ridge" else Lasso
    free = not model.penalize_intercept
    result = estimator(theirs("sklearn", model), fit_intercept=free, tol=1e-12).fit(X if free else WITH_ONES, Y)
    assert np.append(result.intercept_ if free else [], result.coef_) == pytest.approx(ours(model), abs=1e-7)


@each_model
def test_statsmodels(model):
    alpha = theirs("statsmodels", model) * np.array([model.penalize_intercept, 1, 1, 1])
    options = {"L1_wt": 0} if model.method == "ridge" else {"zero_tol": 0, "cnvrg_tol": 1e-12, "maxiter": 1000}
    assert OLS(Y, WITH_ONES).fit_regularized(alpha=alpha, **options).params == pytest.approx(ours(model), abs=1e-7)


def test_glmnet(rscript, tmp_path):
    np.savetxt(tmp_path / "data.txt", np.column_stack([Y, WITH_ONES]))
    program = ['d <- as.matrix(read.table("data.txt"))', "flipped <- d * c(-1, rep(1, 19))"]
    for model in MODELS:
        data = "flipped[, -1], flipped[, 1], intercept = FALSE" if model.penalize_intercept else "d[, 3:5], d[, 1]"
        program += [
            f"fit <- glmnet::glmnet({data}, alpha = {int(model.method == 'lasso')},",
            f"  lambda = {theirs('glmnet', model)}, standardize = FALSE, thresh = 1e-24)",
            'cat(sprintf("%.12g", tail(c(fit$a0, fit$beta[, 1]), 4)), fill = TRUE)',
        ]
    (tmp_path / "fit.R").write_text("\n".join(program))
    output = subprocess.check_output([rscript, "fit.R"], cwd=tmp_path, text=True)
    assert np.loadtxt(output.splitlines()) == pytest.approx(np.array([ours(model) for model in MODELS]), abs=1e-7)


@each_model
@pytest.mark.parametrize(("key", "weight"), [("mean", 1 / 20), ("half", 1 / 2)])
def test_our_fit_minimizes_the_textbook_objective(model, key, weight):
    def objective(b):
        charged = b if model.penalize_intercept else b[1:]
        size = np.sum(np.abs(charged) ** (2 if model.method == "ridge" else 1))
        return weight * np.sum((Y - WITH_ONES @ b) ** 2) + theirs(key, model) * size

    best = ours(model)
    assert all(objective(best + step) > objective(best) for step in 1e-5 * np.vstack([np.eye(4), -np.eye(4)]))


@each_model
@pytest.mark.parametrize("y", [Y, [0.1] * 3, [0, 0], [7]])
def test_every_factor_can_be_inverted(model, y):
    found = conventions(y, model)
    assert [convention.key for convention in found] == ["sklearn", "statsmodels", "glmnet", "mean", "half"]
    assert all(1e-3 < convention.factor < 1e3 for convention in found)
