import numpy as np
import pytest

from explorer import cross_validate, fit
from explorer.session import handlers
from explorer.session.session import Session
from explorer.views import overview
from tests.session.visitor import cells, chosen, decoded, enter, readouts, send, uploaded


def readouts_at(scene, lam):
    """The tagged numbers that a browser would take from a scene's bytes."""
    content = decoded(scene)
    return {name: values[list(content["stops"]).index(lam)] for name, values in readouts(content["root"])}


def test_going_back_to_a_shared_link_keeps_later_edits():
    session = uploaded()
    session.store.shared = session.own
    shared = session.query()
    enter(session, 0, 0, "44")
    session.open_link(shared)
    assert (cells(session.table)["a"][0], len(session.store.tables)) == ("44", 1)
    assert "cells" not in session.query()


def test_a_new_typed_lambda_gives_the_range_back():
    session = Session()
    usual = session.paths().lambdas[-1]
    for text, last in (("1e40", 1e40), ("10", usual)):
        send(session, "type_lambda", text=text)
        assert session.paths().lambdas[-1] == last


def test_every_knot_as_the_page_writes_it_leads_to_that_knot():
    session = Session()
    session.open_link({"data": "diabetes", "method": "lasso"})
    paths = session.paths()
    for stop in paths.knot_stops(False):
        for digits in (10, 6):
            send(session, "type_lambda", text=f"{paths.lambdas[stop]:.{digits}g}")
            assert session.paths() is paths and session.settings.lam == paths.lambdas[stop]
    send(session, "type_lambda", text="19043.17367")
    assert np.count_nonzero(session.paths()[False].at(session.settings.lam).slopes) == 2
    for lam in (19043, 19043.1737):
        send(session, "type_lambda", text=str(lam))
        assert lam in session.paths().lambdas and session.settings.lam == lam


def test_one_visitor_cannot_reach_the_table_of_another():
    owner, other = uploaded(), Session()
    owner.paths()
    other.open_link(owner.query())
    assert other.table is None
    assert owner.scene_cache is not other.scene_cache is Session().scene_cache


@pytest.mark.parametrize("lam", ["5e-324", "1e-30", "1e150", "0.30000000000000004"])
@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_any_lambda_in_a_link_becomes_a_stop(lam, method):
    session = Session()
    session.open_link({"data": "longley", "method": method, "lam": lam})
    shown = readouts_at(session.scene_cache.scene(overview.EDITABLE, session.paths(), session.settings), float(lam))
    frame = session.table.frame
    expected = fit(frame.iloc[:, 1:], frame.iloc[:, 0], float(lam), method=method, scaling="standardize")
    for name in ("intercept", "rss", "penalty", "objective"):
        assert shown[name] == pytest.approx(getattr(expected, name), rel=1e-9, abs=0)


def test_going_back_past_a_deleted_column_keeps_the_response():
    session = uploaded()
    session.change(response=1, predictors=(0,))
    earlier = session.query()
    send(session, "delete_columns", columns=[0])
    session.open_link(earlier)
    assert chosen(session) == ("b", [])


def test_going_back_to_an_undone_copy_shows_its_dataset():
    session = Session()
    enter(session, 0, 0, "1")
    earlier = session.query()
    send(session, "undo")
    session.open_link(earlier)
    assert session.settings.data == "cyclists"


@pytest.mark.parametrize(
    ("text", "mix", "hint"),
    [("2/3", 2 / 3, ""), ("0,9", 0.9, ""), ("1", 1, ""), ("50", 0.5, "from 0 to 1"), ("o.5", 0.5, "from 0 to 1")],
)
def test_a_typed_mix(text, mix, hint):
    session = Session()
    send(session, "type_number", setting="mix", text=text)
    assert session.settings.mix == mix
    assert hint in session.hint and bool(hint) == bool(session.hint)


def test_a_message_cannot_set_just_any_setting():
    session = Session()
    send(session, "set_number", setting="size", value=7.5)
    send(session, "press", action="net")
    assert session.settings == Session().settings


def test_a_button_acts_on_what_was_typed_just_before_it():
    session = Session()
    session.open_link({"data": "feet", "method": "elastic", "view": "validation"})
    send(session, "type_number", setting="mix", text="0.9")
    send(session, "press", action="best")
    design = session.paths().problem.design
    best = cross_validate(design.X, design.y, session.paths().lambdas, method="elastic", mix=0.9, scaling="standardize")
    assert session.settings.lam == best.best

    session.open_link({"data": "two-points", "view": "candidates", "a": "0_2"})
    send(session, "press", action="bottom")
    assert session.settings.a == (4, 2)


@pytest.mark.parametrize(
    ("message", "during_the_fit", "during_a_view"),
    [
        ({"type": "slide_lambda", "lam": 1.0}, True, True),
        ({"type": "slide_lambda", "lam": 1.234}, True, False),
        ({"type": "type_lambda", "text": "7"}, True, False),
        ({"type": "set_number", "setting": "mix", "value": 0.5}, True, True),
        ({"type": "set_number", "setting": "mix", "value": 0.6}, False, False),
        ({"type": "ping"}, True, True),
        ({"type": "prepare"}, True, True),
        ({"type": "choose", "setting": "view", "value": "centring"}, False, False),
        ({"type": "choose_table", "value": "longley"}, False, False),
        ({"type": "undo"}, False, False),
        ({"type": "unheard_of"}, False, False),
    ],
)
def test_only_some_messages_let_slow_work_go_on_and_none_is_used_up(message, during_the_fit, during_a_view):
    session = Session()
    settings, session.drawn = session.settings, session.paths().lambdas
    outbox = [message | {"number": 1, "view": session.view_id, "table": session.tag}]
    heard = [handlers.hear_while_working(session, outbox, fitted) for fitted in (False, True)]
    assert heard == [1 if goes_on else None for goes_on in (during_the_fit, during_a_view)]
    assert (session.settings, session.last_ack) == (settings, 0)


def test_a_lambda_that_cannot_be_verified_gives_way_to_the_smallest_that_can():
    rows = [",".join(str(year**power) for power in range(1, 6)) + f",{year % 7}" for year in range(1990, 2021)]
    session = uploaded("\n".join(["a,b,c,d,e,y", *rows]))
    for text in ("0", "1e-40"):
        send(session, "type_lambda", text=text)
        assert session.paths().lambdas[0] == session.settings.lam > 1e-30
        assert "too small to verify, as some predictors" in session.hint
        session.hint = ""
    session.change(lam=0.0)  # as by a link, which the page's own sentence answers
    assert session.paths().lambdas[0] == session.settings.lam and not session.hint
