"""The overview's sentence and the equation."""

import re

import numpy as np
import pytest

from explorer.tables.datasets import DATASETS
from explorer.views.equation import equation
from explorer.views.overview.sentence import sentence
from tests.views.reading import written
from tests.views.test_scenes import AWKWARD, MODELS, paths_of, walk


def with_class(root, name):
    return [node for node in walk(root) if name in node.get("attributes", {}).get("class", "").split()]


def readouts(root):
    return sorted((node["readout"], node["values"].tolist()) for node in walk(root) if node.get("readout"))


@pytest.mark.parametrize(
    ("name", "fields", "lam", "expected"),
    [
        ("below-zero", {"penalized": True}, 0, "least squares"),
        ("below-zero", {"penalized": True}, 0.5, "free value of −0.2 towards zero, so the fit runs 0.01695 too high"),
        ("below-zero", {"penalized": True}, 4, "It is across zero from least squares' −1."),
        ("two-values", {"penalized": True, "method": "lasso"}, 12, "to exactly zero, so the fit runs 3 too low"),
        ("penguins", {"penalized": True, "method": "lasso"}, 100, "barely moves"),
        ("two-values", {}, 2, "λ changes nothing"),
        ("three-points", {}, 2, "keeps 50%"),
        ("three-points", {"method": "lasso"}, 4, "taken the slope to exactly zero"),
        ("three-points-cm", {}, 2, "keeps 99.99%"),
        ("two-predictors", {"method": "lasso"}, 1, "1 of the 2 is exactly zero"),
        ("twins", {"method": "lasso"}, 0.1, "not unique"),
    ],
)
def test_the_sentence_is_true(name, fields, lam, expected):
    paths, settings = paths_of(name, **fields)
    assert expected in written(sentence(paths, settings.penalized), list(paths.lambdas).index(lam))


@pytest.mark.parametrize("name", [*DATASETS, *AWKWARD])
def test_the_sentence_is_plain_at_every_stop(name):
    for method, penalized in MODELS:
        paths, _ = paths_of(name, method=method)
        node = sentence(paths, penalized)
        for stop in range(0, len(paths.lambdas), 3):
            text = written(node, stop)
            assert not re.search(r"[⁰¹²³⁴-⁹]%|NaN|∞|runs 0 too", text)
            assert "×" in text or len(text) <= len(node["attributes"]["data-longest"])


@pytest.mark.parametrize("scaling", ["raw", "standardize"])
@pytest.mark.parametrize("name", ["two-values", "cyclists", "feet", "diabetes"])
@pytest.mark.parametrize("hidden", [set(), {"equation"}, {"readouts"}])
def test_each_readout_is_there_once(name, scaling, hidden):
    for method, penalized in MODELS:
        paths, settings = paths_of(name, method=method, penalized=penalized, scaling=scaling)
        path = paths[penalized]
        expected = {"intercept": path.intercepts, "objective": path.objective, "penalty": path.penalty, "rss": path.rss}
        shown = readouts(equation(paths, settings.hiding(frozenset(hidden))))
        assert shown == [(key, values.tolist()) for key, values in expected.items()]


@pytest.mark.parametrize("penalized", [False, True])
def test_the_intercept_is_in_the_bracket_only_when_it_is_penalized(penalized):
    paths, settings = paths_of("cyclists", penalized=penalized)
    root = equation(paths, settings)
    (bracket,) = with_class(root, "bracket")
    assert (written(root, 0).count("b₀"), written(bracket, 0).count("b₀")) == (1, penalized)


def test_the_terms_in_the_bracket_add_up_to_the_penalty():
    paths, settings = paths_of("diabetes", method="lasso", penalized=True)
    (bracket,) = with_class(equation(paths, settings), "bracket")
    *terms, total = (node["values"] for node in walk(bracket) if node["kind"] == "number")
    assert np.abs(terms).sum(axis=0) == pytest.approx(total)
    (slope,) = (node["attributes"] for node in walk(bracket) if "data-predictor" in node.get("attributes", {}))
    assert slope["title"] == paths.problem.design.names[slope["data-predictor"]]


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_the_bracket_names_the_slope_that_the_lasso_keeps_longest(method):
    root = equation(*paths_of("longley", method=method))
    assert [node["attributes"]["title"] for node in walk(root) if "title" in node.get("attributes", {})] == ["GNP"]
