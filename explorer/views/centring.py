"""Centring: the raw, centred and standardized fits side by side."""

from dataclasses import replace

import numpy as np

from explorer.charts.axes import extent, shorten
from explorer.charts.fit import Points, points_and_fit
from explorer.charts.layout import aside, caption, other_lambda, side_by_side, stacked
from explorer.charts.paths import Paths, aligned, reference_name
from explorer.charts.scene import Node, cases, element, live, scrolling, span, table
from explorer.model import Floats, Model, Path
from explorer.model.precision import SAME_RESULT
from explorer.model.spec import SCALINGS
from explorer.notation import number
from explorer.progress import steps
from explorer.settings import SCALING_NAMES, Settings
from explorer.views.view import View

_LISTED = 3


def scene(paths: Paths, settings: Settings) -> Node:
    problem, summary, points = paths.problem, paths.problem.summary, Points.of(paths.problem)
    if not problem.width:
        return stacked(aside("Centring acts on predictors, and this fit has none."))
    scalings = aligned(_scalings(paths, settings.model), paths.lambdas)
    names = (points.x_name, f"{points.x_name} − mean", f"({points.x_name} − mean) / sd")
    scaled_points = [
        replace(points, X=(points.X - summary.origin(scaling)) / summary.units(scaling), x_name=name, at_zero=height)
        for scaling, name, height in zip(SCALINGS, names, ("b₀", "baseline", "baseline"), strict=True)
    ]
    ranges = [each.ranges(path.scaled) for each, path in zip(scaled_points, scalings, strict=True)]
    up = extent(*(each for _, each in ranges), pad=0.02)
    first, method = reference_name(scalings[0]), paths.model.penalty.name
    charts = [
        points_and_fit(
            scaling, SCALING_NAMES[scaling], each, path.scaled, settings.penalized, (across, up), first, method
        ).node("The table below gives its coefficients.")
        for scaling, each, path, (across, _) in zip(SCALINGS, scaled_points, scalings, ranges, strict=True)
    ]
    return stacked(
        side_by_side(*charts),
        element("div.compared", scrolling("The three fits", _coefficients(paths, scalings))),
        _finding(paths, scalings, settings.penalized),
    )


def _coefficients(paths: Paths, scalings: list[Path]) -> Node:
    problem, listed = paths.problem, sorted(paths.prominent[:_LISTED])
    means = problem.summary.means[:-1]

    def slopes(values: Floats) -> Node:
        return span(*[node for j in listed for node in (", ", live(values[:, j]))][1:])

    recovered = [
        span(live(path.scaled[:, 0]), " − ", live(path.slopes @ means, bracket=True), " = ", live(path.intercepts))
        for path in scalings[1:]
    ]
    names = ", ".join(shorten(problem.design.names[j], 60 // len(listed)) for j in listed)
    rows: list[list[Node]] = [
        [f"Slope{'s' * (len(listed) > 1)} of {names}, as in P", *(slopes(path.scaled[:, 1:]) for path in scalings)],
        ["In original units", *(slopes(path.slopes) for path in scalings)],
        ["b₀ = baseline at the means − Σ bⱼ·x̄ⱼ", live(scalings[0].intercepts), *recovered],
    ]
    averages = f"ȳ = {number(problem.mean)} and x̄ = {', '.join(number(means[j]) for j in listed)}"
    return table([averages, *SCALING_NAMES.values()], rows)


def _scalings(paths: Paths, model: Model) -> list[Path]:
    """With a free intercept, raw and centred predictors pose one problem for the slopes, so it is solved once."""
    raw, centred, standardized = (replace(model, scaling=scaling) for scaling in SCALINGS)
    if model.penalize_intercept:
        return [paths.of(each) for each in steps((raw, centred, standardized), 3)]
    solved = paths.problem.solved(centred if model == centred else raw)
    alike = [
        paths.of(each) if each == model else Path(paths.problem.data, replace(solved, model=each), paths.lambdas)
        for each in (raw, centred)
    ]
    return [*alike, paths.of(standardized)]


def _finding(paths: Paths, scalings: list[Path], penalized: bool) -> Node:
    summary = paths.problem.summary
    size = summary.spreads[-1] or abs(summary.means[-1])

    def apart(one: Path, other: Path, same: str, nearly: str, different: str) -> Node:
        """By the root mean square of the gap between their fitted values."""
        slopes = one.slopes - other.slopes
        scatter = np.square(slopes @ summary.factor[:, :-1].T).sum(axis=1) / summary.n
        gap = np.sqrt(scatter + np.square((one.residual_sum - other.residual_sum) / summary.n))
        return cases(
            (gap <= SAME_RESULT * size, same),
            (gap < size / 1000, nearly),
            otherwise=span(different, live(gap, digits=3), "."),
        )

    raw, centred, standardized = scalings
    agree = "Raw and centred agree here." if penalized else "With b₀ free, raw and centred are exactly the same fit."
    return caption(
        other_lambda(raw.lambdas, paths.lambdas),
        apart(
            raw,
            centred,
            agree,
            "Raw and centred penalize different heights, but barely differ here.",
            "With the intercept penalized, raw and centred disagree: their fitted values are typically apart by ",
        ),
        " ",
        apart(
            centred,
            standardized,
            "Standardizing changes nothing at this λ.",
            "Standardizing barely changes the fit at this λ.",
            "Standardizing changes what P holds, and so moves the centred fit's values by about ",
        ),
    )


VIEW = View("Centring", ("model", "penalized"), scene)
