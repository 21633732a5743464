"""A scene carries what a screen can show, however large the table."""

import numpy as np
import pytest
from pytest import approx

from explorer import fit, fit_path
from explorer.charts.controls import lambda_slider
from explorer.charts.paths import MOST_KNOTS
from explorer.charts.scene import encode
from explorer.model import PENALTIES
from explorer.session.scene_cache import SceneCache
from explorer.settings import OWN, Settings
from explorer.tables.table import Column, Table
from explorer.views import VIEWS, overview, preview
from tests.views.test_scenes import draw, walk


def random_paths(rows, width, **fields):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, width))
    y = 3 + X @ random.normal(size=width) + random.normal(size=rows)
    table = Table(tuple(Column(f"c{j}", values) for j, values in enumerate([*X.T, y])))
    settings = Settings(OWN, response=width, predictors=tuple(range(width)), follow=True, **fields)
    return SceneCache(1, 2).paths(table, settings), settings


@pytest.mark.parametrize(
    ("rows", "width", "method"),
    [
        pytest.param(500, 500, "lasso", marks=pytest.mark.slow),
        *((*shape, method) for shape in [(60, 400), (2000, 100), (20_000, 1)] for method in PENALTIES),
    ],
)
def test_no_scene_is_over_a_megabyte(rows, width, method):
    paths, settings = random_paths(rows, width, method=method, penalized=True)
    left_out = {"simulation", "validation"} if width == 500 else {"simulation"}  # slow, and no larger than elsewhere
    views = [overview.VIEW, preview.VIEW, *(view for key, view in VIEWS.items() if key not in left_out)]
    sizes = {view.title: len(encode(draw(view, paths, settings), view.stops(paths))) for view in views}
    assert max(sizes.values()) < 1e6, sizes
    assert len(encode(lambda_slider(paths, settings.penalized), paths.lambdas)) < 5e4


def test_the_slider_has_only_some_of_very_many_knots_and_the_whole_path_has_all():
    paths, _ = random_paths(200, 190, method="lasso", scaling="standardize")
    design = paths.problem.design
    public = fit_path(design.X, design.y, method="lasso", scaling="standardize")

    def are_among(lambdas):
        return np.isclose(public.knots[:, None], lambdas, rtol=1e-9, atol=0).any(axis=1)

    stops = are_among(paths.lambdas)
    assert stops[0] and stops[-1] and stops.sum() <= 2 * MOST_KNOTS and not stops.all()
    assert are_among(public.lambdas).all() and are_among(paths.whole(False).lambdas).all()


@pytest.mark.parametrize("penalized", [False, True])
def test_a_large_table_is_drawn_within_a_third_of_a_pixel_and_its_readouts_are_exact(penalized):
    paths, settings = random_paths(400, 100, method="lasso", penalized=penalized)
    design, nodes = paths.problem.design, list(walk(draw(overview.VIEW, paths, settings)))
    (chart,) = (node for node in nodes if node.get("name") == "fit")
    (rss,) = (node["values"] for node in nodes if node.get("readout") == "rss")
    (x,) = (mark["x"] for mark in chart["marks"] if isinstance(mark["x"], dict))
    pixel = np.ptp(chart["figure"]["layout"]["xaxis"]["range"]) / 1000
    for stop in range(0, len(paths.lambdas), 40):
        expected = fit(design.X, design.y, paths.lambdas[stop], method="lasso", penalize_intercept=penalized)
        drawn = x["frames"].low + x["frames"].step * x["frames"].levels[x["picks"][stop]]
        assert drawn == approx(expected.fitted, abs=pixel / 3)
        assert rss[stop] == approx(expected.rss, rel=1e-12)
