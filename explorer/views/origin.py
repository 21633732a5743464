"""Move the origin: add a constant to y, and see which fit goes along."""

from dataclasses import replace

import numpy as np

from explorer.charts.axes import extent, round_step
from explorer.charts.chart import Moving, intercept_name
from explorer.charts.controls import choose_button, setting_slider
from explorer.charts.fit import Points, lines_of, points_and_fit
from explorer.charts.layout import caption, other_lambda, side_by_side, stacked
from explorer.charts.paths import Paths, Problem, aligned, reference_name
from explorer.charts.phrases import alike, change, percent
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
    up = extent(up, *map(moved.values, after), pad=0)

    charts, names = [], (reference_name(refitted), model.penalty.name)
    for penalized in (False, True):
        name, ranges = intercept_name(penalized), (up if problem.width > 1 else across, up)
        chart = points_and_fit(name, f"Intercept {name}", moved, after[penalized], penalized, ranges, *names)
        notes = ["your setting"] * (penalized == settings.penalized and "intercept" not in settings.hidden)
        if problem.width <= 1:
            slid = points.along(lines_of(before[penalized]), across) + shift
            chart.mark("line", across, Moving(slid), "--ink", width=1.5, dash="dash")
            notes.append("dashed: the old fit, slid along")
        chart.options["note"] = " · ".join(notes)
        charts.append(chart.node(f"The fit after adding {number(shift)} to y."))

    slider = setting_slider("Add to every y", "shift", shift, round_step(usual / 100), (-limit, limit))
    opening = other_lambda(refitted.lambdas, paths.lambdas)
    return stacked(
        element("div.row", slider, None if settings.follow or paths.model == Model() else _raw_ridge_notice()),
        side_by_side(*charts),
        caption(opening, _finding(before, free_intercepts, refitted, shift, paths.centred and settings.follow)),
    )


def _raw_ridge_notice() -> Node:
    follow = choose_button("Use the method and scaling above", "follow", "1")
    return element("p", element("strong", "These charts show ridge on raw predictors. "), follow)


def _finding(before: list[Path], free_intercepts: Floats, new: Path, shift: float, centred: bool) -> Node:
    if not shift:
        return "Nothing is added yet. Move the slider, and watch which fit keeps up with the data."
    free, old = before[False].intercepts, before[True]
    slides = cases(
        (alike(free, free_intercepts), "Free, the fit slides along with the data. "),
        otherwise=span("Free, b₀ ", change(free, free_intercepts), ": the fit slides along with the data. "),
    )
    moved, hoped = new.intercepts - old.intercepts, old.intercepts + shift
    scale = np.abs(old.scaled[:, 1:]).max(initial=0)
    bent = (np.abs(new.scaled - old.scaled)[:, 1:] > SAME_RESULT * scale).any(axis=1)
    slopes = "slope changes" if old.slopes.shape[1] == 1 else "slopes change"
    moral = span(cases((bent, f", and the {slopes}")), ": a penalized fit depends on where y's zero happens to be.")
    keeps_up = np.isclose(moved, shift, rtol=SAME_RESULT, atol=0)
    held = "the baseline at the means" if centred else "b₀"
    penalized = cases(
        (old.lambdas == 0, "At λ = 0 the penalty has no weight, so a penalized fit does the same."),
        (
            keeps_up & ~bent & new.model.penalty.sparse,
            span(
                "Penalized, it moves as far, to ", live(new.intercepts), f": {held} is held a fixed step nearer zero."
            ),
        ),
        ((old.scaled[:, 0] == 0) & (new.scaled[:, 0] == 0), span(f"Penalized, {held} is stuck at zero", moral)),
        (np.abs(moved) < abs(shift) / 1000, span("Penalized, b₀ barely moves", moral)),
        (
            alike(new.intercepts, hoped) | alike(new.intercepts, old.intercepts),
            span("Penalized, b₀ moves by ", percent(np.abs(moved / shift)), " as much", moral),
        ),
        otherwise=span("Penalized, b₀ ", change(old.intercepts, new.intercepts), ", not to ", live(hoped), moral),
    )
    return span(slides, penalized)


# A link without `follow` shows raw ridge, whatever its model. The tab, and any change of the model, set it.
VIEW = View(
    "Move the origin",
    ("model", "penalized", "hidden", "shift", "follow"),
    scene,
    with_new_model={"follow": True},
    equation_label="Your fit before adding",
)
