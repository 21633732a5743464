"""Move the origin: add a constant to y, and see which fit goes along."""

from dataclasses import replace

import numpy as np

from explorer.charts.axes import extent, round_step
from explorer.charts.chart import Moving, intercept_name
from explorer.charts.controls import choice, labelled, setting_slider
from explorer.charts.fit import Points, lines_of, points_and_fit
from explorer.charts.layout import caption, other_lambda, side_by_side, stacked
from explorer.charts.paths import Paths, Problem, aligned, reference_name
from explorer.charts.scene import Node, cases, element, live, span
from explorer.model import Floats, Model, Path
from explorer.model.precision import SAME_RESULT
from explorer.model.solver import solve
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.view import View


def usual_shift(problem: Problem) -> float:
    """A round shift that carries every y through zero."""
    largest = 1.25 * float(np.abs(problem.design.y).max()) or 1.0
    step = round_step(largest / 4)
    return max(float(f"{step * np.ceil(largest / step):.3g}"), 10.0 * (1 < largest < 10))


def shifted(problem: Problem, model: Model, lambdas: Floats, shift: float) -> Path:
    data = problem.data + np.append(np.zeros(problem.width), shift)
    return Path(data, solve(problem.summary.shifted(shift), model), lambdas)


def scene(paths: Paths, settings: Settings) -> Node:
    problem, usual = paths.problem, usual_shift(paths.problem)
    shift = usual / 2 if settings.shift is None else settings.shift
    limit = max(usual, abs(shift))
    points = Points.of(problem)
    moved = replace(points, y=points.y + shift, mean=points.mean + shift)
    across, _ = points.ranges(np.zeros((1, problem.width + 1)))
    up = extent(points.y - limit, points.y + limit, pad=0.05)

    model = settings.model if settings.follow else Model()
    unshifted = [paths.of(replace(model, penalize_intercept=penalized)) for penalized in (False, True)]
    *before, refitted = aligned(
        [*unshifted, shifted(problem, unshifted[True].model, paths.lambdas, shift)], paths.lambdas
    )
    # A free fit's slopes are solved from y − ȳ, which the shift leaves as it is.
    free_intercepts = problem.summary.shifted(shift).best_height(before[False].slopes)
    after = [np.column_stack([free_intercepts, before[False].slopes]), lines_of(refitted)]

    charts = []
    for penalized in (False, True):
        name, ranges = intercept_name(penalized), (up if problem.width > 1 else across, up)
        chart = points_and_fit(
            name, f"Intercept {name}", moved, after[penalized], penalized, ranges, reference_name(refitted)
        )
        if problem.width <= 1:
            slid = points.along(lines_of(before[penalized]), across) + shift
            chart.mark("line", across, Moving(slid), "--ink", width=1.5, dash="dash")
            chart.options["note"] = "dashed: the old fit, slid along"
        charts.append(chart.node(f"The fit after adding {number(shift)} to y."))

    slider = setting_slider("Add to every y", "shift", shift, round_step(usual / 100), (-limit, limit))
    return stacked(
        element("div.row", slider),
        _finding(before, free_intercepts, refitted, shift, other_lambda(refitted.lambdas, paths.lambdas)),
        side_by_side(*charts),
    )


def _finding(before: list[Path], free_intercepts: Floats, new: Path, shift: float, opening: Node) -> Node:
    if not shift:
        return caption(opening, "Nothing is added yet. Move the slider, and watch which fit keeps up with the data.")
    old = before[True]
    change = new.intercepts - old.intercepts
    free = span("Free, b₀ goes from ", live(before[False].intercepts), " to ", live(free_intercepts))
    penalized = cases(
        (
            np.isclose(change, shift, rtol=SAME_RESULT, atol=0) & (old.lambdas == 0),
            "At λ = 0 a penalized b₀ does the same",
        ),
        (
            np.isclose(change, shift, rtol=SAME_RESULT, atol=0),
            span("Penalized, it moves as far, to ", live(new.intercepts), ", held the same step from the free one"),
        ),
        ((old.scaled[:, 0] == 0) & (new.scaled[:, 0] == 0), "Penalized, it is stuck at zero both times"),
        otherwise=span(
            "Penalized, it goes from ",
            live(old.intercepts),
            " to ",
            live(new.intercepts),
            ", not to ",
            live(old.intercepts + shift),
        ),
    )
    scale = np.abs(old.scaled[:, 1:]).max(initial=0)
    changed = (np.abs(new.scaled - old.scaled)[:, 1:] > SAME_RESULT * scale).any(axis=1)
    slopes = cases((changed, ", and the slopes change too."), otherwise=".")
    return caption(opening, free, f": the whole fit slides by exactly {number(shift)}. ", penalized, slopes)


def controls(paths: Paths, settings: Settings) -> list[Node]:
    options = {"0": "Raw ridge", "1": "The method and scaling above"}
    return [labelled("Fit with", choice("Fit with", "follow", options, f"{settings.follow:d}"))]


# It opens on raw ridge, where the effect is plainest, until the visitor asks for another model.
VIEW = View("Move the origin", ("model", "shift", "follow"), scene, controls, with_new_model={"follow": True})
