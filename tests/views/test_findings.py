"""What the views beyond the overview say and draw, at the extremes too."""

import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.session import links
from explorer.session.session import Session
from explorer.tables import datasets
from explorer.views import VIEWS, geometry, overview, validation
from tests.session.visitor import send
from tests.views.reading import written
from tests.views.test_scenes import MODELS, draw, paths_of, walk


def sentence(key, paths, settings):
    nodes = walk(draw(VIEWS[key], paths, settings))
    return next(node for node in nodes if node.get("attributes", {}).get("class") == "sentence")


def said(key, name, lam, **fields):
    paths, settings = paths_of(name, **fields)
    paths = replace(paths, include=(lam,))
    return written(sentence(key, paths, settings), list(VIEWS[key].stops(paths)).index(lam))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Why not penalize the intercept?", "a penalized fit depends on where y's zero happens to be"),
        ("Why does the lasso give zeros?", "which is why the slope of right foot (cm) is exactly zero"),
        ("How do I choose λ?", "Choose the λ with the lowest error on rows that the fit has not seen"),
    ],
)
def test_each_question_leads_to_its_answer(question, answer):
    settings = links.from_query(links.parse(overview.QUESTIONS[question])).settings
    fields = {"method": settings.method, "follow": settings.follow}
    assert answer in said(settings.view, settings.data, settings.lam, **fields)


@pytest.mark.parametrize(
    ("key", "name", "lam", "fields", "expected"),
    [
        ("simulation", "feet", 1e9, {"penalized": True}, "the variance is almost 0"),
        ("simulation", "feet", 0, {"noise": 0.0}, "the test error is 0: this is least squares"),
        ("origin", "cyclists", 1e9, {}, "b₀ barely moves"),
        ("origin", "cyclists", 1e9, {"method": "lasso", "scaling": "center", "follow": True}, "the means is stuck"),
        ("origin", "longley", 0, {"shift": 0.001}, "Free, the fit slides"),
        ("candidates", "three-points", 2, {}, "A and B tie at Q = 2. The best fit beats both."),
        ("candidates", "three-points", 0, {}, "No line does better"),
        ("centring", "cyclists", 1e9, {}, "barely changes"),
        ("geometry", "feet", 1, {}, "A disc has no corners"),
        ("geometry", "feet", 1, {"method": "lasso"}, "on a side"),
        ("geometry", "feet", 1e9, {"method": "lasso"}, "Both coefficients are exactly zero"),
        ("validation", "cyclists", 10, {"folds": 20}, "holding out each row in turn"),
    ],
)
def test_the_sentence_suits_the_case(key, name, lam, fields, expected):
    assert expected in said(key, name, lam, **fields)


@pytest.mark.parametrize("name", ["cyclists", "feet", "longley", "two-values", "years"])
def test_no_sentence_compares_a_number_with_itself(name):
    for method, penalized in MODELS:
        paths, settings = paths_of(name, method=method, penalized=penalized, follow=True)
        paths = replace(paths, include=(1e9,))
        for node in (sentence(key, paths, settings) for key in ("origin", "candidates")):
            for stop in range(0, len(paths.lambdas), 3):
                text = written(node, stop)
                assert not re.search(r" (\S+?),? (to|not to|against) \1[,.:]( |$)", text), text


@pytest.mark.parametrize(("folds", "shown"), [(5, "5"), (7, "7"), (12, "0"), (20, "0"), (0, "0"), (1, "2")])
def test_the_folds_that_are_chosen_are_those_that_are_used(folds, shown):
    nodes = [node for each in validation.controls(*paths_of("cyclists", folds=folds)) for node in walk(each)]
    (choice,) = (node for node in nodes if node["kind"] == "choice")
    offered = [option["values"][0] for option in choice["options"]]
    assert choice["value"] == shown and shown in offered and "20" not in offered


def test_the_origin_says_when_it_ignores_the_model():
    def says_so(**fields):
        return "ridge on raw predictors" in str(draw(VIEWS["origin"], *paths_of("cyclists", **fields)))

    assert says_so(method="lasso") and says_so(scaling="center")
    assert not says_so() and not says_so(method="lasso", follow=True)


def test_a_candidate_says_which_units_are_squared():
    text = written(draw(VIEWS["candidates"], *paths_of("cyclists", scaling="standardize")), 0)
    assert "per unit of temperature (°C)" in text
    assert "P squares each slope × its predictor's standard deviation" in text


@pytest.mark.parametrize("name", [name for name, dataset in datasets.DATASETS.items() if dataset.predictors])
def test_the_geometry_has_room_for_every_region_and_centre(name):
    for method, penalized in MODELS:
        shape = geometry.plane(*paths_of(name, method=method, penalized=penalized))
        low, high = np.transpose(shape.ranges)
        outlines = np.tensordot(shape.outline.weights, shape.outline.shapes, 1)
        assert ((low < outlines) & (outlines < high))[..., int(shape.is_strip) :].all()
        assert all(((low < points) & (points < high)).all() for points in (shape.centres, shape.solutions))


@pytest.mark.parametrize("name", ["diabetes", "hitters", "longley"])
def test_every_method_opens_on_one_plane_and_a_link_keeps_its_own(name):
    assert len({tuple(geometry.chosen_pair(*paths_of(name, method=method))) for method, _ in MODELS}) == 1
    assert geometry.chosen_pair(*paths_of(name, plane=(5, 2))) == [5, 2]


@pytest.mark.parametrize("name", ["cyclists", "feet", "diabetes", "hitters", "penguins", "longley"])
@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_the_geometry_opens_on_a_whole_contour_and_a_region(name, method):
    paths, settings = paths_of(name, method=method)
    shape, stop = geometry.plane(paths, settings), list(paths.lambdas).index(datasets.first_look(name, paths.model).lam)
    contour, (low, high) = shape.centres[stop] + shape.radii[stop] * shape.ellipse, np.transpose(shape.ranges)
    assert ((low < contour) & (contour < high)).all() and shape.clarity[stop] > 0


def test_the_geometry_offers_a_lambda_at_which_a_tiny_contour_shows():
    paths, settings = paths_of("diabetes", method="lasso")
    stop = list(paths.lambdas).index(geometry.actions(paths, settings)["clearest"]["lam"])
    root, clarity = draw(VIEWS["geometry"], paths, settings), geometry.plane(paths, settings).clarity
    assert "easier to see" in written(root, 1) and "easier to see" not in written(root, stop)
    assert clarity[1] < 0.01 and clarity[stop] > 0.2


def test_the_origin_follows_the_model_from_its_tab_but_not_from_a_link_without_the_key():
    session = Session()
    session.open_link({"method": "lasso", "view": "origin"})
    assert not session.settings.follow
    send(session, "choose", setting="view", value="overview", ready="")
    send(session, "choose", setting="view", value="origin", ready="")
    assert session.settings.follow
