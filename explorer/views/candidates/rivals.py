"""Two candidates against each other, and against the true minimum."""

from collections.abc import Sequence

import numpy as np

from explorer.charts.axes import axis, extent
from explorer.charts.chart import Chart, Moving, intercept_style
from explorer.charts.controls import button
from explorer.charts.fit import Points, lines_of
from explorer.charts.layout import caption, side_by_side, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, cases, element, live, scrolling, span, table
from explorer.model import Fit, Floats, Model
from explorer.model.precision import SAME_VALUE
from explorer.notation import number, subscript
from explorer.settings import Settings
from explorer.views.candidates.lines import COLORS, NAMES, handle_positions, scores, tie

_ROWS = 12  # of the table, whose arithmetic is written out
_CLASSES = ("first", "second")


def scene(paths: Paths, settings: Settings) -> Node:
    fits = scores(paths.problem, settings)
    objectives = [fit.rss + paths.lambdas * fit.penalty for fit in fits]
    lam = tie(*fits)
    telling = lam or max(fit.rss for fit in fits) / (max(fit.penalty for fit in fits) or 1) or 1
    end = 2 * max(telling, paths.lambdas[0])
    top = 1.1 * max(fit.rss + end * fit.penalty for fit in fits) or 1
    charts = [_lines(paths, settings, fits)] if paths.problem.width <= 1 else []
    charts += [_bars(paths, settings, fits, top), _objectives(paths, settings, fits, end, top)]
    arithmetic = [
        _arithmetic(paths, settings.model, *each) for each in zip(fits, NAMES, _CLASSES, objectives, strict=True)
    ]
    return stacked(_verdict(paths, settings, objectives, lam), side_by_side(*charts), side_by_side(*arithmetic))


def _verdict(paths: Paths, settings: Settings, objectives: Sequence[Floats], lam: float | None) -> Node:
    a, b = objectives
    least = paths[settings.penalized].objective

    def excess(objective: Floats) -> Node:
        return live(np.where(np.isclose(objective, least, rtol=SAME_VALUE, atol=0), 0, objective - least))

    winner = cases(
        (np.isclose(a, b, rtol=SAME_VALUE, atol=0), span("A and B tie at Q = ", live(a))),
        (a < b, span("A wins, with Q = ", live(a), " against ", live(b))),
        otherwise=span("B wins, with Q = ", live(b), " against ", live(a)),
    )
    ending = None
    if lam is not None:
        where = f"λ = {number(lam, 6)}"
        ending = span("They tie at ", button(where, "tie") if lam >= paths.lambdas[0] else f"{where}, off the slider.")
    never = "They tie at every λ." if np.allclose(a, b, rtol=SAME_VALUE, atol=0) else "No λ makes them tie."
    minimum = span(
        ". The true minimum is ", live(least), ": A is ", excess(a), " above it, and B is ", excess(b), " above it. "
    )
    return caption("At λ = ", live(paths.lambdas, digits=6), ", ", winner, minimum, ending or never)


def two_lines(paths: Paths, settings: Settings) -> Node:
    """The candidates with nothing that gives away which is better."""
    return stacked(_lines(paths, settings, scores(paths.problem, settings), bare=True))


def _lines(paths: Paths, settings: Settings, fits: Sequence[Fit], bare: bool = False) -> Node:
    points, handles = Points.of(paths.problem), handle_positions(paths.problem)
    own = np.array([np.append(fit.intercept, fit.slopes) for fit in fits])
    best = lines_of(paths[settings.penalized])
    across, heights = extent(handles, pad=0.12), points.along(own, handles.tolist())
    up = extent(extent(points.y, pad=0.3), extent(heights, pad=0.05), pad=0)
    chart = Chart("lines", "Two candidates", axis(across, points.x_name), axis(up, points.y_name), right=44)
    chart.points(points.x, points.y, "data", "--ink", 7 if len(points.y) <= 60 else 4)
    for line, shade, dash in zip(points.along(own, across), COLORS, ("solid", "dash"), strict=True):
        chart.mark("line", across, line, shade, width=2.5, dash=dash)
    if bare:
        chart.label(across[1], points.along(own, across)[:, 1], NAMES, COLORS)
        return chart.node("The data with lines A and B.")
    chart.options["note"] = "drag the handles"
    ends, color = points.along(best, across), intercept_style(settings.penalized)["color"]
    chart.mark("line", across, Moving(ends), color, width=1.5, dash="dot")
    labels = np.column_stack([np.tile(points.along(own, across)[:, 1], (len(ends), 1)), ends[:, 1]])
    chart.label(across[1], Moving(labels), [*NAMES, "best"], [*COLORS, color])
    shades = np.repeat(COLORS, 2).tolist()
    chart.mark(
        "handles",
        np.tile(handles, 2),
        heights.ravel(),
        "--ink",
        ids=[0, 1, 2, 3],
        colors=shades,
        message="move_candidate",
        only="y",
        ring=True,
    )
    return chart.node("The data with lines A and B. Their coefficients can also be typed above.")


