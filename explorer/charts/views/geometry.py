"""Geometry: where the smallest RSS contour touches the penalty's region."""

from dataclasses import dataclass

import numpy as np

from explorer.charts.axes import axis, extent, shorten
from explorer.charts.chart import Chart, Moving, intercept_style
from explorer.charts.scene import Node, cases, element, live, span
from explorer.charts.study import Study
from explorer.charts.views.layout import aside, caption, side_by_side, view
from explorer.model import Floats, Model
from explorer.notation import subscript
from explorer.settings import Settings

_TURN = np.linspace(0, 2 * np.pi, 241)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
_STRIP = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]])


@dataclass(frozen=True)
class Plane:
    """Two charged coefficients. At each stop the contour is centre + radius·ellipse, the region size·outline."""

    pair: list[int]
    solutions: Floats
    centres: Floats
    radii: Floats
    ellipse: Floats
    sizes: Floats  # along each axis
    outline: Floats


def chosen_pair(study: Study, settings: Settings) -> list[int]:
    width = study.sample.width
    if width == 1:
        return [0, 1]
    valid = len(set(settings.plane)) == len(settings.plane) == 2 and all(1 <= j <= width for j in settings.plane)
    return list(settings.plane) if valid else sorted(j + 1 for j in study.prominent[:2])


def plane(study: Study, settings: Settings) -> Plane:
    """A free b0 off the plane is refitted at every point. Other coefficients off it are held at the fit."""
    path, pair = study.paths[settings.penalized], chosen_pair(study, settings)
    with_intercept = settings.penalized or 0 in pair
    system = study.sample.summary.system(Model(study.method, with_intercept, study.scaling))
    columns = [j - (not with_intercept) for j in pair]
    pull = system.pull(path.charged if with_intercept else path.charged[:, 1:])[:, columns]

    _, values, directions = np.linalg.svd(np.vstack([system.matrix[:, columns], np.zeros((2, 2))]), full_matrices=False)
    real = values > 1e-9 * values[0]  # along a flat direction the contours are parallel lines
    values = np.where(real, values, 1e-4 * values[0] or 1.0)
    offsets = real * (pull / 2 @ directions.T) / values
    solutions = path.charged[:, pair]

    strip = not settings.penalized and 0 in pair
    size = np.linalg.norm(solutions[:, 1:] if strip else solutions, ord=2 if study.method == "ridge" else 1, axis=1)
    sizes = np.column_stack([size, size])
    if strip:
        sizes[:, 0] = 100 * (np.abs(solutions).max() or 1)
    outline = _STRIP if strip else _CIRCLE if study.method == "ridge" else _DIAMOND
    centres, ellipse = solutions + offsets / values @ directions, _CIRCLE / values @ directions
    return Plane(pair, solutions, centres, np.linalg.norm(offsets, axis=1), ellipse, sizes, outline)


def geometry(study: Study, settings: Settings) -> Node:
    width = study.sample.width
    if not width:
        return view(aside("With no predictors there is only b₀, so there is no plane to draw."))
    shape, color = plane(study, settings), intercept_style(settings.penalized)["color"]
    names = [f"b{subscript(j)} {shorten(['intercept', *study.sample.design.names][j], 24)}" for j in shape.pair]
    both = np.vstack([path.charged[:, shape.pair] for path in study.paths])
    far = float(np.abs(both).max()) or 1.0
    margin = far / 4 if width == 1 else far  # an intercept is often far larger than its slope
    across, up = (extent(both[:, k], -margin, margin, pad=0.1) for k in (0, 1))
    chart = Chart("geometry", "RSS contours and the penalty's region", axis(across, names[0]), axis(up, names[1]))
    chart.options["equalAxes"] = True
    held = [*["b₀"] * (settings.penalized and width > 1), *["the other slopes"] * (width > 2)]
    chart.options["note"] = f"a slice with {' and '.join(held)} as fitted" if held else "equal axes"

    def contour(radii: Floats, shade: str, line_width: float) -> None:
        frames = [np.column_stack([shape.centres[:, k], radii]) for k in (0, 1)]
        x, y = (Moving(frames[k], np.column_stack([np.ones(len(_TURN)), shape.ellipse[:, k]])) for k in (0, 1))
        chart.mark("line", x, y, shade, width=line_width)

    for share in (0.2, 0.4, 0.6, 0.8, 1):
        contour(np.full(len(shape.radii), share * shape.radii.max()), "--ghost", 1)
    x, y = (Moving(shape.sizes[:, k], shape.outline[:, k, None]) for k in (0, 1))
    chart.mark("line", x, y, "--penalty", width=2.5, fill=0.12)
    contour(shape.radii, "--rss", 2.5)
    chart.curve(shape.solutions[:, 0], shape.solutions[:, 1], "the fit at every λ", color, 2, "dot")
    centre, fit = ([Moving(points[:, k]) for k in (0, 1)] for points in (shape.centres, shape.solutions))
    chart.mark("dots", centre[0], centre[1], "--rss", size=7)
    chart.mark("dots", fit[0], fit[1], color, size=14, symbol="diamond")
    chart.label(centre[0], centre[1], ["smallest RSS"], ["--rss"], "over")
    chart.label(fit[0], fit[1], ["fit"], [color], "under")

    region = "strip" if shape.outline is _STRIP else "disc" if study.method == "ridge" else "diamond"
    why = " It is a strip because b₀ is free: only the slope is limited." if region == "strip" else ""
    corner = (shape.solutions == 0).any(axis=1) & (region == "diamond")
    contact = cases(
        (~shape.sizes[:, 1].astype(bool), "The region has shrunk to nothing."),
        (study.lambdas == 0, "At λ = 0 the fit is the centre of the contours."),
        (shape.radii * np.abs(shape.ellipse).max() < far / 30, "The contour is still tiny: raise λ to see it grow."),
        (corner, "They meet at a corner, where one coefficient is exactly zero."),
        otherwise="They touch without crossing: no point of the region has a smaller RSS.",
    )
    first, second = (span(f"b{subscript(j)} = ", live(shape.solutions[:, k])) for k, j in enumerate(shape.pair))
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
            f" holds those with a size P no larger than the fit's.{why}",
        ),
        caption(point, contact),
    )
    return view(side_by_side(chart.node(f"The plane of {names[0]} and {names[1]}, with a {region}."), legend))
