"""Two candidates against each other, and against the true minimum."""

from collections.abc import Sequence

import numpy as np

from explorer.charts.axes import axis, extent, tick_room
from explorer.charts.chart import Chart, Moving, intercept_style
from explorer.charts.controls import button
from explorer.charts.fit import Points, lines_of
from explorer.charts.layout import aside, caption, folded, stacked
from explorer.charts.paths import Paths
from explorer.charts.phrases import alike
from explorer.charts.scene import Node, cases, element, live, scrolling, span, table
from explorer.model import Fit, Floats, Model
from explorer.model.precision import SAME_VALUE
from explorer.model.shrinkage import visible_lambda
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.candidates.boxes import boxes
from explorer.views.candidates.lines import COLORS, NAMES, handle_positions, scores, tie

_ROWS = 12  # of the table, whose arithmetic is written out
_TIE_SHOWS = 5  # the axis widens for the usual λ until the tie is this many times nearer to 0 than its middle


def scene(paths: Paths, settings: Settings) -> Node:
    fits = scores(paths.problem, settings)
    objectives = [fit.rss + paths.lambdas * fit.penalty for fit in fits]
    lam = tie(*fits)
    telling = lam or max(fit.rss for fit in fits) / (max(fit.penalty for fit in fits) or 1) or 1
    opening = visible_lambda(paths.problem.summary, paths.model) or 0
    end = 2 * max(telling, min(opening, _TIE_SHOWS * lam) if lam else opening, paths.lambdas[0])
    halfway, top = (1.1 * max(fit.rss + at * fit.penalty for fit in fits) or 1 for at in (end / 2, end))
    charts = [_lines(paths, settings, fits)] if paths.problem.width <= 1 else []
    charts += [_bars(paths, settings, fits, halfway), _objectives(paths, settings, fits, end, top)]
    worked = {"RSS + λ × P": [_score(paths, settings.model, fit) for fit in fits]}
    typed = element("div", boxes(paths.problem, fits, worked), _scaled_units(settings.model) if paths.centred else None)
    by_row = [_by_row(paths, fit, name) for fit, name in zip(fits, NAMES, strict=True)]
    return stacked(
        element("div.charts.rivals", *charts, data_count=len(charts)),
        element("div.under", typed, _verdict(paths, settings, objectives, lam)),
        folded("The arithmetic, row by row", element("div.working", *by_row)),
    )


def _verdict(paths: Paths, settings: Settings, objectives: Sequence[Floats], lam: float | None) -> Node:
    a, b = objectives
    lower, higher = np.minimum(a, b), np.maximum(a, b)
    name = cases((a < b, "A"), otherwise="B")
    winner = cases(
        (np.isclose(a, b, rtol=SAME_VALUE, atol=0), span("A and B tie at Q = ", live(a), ". ")),
        (alike(a, b), span(name, " wins, but only just, with Q = ", live(lower), ". ")),
        otherwise=span(name, " wins, with Q = ", live(lower), " against ", live(higher), ". "),
    )
    least = paths[settings.penalized].objective
    best = cases(
        (np.isclose(lower, least, rtol=SAME_VALUE, atol=0), "No line does better. "),
        (alike(lower, least), "The best fit is barely better. "),
        otherwise="The best fit beats both. ",
    )
    if lam is None:
        same = np.allclose(a, b, rtol=SAME_VALUE, atol=0)
        return caption(winner, best, "They tie at every λ." if same else "No λ makes them tie.")
    where = f"λ = {number(lam, 6)}"
    to_tie = button(where, "tie") if lam >= paths.lambdas[0] else f"{where}, off the slider."
    return caption(winner, best, cases((paths.lambdas != lam, span("A and B tie at ", to_tie))))


def _score(paths: Paths, model: Model, fit: Fit) -> Node:
    """RSS + λ × P in numbers, with the terms of P if they are few."""
    held = model.penalized(fit.charged)
    terms = " + ".join(model.penalty.term.format(b=number(b), base=_signed(b)) for b in held)
    penalty = f"({terms})" if "+" in terms else terms
    penalty = penalty if 0 < len(penalty) <= 28 else number(fit.penalty)
    lam = live(paths.lambdas, digits=6)
    return span(element("span.rss", number(fit.rss)), " + ", lam, " × ", element("span.penalty", penalty))