def _bars(paths: Paths, settings: Settings, fits: Sequence[Fit], top: float) -> Node:
    path, places = paths[settings.penalized], np.arange(3)
    rss = np.column_stack(np.broadcast_arrays(*(fit.rss for fit in fits), path.rss))
    objectives = rss + paths.lambdas[:, None] * np.column_stack(
        np.broadcast_arrays(*(f.penalty for f in fits), path.penalty)
    )
    names = axis((-0.6, 2.6), tickvals=[0, 1, 2], ticktext=[*NAMES, "best"], showgrid=False, zeroline=False)
    chart = Chart("bars", "Q = RSS + λ·P", names, axis((0, 1.12), visible=False), left=8, right=48)
    # Once the tallest bar reaches the top, all shrink together, so that their heights can still be compared.
    unit = np.maximum(top, objectives.max(axis=1, keepdims=True))
    low, high = rss / unit, objectives / unit
    chart.reference_line(0)
    chart.mark("bars", places, 0, "--rss", to=Moving(low))
    chart.mark("bars", places, Moving(low), "--penalty", to=Moving(high), alpha=0.55)
    for place in places:
        chart.label(place, Moving(high[:, place]), [""], ["--ink"], "atop", Moving(objectives[:, place]))
    middles = np.column_stack([(low[:, 2] + high[:, 2]) / 2, low[:, 2] / 2])
    chart.label(2.35, Moving(middles), ["λ·P", "RSS"], ["--penalty", "--rss"])
    return chart.node("Stacked bars of RSS and λ·P for A, B and the best fit. The tables below give the numbers.")


def _objectives(paths: Paths, settings: Settings, fits: Sequence[Fit], end: float, top: float) -> Node:
    best = paths.problem.path(settings.model, np.linspace(0, end, 61))
    lambdas, least = best.lambdas, best.objective
    chart = Chart("objectives", "Objective against λ", axis((0, end), "λ"), axis((0, top)), right=44)
    color = intercept_style(settings.penalized)["color"]
    chart.curve(lambdas, least, "best", color, 2, "dot")
    for fit, name, shade, dash in zip(fits, NAMES, COLORS, ("solid", "dash"), strict=True):
        chart.curve([0, end], [fit.rss, fit.rss + end * fit.penalty], name, shade, dash=dash)
    chart.label(end, [*(fit.rss + end * fit.penalty for fit in fits), least[-1]], [*NAMES, "best"], [*COLORS, color])
    chart.mark("cursor", Moving(paths.lambdas), 0, "--muted")
    if (lam := tie(*fits)) is not None:
        height = fits[0].rss + lam * fits[0].penalty
        chart.points([lam], [height], "tie", "--ink", 10)
        chart.label(lam, height, [f"tie at {number(lam, 6)}"], ["--ink"], "under")
    return chart.node("Each candidate's objective is a straight line in λ. The true minimum lies under both.")


def _arithmetic(paths: Paths, model: Model, fit: Fit, name: str, style: str, objective: Floats) -> Node:
    design = paths.problem.design

    def worked(row: int) -> str:
        products = (f"{_signed(b)}×{_signed(x)}" for b, x in zip(fit.slopes, design.X[row], strict=True))
        steps = " + ".join([number(fit.intercept), *products]) + " = " if 0 < len(fit.slopes) <= 2 else ""
        return steps + number(fit.fitted[row])

    rows: list[list[Node]] = [
        [str(design.rows[row] + 1), number(design.y[row]), worked(row), number(residual), number(residual**2)]
        for row, residual in enumerate(fit.residuals[:_ROWS])
    ]
    if len(rest := fit.residuals[_ROWS:]):
        rows.append([f"{len(rest):,} more", "", "", number(rest.sum()), number(np.square(rest).sum())])
    terms = [model.penalty.term.format(b=number(b), base=_signed(b)) for b in model.penalized(fit.charged)]
    line = ", ".join(f"b{subscript(j)} = {number(b)}" for j, b in enumerate([fit.intercept, *fit.slopes]))
    return element(
        "div.working",
        element(f"p.{style}", element("strong", f"{name}: "), line),
        scrolling(f"Arithmetic of {name}", table(["row", "y", "fitted", "residual", "squared"], rows)),
        element("p.rss", f"RSS = {number(fit.rss)}, the sum of the squares"),
        element("p.penalty", f"P = {' + '.join(terms) or 'nothing'} = {number(fit.penalty)}"),
        element(
            "p",
            f"Q = {number(fit.rss)} + ",
            live(paths.lambdas, digits=6),
            f" × {number(fit.penalty)} = ",
            live(objective),
        ),
    )


def _signed(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)
