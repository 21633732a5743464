"""Hold a candidate's slopes, and move its intercept along the RSS parabola."""

import numpy as np

from explorer.charts.axes import axis, extent, tick_room
from explorer.charts.chart import Chart
from explorer.charts.controls import button
from explorer.charts.fit import Points
from explorer.charts.layout import caption, side_by_side, stacked
from explorer.charts.paths import Paths, Problem
from explorer.charts.phrases import alike
from explorer.charts.scene import Node, element
from explorer.model import Fit
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.candidates.boxes import boxes
from explorer.views.candidates.lines import COLORS, scores, y_range


def scene(paths: Paths, settings: Settings) -> Node:
    """A's RSS against its intercept, with its slopes held."""
    problem = paths.problem
    fit, n = scores(problem, settings)[0], len(problem.data)
    best = float(problem.summary.best_height(fit.slopes))
    total = n * (best - fit.intercept)
    intercepts = best + max(y_range(problem), 1.2 * abs(best - fit.intercept)) * np.linspace(-1, 1, 81)
    rss = problem.summary.rss(fit.slopes, best - intercepts)
    across, up = extent(intercepts, pad=0), extent(rss, -0.1 * rss.max())
    x, y = axis(across, "intercept b₀"), axis(up, "RSS")
    chart = Chart("parabola", "RSS as the line slides up and down", x, y, left=tick_room(up) + 20)
    chart.options["note"] = "drag the point"
    chart.curve(intercepts, rss, "RSS", "--rss")
    chart.mark("dots", best, rss[40], "--rss", size=11, symbol="diamond", name="best")
    chart.mark("line", intercepts, fit.rss - 2 * total * (intercepts - fit.intercept), "--faint", dash="dash")
    chart.label(best, rss[40], [f"best b₀ = {number(best)}"], ["--rss"], "under")
    chart.label(fit.intercept, fit.rss, ["A"], COLORS[:1], "over")
    chart.mark("handles", fit.intercept, fit.rss, COLORS[0], ids=[4], message="move_candidate", only="x", ring=True)
    if total and alike(best, fit.intercept):
        finding = f"The residuals sum to only {number(total)}, so A is almost at the bottom. "
    elif total:
        finding = (
            f"The residuals sum to {number(total)}, so {'raising' if total > 0 else 'lowering'} b₀ lowers RSS: "
            "the parabola's slope is −2 times that sum. "
        )
    else:
        formula = {0: "ȳ", 1: "ȳ − b₁·x̄"}.get(problem.width, "ȳ − Σ bⱼ·x̄ⱼ")
        finding = f"The residuals sum to zero, so this is the bottom: b₀ = {formula}. "
    caveat = "A penalized intercept need not stop at the bottom, as it also counts in P. " * settings.penalized
    go = button("Move b₀ to the bottom", "bottom") if total else None
    line = [_line(problem, fit)] if problem.width <= 1 else []
    typed = boxes(problem, [fit], {"RSS": [element("span.rss", number(fit.rss, 6))]})
    return stacked(
        side_by_side(*line, chart.node(f"RSS is a parabola in b₀, lowest at {number(best)}.")),
        element("div.under", typed, caption(finding, caveat, go)),
    )


def one_line(paths: Paths, settings: Settings) -> Node:
    return stacked(_line(paths.problem, scores(paths.problem, settings)[0]))


def _line(problem: Problem, fit: Fit) -> Node:
    points = Points.of(problem)
    across, up = (
        extent(points.x, pad=0.15),
        extent(points.y.min() - y_range(problem) / 2, points.y.max() + y_range(problem) / 2),
    )
    x, y = points.x_axis(across), axis(up, points.y_name)
    chart = Chart("held", "Line A and its residuals", x, y, left=tick_room(up) + 20)
    chart.mark("stems", points.x, points.y, "--rss", to=fit.fitted[problem.drawn], width=1.5)
    chart.mark("line", across, fit.intercept + fit.slopes.sum() * np.array(across), COLORS[0], width=2.5, name="A")
    fitted = {"fitted by A": fit.fitted[problem.drawn]}
    chart.mark("dots", points.x, points.y, "--ink", size=9 if points.few else 4, names=points.names, readings=fitted)
    return chart.node(f"Line A, with b₀ = {number(fit.intercept)}, among the points.")
