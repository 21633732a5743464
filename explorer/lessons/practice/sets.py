"""From a seed to a set of exercises.

Seeds sit in links, so a set must never change. Each kind has its own StableRandom: a new kind leaves the others
as they are, but changing a kind's ranges, draws or mistakes changes its numbers.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from explorer.lessons.practice import concepts, intercept, tradeoff
from explorer.lessons.practice.exercise import Exercise, Part
from explorer.lessons.practice.methods import METHODS
from explorer.lessons.practice.numerals import Number, has_places
from explorer.lessons.practice.stable_random import StableRandom
from explorer.lessons.practice.working import Data, Numbers, mean
from explorer.notation import exact_number

_SLOPES = (-3, -2, -1, 1, 2, 3)
_HALVES = tuple(Fraction(k, 2) for k in (-5, -4, -3, -1, 1, 3, 4, 5, 6))
_TENTHS = tuple(Fraction(k, 10) for k in (-8, -6, -4, -3, -2, 2, 3, 4, 6, 8))
_MEANS = (-4, -3, -2, -1, 2, 3, 4, 5, 6, 8)
_LAMBDAS: Numbers = (Fraction(1, 2), 2, 3, 4, 5, 10)
# Each sums to zero, so the best intercept is the one that the data were made from.
_RESIDUALS = ((1, 1, -2), (-1, -1, 2), (2, 0, -2), (1, 2, -3), (-1, -2, 3))


def exercise_set(seed: int) -> tuple[Exercise, ...]:
    """One exercise of every kind.

    To add a kind, write a function from a StableRandom to an Exercise, and put it last in `_KINDS`.

    Parameters
    ----------
    seed : int
        The same seed always gives the same numbers, answers and order of choices.

    Examples
    --------
    >>> exercise = exercise_set(1)[0]
    >>> exercise.title, exercise.parts[0].label, exercise.parts[0].answer
    ('Ridge and lasso penalties', 'Penalty P, ridge', '38')
    """
    return tuple(_draw(kind, StableRandom(f"{seed}/{name}")) for name, kind in _KINDS.items())


def _draw(kind: Callable[[StableRandom], Exercise], random: StableRandom) -> Exercise:
    exercise = kind(random)
    while not all(map(_is_fair, exercise.parts)):
        exercise = kind(random)
    return replace(exercise, parts=tuple(_hide_answer(part, random) for part in exercise.parts))


def _hide_answer(part: Part, random: StableRandom) -> Part:
    """Builders list the right choice first. A pair such as A and B reads best in order."""
    count = len(part.choices)
    return replace(part, choices=random.sample(part.choices, count) if count > 2 else tuple(sorted(part.choices)))


def _is_fair(part: Part) -> bool:
    """The answer is a short decimal, and no two of it and its mistakes look alike, even when rounded."""
    if part.choices:
        return True
    values = [exact_number(part.answer), *(exact_number(mistake.answer) for mistake in part.mistakes)]
    return has_places(values[0], 2) and all(abs(a - b) > Fraction(1, 100) for a, b in combinations(values, 2))


def _column(random: StableRandom, options: Sequence[int]) -> Numbers:
    """Three different values with a whole mean."""
    while True:
        values = random.sample(options, 3)
        if mean(values).denominator == 1:
            return values


def _near(random: StableRandom, columns: Sequence[Numbers], constant: Number, slopes: Numbers) -> Data:
    """Data that the given fit misses by small whole residuals."""
    while True:
        fitted = Data(columns, ()).fitted(constant, slopes)
        y = [value + r for value, r in zip(fitted, random.sample(random.pick(_RESIDUALS), 3), strict=True)]
        if len(set(y)) > 1:
            return Data(columns, y)


def _two_columns(random: StableRandom, options: Sequence[int]) -> list[Numbers]:
    """Not collinear."""
    while True:
        u, v = sorted(_column(random, options)), _column(random, options)
        if (u[1] - u[0]) * (v[2] - v[0]) != (u[2] - u[0]) * (v[1] - v[0]):
            return [u, v]


def _both_penalties(random: StableRandom) -> Exercise:
    slopes = random.sample((random.pick(range(-5, -1)), *random.sample(range(1, 6), 2)), 3)
    return tradeoff.both_penalties(random.pick(range(2, 10)), slopes, random.pick(_LAMBDAS))


def _fixed_slope(random: StableRandom) -> Exercise:
    x, slope = sorted(_column(random, range(1, 9))), random.pick(_HALVES)
    constant = random.pick(range(2, 10)) + (20 if slope < 0 else 0)
    return intercept.fixed_slope(x, _near(random, [x], constant, [slope]).y, slope)


def _from_means(random: StableRandom) -> Exercise:
    n, y_mean = random.pick(range(4, 13)), random.pick(range(5, 21))
    return intercept.from_means(n, y_mean, random.sample(_MEANS, 2), random.sample(_HALVES, 2))


def _after_centring(random: StableRandom) -> Exercise:
    return intercept.after_centring(random.pick(range(4, 16)), random.sample(_MEANS, 2), random.sample(_TENTHS, 2))


def _objective(random: StableRandom) -> Exercise:
    slopes = random.sample(_SLOPES, 2)
    data = _near(random, _two_columns(random, range(5)), random.pick(range(2, 8)), slopes)
    return tradeoff.objective(data, slopes, random.pick(METHODS), random.pick(_LAMBDAS))


def _tie(random: StableRandom) -> Exercise:
    method = random.pick(METHODS)
    while True:
        close, small = ((random.pick(range(1, 6)), *random.sample(range(-2, 4), 2)) for _ in range(2))
        if method.penalty_of(close[1:]) <= method.penalty_of(small[1:]):
            continue
        data = _near(random, _two_columns(random, range(-2, 3)), close[0], close[1:])
        if data.rss(close[0], close[1:]) < data.rss(small[0], small[1:]) <= 50:
            a, b = random.sample((close, small), 2)
            return tradeoff.tie(data, a, b, method)


def _intercept_only(random: StableRandom) -> Exercise:
    return intercept.intercept_only(_column(random, range(1, 16)), random.pick((3, 6, 9, 12)))


def _convert(random: StableRandom) -> Exercise:
    n, lam = random.pick((10, 20, 25, 40, 50, 100)), random.pick((4, 6, 8, 10, 12, 20, 30, 60))
    return tradeoff.convert(n, random.pick(METHODS), lam, Fraction(random.pick(range(1, 10)), 10))


def _no_penalty(random: StableRandom) -> Exercise:
    return concepts.no_penalty(random.pick(METHODS))


def _moving_lambda(random: StableRandom) -> Exercise:
    return concepts.moving_lambda(random.pick(METHODS), *random.sample(_LAMBDAS, 2))


def _residual_sum(random: StableRandom) -> Exercise:
    return concepts.residual_sum(random.pick(METHODS), random.pick(_LAMBDAS))


_KINDS: dict[str, Callable[[StableRandom], Exercise]] = {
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
