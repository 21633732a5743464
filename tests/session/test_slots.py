"""The scenes that reach the browser without a run of the page: those that it keeps ready, and those after a change."""

import numpy as np
import pytest

from explorer import fit
from explorer.session import slots
from explorer.session.load import Load
from explorer.session.session import Session
from explorer.views import page
from tests.session.visitor import decoded, enter, readouts, send, uploaded


def drawn(session, **query):
    """As a run of the page leaves it."""
    if query:
        session.open_link(query)
    session.page, paths = "explore", session.paths()
    slots.slider(session, paths, page.in_explore(session.settings), session.settings.hidden)
    session.surroundings = slots.surroundings(session, paths)
    return session


def ready(session):
    assert not send(session, "prepare")
    scenes = decoded(slots.ready_scenes(session)[0].content)["root"]["scenes"]
    return {(scene["choices"]["method"], scene["choices"]["intercept"]): scene for scene in scenes}


@pytest.mark.parametrize("data", ["cyclists", "diabetes", "longley", "two-values"])
def test_each_ready_scene_is_exact_at_the_stops_of_both_methods(data):
    session = drawn(Session(), data=data, method="lasso", lam="0.123")
    scenes, design = ready(session), session.paths().problem.design
    assert len(scenes) == 4
    offered = np.concatenate(
        [scene["roots"]["slider"]["children"][0]["children"][0]["children"][0]["stops"] for scene in scenes.values()]
    )
    assert 0.123 in offered
    for (method, intercept), scene in scenes.items():
        assert np.isin(offered, scene["stops"]).all()
        shown = dict(readouts(scene["roots"]["view"]))
        model = {"method": method, "penalize_intercept": intercept == "penalized", "scaling": session.settings.scaling}
        for stop in range(0, len(scene["stops"]), 23):
            expected = fit(design.X, design.y, scene["stops"][stop], **model)
            for name in ("intercept", "rss", "penalty", "objective"):
                assert shown[name][stop] == pytest.approx(getattr(expected, name), rel=1e-9, abs=1e-12)


def test_ready_scenes_are_sent_on_request_and_only_for_controls_that_show():
    session = drawn(Session(), method="elastic")
    assert slots.ready_scenes(session) == []
    assert len(ready(session)) == 6
    assert [*ready(drawn(session, projector="1", hide="method"))] == [("ridge", "free"), ("ridge", "penalized")]
    assert [*ready(drawn(session, projector="1", hide="intercept"))] == [("ridge", "free"), ("lasso", "free")]


def test_a_choice_that_the_browser_has_drawn_needs_no_run_of_the_page():
    session = drawn(Session(), data="diabetes", lam="100")
    key = session.ready_key
    assert not send(session, "choose", setting="intercept", value="penalized", ready=key)
    assert not send(session, "choose", setting="method", value="lasso", ready=key)
    assert (session.query()["method"], session.query()["intercept"], session.ready_key) == ("lasso", "penalized", key)
    assert not send(session, "slide_lambda", lam=session.paths().lambdas[session.paths().knot_stops(True)[0]].item())
    assert send(session, "choose", setting="method", value="ridge", ready=key)  # whose slider lacks that knot


def test_a_choice_that_brings_the_slider_back_to_zero_is_drawn_again():
    session = drawn(Session(), data="diabetes", lam="100")
    session.drawn = session.drawn[1:]  # as after a method whose fit at 0 cannot be verified
    assert send(session, "choose", setting="method", value="lasso", ready=session.ready_key)


def test_a_choice_from_outdated_scenes_is_drawn_again():
    session = drawn(uploaded())
    key = session.ready_key
    enter(session, 0, 0, "44")
    assert send(drawn(session), "choose", setting="intercept", value="penalized", ready=key)
    assert send(drawn(session), "choose", setting="intercept", value="free")


def test_settings_with_equal_hashes_have_other_ready_scenes():
    session = drawn(Session(), view="origin", shift="-1")
    key = session.ready_key
    send(session, "set_number", setting="shift", value=-2)
    assert session.settings.shift == -2 and session.ready_key != key


def test_a_request_that_a_slow_view_has_overtaken_is_dropped():
    session = drawn(Session())
    send(session, "prepare")
    send(session, "choose", setting="view", value="simulation")
    assert slots.ready_scenes(drawn(session)) == []


def test_a_scene_names_its_predictors_so_that_others_end_a_highlight():
    def named():
        view = page.in_explore(session.settings)
        return slots.view(session, session.paths(), view, session.settings.hidden).subject["predictors"]

    session = uploaded()
    first = named()
    enter(session, 0, 0, "2")
    send(session, "choose", setting="method", value="lasso")
    assert named() == first
    session.change(predictors=(1,))
    assert named() != first
    uploaded(session=session, content="c,d,y\n1,2,3\n4,6,5\n9,7,9\n")
    assert named() != first


def test_an_unknown_choice_changes_nothing():
    session = Session()
    for setting, value in (("method", "magic"), ("view", ""), ("lam", "3")):
        assert send(session, "choose", setting=setting, value=value)
        assert session.settings == Session().settings and "Reload" in session.problem


@pytest.mark.parametrize(
    ("message", "alone"),
    [
        ({"type": "type_lambda", "text": "7.3"}, True),
        ({"type": "choose", "setting": "view", "value": "geometry"}, True),
        ({"type": "choose", "setting": "scaling", "value": "raw"}, True),
        ({"type": "set_cells", "rows": [[1, 1]], "columns": [0], "text": "8"}, True),
        ({"type": "type_lambda", "text": "seven"}, False),  # a hint
        ({"type": "choose", "setting": "view", "value": "elsewhere"}, False),  # scripts
        ({"type": "set_cells", "rows": [[1, 1]], "columns": [0], "text": ""}, False),  # a row is left out
        ({"type": "set_cells", "rows": [[1, 1]], "columns": [0], "text": "8o"}, False),  # a typo
        ({"type": "set_cells", "rows": [[9, 1]], "columns": [0], "text": "8"}, False),  # a refusal
        ({"type": "redraw"}, False),
    ],
)
def test_scenes_are_sent_alone_only_if_nothing_else_on_the_page_changes(message, alone):
    session = uploaded()
    enter(session, 0, 0, "2")
    assert send(drawn(session), **message)
    assert [scene.subject["slot"] for scene in slots.redrawn(session)] == ["controls", "slider", "view"] * alone


@pytest.mark.parametrize(("visitors", "cpu", "prepared"), [(1, 1.0, True), (200, 0.2, True), (200, 0.8, False)])
def test_only_a_server_that_a_class_keeps_busy_prepares_nothing(monkeypatch, visitors, cpu, prepared):
    monkeypatch.setattr(slots, "LOAD", load := Load())
    for second in range(9):
        load.note(visitors, (second, cpu * second))
    session = drawn(Session())
    send(session, "prepare")
    assert bool(slots.ready_scenes(session)) == prepared
