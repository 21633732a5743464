"""The three main charts against λ. Their axes cover both intercept settings."""

import numpy as np

from explorer.charts.axes import SharedScale, axis, extent, shorten
from explorer.charts.chart import LambdaChart, Moving, intercept_name, intercept_style
from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.model import Floats
from explorer.notation import count, number

_COLORED, _LABELLED = 6, 10
_NAMED = 24  # paths that answer the pointer with a name; with more, the lesser ones are one grey bundle
_BUNDLE_POINTS = 12_000
_TICK_PLACES = 2_000  # along the axis; knots that share one would be drawn on top of each other


def baseline_chart(paths: Paths, penalized: bool) -> Node:
    curves, mean = [path.scaled[:, 0] for path in paths], paths.problem.mean
    title, where = ("The baseline", "at the predictors' means") if paths.centred else ("The baseline b₀", "at x = 0")
    chart = LambdaChart("baseline", title, paths.axis, axis(extent(*curves, mean, 0, pad=0.1), paths.symbol(0)))
    chart.options["note"] = f"the prediction {where}" if paths.problem.width else "the whole prediction"
    chart.reference_line(mean)
    chart.reference_line(0)
    for each in (False, True):
        chart.curve(chart.x, curves[each], intercept_name(each), width=1.5, **intercept_style(each))
    # The emphasis is a mark, so that the toggle leaves the figure as it is.
    chart.mark("line", chart.x, curves[penalized], width=3.5, **intercept_style(penalized))
    for each in (not penalized, penalized):
        color = intercept_style(each)["color"]
        chart.mark(
            "dots", chart.now, Moving(curves[each]), color, size=14 if each == penalized else 9, symbol="diamond"
        )
    ends = [curves[0][-1], curves[1][-1], mean]
    chart.label(1.01, ends, ["free", "penalized", f"ȳ = {number(mean)}"], ["--free", "--penalized", "--muted"])
    return chart.node(
        f"This is {chart.options['note']}. As λ grows, a free one goes from {number(curves[0][0])} to "
        f"{number(curves[0][-1])}, and a penalized one from {number(curves[1][0])} to {number(curves[1][-1])}."
    )


def tradeoff_chart(paths: Paths, penalized: bool) -> Node:
    path = paths[penalized]
    objectives = SharedScale(*(each.objective.max() for each in paths))
    penalties = SharedScale(*(each.penalty.max() for each in paths))
    chart = LambdaChart("tradeoff", "The trade-off", paths.axis, objectives.layout("RSS + λ·P", domain=[0.38, 1]))
    chart.layout["yaxis2"] = penalties.layout("P", ticks=2, domain=[0, 0.3], anchor="x")
    chart.layout["xaxis"] = paths.axis.layout() | {"anchor": "y2"}
    stretched = " · log-like axis" if objectives.compressed or penalties.compressed else ""
    chart.options["note"] = f"RSS never falls, P never rises{stretched}"
    chart.series(
        (objectives(path.objective), "objective", "--objective", "solid"),
        (objectives(path.rss), "RSS", "--rss", "solid"),
        (objectives(path.lambdas * path.penalty), "λ·P", "--penalty", "dash"),
    )
    chart.series((penalties(path.penalty), "penalty P", "--penalty", "solid"), axis="y2")
    return chart.node(
        f"As λ grows, RSS goes from {number(path.rss[0])} to {number(path.rss[-1])}, "
        f"and P from {number(path.penalty[0])} to {number(path.penalty[-1])}."
    )


def paths_chart(paths: Paths, penalized: bool) -> Node:
    path, names = paths[penalized], paths.problem.design.names
    slopes = path.scaled[:, 1:]
    named = paths.prominent[: _NAMED if len(names) <= _NAMED else _COLORED]
    labels = [shorten(names[j], 18) for j in named[:_LABELLED]]
    limits = extent(*(each.scaled[:, 1:] for each in paths), 0)
    gutter = 22 + int(6.2 * max(map(len, labels), default=4))
    y = axis(limits, side="right", showticklabels=bool(names))
    chart = LambdaChart("paths", "The coefficient paths", paths.axis, y, left=max(gutter, 52))

    notes = (
        ["per standard deviation" if paths.model.scaling == "standardize" else "slopes"]
        if names
        else ["no slopes here"]
    )
    if len(labels) < len(names):
        notes.append(f"{len(labels)} of {len(names)} named")
    if rest := paths.prominent[len(named) :]:
        chart.curve(*_bundle(chart.x, slopes[:, rest]), "others", "--ghost", 1, hoverinfo="skip")
    colors = [path_color(rank) for rank in range(len(named))]
    for rank, j in reversed(list(enumerate(named))):
        chart.curve(chart.x, slopes[:, j], names[j], colors[rank], 2.5 if rank < _COLORED else 1.2)
    if len(path.knots):
        notes.append("ticks: knots")
        places = paths.axis.place(path.knots)
        apart = np.unique(np.rint(places * _TICK_PLACES), return_index=True)[1]
        chart.mark("ticks", places[apart], limits[0], "--ink")
    if named:
        chart.mark("dots", chart.now, Moving(slopes[:, named]), "--muted", size=7, colors=colors)
        chart.label(0, slopes[0, named[:_LABELLED]], labels, colors, "left", leaders=True)
    chart.options["note"] = " · ".join(notes)
    knots = f", bending at {count(len(path.knots), 'knot')}" if len(path.knots) else ""
    return chart.node(f"{count(len(names), 'slope')} against λ{knots}. The largest: {', '.join(labels[:3]) or 'none'}.")


def path_color(rank: int) -> str:
    return f"--path{rank + 1}" if rank < _COLORED else "--muted"


def _bundle(x: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """Many paths as one line with gaps, without their stretches at zero, and thinned if still too long."""
    stride = 1 + np.count_nonzero(slopes) // _BUNDLE_POINTS
    stops = np.unique(np.append(np.arange(0, len(x), stride), len(x) - 1))
    y = np.vstack([slopes[stops], np.full(slopes.shape[1], np.nan)]).T.ravel()
    moving = np.abs(y) > 0
    needed = moving | np.roll(moving, 1) | np.roll(moving, -1) | np.isnan(y)
    return np.tile(np.append(x[stops], np.nan), slopes.shape[1])[needed], y[needed]
