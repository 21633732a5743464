"""Geometry: where the smallest RSS contour touches the penalty's region."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.charts.axes import axis, extent, shorten
from explorer.charts.chart import Chart, Moving, intercept_style
from explorer.charts.controls import dropdown, labelled
from explorer.charts.layout import aside, caption, side_by_side, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, cases, element, live, span
from explorer.model import Floats
from explorer.model.penalties.penalty import CIRCLE, Outline
from explorer.settings import Settings
from explorer.views.view import View

_STRIP = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]])


@dataclass(frozen=True)
class Plane:
    """Two scaled coefficients. At each stop the contour through the fit is centre + radius·ellipse."""

    pair: list[int]
    solutions: Floats
    centres: Floats
    radii: Floats
    ellipse: Floats
    sizes: Floats  # what the pair adds to P
    outline: Outline
    region: str


def chosen_pair(paths: Paths, settings: Settings) -> list[int]:
    width = paths.problem.width
    if width == 1:
        return [0, 1]
    valid = len(set(settings.plane)) == len(settings.plane) == 2 and all(1 <= j <= width for j in settings.plane)
    return list(settings.plane) if valid else sorted(j + 1 for j in paths.prominent[:2])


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
        sizes = penalty.value(solutions).sum(axis=1)
        outline, region = penalty.outline(sizes), penalty.region
    else:  # only the slope is limited
        sizes, endless = penalty.value(solutions[:, 1]), 100 * (np.abs(solutions).max() or 1)
        weights = np.column_stack([np.full(len(sizes), endless), np.abs(solutions[:, 1])])
        outline, region = Outline(weights, np.array([_STRIP * [1, 0], _STRIP * [0, 1]])), "strip"
    return Plane(pair, solutions, centres, np.linalg.norm(offsets, axis=1), ellipse, sizes, outline, region)


def scene(paths: Paths, settings: Settings) -> Node:
    width = paths.problem.width
    if not width:
        return stacked(aside("With no predictors there is only b₀, so there is no plane to draw."))
    shape, color = plane(paths, settings), intercept_style(settings.penalized)["color"]
    meanings = ["at the means" if paths.centred else "intercept", *paths.problem.design.names]
    names = [f"{paths.symbol(j)} {shorten(meanings[j], 24)}" for j in shape.pair]
    both = np.vstack([path.scaled[:, shape.pair] for path in paths])
    far = float(np.abs(both).max()) or 1.0
    margin = far / 4 if width == 1 else far  # an intercept is often far larger than its slope
    across, up = (extent(both[:, k], -margin, margin, pad=0.1) for k in (0, 1))
    chart = Chart("geometry", "RSS contours and the penalty's region", axis(across, names[0]), axis(up, names[1]))
    chart.options["equalAxes"] = True
    held = [*["the intercept"] * (settings.penalized and width > 1), *["the other slopes"] * (width > 2)]
    chart.options["note"] = f"a slice with {' and '.join(held)} as fitted" if held else "equal axes"

    def contour(radii: Floats, shade: str, line_width: float) -> None:
        frames = [np.column_stack([shape.centres[:, k], radii]) for k in (0, 1)]
        x, y = (Moving(frames[k], np.column_stack([np.ones(len(CIRCLE)), shape.ellipse[:, k]])) for k in (0, 1))
        chart.mark("line", x, y, shade, width=line_width)

    for share in (0.2, 0.4, 0.6, 0.8, 1):
        contour(np.full(len(shape.radii), share * shape.radii.max()), "--ghost", 1)
    x, y = (Moving(shape.outline.weights, shape.outline.shapes[:, :, k].T) for k in (0, 1))
    chart.mark("line", x, y, "--penalty", width=2.5, fill=0.12)
    contour(shape.radii, "--rss", 2.5)
    chart.curve(shape.solutions[:, 0], shape.solutions[:, 1], "the fit at every λ", color, 2, "dot")
    centre, fit = ([Moving(points[:, k]) for k in (0, 1)] for points in (shape.centres, shape.solutions))
    chart.mark("dots", centre[0], centre[1], "--rss", size=7)
    chart.mark("dots", fit[0], fit[1], color, size=14, symbol="diamond")
    chart.label(centre[0], centre[1], ["smallest RSS"], ["--rss"], "over")
    chart.label(fit[0], fit[1], ["fit"], [color], "under")

    region = shape.region
    why = " It is a strip because the intercept is free: only the slope is limited." if region == "strip" else ""
    corner = (shape.solutions == 0).any(axis=1) & (paths.model.penalty.sparse and region != "strip")
    tiny = shape.radii * np.abs(shape.ellipse).max() < far / 30
    contact = cases(
        (shape.sizes == 0, "The region has shrunk to nothing."),
        (paths.lambdas == 0, "At λ = 0 the fit is the centre of the contours."),
        (
            tiny & (paths.lambdas < paths.lambdas[~tiny].max(initial=0)),
            "The contour is still tiny: raise λ to see it grow.",
        ),
        (tiny, "The contour is too small to see at this scale."),
        (corner, "They meet at a corner, where one coefficient is exactly zero."),
        otherwise="They touch without crossing: no point of the region has a smaller RSS.",
    )
    first, second = (span(f"{paths.symbol(j)} = ", live(shape.solutions[:, k])) for k, j in enumerate(shape.pair))
    point = span("The fit is at ", first, " and ", second, ". ")
    legend = element(
        "div.view.beside",
        element(
            "p",
            element("strong.rss", "The blue contour"),
            " joins the coefficients with the same RSS as the fit. RSS falls towards its centre.",
        ),
        element(
            "p",
            element("strong.penalty", f"The shaded {region}"),
            f" holds those with a penalty P no larger than the fit's.{why}",
        ),
        caption(point, contact),
    )
    return stacked(side_by_side(chart.node(f"The plane of {names[0]} and {names[1]}, with a {region}."), legend))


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


VIEW = View("Geometry", ("penalized", "plane"), scene, controls)
