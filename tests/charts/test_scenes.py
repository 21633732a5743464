import json
from dataclasses import replace
from itertools import product

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from explorer import evaluate
from explorer.charts.scene import encode
from explorer.charts.studio import SCENES, Studio
from explorer.charts.views.geometry import plane
from explorer.settings import OWN, Settings
from explorer.tables import datasets
from explorer.tables.table import Column, Table

MODELS = list(product(["ridge", "lasso"], [False, True]))
ONE_PREDICTOR = {"two_lines", "held_line"}
RANDOM = np.random.default_rng(0)
AWKWARD = {
    "one row": [[3], [5]],
    "zeros": [[0, 0, 0], [0, 0, 0]],
    "constant x": [[2, 2, 2], [1, 5, 3]],
    "constant y": [range(12), [0.1] * 12],
    "years": [range(2000, 2012), RANDOM.normal(size=12)],
    "twins": [range(12), range(12), RANDOM.normal(size=12)],
    "constant pair": [[1] * 3, [2] * 3, [1, 5, 3]],
    "far units": [RANDOM.normal(size=12) * 1e-12, RANDOM.normal(size=12) * 1e12, RANDOM.normal(size=12) * 1e20],
    "wide": RANDOM.normal(size=(41, 10)),
    "long": RANDOM.normal(size=(2, 700)),
}


def study_of(name, **fields):
    if name in AWKWARD:
        table = Table(tuple(Column(f"c{j}", np.array(values, dtype=float)) for j, values in enumerate(AWKWARD[name])))
        last = len(table.columns) - 1
        settings = Settings(OWN, response=last, predictors=tuple(range(last)), **fields)
    else:
        table, settings = datasets.load(name), replace(datasets.opening(name), **fields)
    return Studio(1, 2).study(table, settings), settings


def walk(node):
    if isinstance(node, dict):
        yield node
        for child in node.get("children", ()):
            yield from walk(child)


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
    for (method, penalized), scene in product(
        MODELS, sorted(SCENES.keys() - {"simulation", "samples", "rivals", *ONE_PREDICTOR})
    ):
        study, settings = study_of(name, method=method, penalized=penalized)
        root = SCENES[scene](study, settings)
        for node in walk(root):
            if node["kind"] == "number":
                assert node["values"].shape == study.lambdas.shape
                assert np.isfinite(node["values"]).all()
            if node["kind"] == "chart":
                ranges = [node["figure"]["layout"][axis]["range"] for axis in ("xaxis", "yaxis")]
                assert all(low < high for low, high in ranges), (scene, node["name"])
        content = encode(root, study.lambdas)
        json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")], parse_constant=pytest.fail)


@pytest.mark.parametrize("scene", SCENES)
def test_figures_are_valid_plotly_with_a_text_alternative(scene):
    names = ["cyclists"] if scene in ONE_PREDICTOR else ["cyclists", "feet"]
    roots = [SCENES[scene](*study_of(name, method="lasso")) for name in names]
    charts = [node for root in roots for node in walk(root) if node["kind"] == "chart"]
    assert charts
    for chart in charts:
        go.Figure(without_colors(chart["figure"]))
        assert len(chart["description"]) > len(chart["title"]) + 10


@pytest.mark.parametrize("name", datasets.DATASETS)
def test_one_set_of_axes_serves_both_intercept_settings(name):
    free, penalized = (
        [
            node["figure"]["layout"]
            for node in walk(SCENES["stage"](*study_of(name, penalized=each)))
            if "figure" in node
        ]
        for each in (False, True)
    )
    assert free == penalized


def test_with_many_slopes_the_readouts_list_those_that_are_largest_now():
    study, settings = study_of("wide", method="lasso")
    stop = len(study.lambdas) // 2
    listed = [
        node["texts"][node["picks"][stop]] for node in walk(SCENES["stage"](study, settings)) if node["kind"] == "word"
    ]
    kept = np.flatnonzero(study.paths[False].slopes[stop])
    assert {name.split()[1] for name in listed[: len(kept)]} == {f"c{j}" for j in kept} != set()


def test_the_first_dataset_sinks_steadily():
    free, penalized = (path.intercepts for path in study_of(datasets.FIRST)[0].paths)
    assert free.min() > 30
    assert (np.diff(penalized) < 0).all()


@pytest.mark.parametrize(
    ("name", "fields", "lam", "expected"),
    [
        ("below-zero", {"penalized": True}, 0, "least squares"),
        ("below-zero", {"penalized": True}, 0.5, "free value of -0.2 to -0.1017, so"),
        ("below-zero", {"penalized": True}, 4, "to 0.3333 (across zero from least squares' −1)"),
        ("two-values", {"penalized": True, "method": "lasso"}, 12, "to exactly zero"),
        ("two-values", {}, 2, "nothing to charge"),
        ("three-points", {}, 2, "keeps 50%"),
        ("three-points-cm", {}, 2, "keeps 99.99%"),
        ("two-predictors", {"method": "lasso"}, 1, "1 of 2 exactly zero"),
        ("twins", {"method": "lasso"}, 0.1, "not unique"),
    ],
)
def test_the_sentence_is_true(name, fields, lam, expected):
    study, settings = study_of(name, **fields)
    (sentence,) = (node for node in walk(SCENES["stage"](study, settings)) if node.get("tag") == "p")
    assert expected in text_at(sentence, list(study.lambdas).index(lam))


@pytest.mark.parametrize("name", ["cyclists", "below-zero", "feet", "two-predictors", "longley"])
@pytest.mark.parametrize(("method", "penalized"), MODELS)
def test_the_contour_touches_the_region_at_the_fit(name, method, penalized):
    study, settings = study_of(name, method=method, penalized=penalized)
    shape, path, sample = plane(study, settings), study.paths[penalized], study.sample
    scaled = (sample.design.X - sample.summary.origin(settings.scaling)) / sample.summary.units(settings.scaling)

    def scored(stop, point):
        charged = path.charged[stop].copy()
        charged[shape.pair] = point
        intercept = charged[0] if penalized or 0 in shape.pair else None
        return evaluate(scaled, sample.design.y, charged[1:], 0, intercept, method=method, penalize_intercept=penalized)

    for stop in range(10, len(study.lambdas), 30):
        for point in shape.centres[stop] + shape.radii[stop] * shape.ellipse[::12]:
            on_contour = scored(stop, point)
            assert on_contour.rss == approx(path.rss[stop], rel=1e-7)
            assert on_contour.penalty >= path.penalty[stop] * (1 - 1e-9)  # never inside the region
        for point in shape.sizes[stop] * shape.outline[:: max(1, len(shape.outline) // 12)]:
            on_outline = scored(stop, point)
            assert on_outline.penalty == approx(path.penalty[stop], rel=1e-9, abs=1e-12)
            assert on_outline.rss >= path.rss[stop] * (1 - 1e-9)
