"""The three main charts against λ."""

from typing import Any

import numpy as np

from explorer.charts.axes import Axis, Range, axis, extent, tick_room, widened
from explorer.charts.chart import LambdaChart, Moving, intercept_name, intercept_style
from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.model import Floats
from explorer.notation import count, number

_COLORED, _LABELLED = 6, 10
_NAMED = 24  # paths that are drawn one by one; with more, the lesser ones are one grey bundle
_BUNDLE_POINTS = 12_000
_TICK_PLACES = 2_000  # along the axis; knots that share one would be drawn on top of each other


def _low_chart(name: str, title: str, paths: Paths, y: Axis, *others: Axis) -> LambdaChart:
    """A chart that spends little on its axes. Its margins are the usual ones if they can be, so that two line up."""
    left = max(56, *(tick_room(each["range"]) for each in (y, *others)))
    chart = LambdaChart(name, title, paths.axis, y, left=left, right=94)
    chart.layout["xaxis"] = paths.axis.layout(titled=False)
    chart.layout["margin"]["b"] = 22
    return chart


def baseline_chart(paths: Paths, penalized: bool) -> Node:
    curves, mean = [path.scaled[:, 0] for path in paths], paths.problem.mean
    title, where = ("The baseline", "at the predictors' means") if paths.centred else ("The baseline b₀", "at x = 0")
    chart = _low_chart("baseline", title, paths, axis(widened(extent(*curves, mean, 0, pad=0.07)), nticks=6))
    chart.options["note"] = f"the prediction {where}" if paths.problem.width else "the whole prediction"
    chart.reference_line(mean)
    for each in (False, True):
        chart.curve(chart.x, curves[each], intercept_name(each), width=1.5, **intercept_style(each))
    # The emphasis is a mark, so that the toggle leaves the figure as it is.
    chart.mark("line", chart.x, curves[penalized], width=3.5, **intercept_style(penalized))
    for each in (not penalized, penalized):
        color = intercept_style(each)["color"]
        chart.mark(
            "dots", chart.now, Moving(curves[each]), color, size=14 if each == penalized else 9, symbol="diamond"
        )
    free = "free: always ȳ" if paths.centred or not paths.problem.width else "free: ends at ȳ"
    ends, names = [curves[0][-1], curves[1][-1], mean], [free, "penalized: to 0", f"ȳ = {number(mean)}"]
    chart.label(1.01, ends, names, ["--free", "--penalized", "--muted"])
    return chart.node(
        f"This is {chart.options['note']}. As λ grows, a free one {_course(curves[0])}, "
        f"and a penalized one {_course(curves[1])}."
    )


def tradeoff_chart(paths: Paths, penalized: bool) -> Node:
    path = paths[penalized]
    upper = _from_zero(path.objective, domain=[0.41, 1], nticks=5)
    lower = _from_zero(path.penalty, domain=[0, 0.35], nticks=4, anchor="x")
    chart = _low_chart("tradeoff", "RSS and the penalty", paths, upper, lower)
    chart.layout["yaxis2"] = lower
    chart.layout["xaxis"]["anchor"] = "y2"
    trades = "a worse fit (RSS) buys smaller coefficients (P)"
    chart.options["note"] = trades if path.penalty[0] else "there is nothing to shrink"
    for values, color, y in ((path.rss, "--rss", "y"), (path.penalty, "--penalty", "y2")):
        _shade(chart, np.zeros_like(values), values, color, y)
    _shade(chart, path.rss, path.objective, "--penalty", "y")
    chart.series(
        (path.objective, "objective Q", "--objective", "solid"),
        (path.rss, "RSS", "--rss", "solid"),
        (path.lambdas * path.penalty, "λ·P", "--penalty", "dash"),
    )
    chart.series((path.penalty, "penalty P", "--penalty", "solid"), axis="y2")
    return chart.node(f"As λ grows, RSS {_course(path.rss)}, and P {_course(path.penalty)}.")


