"""The coefficients: their paths along λ, and their values at this one."""

import numpy as np

from explorer.charts.axes import shorten
from explorer.charts.curves import paths_chart
from explorer.charts.layout import side_by_side, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, scrolling, table, word
from explorer.model import Floats
from explorer.settings import Settings
from explorer.views.view import View

_LISTED, _RANKED = 30, 14  # slopes in the table: all of them, or the largest if there are more
_BASELINE = "baseline at the means"


def scene(paths: Paths, settings: Settings) -> Node:
    return stacked(side_by_side(bars(paths, settings.penalized), paths_chart(paths, settings.penalized)))


def bars(paths: Paths, penalized: bool) -> Node:
    return scrolling("Coefficients", _coefficients(paths, penalized))


def _coefficients(paths: Paths, penalized: bool) -> Node:
    """Centring changes no slope, so only standardized ones get a column of their own."""
    path, names = paths[penalized], paths.problem.design.names
    standardized = paths.model.scaling == "standardize" and bool(names)

    def values(original: Floats, scaled: Floats) -> list[Node]:
        return [live(original), *[live(scaled)] * standardized]

    style = "penalized" if penalized else "free"
    rows = [_row(style, "b₀ intercept", live(path.intercepts), *[""] * standardized)]
    if paths.centred:
        name = element(f"span.{style}", "baseline" if standardized else _BASELINE, title=_BASELINE)
        rows.append([name, *[""] * standardized, live(path.scaled[:, 0])])
    labels = [f"{paths.symbol(j)} {shorten(name, 15 if standardized else 26)}" for j, name in enumerate(names, 1)]
    slopes = path.scaled[:, 1:]
    if len(names) <= _LISTED:
        for j, name in enumerate(names):
            rows.append([element("span", labels[j], title=name), *values(path.slopes[:, j], slopes[:, j])])
    else:
        stops = np.arange(len(slopes))
        for ranked in np.argsort(-np.abs(slopes), axis=1, kind="stable")[:, :_RANKED].T:
            rows.append([word(ranked, labels), *values(path.slopes[stops, ranked], slopes[stops, ranked])])
    more = f"The largest {_RANKED} of {len(names)} at this λ. Download has them all." if len(names) > _LISTED else None
    return table(["", "original units", *["standardized"] * standardized], rows, more)


def _row(style: str, name: str, *values: Node) -> list[Node]:
    return [element(f"span.{style}", name), *values]


VIEW = View("Coefficients", ("penalized",), scene)
