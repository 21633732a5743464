"""Cross-validation: choosing λ by the error on rows that the fit did not see."""

from dataclasses import replace

import numpy as np

from explorer.charts.axes import Axis, LambdaAxis, SharedScale, axis, extent
from explorer.charts.chart import Chart, LambdaChart, intercept_style
from explorer.charts.controls import button, choice, labelled, link_to_view, setting_box
from explorer.charts.curves import path_color
from explorer.charts.layout import aside, caption, side_by_side, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, cases, element, live, scrolling, span, table
from explorer.model import Floats, Model
from explorer.model.penalties import CLASSIC, PENALTIES
from explorer.model.validation import CrossValidation
from explorer.notation import count, number
from explorer.progress import part, steps
from explorer.settings import Settings
from explorer.views.view import View

_FEWEST_ROWS = 10


def _can_leave_one_out(paths: Paths) -> bool:
    """Whether one path for each row takes no more than a few seconds. A path costs about min(n, p)²·p."""
    n, p = len(paths.problem.data), paths.problem.width
    work = n * paths.model.penalty.slowness
    return n <= 1000 and work <= 3000 and work * min(n, p) ** 2 * p <= 1e8


def _folds(paths: Paths, settings: Settings) -> int:
    n = len(paths.problem.data)
    return min(n, max(2, settings.folds) if settings.folds else n if _can_leave_one_out(paths) else 10)


def _results(paths: Paths, settings: Settings) -> dict[Model, CrossValidation]:
    """For ridge, the lasso and the page's own model, each with both intercept settings."""
    problem, folds = paths.problem, _folds(paths, settings)
    results = {}
    models = dict.fromkeys([*(Model(method, scaling=paths.model.scaling) for method in CLASSIC), paths.model])
    for model in steps(models, len(models)):
        with part(0.1):
            lambdas = paths.lambdas if model == paths.model else problem.grid(model)
        for penalized in steps((False, True), 2):
            each = replace(model, penalize_intercept=penalized)
            results[each] = problem.validated(each, tuple(lambdas), folds, settings.seed)
    return results


def scene(paths: Paths, settings: Settings) -> Node:
    n = len(paths.problem.data)
    if n < _FEWEST_ROWS:
        return stacked(
            aside(
                f"With {count(n, 'row')}, the errors on held-out rows would be mostly luck, so cross-validation "
                f"cannot choose λ here. It needs at least {_FEWEST_ROWS} rows: try Hitters or Diabetes."
            )
        )
    folds, results = _folds(paths, settings), _results(paths, settings)
    current = results[settings.model]
    flat, (mean, se) = results[paths.model], _at_stops(paths, current)
    top = 1.15 * max(flat.mean[-1] + flat.se[-1], *(result.mean.min() for result in results.values()))
    how = "leaving out one row at a time" if folds == n else f"over {folds} folds"
    return stacked(
        element(
            "div.row",
            button(f"Use the best λ = {number(current.best)}", "best"),
            button(f"Use the one-standard-error λ = {number(current.one_se)}", "one_se"),
        ),
        caption(
            "At λ = ",
            live(paths.lambdas, digits=6),
            f", the mean squared error on held-out rows, {how}, is ",
            cases(
                (np.isnan(mean), "unknown, as the fit of some fold cannot be verified"),
                otherwise=span(live(mean), " ± ", live(se, digits=3)),
            ),
            f". The lowest is {number(current.mean.min())}. "
            "The one-standard-error λ is the largest whose error is within one standard error of that.",
        ),
        side_by_side(_errors(paths, settings, current, top), _comparison(results, top)),
        scrolling("The models compared", _ranking(results)),
    )


def _at_stops(paths: Paths, result: CrossValidation) -> Floats:
    """The mean and the standard error at each stop: NaN where some fold's fit cannot be verified."""
    values = np.full((2, len(paths.lambdas)), np.nan)
    values[:, paths.lambdas.searchsorted(result.lambdas)] = result.mean, result.se
    return values


def _error_axis(low: float, best: float, top: float, title: str = "") -> tuple[SharedScale, Axis]:
    """Log-like if the flat fit's error would hide the dip around the best."""
    scale = SharedScale(top, best if top > 6 * best else top)
    return scale, scale.layout(title, ticks=6) if scale.compressed else axis(extent(low, top, pad=0.04), title)


