"""From a seed to a set of exercises.

Seeds sit in links, so a set must never change. Each kind rolls its own dice: a new kind leaves the others
as they are, but changing a kind's ranges, rolls or mistakes changes its numbers.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from explorer.lessons.practice import concepts, intercept, tradeoff
from explorer.lessons.practice.dice import Dice
from explorer.lessons.practice.exercise import Exercise, Part
from explorer.lessons.practice.numerals import Number, has_places
from explorer.lessons.practice.working import Data, Numbers, mean, size
from explorer.model.spec import METHODS
from explorer.notation import exact_number

_SLOPES = (-3, -2, -1, 1, 2, 3)
_HALVES = tuple(Fraction(k, 2) for k in (-5, -4, -3, -1, 1, 3, 4, 5, 6))
_TENTHS = tuple(Fraction(k, 10) for k in (-8, -6, -4, -3, -2, 2, 3, 4, 6, 8))
_MEANS = (-4, -3, -2, -1, 2, 3, 4, 5, 6, 8)
_LAMBDAS: Numbers = (Fraction(1, 2), 2, 3, 4, 5, 10)
# Each sums to zero, so the best intercept is the one that the data were made from.
_RESIDUALS = ((1, 1, -2), (-1, -1, 2), (2, 0, -2), (1, 2, -3), (-1, -2, 3))


def exercise_set(seed: int) -> tuple[Exercise, ...]:
    """One exercise of every kind. The same seed always gives the same set."""
    return tuple(_draw(kind, Dice(f"{seed}/{name}")) for name, kind in _KINDS.items())


def _draw(kind: Callable[[Dice], Exercise], dice: Dice) -> Exercise:
    exercise = kind(dice)
    while not all(map(_is_fair, exercise.parts)):
        exercise = kind(dice)
    return replace(exercise, parts=tuple(_hide_answer(part, dice) for part in exercise.parts))


def _hide_answer(part: Part, dice: Dice) -> Part:
    """Builders list the right choice first. A pair such as A and B reads best in order."""
    count = len(part.choices)
    return replace(part, choices=dice.sample(part.choices, count) if count > 2 else tuple(sorted(part.choices)))


def _is_fair(part: Part) -> bool:
    """The answer is a short decimal, and no two of it and its mistakes look alike, even when rounded."""
    if part.choices:
        return True
    values = [exact_number(part.answer), *(exact_number(mistake.answer) for mistake in part.mistakes)]
    return has_places(values[0], 2) and all(abs(a - b) > Fraction(1, 100) for a, b in combinations(values, 2))


def _column(dice: Dice, options: Sequence[int]) -> Numbers:
    """Three different values with a whole mean."""
    while True:
        values = dice.sample(options, 3)
        if mean(values).denominator == 1:
            return values


def _near(dice: Dice, columns: Sequence[Numbers], constant: Number, slopes: Numbers) -> Data:
    """Data that the given fit misses by small whole residuals."""
    while True:
        fitted = Data(columns, ()).fitted(constant, slopes)
        y = [value + r for value, r in zip(fitted, dice.sample(dice.pick(_RESIDUALS), 3), strict=True)]
        if len(set(y)) > 1:
            return Data(columns, y)


def _two_columns(dice: Dice, options: Sequence[int]) -> list[Numbers]:
    """Not collinear."""
    while True:
        u, v = sorted(_column(dice, options)), _column(dice, options)
        if (u[1] - u[0]) * (v[2] - v[0]) != (u[2] - u[0]) * (v[1] - v[0]):
            return [u, v]


def _both_penalties(dice: Dice) -> Exercise:
    slopes = dice.sample((dice.pick(range(-5, -1)), *dice.sample(range(1, 6), 2)), 3)
    return tradeoff.both_penalties(dice.pick(range(2, 10)), slopes, dice.pick(_LAMBDAS))


def _fixed_slope(dice: Dice) -> Exercise:
    x, slope = sorted(_column(dice, range(1, 9))), dice.pick(_HALVES)
    constant = dice.pick(range(2, 10)) + (20 if slope < 0 else 0)
    return intercept.fixed_slope(x, _near(dice, [x], constant, [slope]).y, slope)


def _from_means(dice: Dice) -> Exercise:
    n, y_mean = dice.pick(range(4, 13)), dice.pick(range(5, 21))
    return intercept.from_means(n, y_mean, dice.sample(_MEANS, 2), dice.sample(_HALVES, 2))


def _after_centring(dice: Dice) -> Exercise:
    return intercept.after_centring(dice.pick(range(4, 16)), dice.sample(_MEANS, 2), dice.sample(_TENTHS, 2))


def _objective(dice: Dice) -> Exercise:
    slopes = dice.sample(_SLOPES, 2)
    data = _near(dice, _two_columns(dice, range(5)), dice.pick(range(2, 8)), slopes)
    return tradeoff.objective(data, slopes, dice.pick(METHODS), dice.pick(_LAMBDAS))


def _tie(dice: Dice) -> Exercise:
    method = dice.pick(METHODS)
    while True:
        close, small = ((dice.pick(range(1, 6)), *dice.sample(range(-2, 4), 2)) for _ in range(2))
        if size(method, close[1:]) <= size(method, small[1:]):
            continue
        data = _near(dice, _two_columns(dice, range(-2, 3)), close[0], close[1:])
        if data.rss(close[0], close[1:]) < data.rss(small[0], small[1:]) <= 50:
            a, b = dice.sample((close, small), 2)
            return tradeoff.tie(data, a, b, method)


def _intercept_only(dice: Dice) -> Exercise:
    return intercept.intercept_only(_column(dice, range(1, 16)), dice.pick((3, 6, 9, 12)))


def _convert(dice: Dice) -> Exercise:
    n, lam = dice.pick((10, 20, 25, 40, 50, 100)), dice.pick((4, 6, 8, 10, 12, 20, 30, 60))
    return tradeoff.convert(n, dice.pick(METHODS), lam, Fraction(dice.pick(range(1, 10)), 10))


def _no_penalty(dice: Dice) -> Exercise:
    return concepts.no_penalty(dice.pick(METHODS))


def _moving_lambda(dice: Dice) -> Exercise:
    return concepts.moving_lambda(dice.pick(METHODS), *dice.sample(_LAMBDAS, 2))


def _residual_sum(dice: Dice) -> Exercise:
    return concepts.residual_sum(dice.pick(METHODS), dice.pick(_LAMBDAS))


_KINDS: dict[str, Callable[[Dice], Exercise]] = {
    "both penalties": _both_penalties,
    "fixed slope": _fixed_slope,
    "from means": _from_means,
    "after centring": _after_centring,
    "objective": _objective,
    "tie": _tie,
    "intercept only": _intercept_only,
    "convert": _convert,
    "no penalty": _no_penalty,
    "moving lambda": _moving_lambda,
    "residual sum": _residual_sum,
}