def _scaled_units(model: Model) -> Node:
    """The boxes are in the table's units, and P is computed from the scaled coefficients."""
    verb = "counts" if model.penalty.sparse else "squares"
    slopes = "each slope × its predictor's standard deviation" if model.scaling == "standardize" else "each slope"
    baseline = ", and the baseline at the means" * model.penalize_intercept
    return aside(f"The boxes are in original units. P {verb} {slopes}{baseline}.")


def two_lines(paths: Paths, settings: Settings) -> Node:
    """The candidates with nothing that gives away which is better."""
    return stacked(_lines(paths, settings, scores(paths.problem, settings), bare=True))


def _lines(paths: Paths, settings: Settings, fits: Sequence[Fit], bare: bool = False) -> Node:
    points, handles = Points.of(paths.problem), handle_positions(paths.problem)
    own = np.array([np.append(fit.intercept, fit.slopes) for fit in fits])
    best = lines_of(paths[settings.penalized])
    across, heights = extent(handles, pad=0.12), points.along(own, handles.tolist())
    up = extent(extent(points.y, pad=0.3), extent(heights, pad=0.05), pad=0)
    x, y = points.x_axis(across), axis(up, points.y_name)
    chart = Chart("lines", "Two lines", x, y, left=tick_room(up) + 20, right=44)
    chart.mark("dots", points.x, points.y, "--ink", size=8 if points.few else 4, names=points.names)
    for line, name, shade, dash in zip(points.along(own, across), NAMES, COLORS, ("solid", "dash"), strict=True):
        chart.mark("line", across, line, shade, width=2.5, dash=dash, name=name)
    if bare:
        chart.label(across[1], points.along(own, across)[:, 1], NAMES, COLORS)
        return chart.node("The data with lines A and B.")
    chart.options["note"] = "drag the handles"
    ends, color = points.along(best, across), intercept_style(settings.penalized)["color"]
    chart.mark("line", across, Moving(ends), color, width=1.5, dash="dot", name="best")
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
    return chart.node("The data with lines A and B. Their coefficients can also be typed below.")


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
    parts = {"RSS": Moving(rss), "λ·P": Moving(objectives - rss), "Q": Moving(objectives)}
    chart.mark("bars", places, 0, "--rss", to=Moving(high), alpha=0, names=[*NAMES, "best"], readings=parts)
    chart.mark("bars", places, 0, "--rss", to=Moving(low))
    chart.mark("bars", places, Moving(low), "--penalty", to=Moving(high), alpha=0.55)
    for place in places:
        chart.label(place, Moving(high[:, place]), [""], ["--ink"], "atop", Moving(objectives[:, place]))
    middles = np.column_stack([(low[:, 2] + high[:, 2]) / 2, low[:, 2] / 2])
    chart.label(2.35, Moving(middles), ["λ·P", "RSS"], ["--penalty", "--rss"])
    return chart.node("Stacked bars of RSS and λ·P for A, B and the best fit. The table below gives the numbers.")


def _objectives(paths: Paths, settings: Settings, fits: Sequence[Fit], end: float, top: float) -> Node:
    best = paths.problem.path(settings.model, np.linspace(0, end, 61))
    lambdas, least = best.lambdas, best.objective
    x, y = axis((0, end), "λ", nticks=4), axis((0, top))
    chart = Chart("objectives", "Q against λ", x, y, left=tick_room((0, top)) + 4, right=44)
    color = intercept_style(settings.penalized)["color"]
    chart.curve(lambdas, least, "best", color, 2, "dot")
    for fit, name, shade, dash in zip(fits, NAMES, COLORS, ("solid", "dash"), strict=True):
        chart.curve([0, end], [fit.rss, fit.rss + end * fit.penalty], name, shade, dash=dash)
    chart.label(end, [*(fit.rss + end * fit.penalty for fit in fits), least[-1]], [*NAMES, "best"], [*COLORS, color])
    chart.mark("cursor", Moving(paths.lambdas), 0, "--muted")
    if (lam := tie(*fits)) is not None:
        height = fits[0].rss + lam * fits[0].penalty
        chart.mark("dots", lam, height, "--ink", size=10, name="tie")
        chart.label(lam, height, ["tie"], ["--ink"], "under")
    return chart.node("Each candidate's objective is a straight line in λ. The true minimum lies under both.")


def _by_row(paths: Paths, fit: Fit, name: str) -> Node:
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
    rows.append(["RSS", "", "", "", element("span.rss", number(fit.rss))])
    return scrolling(f"Arithmetic of {name}", table(["row", "y", f"fitted by {name}", "residual", "squared"], rows))


def _signed(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)
