"""The two lines that a student sets by hand: their coefficients, their scores and their handles."""

import math

import numpy as np

from explorer.charts.fit import Cloud
from explorer.charts.study import Sample
from explorer.model import Fit, Floats, Model
from explorer.model.path import candidate
from explorer.settings import Settings

MOST_SLOPES = 10
NAMES, COLORS = ("A", "B"), ("--path1", "--path2")


def coefficients(sample: Sample, settings: Settings) -> list[tuple[float, ...]]:
    """A and B. Until they are set, A is least squares rounded, and B is flat."""
    least_squares = sample.path(Model(), np.zeros(1)).slopes[0]
    suggested = []
    for slopes in ([float(f"{slope:.2g}") for slope in least_squares], [0.0] * sample.width):
        places = 3 - math.floor(math.log10(reach(sample)))
        suggested.append((round(float(sample.summary.level(np.array(slopes))), places), *slopes))
    if not sample.width:
        suggested[1] = (suggested[0][0] / 2,)
    given = (settings.a, settings.b)
    return [own if len(own) == sample.width + 1 else usual for own, usual in zip(given, suggested, strict=True)]


def scores(sample: Sample, settings: Settings) -> list[Fit]:
    return [
        candidate(sample.data, sample.summary, settings.model, settings.lam, np.array(slopes), intercept)
        for intercept, *slopes in coefficients(sample, settings)
    ]


def tie(a: Fit, b: Fit) -> float | None:
    """The λ at which the two objectives are equal, if there is just one."""
    if np.isclose(a.penalty, b.penalty, rtol=1e-12, atol=0):
        return None
    lam = float(f"{(b.rss - a.rss) / (a.penalty - b.penalty):.13g}") + 0
    return lam if lam >= 0 else None


def dragged(sample: Sample, settings: Settings, handle: int, x: float, y: float) -> tuple[int, tuple[float, ...]]:
    """Which candidate a handle belongs to, and its coefficients once the handle is at (x, y)."""
    which, end = divmod(handle, 2)
    intercept, *slopes = coefficients(sample, settings)[which % 2]
    if which == 2:  # on the parabola, where the bottom is slightly sticky
        best = float(sample.summary.level(np.array(slopes)))
        return 0, (best if abs(x - best) < reach(sample) / 40 else x, *slopes)
    if not slopes:
        return which, (y,)
    grips = grips_of(sample)
    heights = intercept + slopes[0] * grips
    heights[end] = y
    slope = float(f"{(heights[1] - heights[0]) / (grips[1] - grips[0]):.3g}")
    return which, (float(f"{heights[0] - slope * grips[0]:.10g}"), slope)


def reach(sample: Sample) -> float:
    return 2 * float(sample.summary.spreads[-1]) or 1.0


def grips_of(sample: Sample) -> Floats:
    """The two x at which a line can be held."""
    low, high = Cloud.of(sample).x.min(), Cloud.of(sample).x.max()
    return np.array([low, high if high > low else low + (abs(low) or 1)])
