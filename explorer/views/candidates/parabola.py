"""Hold a candidate's slopes, and move its intercept along the RSS parabola."""

import numpy as np

from explorer.charts.axes import axis, extent
from explorer.charts.chart import Chart
from explorer.charts.controls import button
from explorer.charts.fit import Points
from explorer.charts.layout import side_by_side, stacked
from explorer.charts.paths import Paths, Problem
from explorer.charts.scene import Node, element, table
from explorer.model import Fit
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.candidates.lines import COLORS, scores, y_range


def scene(paths: Paths, settings: Settings) -> Node:
    """A's RSS against its intercept, with its slopes held."""
    problem = paths.problem
    fit, n = scores(problem, settings)[0], len(problem.data)
    best = float(problem.summary.best_height(fit.slopes))
    total = n * (best - fit.intercept)
    intercepts = best + max(y_range(problem), 1.2 * abs(best - fit.intercept)) * np.linspace(-1, 1, 81)
    rss = problem.summary.rss(fit.slopes, best - intercepts)
    chart = Chart("parabola", "RSS against A's b₀", axis(extent(intercepts, pad=0), "b₀"), axis(extent(rss, 0), "RSS"))
    chart.options["note"] = "drag the point"
    chart.curve(intercepts, rss, "RSS", "--rss")
    chart.points([best], [rss[40]], "best", "--rss", 9, "diamond")
    chart.mark("line", intercepts, fit.rss - 2 * total * (intercepts - fit.intercept), "--faint", dash="dash")
    chart.label(best, rss[40], [f"best b₀ = {number(best)}"], ["--rss"], "under")
    chart.mark("handles", fit.intercept, fit.rss, COLORS[0], ids=[4], message="move_candidate", only="x", ring=True)
    rows: list[list[Node]] = [
        ["b₀", number(fit.intercept, 6)],
        [element("span.rss", "RSS"), number(fit.rss, 6)],
        ["Residual sum Σr", number(total)],
        ["Slope of the parabola, −2·Σr", number(-2 * total)],
    ]
    if total:
        finding = f"The residuals sum to {number(total)}, so {'raising' if total > 0 else 'lowering'} b₀ lowers RSS."
    else:
        finding = "The residuals sum to zero, so this is the bottom: b₀ = ȳ − Σ bⱼ·x̄ⱼ."
    caveat = (
        " A penalized intercept gives up some RSS for a smaller P, so Q is smallest elsewhere." * settings.penalized
    )
    go = button("Move b₀ to the bottom", "bottom") if total else None
    beside = element("div.view.beside", table([], rows), element("p", finding + caveat), element("div.row", go))
    line = [_line(problem, fit)] if problem.width <= 1 else []
    return stacked(side_by_side(*line, chart.node(f"RSS is a parabola in b₀, lowest at {number(best)}."), beside))


def one_line(paths: Paths, settings: Settings) -> Node:
    return stacked(_line(paths.problem, scores(paths.problem, settings)[0]))


def _line(problem: Problem, fit: Fit) -> Node:
    points = Points.of(problem)
    across, up = (
        extent(points.x, pad=0.15),
        extent(points.y.min() - y_range(problem) / 2, points.y.max() + y_range(problem) / 2),
    )
    chart = Chart("held", "A and its residuals", axis(across, points.x_name), axis(up, points.y_name))
    chart.points(points.x, points.y, "data", "--ink", 8 if len(points.y) <= 60 else 4)
    chart.mark("stems", points.x, points.y, "--rss", to=fit.fitted[problem.drawn], width=1.5)
    chart.mark("line", across, fit.intercept + fit.slopes.sum() * np.array(across), COLORS[0], width=2.5)
    return chart.node(f"Line A, with b₀ = {number(fit.intercept)}, among the points.")
