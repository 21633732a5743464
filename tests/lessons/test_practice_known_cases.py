"""One case of each kind whose answers are known, through the builders that the sets use."""

from fractions import Fraction

import pytest

from explorer import fit
from explorer.lessons.practice import check, concepts, intercept, tradeoff
from explorer.lessons.practice.methods import LASSO, RIDGE
from explorer.lessons.practice.working import Data

HALF = Fraction(1, 2)
TIED = Data([(-1, 0, 1), (1, -2, 1)], (-1, 0, 2))


@pytest.mark.parametrize(
    ("exercise", "answers"),
    [
        (intercept.fixed_slope((2, 4), (7, 11), 3 * HALF), ["4.5", "7.5", "10.5", "0.5"]),
        (
            tradeoff.objective(Data([(1, 2, 3), (0, 1, 2)], (3, 5, 7)), (1, 1), RIDGE, 2),
            ["2", "0", "2", "4"],
        ),
        (intercept.from_means(4, 9, (2, -1), (HALF, 2)), ["10", "0"]),
        (intercept.after_centring(6, (3, 5), (Fraction("0.4"), Fraction("-0.2"))), ["5.8"]),
        (intercept.intercept_only((1, 5, 6), 3), ["4", "−3", "1", "2", "2", "3.5"]),
        (intercept.intercept_only((2, 4), 2), ["3", "−1", "1", "1.5", "2.5"]),
        (intercept.intercept_only((12, 14), 2), ["13", "−1", "1", "6.5", "12.5"]),
        (intercept.intercept_only((-2, -4), 18), ["−3", "1", "−1", "−0.3", "0"]),
        (tradeoff.both_penalties(4, (3, -2), 2), ["13", "26", "5", "10"]),
        (tradeoff.tie(TIED, (0, 2, 0), (0, 1, 1), RIDGE), ["1", "4", "5", "2", "2", "Candidate B"]),
        (tradeoff.convert(50, LASSO, 10, HALF), ["0.1", "5", "25"]),
        (concepts.no_penalty(RIDGE), ["The least-squares line", "λ·P"]),
    ],
    ids=lambda value: getattr(value, "title", ""),
)
def test_known_answers(exercise, answers):
    assert [part.answer for part in exercise.parts] == answers
    assert all(check(part, answer).correct for part, answer in zip(exercise.parts, answers, strict=True))


# b₀ = 3, RSS = 6, ridge P = 4, lasso P = 2, and at λ = 4 ridge's Q = 22.
OBJECTIVE = tradeoff.objective(Data([(1, 2, 3)], (6, 5, 10)), (2,), RIDGE, 4).parts
BOTH = tradeoff.both_penalties(1, (4, -2), 3).parts
CENTRED = intercept.after_centring(6, (3, 5), (Fraction("0.4"), Fraction("-0.2"))).parts


@pytest.mark.parametrize(
    ("part", "typed", "diagnosis"),
    [
        (OBJECTIVE[0], "7", "ȳ as the intercept"),
        (OBJECTIVE[3], "70", "ȳ as the intercept"),
        (OBJECTIVE[2], "13", "counts b₀"),
        (OBJECTIVE[3], "58", "counts b₀"),
        (CENTRED[0], "0", "not been restored after centring"),
        (CENTRED[0], "6", "not been restored after centring"),
        (OBJECTIVE[3], "14", "lasso’s penalty"),
        (OBJECTIVE[3], "10", "leaves out λ"),
        (OBJECTIVE[1], "2", "divides RSS by n"),
        (OBJECTIVE[3], "18", "divides RSS by n"),
        (BOTH[0], "4", "squares the sum"),
        (BOTH[0], "12", "keeps a minus sign"),
        (BOTH[2], "2", "lets the slopes cancel"),
        (BOTH[2], "20", "ridge’s penalty"),
        (OBJECTIVE[2], "16", "That is λ·P"),
    ],
)
def test_a_known_mistake_is_named(part, typed, diagnosis):
    verdict = check(part, typed)
    assert not verdict.correct
    assert diagnosis in verdict.message


def test_each_method_is_worked_in_its_own_notation():
    _, ridge, lasso = tradeoff.both_penalties(4, (3, -2), 2).solution
    assert ridge.startswith("Ridge: P = 3² + (−2)² = 13.")
    assert lasso.startswith("Lasso: P = |3| + |−2| = 5.")


@pytest.mark.parametrize(("method", "claim", "total"), [(RIDGE, "Σr = λ·b₀", 2 * 1.5), (LASSO, "Σr = λ/2", 2 / 2)])
def test_the_residual_sum_under_a_penalized_intercept_is_the_models(method, claim, total):
    assert claim in concepts.residual_sum(method, 2).solution[-1]
    assert fit(None, [2, 4], 2, method=method.name, penalize_intercept=True).residuals.sum() == pytest.approx(total)
