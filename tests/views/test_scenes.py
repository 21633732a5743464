import json
import re
from dataclasses import replace
from itertools import product

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from explorer import DataError, evaluate
from explorer.charts.fit import Points, lines_of
from explorer.charts.scene import encode
from explorer.lessons.course import LESSONS
from explorer.model import PENALTIES, Penalty
from explorer.session.scene_cache import SceneCache
from explorer.settings import OWN, Settings
from explorer.tables import datasets
from explorer.tables.table import Column, Table
from explorer.views import VIEWS, View, candidates, code, overview, simulation
from explorer.views.candidates import lines
from explorer.views.geometry import plane

MODELS = list(product(PENALTIES, [False, True]))
IN_LESSONS = [view for lesson in LESSONS.values() for step in lesson.steps for view in (step.view, step.preview)]
EVERY_VIEW = list(dict.fromkeys([overview.EDITABLE, *VIEWS.values(), *IN_LESSONS]))
ONE_PREDICTOR = {candidates.TWO_LINES, candidates.ONE_LINE}
WITHOUT_THE_TABLE = {simulation.VIEW, simulation.BRIEF, simulation.LEAST_SQUARES}
RANDOM = np.random.default_rng(0)
AWKWARD = {
    "one row": [[3], [5]],
    "zeros": [[0, 0, 0], [0, 0, 0]],
    "constant x": [[2, 2, 2], [1, 5, 3]],
    "constant y": [range(12), [0.1] * 12],
    "years": [range(2000, 2012), RANDOM.normal(size=12)],
    "far from zero": [range(4), [1001, 1003, 1002, 1006]],
    "twins": [range(12), range(12), RANDOM.normal(size=12)],
    "constant pair": [[1] * 3, [2] * 3, [1, 5, 3]],
    "far units": [RANDOM.normal(size=12) * 1e-12, RANDOM.normal(size=12) * 1e12, RANDOM.normal(size=12) * 1e20],
    "powers of years": [*(np.arange(1990.0, 2021) ** power for power in range(1, 6)), np.sin(np.arange(31))],
    "two units": [np.arange(12.0), (np.arange(12) / 39.37).round(13), np.sin(np.arange(12))],
    "wide": RANDOM.normal(size=(41, 10)),
    "long": RANDOM.normal(size=(2, 700)),
}


def paths_of(name, **fields):
    if name in AWKWARD:
        table = Table(tuple(Column(f"c{j}", np.array(values, dtype=float)) for j, values in enumerate(AWKWARD[name])))
        last = len(table.columns) - 1
        settings = Settings(OWN, response=last, predictors=tuple(range(last)), **fields)
    else:
        table, settings = datasets.load(name), replace(datasets.opening(name), **fields)
    return SceneCache(1, 2).paths(table, settings), settings


def draw(view, paths, settings):
    return view.draw(paths, view.inputs(settings))


def walk(node):
    if isinstance(node, dict):
        yield node
        for child in node.get("children", ()):
            yield from walk(child)


def shown_numbers(node, stops=np.True_):
    """Each live number, at the stops where it is in sight."""
    if isinstance(node, dict):
        if node["kind"] == "number":
            yield np.where(stops, node["values"], 0)
        for place, child in enumerate(node.get("children", ())):
            yield from shown_numbers(child, stops & (node["picks"] == place) if node["kind"] == "cases" else stops)


def text_at(node, stop):
    if isinstance(node, str):
        return node
    if node["kind"] == "number":
        return f"{node['values'][stop]:.4g}"
    children = [node["children"][node["picks"][stop]]] if node["kind"] == "cases" else node.get("children", ())
    return "".join(text_at(child, stop) for child in children)