def _course(values: Floats) -> str:
    first, last = number(values[0]), number(values[-1])
    if first != last:
        return f"goes from {first} to {last}"
    return f"stays at {first}" if number(values.min()) == number(values.max()) else f"leaves {first} and comes back"


def _from_zero(values: Floats, **more: Any) -> Axis:
    _, top = widened((0, 1.04 * float(values.max()) or 1.0))
    return axis((-0.05 * top, top), **more)


def _shade(chart: LambdaChart, low: Floats, high: Floats, color: str, y: str) -> None:
    around = np.append(chart.x, chart.x[::-1]), np.append(high, low[::-1])
    chart.mark("line", *around, color, alpha=0, fill=0.1, axis=y)


def paths_chart(paths: Paths, penalized: bool) -> Node:
    path, names = paths[penalized], paths.problem.design.names
    slopes = path.scaled[:, 1:]
    named = paths.prominent[: _NAMED if len(names) <= _NAMED else _COLORED]
    labels = [names[j] for j in named[:_LABELLED]]
    limits = slope_limits(paths, penalized)
    y = axis(limits, side="right", showticklabels=bool(names))
    chart = LambdaChart("paths", "The coefficient paths", paths.axis, y, left=24, right=tick_room(limits) + 4)

    notes = (
        ["standardized slopes at every λ" if paths.model.scaling == "standardize" else "each slope at every λ"]
        if names
        else ["no slopes here"]
    )
    if len(labels) < len(names):
        notes.append("choose a path to name it")
    if rest := paths.prominent[len(named) :]:
        chart.curve(*_bundle(chart.x, slopes[:, rest]), "", "--ghost", 1, bundle=[[j, names[j]] for j in rest])
    colors = [path_color(rank) for rank in range(len(named))]
    for rank, j in reversed(list(enumerate(named))):
        chart.curve(chart.x, slopes[:, j], names[j], colors[rank], 2.5 if rank < _COLORED else 1.2, predictor=j)
    if len(path.knots):
        notes.append("ticks: knots")
        places = paths.axis.place(path.knots)
        apart = np.unique(np.rint(places * _TICK_PLACES), return_index=True)[1]
        chart.mark("ticks", places[apart], limits[0], "--ink")
    if named:
        chart.mark("dots", chart.now, Moving(slopes[:, named]), "--muted", size=7, colors=colors, predictors=named)
        chart.label(0, slopes[0, named[:_LABELLED]], labels, colors, "left", leaders=True, predictors=named[:_LABELLED])
    chart.options["note"] = " · ".join(notes)
    knots = f", bending at {count(len(path.knots), 'knot')}" if len(path.knots) else ""
    return chart.node(f"{count(len(names), 'slope')} against λ{knots}. The largest: {', '.join(labels[:3]) or 'none'}.")


def slope_limits(paths: Paths, penalized: bool) -> Range:
    """The same for both intercept settings, unless that would flatten the paths of one."""
    each = [widened(extent(path.scaled[:, 1:], 0, pad=0.04)) for path in paths]
    both = extent(*each, pad=0)
    return both if np.ptp(both) <= 2 * np.ptp(each[penalized]) else each[penalized]


def path_color(rank: int) -> str:
    return f"--path{rank + 1}" if rank < _COLORED else "--muted"


def _bundle(x: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """Many paths as one line with gaps, without the points within a stretch at zero, and thinned if still too long."""
    stride = 1 + np.count_nonzero(slopes) // _BUNDLE_POINTS
    stops = np.unique(np.append(np.arange(0, len(x), stride), len(x) - 1))
    y = np.vstack([slopes[stops], np.full(slopes.shape[1], np.nan)]).T.ravel()
    moving = np.abs(y) > 0
    needed = moving | np.roll(moving, 1) | np.roll(moving, -1) | np.isnan(y)
    needed.reshape(slopes.shape[1], -1)[:, [0, -2]] = True  # every path reaches both ends
    return np.tile(np.append(x[stops], np.nan), slopes.shape[1])[needed], y[needed]
