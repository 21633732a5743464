"""Cross-validation: choosing λ by the error on rows that the fit did not see."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.charts.axes import axis, extent, tick_room
from explorer.charts.chart import LambdaChart, intercept_style
from explorer.charts.controls import button, choice, choose_button, labelled, setting_box
from explorer.charts.layout import aside, caption, stacked, with_panel
from explorer.charts.paths import Paths
from explorer.charts.phrases import percent
from explorer.charts.scene import Node, cases, element, live, span, table
from explorer.model import Floats, Model
from explorer.model.penalties import CLASSIC
from explorer.model.precision import ROUNDING, without_noise
from explorer.model.validation import CrossValidation
from explorer.notation import count, number
from explorer.progress import part, steps
from explorer.settings import Settings
from explorer.views.examples import example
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
                f"cannot choose λ here. It needs at least {_FEWEST_ROWS} rows."
            ),
            example("Choose λ for baseball salaries", {"data": "hitters", "view": "validation"}, paths, settings),
        )
    results = _results(paths, settings)
    current = results[settings.model]
    choices = element(
        "div.row",
        button(f"Use the best λ = {number(current.best)}", "best"),
        button(f"Use the one-standard-error λ = {number(current.one_se)}", "one_se"),
    )
    return stacked(
        with_panel(
            _errors(paths, settings, current),
            _finding(paths, settings, current),
            choices,
            aside("The second is the simplest fit within one standard error of the best."),
            _ranking(paths, settings.model, results),
            aside("These differ by less than a standard error, so none is clearly better.") if _tied(results) else None,
        )
    )


def _finding(paths: Paths, settings: Settings, result: CrossValidation) -> Node:
    (mean, _), folds, best = _at_stops(paths, result), _folds(paths, settings), result.mean.argmin()
    held_out = "row" if folds == len(paths.problem.data) else f"of {folds} folds"
    lowest, error = result.mean[best], span("At this λ the error is ", live(_plain(paths, mean), "test-error"))
    above = np.maximum(np.nan_to_num(mean) / (lowest or 1) - 1, 0)
    verdict = cases(
        (mean <= lowest, ", the lowest."),
        (mean <= lowest + result.se[best], ", within one standard error of the lowest."),
        ((above > 1) | (lowest == 0), ", more than twice the lowest."),
        otherwise=span(", ", percent(above), " above the lowest."),
    )
    unknown = "At this λ it is unknown, as the fit of some fold cannot be verified."
    return caption(
        f"Choose the λ with the lowest error on rows that the fit has not seen, holding out each {held_out} in turn. ",
        cases((np.isnan(mean), unknown), otherwise=span(error, verdict)),
    )


def _plain(paths: Paths, errors: Floats | float) -> Floats:
    """With 0 for the squared errors of a perfect fit, which are only rounding."""
    summary = paths.problem.summary
    return without_noise(np.asarray(errors), (ROUNDING * (abs(summary.means[-1]) + summary.spreads[-1])) ** 2)


def _at_stops(paths: Paths, result: CrossValidation) -> Floats:
    """The mean and the standard error at each stop: NaN where some fold's fit cannot be verified."""
    values = np.full((2, len(paths.lambdas)), np.nan)
    values[:, paths.lambdas.searchsorted(result.lambdas)] = result.mean, result.se
    return values


def _errors(paths: Paths, settings: Settings, result: CrossValidation) -> Node:
    training = paths[settings.penalized].rss / len(paths.problem.data)
    color, best = intercept_style(settings.penalized)["color"], result.mean.argmin()
    lower, upper = result.mean - result.se, result.mean + result.se
    # The worst fits may leave the top, so that the dip shows, unless the best fit is all but perfect.
    top = min(upper.max(), 3 * upper[best]) if upper[best] > 1e-6 * upper.max() else upper.max()
    up = extent(min(training[0], max(lower.min(), 0)), top, pad=0.08)
    y = axis(up, "mean squared error")
    chart = LambdaChart("validation", "Error on held-out rows", paths.axis, y, left=tick_room(up) + 20)
    chart.options["note"] = "band: one standard error"
    x, band = paths.axis.place(result.lambdas), np.minimum(np.append(upper, lower[::-1]), up[1] + 9 * np.ptp(up))
    chart.mark("line", np.append(x, x[::-1]), band, color, alpha=0, fill=0.15)
    mean, se = _at_stops(paths, result)
    chart.series((mean, "held out", color, "solid"), (training, "training", "--rss", "dash"))
    chart.reference_line(upper[best])
    stops = np.searchsorted(paths.lambdas, [result.best, result.one_se])
    named: dict[str, Any] = {"names": ["best", "one SE"], "readings": {"standard error": se[stops]}}
    chart.mark("dots", chart.x[stops], mean[stops], "--ink", size=12, symbol="diamond", **named)
    chart.label(chart.x[stops[:1]], mean[stops[:1]], ["best"], ["--ink"], "under")
    chart.label(chart.x[stops[1:]], upper[best] + 0.035 * np.ptp(up), ["one SE"], ["--ink"], "left")
    return chart.node(
        f"It is lowest at λ = {number(result.best)}. The training error is lowest at λ = {number(paths.lambdas[0])}."
    )


def _tied(results: dict[Model, CrossValidation]) -> bool:
    lowest = sorted((result.mean.min(), result.se[result.mean.argmin()]) for result in results.values())
    return bool(lowest[-1][0] < sum(lowest[0]))


def _ranking(paths: Paths, shown: Model, results: dict[Model, CrossValidation]) -> Node:
    def row(model: Model, result: CrossValidation) -> list[Node]:
        best = result.mean.argmin()
        mean, se = _plain(paths, np.array([result.mean[best], result.se[best]]))
        use = (
            element("span.muted", "on screen")
            if model == shown
            else button(f"λ = {number(result.best)}", _action(model))
        )
        return [_name(model), f"{number(mean)} ± {number(se, 3)}", use]

    return table(["On the same folds", "lowest error", ""], [row(*item) for item in results.items()])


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
    n, folds = len(paths.problem.data), _folds(paths, settings)
    counts = sorted(k for k in {5, 10, 20, folds} if k < n) + [0] * (_can_leave_one_out(paths) or folds == n)
    options = {str(k): str(k or "Leave one out") for k in counts}
    return [
        labelled("Folds", choice("Folds", "folds", options, str(folds % n))),
        *[setting_box("Seed", "seed", settings.seed)] * (folds < n),
        choose_button("Get a Python or R script for this fit", "view", "elsewhere"),
    ]


_DEPENDS_ON = ("model", "penalized", "folds", "seed", "projector")
VIEW = View("Cross-validation", _DEPENDS_ON, scene, controls, actions, quick=False)
