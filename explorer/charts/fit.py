"""The fit itself: a line through the points, a baseline among values, or observed against fitted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts.axes import Range, axis, extent, round_step, widened
from explorer.charts.chart import Chart, Moving, intercept_style
from explorer.charts.paths import Paths, Problem, reference_name
from explorer.charts.scene import Node
from explorer.model import Floats, Path
from explorer.notation import count, number
from explorer.settings import Settings


@dataclass(frozen=True)
class Points:
    """The drawn rows, in the coordinates of one picture."""

    X: Floats
    y: Floats
    rows: Floats  # their numbers in the table, from 1
    x_name: str
    y_name: str
    mean: float
    at_zero: str = "b₀"  # what the fit's height at x = 0 is called

    @classmethod
    def of(cls, problem: Problem) -> "Points":
        design, drawn = problem.design, problem.drawn
        x_name = {0: "row", 1: "".join(design.names[:1])}.get(problem.width, "fitted")
        return cls(
            design.X[drawn],
            design.y[drawn],
            np.asarray(design.rows[drawn] + 1, dtype=float),
            x_name,
            design.response_name,
            problem.mean,
        )

    @property
    def width(self) -> int:
        return int(self.X.shape[1])

    @property
    def x(self) -> Floats:
        return self.X[:, 0] if self.width else self.rows

    def fitted(self, lines: Floats, within: Range) -> Moving:
        return Moving(lines, np.column_stack([np.ones(len(self.X)), self.X]), within)

    def along(self, lines: Floats, x: Sequence[float]) -> Floats:
        """The height of each line at some x, with one predictor or none."""
        return np.asarray(lines[:, :1] + np.outer(lines[:, 1:].sum(axis=1), x))

    @property
    def far_from_zero(self) -> bool:
        """Whether y = 0 is so far away that an axis which reached it would squash the points."""
        return _far_from_zero(self.y, 4 if self.width > 1 else 8)  # a line's intercept is worth more room

    def ranges(self, *fits: Floats, pad: float = 0.07) -> tuple[Range, Range]:
        """Room for the points and, unless that would squash them, for x = 0 and all the fits."""
        lines = np.vstack(fits)
        if self.width > 1:
            some = np.vstack([lines[:: max(1, len(lines) // 40)], lines[-1]])
            fitted = some @ np.vstack([np.ones(len(self.X)), self.X.T])
            reached = extent(self.y, pad=0.25) if self.far_from_zero else [fitted.min(), fitted.max()]
            return widened(extent(self.y, reached, pad=0.02)), widened(extent(self.y, pad=0.04))
        x = np.append(self.x, 0) if self.width and not _far_from_zero(self.x) else self.x
        across = extent(x, pad=pad) if self.width else extent(x - 0.7, x + 0.7, pad=0.02)
        if self.far_from_zero:
            return across, extent(self.y, pad=3 * pad)
        # A line's tip may leave the chart, but never the intercept, nor a line where it passes the mean.
        needed = self.along(lines, [self.x.mean(), *x[len(self.x) :]])
        tips = np.clip(self.along(lines, [x.min(), x.max()]), *extent(self.y, needed, pad=0.1))
        return across, widened(extent(self.y, needed, tips, pad=pad))


def _far_from_zero(values: Floats, spans: float = 8) -> bool:
    return bool(0 < spans * np.ptp(values) < np.abs(values).max())


def lines_of(path: Path) -> Floats:
    """(b0, b1, …) in original units at each stop."""
    return np.column_stack([path.intercepts, path.slopes])


def points_and_fit(
    name: str, title: str, points: Points, lines: Floats, penalized: bool, ranges: tuple[Range, Range], first: str
) -> Chart:
    """Points, fit and residuals. The first line stays as a reference, which is called `first`."""
    across, up = ranges
    color, size = intercept_style(penalized)["color"], 9 if len(points.y) <= 60 else 5
    fitted = points.fitted(lines, across if points.width > 1 else up)
    if points.width > 1:
        chart = Chart(name, title, axis(across, "fitted"), axis(up, f"observed {points.y_name}"), right=24)
        chart.curve(across, across, "fitted = observed", "--muted", 1.2)
        chart.reference_line(points.mean)
        # A mark although it holds still: hundreds of SVG points slow every frame, even untouched.
        chart.mark("dots", lines[0, 0] + points.X @ lines[0, 1:], points.y, "--ghost", size=size - 1)
        if len(points.y) <= 60:
            chart.mark("stems", fitted, points.y, "--rss", to=fitted, width=1.2)
        chart.mark("dots", fitted, points.y, color, size=size, alpha=1 if size > 5 else 0.7)
        chart.label(across[1], [points.mean], ["ȳ"], ["--muted"])
        return chart

    whole_rows = {} if points.width else {"dtick": max(1, round_step(across[1] / 4)), "zeroline": False}
    chart = Chart(name, title, axis(across, points.x_name, **whole_rows), axis(up, points.y_name), right=84)
    ends = points.along(lines, across)
    chart.reference_line(points.mean)
    chart.mark("line", across, ends[0], "--faint", width=1.5)
    chart.mark("stems", points.x, points.y, "--rss", to=fitted, width=1.5 if size > 5 else 0.6, alpha=0.8)
    chart.mark("line", across, Moving(ends), color, width=3)
    chart.mark("dots", points.x, points.y, "--ink", size=size, alpha=1 if size > 5 else 0.6)
    heights = np.column_stack([ends[:, 1], np.tile([points.mean, ends[0, 1]], (len(ends), 1))])
    chart.label(across[1], Moving(heights), ["fit", "ȳ", first], [color, "--muted", "--muted"])

    intercept = Moving(lines[:, 0])
    if points.width and not across[0] <= 0 <= across[1]:
        side = int(across[1] < 0)
        text = f"at x = 0, off the chart: {points.at_zero} = "
        chart.label(across[side], up[1], [text], [color], ("right", "left")[side], intercept)
    else:
        at = 0 if points.width else across[0]
        if points.width:
            chart.mark("dots", at, intercept, color, size=14, symbol="diamond")
        chart.label(at, intercept, [f"{points.at_zero} = "], [color], "under", intercept)
    return chart


def fit_chart(paths: Paths, settings: Settings, editable: bool) -> Node:
    problem, points = paths.problem, Points.of(paths.problem)
    both, first = [lines_of(path) for path in paths], reference_name(paths[False])
    editable = editable and points.width <= 1 and all(term.level is None for term in problem.design.terms)
    ranges = points.ranges(*both)
    if editable and settings.frame:
        (left, right), (low, high), (x0, x1, y0, y1) = *points.ranges(*both, pad=0.01), settings.frame
        across = (x0, x1) if x0 <= left and right <= x1 else extent(ranges[0], x0, x1, pad=0)
        ranges = across, (y0, y1) if y0 <= low and high <= y1 else extent(ranges[1], y0, y1, pad=0)

    title = "Observed against fitted" if points.width > 1 else "The fit"
    chart = points_and_fit("fit", title, points, both[settings.penalized], settings.penalized, ranges, first)
    notes = [f"a random {len(points.y)} of {len(problem.data):,} rows; all are fitted"] * (
        len(points.y) < len(problem.data)
    )
    notes += ["a penalized intercept can take the fit off this chart"] * (points.far_from_zero and settings.penalized)
    notes += [f"grey: {first}"] * (points.width > 1)
    if editable:
        chart.options["touchNote"] = " · ".join([*notes, "tap to add a point; tap one, then drag it"])
        notes.append("drag a point, or click to add one")
        ids = problem.design.table.row_ids[problem.design.rows[problem.drawn]]
        _make_editable(chart, points.x, points.y, ids, vertical_only=not points.width)
    chart.options["note"] = " · ".join(notes)
    return chart.node(
        f"{count(len(problem.data), 'row')} of {points.y_name}, with mean {number(points.mean)}, "
        f"fitted from {count(points.width, 'predictor')}. The readouts give the coefficients."
    )


def empty_chart() -> Node:
    """Somewhere to put the first point of a blank table."""
    chart = Chart("fit", "No points yet", axis((-0.5, 10.5)), axis((-0.5, 10.5)), right=84)
    chart.options |= {"note": "click to add one", "touchNote": "tap to add one"}
    _make_editable(chart, np.empty(0), np.empty(0), np.empty(0), vertical_only=False)
    return chart.node("Click to add a point, or type into the table.")


def _make_editable(chart: Chart, x: Floats, y: Floats, row_ids: ArrayLike, vertical_only: bool) -> None:
    only = "y" if vertical_only else None
    chart.mark("handles", x, y, "--ink", ids=row_ids, message="set_point", only=only, ring=len(x) <= 60)
    chart.options["editable"] = True
