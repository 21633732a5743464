"""The λ that a table opens with."""

import numpy as np
import pytest

from explorer import fit
from explorer.model import PENALTIES
from explorer.session import opening
from explorer.session.session import Session
from explorer.tables.datasets import DATASETS
from tests.session.visitor import send, uploaded


def kept(session, method):
    """The shares of least squares' spread of fitted values, and of its P, that a method keeps at the session's λ."""
    design, settings = session.paths().problem.design, session.settings
    now, first = (fit(design.X, design.y, lam, method=method, scaling=settings.scaling) for lam in (settings.lam, 0))
    return now.fitted.std() / first.fitted.std(), now.penalty / first.penalty


def csv(rows, predictors, unit):
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, predictors)) + random.normal(size=(rows, 1))
    y = unit * (X @ random.normal(size=predictors) + random.normal(size=rows))
    header = ",".join([*(f"x{j}" for j in range(predictors)), "y"])
    return "\n".join([header, *(",".join(map(str, row)) for row in np.column_stack([X, y]))])


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_the_first_fit_stands_clear_of_least_squares(method):
    assert 0.3 < kept(Session(), method)[0] < 0.8


@pytest.mark.parametrize("method", PENALTIES)
@pytest.mark.parametrize("key", [key for key, dataset in DATASETS.items() if dataset.predictors])
def test_a_chosen_dataset_shows_shrinkage(key, method):
    session = Session()
    session.change(method=method)
    opening.choose(session, key)
    assert 0.25 < kept(session, method)[0] < 0.86
    if key not in ("penguins", "three-points-cm"):  # where one method is spent before the other begins
        assert all(kept(session, other)[1] < 0.9 for other in ("ridge", "lasso"))


@pytest.mark.parametrize("method", ["ridge", "lasso"])
@pytest.mark.parametrize(("rows", "predictors", "unit"), [(20, 1, 1), (300, 8, 1e6), (60, 3, 1e-9), (900, 20, 30)])
def test_an_upload_shows_shrinkage_at_a_round_lambda(rows, predictors, unit, method):
    session = Session()
    session.change(method=method)
    assert 0.1 < kept(uploaded(csv(rows, predictors, unit), session), method)[0] < 0.9
    assert f"{session.settings.lam:e}"[:8] in ("1.000000", "2.000000", "5.000000")


def test_a_lambda_that_is_set_before_the_first_fit_stays():
    session = uploaded(csv(300, 8, 1))
    send(session, "type_lambda", text="7")
    session.paths()
    assert session.settings.lam == 7


def test_a_table_with_nothing_to_shrink_opens_at_one():
    session = uploaded("x,y\n1.5,4\n2.5,4\n7,4\n")
    session.paths()
    assert session.settings.lam == 1


@pytest.mark.parametrize(("query", "lam"), [({"method": "lasso"}, 10), ({"data": "hitters", "method": "lasso"}, 100)])
def test_a_link_without_lambda_keeps_its_meaning(query, lam):
    session = uploaded()
    session.open_link(query)
    session.paths()
    assert session.settings.lam == lam
