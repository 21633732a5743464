"""The tables of live numbers: the totals, and the coefficients."""

import numpy as np

from explorer.charts.axes import shorten
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, scrolling, span, table, word
from explorer.model import Floats

_LISTED, _RANKED = 30, 14  # slopes in the table: all of them, or the largest if there are more
_BASELINE = "baseline at the means"


def readouts(paths: Paths, penalized: bool) -> Node:
    coefficients = scrolling("Coefficients", _coefficients(paths, penalized))
    return element("div.readouts", _totals(paths, penalized), coefficients)


def _totals(paths: Paths, penalized: bool) -> Node:
    path, problem = paths[penalized], paths.problem
    rows = [
        _row("lambda", "λ", live(path.lambdas, "lambda", digits=6)),
        _row("rss", "RSS", live(path.rss, "rss")),
        _row("penalty", "Penalty P", live(path.penalty, "penalty")),
        _row("penalty", "λ·P", live(path.lambdas * path.penalty)),
        _row("objective", "Objective Q", live(path.objective, "objective")),
        _row("plain", "Residual sum", live(path.residual_sum)),
    ]
    if path.freedom is not None:
        rows.append(_row("plain", "Degrees of freedom", live(path.freedom, digits=3)))
    if paths.model.penalty.sparse:
        kept = live(np.count_nonzero(path.slopes, axis=1))
        rows.append(_row("plain", "Non-zero slopes", span(kept, f" of {problem.width}")))
    if left_out := problem.design.left_out:
        rows.append(_row("plain", "Incomplete rows", f"{left_out:,} left out"))
    return table([], rows)


def _coefficients(paths: Paths, penalized: bool) -> Node:
    """Centring changes no slope, so only standardized ones get a column of their own."""
    path, names = paths[penalized], paths.problem.design.names
    standardized = paths.model.scaling == "standardize" and bool(names)

    def values(original: Floats, scaled: Floats) -> list[Node]:
        return [live(original), *[live(scaled)] * standardized]

    style = "penalized" if penalized else "free"
    rows = [_row(style, "b₀ intercept", live(path.intercepts, "intercept"), *[""] * standardized)]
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
