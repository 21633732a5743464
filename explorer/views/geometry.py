"""Geometry: where the smallest RSS contour touches the penalty's region."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.caching import cached_property
from explorer.charts.axes import Range, axis, extent, shorten, tick_room
from explorer.charts.chart import Chart, Moving, intercept_name, intercept_style
from explorer.charts.controls import button, dropdown, labelled
from explorer.charts.layout import aside, caption, stacked, with_panel
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, cases, element, live, span
from explorer.model import Floats
from explorer.model.penalties.penalty import CIRCLE, Outline
from explorer.model.shrinkage import visible_lambda
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.examples import example
from explorer.views.view import View

_STRIP = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]])
_FEET = {"data": "feet", "view": "geometry", "lam": 20}


@dataclass(frozen=True)
class Plane:
    """Two scaled coefficients. At each stop the contour through the fit is centre + radius·ellipse."""

    pair: list[int]
    solutions: Floats
    centres: Floats
    radii: Floats
    ellipse: Floats
    outline: Outline
    region: str
    opening: int  # the stop at which this table usually opens

    @property
    def is_strip(self) -> bool:
        return self.region == "strip"

    @cached_property
    def ranges(self) -> list[Range]:
        """Room for every region and centre, and for the contours that do not dwarf them, above all the opening one."""
        reach = self._reaches.max(axis=0)
        if self.is_strip:
            held = np.column_stack([self.solutions[[0, -1], 0], [reach[1], -reach[1]]])
        else:
            held = np.array([reach, -reach])
        held = np.vstack([held, self.centres])
        halves = self.radii[:, None] * np.abs(self.ellipse).max(axis=0)
        corners = np.array([self.centres - halves, self.centres + halves])
        beyond = np.maximum(held.min(axis=0) - corners, corners - held.max(axis=0)).max(axis=(0, 2))
        room = 10 if self.is_strip else np.where(np.arange(len(beyond)) <= self.opening, 1, 0.1)
        near = beyond <= room * np.ptp(held, axis=0).max()
        return [extent(held[:, k], corners[:, near, k], pad=0.04) for k in (0, 1)]

    @cached_property
    def lengths(self) -> Floats:
        """Of the axes. Only a strip keeps its shape without equal units on both."""
        lengths = np.ptp(self.ranges, axis=1)
        return np.asarray(lengths if self.is_strip else np.full(2, lengths.max()))

    @cached_property
    def clarity(self) -> Floats:
        """At each stop, the share of the chart that the smaller of the contour and the region spans."""
        contours = self.radii * (np.abs(self.ellipse) / self.lengths).max()
        return np.asarray(2 * np.minimum(contours, self._reaches[:, 1] / self.lengths[1]))

    @cached_property
    def _reaches(self) -> Floats:
        """How far the region goes along each axis, at each stop."""
        return np.asarray(np.tensordot(self.outline.weights, self.outline.shapes, 1).max(axis=1))


def chosen_pair(paths: Paths, settings: Settings) -> list[int]:
    width = paths.problem.width
    if width == 1:
        return [0, 1]
    valid = len(set(settings.plane)) == len(settings.plane) == 2 and all(1 <= j <= width for j in settings.plane)
    return list(settings.plane) if valid else sorted(j + 1 for j in _usual_pair(paths))


def _usual_pair(paths: Paths) -> list[int]:
    """Of the predictors with the larger slopes on their own, the one that the lasso keeps longest, and a weaker one.

    Then the diamond tends to be touched first on a side and later at a corner, and every method has the same plane.
    """
    summary = paths.problem.summary
    columns = summary.factor[:, :-1] / summary.units(paths.model.scaling)
    products, squares = summary.factor[:, -1] @ columns, np.square(columns).sum(axis=0)
    alone = np.abs(products) / np.where(squares > 0, squares, 1)
    larger = np.argsort(-alone, kind="stable")[: max(5, 2 * len(alone) // 3)].tolist()
    first = max(larger, key=lambda j: abs(products[j]))
    explained = paths[False].scaled[0, 1:] * products  # each one's part of what least squares explains
    weaker = np.abs(products) < 0.8 * abs(products[first])
    return [first, max((j for j in larger if j != first), key=lambda j: (weaker[j], explained[j]))]


def plane(paths: Paths, settings: Settings) -> Plane:
    """A free b0 off the plane is refitted at every point. Other coefficients off it are held at the fit."""
    path, pair = paths[settings.penalized], chosen_pair(paths, settings)
    with_intercept = settings.penalized or 0 in pair
    system = paths.problem.summary.system(replace(paths.model, penalize_intercept=with_intercept))
    columns = [j - (not with_intercept) for j in pair]
    gradient = system.gradient(path.scaled if with_intercept else path.scaled[:, 1:])[:, columns]

    _, values, directions = np.linalg.svd(np.vstack([system.matrix[:, columns], np.zeros((2, 2))]), full_matrices=False)
    real = values > 1e-9 * values[0]  # along a flat direction the contours are parallel lines
    values = np.where(real, values, 1e-4 * values[0] or 1.0)
    offsets = real * (-gradient / 2 @ directions.T) / values
    solutions = path.scaled[:, pair]

    centres, ellipse = solutions + offsets / values @ directions, CIRCLE / values @ directions
    penalty = paths.model.penalty
    if settings.penalized or 0 not in pair:
        outline, region = penalty.outline(penalty.value(solutions).sum(axis=1)), penalty.region
    else:  # only the slope is limited
        endless = 100 * (np.abs(solutions).max() or 1)
        weights = np.column_stack([np.full(len(solutions), endless), np.abs(solutions[:, 1])])
        outline, region = Outline(weights, np.array([_STRIP * [1, 0], _STRIP * [0, 1]])), "strip"
    opening = int(paths.lambdas.searchsorted(visible_lambda(paths.problem.summary, paths.model) or 0))
    radii = np.linalg.norm(offsets, axis=1)
    return Plane(pair, solutions, centres, radii, ellipse, outline, region, opening)


def scene(paths: Paths, settings: Settings) -> Node:
    feet = example("See the disc and the diamond, on two predictors", _FEET, paths, settings)
    if not paths.problem.width:
        return stacked(aside("With no predictors there is only b₀, so there is no plane to draw."), feet)
    shape, path = plane(paths, settings), paths[settings.penalized]
    meanings = ["at the means" if paths.centred else "intercept", *paths.problem.design.names]
    names = [f"{paths.symbol(j)} {meanings[j]}" for j in shape.pair]
    first, second = (span(f"{paths.symbol(j)} = ", live(path.scaled[:, j])) for j in shape.pair)
    units = ", per standard deviation" * (paths.model.scaling == "standardize" and 0 not in shape.pair)
    return stacked(
        with_panel(
            _chart(paths, settings, shape, names),
            caption(_contact(paths, shape, meanings)),
            _key("rss", "The blue contour", " joins the points with the same RSS as the fit."),
            _key("penalty", f"The shaded {shape.region}", " holds those with a penalty P no larger than the fit's."),
            _key(intercept_name(settings.penalized), "The fit", " is at ", first, " and ", second, f"{units}."),
            aside("The dotted line is its path as λ changes."),
            feet if shape.is_strip else None,
            element("p", _clearer(paths, shape)),
        )
    )


def _key(style: str, name: str, *words: Node) -> Node:
    return element("p", element(f"strong.{style}", name), *words)


def _chart(paths: Paths, settings: Settings, shape: Plane, names: list[str]) -> Node:
    (across, up), color = shape.ranges, intercept_style(settings.penalized)["color"]
    title = "Where RSS meets the penalty"
    chart = Chart("geometry", title, axis(across, names[0]), axis(up, names[1]), left=tick_room(up) + 28, right=48)
    width, path = paths.problem.width, paths[settings.penalized]
    chart.options["axisPredictors"] = {name: j - 1 for name, j in zip("xy", shape.pair, strict=True)}
    held = [*["the intercept"] * (settings.penalized and width > 1), *["the other slopes"] * (width > 2)]
    chart.options["equalAxes"] = not shape.is_strip
    chart.options["note"] = f"a slice with {' and '.join(held)} as fitted" if held else ""

    def contour(radii: Floats, shade: str, **style: Any) -> None:
        frames = [np.column_stack([shape.centres[:, k], radii]) for k in (0, 1)]
        x, y = (Moving(frames[k], np.column_stack([np.ones(len(CIRCLE)), shape.ellipse[:, k]])) for k in (0, 1))
        chart.mark("line", x, y, shade, **style)

    x, y = (Moving(shape.outline.weights, shape.outline.shapes[:, :, k].T) for k in (0, 1))
    edge = {"penalty P": Moving(path.penalty)}
    chart.mark("line", x, y, "--penalty", width=2.5, fill=0.12, name=f"the {shape.region}'s edge", readings=edge)
    for share in (1 / 3, 2 / 3):
        contour(share * shape.radii, "--rss", width=1, alpha=0.45)
    contour(shape.radii, "--rss", width=2.5, fill=0.07, name="the fit's contour", readings={"RSS": Moving(path.rss)})
    x_path, y_path = shape.solutions.T
    chart.mark("line", x_path, y_path, color, width=2, dash="dot", name="a fit", readings={"λ": paths.lambdas})
    # The fit's name goes into the region, and the centre's to the far side, so that neither covers the contact.
    outward = np.where(shape.centres.mean(axis=0) < 0, -1, 1) * shape.lengths
    for points, step, name, shade, style in (
        (shape.centres, outward * [0.09, 0.06], "smallest RSS", "--rss", {"size": 7}),
        (shape.solutions, outward * [-0.09, -0.04], "the fit", color, {"size": 14, "symbol": "diamond"}),
    ):
        ends = np.clip(points + step, *np.transpose(shape.ranges))
        x, y = (Moving(np.column_stack([points[:, k], ends[:, k]])) for k in (0, 1))
        chart.mark("line", x, y, shade, width=0.8)
        chart.mark("dots", Moving(points[:, 0]), Moving(points[:, 1]), shade, name=name, **style)
        chart.label(Moving(ends[:, 0]), Moving(ends[:, 1]), [name], [shade], "right" if step[0] > 0 else "left")
    return chart.node(f"The plane of {names[0]} and {names[1]}, with a {shape.region}.")


def _contact(paths: Paths, shape: Plane, meanings: list[str]) -> Node:
    """Where the contour touches the region, and what follows from that."""
    sparse, zero = paths.model.penalty.sparse, shape.solutions == 0
    at_start = paths.lambdas == 0, "At λ = 0 the penalty has no weight, so the fit has the smallest RSS."
    if shape.is_strip:
        return cases(
            at_start,
            (zero[:, 1], "The slope is exactly zero, so the strip has closed to a line."),
            otherwise="The fit is where the growing contour first touches the strip. It is a strip because the "
            "intercept is free: only the slope is limited.",
        )
    touches = "The fit is where the growing contour first touches the shaded region"
    intercept = "baseline at the means" if paths.centred else "intercept"
    names = [f"slope of {shorten(meanings[j], 60)}" if j else intercept for j in shape.pair]
    corner = f"{touches}: here, at a corner. Corners stick out and lie on the axes, which is why"
    corners = [(zero[:, k] & sparse, f"{corner} the {name} is exactly zero.") for k, name in enumerate(names)]
    return cases(
        at_start,
        (zero.all(axis=1), "Both coefficients are exactly zero, so the shaded region has shrunk to a point."),
        *corners,
        (zero.any(axis=1), f"{touches}, which here happens to be on an axis."),
        (sparse, f"{touches}: here, on a side, where neither coefficient is zero. At a corner, one would be."),
        otherwise=f"{touches}. A disc has no corners to catch it on an axis, so neither coefficient is zero.",
    )


def _clearest(paths: Paths, shape: Plane) -> int:
    """The stop, of those with a short λ, at which both shapes are largest."""
    return int((shape.clarity * [float(f"{lam:.2g}") == lam for lam in paths.lambdas]).argmax())


def _clearer(paths: Paths, shape: Plane) -> Node:
    best = _clearest(paths, shape)
    go = button(f"λ = {number(paths.lambdas[best])}", "clearest")
    return cases((shape.clarity < min(0.1, shape.clarity[best] / 1.5), span("Both shapes are easier to see at ", go)))


def actions(paths: Paths, settings: Settings) -> dict[str, dict[str, float]]:
    if not paths.problem.width:
        return {}
    return {"clearest": {"lam": float(paths.lambdas[_clearest(paths, plane(paths, settings))])}}


def controls(paths: Paths, settings: Settings) -> list[Node]:
    """Choosing the slope that is on the other axis swaps the two."""
    if paths.problem.width <= 2:
        return []
    names = {j: f"{paths.symbol(j)} {name}" for j, name in enumerate(paths.problem.design.names, 1)}
    x, y = chosen_pair(paths, settings)
    options = {
        "Across": {f"{j}_{x if j == y else y}": name for j, name in names.items()},
        "Up": {f"{y if j == x else x}_{j}": name for j, name in names.items()},
    }
    return [labelled(label, dropdown(label, "plane", each, f"{x}_{y}")) for label, each in options.items()]


VIEW = View("Geometry", ("penalized", "plane", "projector"), scene, controls, actions)
