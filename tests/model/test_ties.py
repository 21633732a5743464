"""Tables full of ties, large enough for one tie to lead into the next."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import nnls

from explorer import fit, fit_path
from explorer.model.solvers.ties import nonnegative_fit

RANDOM = np.random.default_rng(0)
NORMAL = RANDOM.normal(size=(40, 15))
TABLES = {
    "every level": np.hstack([np.eye(6)[RANDOM.integers(0, 6, 40)] for _ in range(5)]),
    "twins": np.hstack([NORMAL, NORMAL, -NORMAL]),
    "averages": np.hstack([NORMAL, (NORMAL + np.roll(NORMAL, 1, axis=1)) / 2]),
    "yes or no": RANDOM.integers(0, 2, (6, 80)),
    "many copies": np.tile(NORMAL[:, :2], 250),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_shortest_fit_is_the_limit_of_the_elastic_net(name):
    X = TABLES[name]
    y = np.random.default_rng(1).integers(1, 6, len(X))
    path = fit_path(X, y, method="lasso")
    assert path.lambdas[0] == 0
    assert not path.unique[1:].all()
    assert fit_path(X[:, ::-1], y, path.lambdas, method="lasso").slopes[:, ::-1] == approx(path.slopes, abs=1e-9)
    for stop in range(1, len(path.lambdas), 17):
        nearly = fit(X, y, path.lambdas[stop], method="elastic", mix=1 - 1e-7)
        assert path.slopes[stop] == approx(nearly.slopes, abs=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_no_guess_changes_the_nonnegative_fit(seed):
    random = np.random.default_rng(seed)
    matrix, target = random.integers(-2, 3, (5, 9)) / 3, random.normal(size=5)
    weights = nonnegative_fit(matrix, target, random.random(9) < seed / 19)
    assert weights.min() >= 0
    assert np.linalg.norm(matrix @ weights - target) == approx(nnls(matrix, target)[1], abs=1e-9)
