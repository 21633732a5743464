"""The coefficients: their values at this λ, and their paths along it."""

import numpy as np

from explorer.charts.bars import bars
from explorer.charts.curves import baseline_chart, paths_chart
from explorer.charts.layout import side_by_side, stacked
from explorer.charts.paths import Paths
from explorer.charts.phrases import percent
from explorer.charts.scene import Node, cases, element, live, span
from explorer.settings import Settings
from explorer.views.view import View

_FEW = 3  # bars that would leave half of the page empty, and so go above the paths


def scene(paths: Paths, settings: Settings) -> Node:
    penalized = settings.penalized
    if not paths.problem.width:
        words = element("p.summary", "There are no predictors, and so no slopes. The only coefficient is b₀.")
        return stacked(words, side_by_side(baseline_chart(paths, penalized)))
    words = element("p.summary", _slopes(paths, penalized), _freedom(paths, penalized))
    charts = bars(paths, penalized), paths_chart(paths, penalized)
    few = paths.problem.width <= _FEW
    return stacked(words, element("div.charts.few", *charts, data_count=1) if few else side_by_side(*charts))


def _slopes(paths: Paths, penalized: bool) -> Node:
    slopes, width = paths[penalized].slopes, paths.problem.width
    kept = np.count_nonzero(slopes, axis=1)
    if width == 1:
        first = "its size at the smallest λ" if paths.lambdas[0] else "its least-squares size"
        sizes = np.abs(slopes[:, 0])
        share = span("The slope has ", percent(sizes / sizes[0]), f" of {first}.") if sizes[0] else None
        return cases((kept == 0, "The slope is exactly zero."), otherwise=share or "The slope is not zero.")
    every, neither = ("Both", "Neither slope is") if width == 2 else (f"All {width}", "No slope is")
    others = cases((kept == width - 1, "the other one is"), otherwise=span("the other ", live(width - kept), " are"))
    stay = cases((kept == 1, "stays"), otherwise="stay")
    return cases(
        (kept == 0, f"{every} slopes are exactly zero, so no predictor is left in the fit."),
        (kept == width, f"{neither} exactly zero, so {every.lower()} predictors stay in the fit."),
        otherwise=span(live(kept), f" of the {width} slopes ", stay, " in the fit, and ", others, " exactly zero."),
    )


def _freedom(paths: Paths, penalized: bool) -> Node | None:
    freedom = paths[penalized].freedom
    if freedom is None:
        return None
    amount = cases((freedom < 0.001, "under 0.001"), otherwise=live(freedom, digits=3))
    return span(" Effective degrees of freedom, counting the intercept: ", amount, ".")


VIEW = View("Coefficients", ("penalized",), scene)