def without_colors(value):
    if isinstance(value, dict):
        return {key: without_colors(item) for key, item in value.items() if not key.endswith("color")}
    return [without_colors(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", [*datasets.DATASETS, *AWKWARD])
def test_every_scene_has_finite_numbers_and_usable_axes(name):
    views = [view for view in EVERY_VIEW if view not in {*ONE_PREDICTOR, *WITHOUT_THE_TABLE}]
    built = [paths_of(name, method=method, penalized=penalized) for method, penalized in MODELS]
    for (paths, settings), view in product(built, views):
        if view is code.VIEW and type(paths.model.penalty).conversions is Penalty.conversions:
            continue
        root = draw(view, paths, settings)
        assert all(np.isfinite(values).all() for values in shown_numbers(root))
        for node in walk(root):
            if node["kind"] == "number":
                assert node["values"].shape == paths.lambdas.shape
            if node["kind"] == "chart":
                ranges = [node["figure"]["layout"][axis]["range"] for axis in ("xaxis", "yaxis")]
                assert all(low < high for low, high in ranges), (view.title, node["name"])
        content = encode(root, paths.lambdas)
        json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")], parse_constant=pytest.fail)


@pytest.mark.parametrize("view", [view for view in EVERY_VIEW if view is not code.VIEW], ids=lambda view: view.title)
def test_figures_are_valid_plotly_with_a_text_alternative(view):
    names = ["cyclists"] if view in ONE_PREDICTOR else ["cyclists", "feet"]
    roots = [draw(view, *paths_of(name, method="lasso")) for name in names]
    charts = [node for root in roots for node in walk(root) if node["kind"] == "chart"]
    assert charts
    for chart in charts:
        go.Figure(without_colors(chart["figure"]))
        assert re.fullmatch(rf"{re.escape(chart['title'])}\. \S.* .*\.", chart["description"])


def test_a_text_alternative_gives_its_charts_numbers():
    root = draw(overview.VIEW, *paths_of("three-points", method="lasso"))
    described = {node["name"]: node["description"] for node in walk(root) if node["kind"] == "chart"}
    assert "a free one goes from 2 to 3, and a penalized one goes from 2 to 0" in described["baseline"]
    assert "RSS goes from 0 to 2, and P goes from 1 to 0" in described["tradeoff"]
    assert "a free one stays at 4,207," in str(draw(overview.VIEW, *paths_of("penguins")))


def test_a_scene_that_reads_a_setting_it_does_not_declare_fails():
    forgetful = View("Forgetful", ("penalized",), lambda paths, settings: str(settings.seed))
    with pytest.raises(AttributeError, match="seed"):
        draw(forgetful, *paths_of("cyclists"))


def test_a_scene_is_built_again_only_for_the_settings_that_it_declares():
    built, cache = [], SceneCache(1, 8)
    view = View("Seed", ("seed",), lambda paths, settings: built.append(settings.seed) or "text")
    paths, settings = paths_of("cyclists")
    for changes in ({}, {"lam": 5.0}, {"folds": 5}, {"seed": 7}, {"seed": 7, "penalized": True}):
        cache.scene(view, paths, replace(settings, **changes))
    assert built == [0, 7]


def test_the_first_dataset_sinks_steadily():
    free, penalized = (path.intercepts for path in paths_of(datasets.FIRST)[0])
    assert free.min() > 30
    assert (np.diff(penalized) < 0).all()


@pytest.mark.parametrize("name", ["cyclists", "below-zero", "feet", "two-predictors", "longley"])
@pytest.mark.parametrize(("method", "penalized"), MODELS)
def test_the_contour_touches_the_region_at_the_fit(name, method, penalized):
    paths, settings = paths_of(name, method=method, penalized=penalized)
    shape, path, problem = plane(paths, settings), paths[penalized], paths.problem
    scaled = (problem.design.X - problem.summary.origin(settings.scaling)) / problem.summary.units(settings.scaling)

    def scored(stop, point):
        moved = path.scaled[stop].copy()
        moved[shape.pair] = point
        intercept = moved[0] if penalized or 0 in shape.pair else None
        return evaluate(scaled, problem.design.y, moved[1:], 0, intercept, method=method, penalize_intercept=penalized)

    for stop in range(10, len(paths.lambdas), 30):
        for point in shape.centres[stop] + shape.radii[stop] * shape.ellipse[::12]:
            on_contour = scored(stop, point)
            assert on_contour.rss == approx(path.rss[stop], rel=1e-7)
            assert on_contour.penalty >= path.penalty[stop] * (1 - 1e-9)  # never inside the region
        outline = np.tensordot(shape.outline.weights[stop], shape.outline.shapes, 1)
        for point in outline[:: max(1, len(outline) // 12)]:
            on_outline = scored(stop, point)
            assert on_outline.penalty == approx(path.penalty[stop], rel=1e-9, abs=1e-12)
            assert on_outline.rss >= path.rss[stop] * (1 - 1e-9)


def test_candidates_with_equal_rss_tie_at_zero():
    paths, settings = paths_of("three-points", a=(1.9, 1.1), b=(2.1, 0.9))
    assert lines.tie(*lines.scores(paths.problem, settings)) == 0


def test_a_penalty_that_no_library_has_gets_a_message_instead_of_code(monkeypatch):
    monkeypatch.delattr(PENALTIES["ridge"], "conversions")
    with pytest.raises(DataError, match="no ridge penalty"):
        draw(code.VIEW, *paths_of("cyclists"))


@pytest.mark.parametrize("method", PENALTIES)
def test_a_path_that_begins_above_zero_says_why_and_never_speaks_of_least_squares(method):
    paths, settings = paths_of("powers of years", method=method, scaling="standardize")
    root = draw(overview.VIEW, paths, settings)
    assert paths.lambdas[0] > 0 == paths.axis.positions[0]
    assert "0" not in paths.axis.labels
    assert "smallest λ that can be verified: below it, some predictors are so nearly" in text_at(root, 0)
    for view in (overview.VIEW, VIEWS["origin"], VIEWS["centring"]):
        assert not re.search(rb"least.squares", encode(draw(view, paths, settings)).partition(b'"stops"')[0])


def test_a_view_names_the_lambda_of_fits_that_it_cannot_show_at_the_sliders():
    paths, settings = paths_of("powers of years", scaling="standardize", penalized=True)
    root = draw(VIEWS["centring"], paths, settings)
    assert "so they are shown at λ = " in text_at(root, 0)
    assert "shown at" not in text_at(root, len(paths.lambdas) - 1)


def test_the_fitted_axis_leaves_out_an_intercept_that_is_far_from_every_fitted_value():
    paths, settings = paths_of("powers of years", method="lasso", scaling="standardize")
    raw = paths.of(replace(settings.model, scaling="raw"))
    (low, high), _ = Points.of(paths.problem).ranges(lines_of(raw))
    assert abs(raw.intercepts[-1]) > 100 and -5 < low < high < 5


@pytest.mark.parametrize("name", ["powers of years", "two units", "longley"])
def test_the_suggested_line_still_fits_once_it_is_rounded(name):
    paths, settings = paths_of(name)
    rounded, flat = lines.scores(paths.problem, settings)
    assert rounded.rss < flat.rss