def _errors(paths: Paths, settings: Settings, result: CrossValidation, top: float) -> Node:
    training = paths[settings.penalized].rss / len(paths.problem.data)
    color, lower = intercept_style(settings.penalized)["color"], result.mean - result.se
    scale, y = _error_axis(min(training[0], lower.min()), result.mean.min(), top, "mean squared error")
    chart = LambdaChart("validation", "Error on held-out rows", paths.axis, y)
    chart.options["note"] = "band: one standard error" + " · log-like axis" * scale.compressed
    band = scale(np.minimum(np.append(result.mean + result.se, lower[::-1]), 3 * top))
    x = paths.axis.place(result.lambdas)
    chart.curve(np.append(x, x[::-1]), band, "± se", color, 0, fill="toself", opacity=0.3, hoverinfo="skip")
    mean = scale(_at_stops(paths, result)[0])
    chart.series((mean, "held out", color, "solid"), (scale(training), "training", "--rss", "dash"))
    stops = np.searchsorted(paths.lambdas, [result.best, result.one_se])
    chart.reference_line(float(scale(result.mean.min() + result.se[result.mean.argmin()])))
    chart.points(chart.x[stops[:1]], mean[stops[:1]], "best", "--ink", 13, "star")
    chart.points(chart.x[stops[1:]], mean[stops[1:]], "one SE", "--ink", 9, "square")
    chart.label(chart.x[stops], mean[stops], ["best", "one SE"], ["--ink", "--ink"], "under")
    return chart.node(
        f"It is lowest at λ = {number(result.best)}. The training error is lowest at λ = {number(paths.lambdas[0])}."
    )


def _comparison(results: dict[Model, CrossValidation], top: float) -> Node:
    shared = LambdaAxis(np.unique(np.concatenate([result.lambdas for result in results.values()])))
    lowest = min(result.mean.min() for result in results.values())
    scale, y = _error_axis(lowest, lowest, top)
    chart = Chart("comparison", "Each model, on the same folds", shared.layout(), y, right=76)
    chart.options["note"] = "dashed: penalized intercept · dots: best λ"
    free = [model for model in results if not model.penalize_intercept]
    colors = {model.method: path_color(rank) for rank, model in enumerate(free)}
    for model, result in results.items():
        color, dash = colors[model.method], intercept_style(model.penalize_intercept)["dash"]
        chart.curve(shared.place(result.lambdas), scale(np.minimum(result.mean, 3 * top)), _name(model), color, 2, dash)
        chart.points(shared.place([result.best]), scale([result.mean.min()]), _name(model), color, 9)
    chart.label(
        1.01,
        scale([results[model].mean[-1] for model in free]),
        [PENALTIES[model.method].name for model in free],
        [*colors.values()],
    )
    return chart.node("The table below gives each one's lowest error.")


def _ranking(results: dict[Model, CrossValidation]) -> Node:
    def row(model: Model, result: CrossValidation) -> list[Node]:
        use = button("Use", _action(model))
        error = f"{number(result.mean.min())} ± {number(result.se[result.mean.argmin()], 3)}"
        return [_name(model), error, number(result.best), use]

    return table(["Model", "lowest error", "at λ", ""], [row(*item) for item in results.items()])


def _name(model: Model) -> str:
    return model.title + " with penalized intercept" * model.penalize_intercept


def _action(model: Model) -> str:
    return f"{model.method} {model.penalize_intercept}"


def actions(paths: Paths, settings: Settings) -> dict[str, dict[str, object]]:
    results = _results(paths, settings)
    current = results[settings.model]
    changes: dict[str, dict[str, object]] = {"best": {"lam": current.best}, "one_se": {"lam": current.one_se}}
    for model, result in results.items():
        changes[_action(model)] = {"lam": result.best, "method": model.method, "penalized": model.penalize_intercept}
    return changes


def controls(paths: Paths, settings: Settings) -> list[Node]:
    if len(paths.problem.data) < _FEWEST_ROWS:
        return []
    counts = sorted({5, 10, 20, settings.folds} - {0}) + [0] * _can_leave_one_out(paths)
    options = {str(k): str(k or "Leave one out") for k in counts}
    return [
        labelled("Folds", choice("Folds", "folds", options, str(settings.folds if settings.folds in counts else 10))),
        setting_box("Seed", "seed", settings.seed),
        link_to_view("Get a Python or R script for this fit", "elsewhere"),
    ]


VIEW = View("Cross-validation", ("model", "penalized", "folds", "seed"), scene, controls, actions, quick=False)
