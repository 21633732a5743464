"""The main charts' axes fit what is on them."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from explorer.charts.axes import LambdaAxis, axis, tick_room
from explorer.charts.curves import tradeoff_chart
from explorer.charts.fit import fit_chart
from explorer.model import PENALTIES
from explorer.model.spec import SCALINGS
from explorer.session.scene_cache import SceneCache
from explorer.settings import OWN, Settings
from explorer.tables import datasets
from explorer.tables.table import Column, Table
from tests.views.test_scenes import AWKWARD, paths_of


def limits(chart, name):
    return chart["figure"]["layout"][name]["range"]


def random_table(seed):
    """Columns of any size, near zero or far from it, with slopes of either sign."""
    random = np.random.default_rng(seed)
    rows, width = random.integers(3, 30), random.choice([0, 1, 1, 1, 2, 5])
    X = random.normal(size=(rows, width))
    columns = [*X.T, X @ random.normal(size=width) + random.choice([0.01, 1]) * random.normal(size=rows)]
    moved = [(each + random.choice([0, 2, -5, 30, -2000])) * 10.0 ** random.integers(-4, 6) for each in columns]
    table = Table(tuple(Column(f"c{j}", values) for j, values in enumerate(moved)))
    method, scaling = str(random.choice([*PENALTIES])), str(random.choice(SCALINGS))
    settings = Settings(OWN, response=int(width), predictors=tuple(range(width)), method=method, scaling=scaling)
    return SceneCache(1, 2).paths(table, settings), settings


def assert_the_fit_is_on_its_chart(paths, settings):
    design = paths.problem.design
    X, y = design.X[paths.problem.drawn], design.y[paths.problem.drawn]
    for penalized, path in enumerate(paths):
        chart = fit_chart(paths, replace(settings, penalized=bool(penalized)), editable=True)
        low, high = limits(chart, "xaxis" if X.shape[1] > 1 else "yaxis")
        fitted = path.intercepts[:, None] + path.slopes @ X.T
        assert low <= fitted.min() and fitted.max() <= high
        assert limits(chart, "yaxis")[0] < y.min() and y.max() < limits(chart, "yaxis")[1]
        if not penalized and np.ptp(y):
            assert np.ptp(y) >= 0.35 * (high - low)


@pytest.mark.parametrize("seed", range(60))
def test_the_fit_never_leaves_its_chart_and_with_a_free_intercept_the_points_fill_it(seed):
    assert_the_fit_is_on_its_chart(*random_table(seed))


@pytest.mark.parametrize("name", [*datasets.DATASETS, *AWKWARD])
def test_the_fit_stays_on_its_chart_for_the_bundled_and_the_awkward_tables(name):
    for method, scaling in [("ridge", "standardize"), ("lasso", "raw")]:
        assert_the_fit_is_on_its_chart(*paths_of(name, method=method, scaling=scaling))


def test_the_room_for_a_penalized_fit_is_not_kept_for_the_free_one_after_a_point_is_dragged():
    paths, settings = paths_of("far from zero", penalized=True)
    chart = fit_chart(paths, settings, editable=True)
    dragged = replace(settings, frame=(*limits(chart, "xaxis"), *limits(chart, "yaxis"), True))
    assert fit_chart(paths, dragged, editable=True)["figure"] == chart["figure"]
    assert limits(fit_chart(paths, replace(dragged, penalized=False), editable=True), "yaxis")[0] > 990


def test_the_cyclists_hold_still_for_the_toggle_and_the_method():
    first, *others = (
        fit_chart(*paths_of("cyclists", method=method, penalized=penalized), editable=True)["figure"]
        for method, penalized in product(PENALTIES, [False, True])
    )
    assert all(figure == first for figure in others)


@pytest.mark.parametrize(("name", "penalized"), list(product(["cyclists", "feet", "longley"], [False, True])))
def test_rss_and_the_penalty_fill_plain_axes(name, penalized):
    paths, _ = paths_of(name)
    chart, path = tradeoff_chart(paths, penalized), paths[penalized]
    drawn = {about["name"]: trace["y"] for about, trace in zip(chart["about"], chart["figure"]["data"], strict=True)}
    assert np.array_equal(drawn["RSS"], path.rss) and np.array_equal(drawn["penalty P"], path.penalty)
    for each, values in (("yaxis", path.objective), ("yaxis2", path.penalty)):
        assert 0.9 < values.max() / limits(chart, each)[1] < 1


@pytest.mark.parametrize(
    ("ends", "written", "longest"),
    [((0, 0.6), "none", "0.5"), ((0, 3e-6), "power", "2.5×10⁻⁶"), ((1e9, 1e9 + 9), "none", "1,000,000,008")],
)
def test_an_axis_has_no_unit_prefixes_and_has_room_for_its_numbers(ends, written, longest):
    assert axis(ends)["exponentformat"] == written
    assert tick_room(ends) >= 5.5 * len(longest)


def test_stops_below_the_axis_lie_in_order_in_the_gap_after_zero():
    positions = LambdaAxis(np.array([0, 1, 10, 100.0]), np.array([0, 1e-9, 0.01, 0.5, 1, 100])).positions
    assert positions[0] == 0 and (np.diff(positions) > 0).all()
