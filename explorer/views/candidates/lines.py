"""The two lines that a student sets by hand: their coefficients, their scores and their handles."""

import math

import numpy as np

from explorer.charts.fit import Points
from explorer.charts.paths import Problem
from explorer.model import Fit, Floats, Model
from explorer.model.path import candidate
from explorer.model.precision import SAME_VALUE
from explorer.settings import Settings

NAMES, COLORS, CLASSES = ("A", "B"), ("--path1", "--path2"), ("first", "second")


def coefficients(problem: Problem, settings: Settings) -> list[tuple[float, ...]]:
    """A and B. Until they are set, A is least squares, or the nearest ridge fit, rounded, and B is flat."""
    least_squares = problem.path(Model(), np.array([problem.solved(Model()).floor])).slopes[0]
    suggested = []
    for slopes in (_rounded(problem, least_squares), [0.0] * problem.width):
        places = 3 - math.floor(math.log10(y_range(problem)))
        suggested.append((round(float(problem.summary.best_height(np.array(slopes))), places), *slopes))
    if not problem.width:
        suggested[1] = (suggested[0][0] / 2,)
    given = (settings.a, settings.b)
    return [own if len(own) == problem.width + 1 else usual for own, usual in zip(given, suggested, strict=True)]


def _rounded(problem: Problem, slopes: Floats) -> list[float]:
    """To two digits, or as many more as keep half of what the fit gains: nearly collinear terms must still cancel."""

    def rss(slopes: Floats) -> float:
        return float(problem.summary.rss(slopes, np.zeros(())))

    enough = (rss(slopes) + rss(0 * slopes)) / 2
    tries = [[float(f"{slope:.{digits}g}") for slope in slopes] for digits in range(2, 16)]
    return next((each for each in tries if rss(np.array(each)) <= enough), tries[0])


def scores(problem: Problem, settings: Settings, lam: float = 0.0) -> list[Fit]:
    """A and B as fits. Only their objective depends on λ."""
    return [
        candidate(problem.data, problem.summary, settings.model, lam, np.array(slopes), intercept)
        for intercept, *slopes in coefficients(problem, settings)
    ]


def tie(a: Fit, b: Fit) -> float | None:
    """The λ at which the two objectives are equal, if there is just one."""
    if np.isclose(a.penalty, b.penalty, rtol=SAME_VALUE, atol=0):
        return None
    if np.isclose(a.rss, b.rss, rtol=SAME_VALUE, atol=0):
        return 0.0
    lam = float(f"{(b.rss - a.rss) / (a.penalty - b.penalty):.13g}") + 0
    return lam if lam >= 0 else None


def dragged(problem: Problem, settings: Settings, handle: int, x: float, y: float) -> tuple[int, tuple[float, ...]]:
    """Which candidate a handle belongs to, and its coefficients once the handle is at (x, y)."""
    which, end = divmod(handle, 2)
    intercept, *slopes = coefficients(problem, settings)[which % 2]
    if which == 2:  # on the parabola, where the bottom is slightly sticky
        best = float(problem.summary.best_height(np.array(slopes)))
        return 0, (best if abs(x - best) < y_range(problem) / 40 else x, *slopes)
    if not slopes:
        return which, (y,)
    handles = handle_positions(problem)
    heights = intercept + slopes[0] * handles
    heights[end] = y
    slope = float(f"{(heights[1] - heights[0]) / (handles[1] - handles[0]):.3g}")
    return which, (float(f"{heights[0] - slope * handles[0]:.10g}"), slope)


def retyped(problem: Problem, settings: Settings, which: int, j: int, value: float) -> tuple[float, ...]:
    line = coefficients(problem, settings)[which]
    return tuple(value if at == j else old for at, old in enumerate(line))


def y_range(problem: Problem) -> float:
    """A distance in y over which it is worth moving a line."""
    return 2 * float(problem.summary.spreads[-1]) or 1.0


def handle_positions(problem: Problem) -> Floats:
    """The two x at which a line can be held."""
    low, high = Points.of(problem).x.min(), Points.of(problem).x.max()
    return np.array([low, high if high > low else low + (abs(low) or 1)])
