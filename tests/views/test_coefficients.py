import numpy as np
import pytest

from explorer.charts.bars import bars
from explorer.views import coefficients
from tests.views.test_scenes import draw, paths_of, text_at, walk
from tests.views.test_sizes import random_paths


def survivors(node, stop):
    return [j for j, changes in enumerate(node["changes"]) if np.searchsorted(changes, stop, side="right") % 2]


@pytest.mark.parametrize("name", ["cyclists", "diabetes", "hitters", "wide", "far units", "constant pair"])
@pytest.mark.parametrize(("method", "penalized"), [("ridge", True), ("lasso", False)])
def test_the_bars_hold_every_surviving_slope_exactly_and_in_order(name, method, penalized):
    paths, _ = paths_of(name, method=method, scaling="standardize")
    node, path = bars(paths, penalized), paths[penalized]
    slopes = np.zeros_like(path.slopes)
    np.put_along_axis(slopes, node["ranked"], node["values"], axis=1)
    assert np.array_equal(slopes, path.scaled[:, 1:]) and np.array_equal(slopes / node["units"], path.slopes)
    sizes = np.abs(node["values"])
    assert (sizes[:, 1:] <= sizes[:, :-1] * (1 + 1e-6)).all()


def test_with_too_many_values_to_send_every_survivor_is_still_known():
    paths, _ = random_paths(200, 190, method="lasso")
    node = bars(paths, False)
    assert f"the largest {node['values'].shape[1]};" in node["note"] and 50 < node["values"].shape[1] < 190
    for stop in range(0, len(paths.lambdas), 25):
        assert survivors(node, stop) == np.flatnonzero(paths[False].slopes[stop]).tolist()


def test_equal_slopes_never_swap_places():
    assert (bars(paths_of("twins")[0], False)["ranked"] == [0, 1]).all()


@pytest.mark.parametrize(
    ("name", "method", "lam", "expected"),
    [
        ("two-values", "ridge", 2, "no slopes"),
        ("three-points", "ridge", 2, "50% of its least-squares size. Effective degrees of freedom, counting the inte"),
        ("three-points", "ridge", 2, "intercept: 1.5."),
        ("three-points", "lasso", 4, "The slope is exactly zero."),
        ("two-predictors", "ridge", 0, "1 of the 2 slopes stays in the fit, and the other one is exactly zero."),
        ("two-predictors", "ridge", 1, "Neither slope is exactly zero, so both predictors stay"),
        ("diabetes", "lasso", 3000, "6 of the 10 slopes stay in the fit, and the other 4 are exactly zero."),
        ("diabetes", "lasso", 1e5, "All 10 slopes are exactly zero"),
    ],
)
def test_the_sentence_is_true(name, method, lam, expected):
    paths, settings = paths_of(name, method=method)
    (sentence,) = (node for node in walk(draw(coefficients.VIEW, paths, settings)) if node.get("tag") == "p")
    assert expected in text_at(sentence, list(paths.lambdas).index(lam))
