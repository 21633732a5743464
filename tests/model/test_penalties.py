"""What the rest of the code relies on, for every penalty in the registry."""

import numpy as np
import pytest
from pytest import approx

from explorer import evaluate, fit
from explorer.model import PENALTIES
from explorer.model.system import System
from explorer.model.verification import verify

each_penalty = pytest.mark.parametrize("penalty", [kind() for kind in PENALTIES.values()], ids=PENALTIES)
RANDOM = np.random.default_rng(0)
MATRIX = RANDOM.normal(size=(9, 4))
SYSTEM = System(MATRIX, MATRIX @ [3, -2, 0.1, 0] + RANDOM.normal(size=9) / 5, np.linalg.norm(MATRIX, axis=0))
LAMBDAS = np.array([0, 0.3, 4, 30])


@each_penalty
def test_no_small_move_lowers_the_objective(penalty):
    (solution,) = penalty.solve([SYSTEM], 0)
    rows, passed = verify(solution, penalty, LAMBDAS)
    assert passed.all()
    for lam, b in zip(LAMBDAS, rows, strict=True):
        tried = b + 1e-4 * np.vstack([np.zeros(4), np.eye(4), -np.eye(4)])
        objectives = np.square(SYSTEM.target - tried @ MATRIX.T).sum(axis=1) + lam * penalty.value(tried).sum(axis=1)
        assert objectives.argmin() == 0


@each_penalty
@pytest.mark.parametrize("spoil", [lambda b: b * (1 + 1e-6), lambda b: b + 1e-6, np.zeros_like])
def test_a_fit_that_is_not_optimal_is_refused(penalty, spoil, monkeypatch):
    (solution,) = penalty.solve([SYSTEM], 0)
    wrong = spoil(solution.coefficients(LAMBDAS[2:3]))
    for attempt in ("coefficients", "retry"):
        monkeypatch.setattr(solution, attempt, lambda lambdas: wrong.copy())
    assert not verify(solution, penalty, LAMBDAS[2:3])[1].any()


@each_penalty
def test_it_is_sparse_just_if_it_gives_exact_zeros(penalty):
    (solution,) = penalty.solve([SYSTEM], 0)
    assert penalty.sparse == (solution.coefficients(LAMBDAS[-1:]) == 0).any()


@each_penalty
def test_the_outline_goes_once_round_the_points_of_that_size(penalty):
    sizes = np.array([0, 1e-12, 0.7, 1e9])
    curves = np.tensordot(*penalty.outline(sizes), 1)
    assert penalty.value(curves).sum(axis=2) == approx(np.tile(sizes[:, None], curves.shape[1]), rel=1e-12, abs=0)
    angles = np.unwrap(np.arctan2(curves[2, :, 1], curves[2, :, 0]))
    assert (np.diff(angles) > 0).all() and angles[-1] - angles[0] == approx(2 * np.pi)


@each_penalty
def test_the_written_term_comes_to_its_value(penalty):
    written = penalty.term.format(b="-3", base="(-3)").replace("|-3|", "3").replace("·", "*").replace("²", "**2")
    assert eval(written.replace("−", "-")) == approx(penalty.value(np.array(-3.0)))


@pytest.mark.parametrize("method", PENALTIES)
@pytest.mark.parametrize("lam", [0, 0.1, 2])
def test_twin_columns_are_called_unique_just_if_an_unequal_split_is_worse(method, lam):
    twins, y = np.column_stack([[0, 1, 2]] * 2), [2, 3, 4]
    best = fit(twins, y, lam, method=method)
    moved = evaluate(twins, y, best.slopes + np.array([0.01, -0.01]), lam, method=method)
    assert best.unique == (moved.objective > best.objective + 1e-12)
