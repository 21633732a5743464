"""The Python API beside scikit-learn."""

import timeit
import warnings

import numpy as np
from sklearn.linear_model import ElasticNetCV, LassoCV, LassoLarsCV, Ridge, RidgeCV, lasso_path

from benchmarks import shapes
from benchmarks.report import show
from explorer import cross_validate, fit, fit_path, read_table


def fastest(task) -> float:
    once = timeit.timeit(task, number=1)
    return 1000 * min([once, *timeit.repeat(task, number=1, repeat=min(15, int(1 / once)))])


def measure(shape: str) -> dict[str, float]:
    data = shapes.table(shape)
    X, y = (data[:, :-1] - data[:, :-1].mean(axis=0)) / data[:, :-1].std(axis=0), data[:, -1]
    n, labels = len(y), np.arange(len(y)) % 10
    splits = [(np.flatnonzero(labels != k), np.flatnonzero(labels == k)) for k in range(10)]
    lambdas = 2 * np.abs(X.T @ (y - y.mean())).max() * np.geomspace(1e-3, 1, 200)

    def ours(method, lambdas=lambdas):
        return fit_path(X, y, lambdas, method=method), cross_validate(X, y, lambdas, labels, method=method)

    def ridge_path(rows):  # one target for each alpha, so that a single SVD serves them all
        return Ridge(lambdas, solver="svd").fit(X[rows], np.tile(y[rows, None], 200))

    def ridge_by_folds():
        errors = [np.square(ridge_path(train).predict(X[test]) - y[test, None]).mean(axis=0) for train, test in splits]
        return ridge_path(slice(None)), errors

    def ridge_by_leave_one_out():  # not 10-fold, but scikit-learn's own shortcut
        return ridge_path(slice(None)), RidgeCV(lambdas).fit(X, y)

    def lasso_by_descent():
        alphas = lambdas / (2 * n)
        return lasso_path(X, y - y.mean(), alphas=alphas), LassoCV(alphas=alphas, cv=splits).fit(X, y)

    def elastic_net_cv():  # a mix of 0.5, which takes twice the lasso's λ to reach zero
        return ElasticNetCV(alphas=2 * lambdas * 0.75 / n, l1_ratio=1 / 3, cv=splits).fit(X, y)

    content = shapes.csv(shape)
    return {
        "ridge path + 10-fold CV": fastest(lambda: ours("ridge")),
        "… scikit-learn": fastest(ridge_by_folds),
        "… its leave-one-out shortcut": fastest(ridge_by_leave_one_out),
        "lasso path + 10-fold CV": fastest(lambda: ours("lasso")),
        "… scikit-learn ": min(fastest(lasso_by_descent), fastest(lambda: LassoLarsCV(cv=splits).fit(X, y))),
        "elastic net path + 10-fold CV": fastest(lambda: ours("elastic", 2 * lambdas)),
        "… `ElasticNetCV` alone": fastest(elastic_net_cv),
        "one lasso `fit`": fastest(lambda: fit(X, y, lambdas[100], method="lasso")),
        "`read_table`": fastest(lambda: read_table(content)),
    }


def measure_lasso(X: np.ndarray, y: np.ndarray) -> dict[str, float]:
    """On the default grid, with every knot."""
    return {
        "raw": fastest(lambda: fit_path(X, y, method="lasso").unique),
        "standardized": fastest(lambda: fit_path(X, y, method="lasso", scaling="standardize").unique),
    }


def run(names: list[str]) -> None:
    warnings.simplefilter("ignore")  # scikit-learn's, about convergence
    show("API, ms", {shape: measure(shape) for shape in names or (*shapes.USUAL, *shapes.OTHERS)})
    if not names:
        show("Ten times the rows, ms", {shape: measure(shape) for shape in ("10000x15", "100000x15")})
        show("Lasso paths, ms", {name: measure_lasso(*table) for name, table in shapes.full_of_ties().items()})
