"""The fit itself: a line through the points, a baseline among values, or observed against fitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts.axes import Axis, Range, axis, extent, round_step, tick_room, widened
from explorer.charts.chart import Chart, Moving, intercept_style
from explorer.charts.paths import Paths, Problem, reference_name
from explorer.charts.scene import Node
from explorer.model import Floats, Model, Path
from explorer.model.penalties import CLASSIC
from explorer.notation import count, number
from explorer.settings import Settings

_FEW = 60
_LEAST_FILL = 0.4  # the share of an axis that the points must keep, for it to serve other settings too


@dataclass(frozen=True)
class Points:
    """The drawn rows, in the coordinates of one picture."""

    X: Floats
    y: Floats
    rows: Floats  # their numbers in the table, from 1
    names: Sequence[str]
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
            problem.drawn_names,
            x_name,
            design.response_name,
            problem.mean,
        )

    @property
    def width(self) -> int:
        return int(self.X.shape[1])

    @property
    def few(self) -> bool:
        """Whether there is room to draw each point large."""
        return len(self.y) <= _FEW

    @property
    def x(self) -> Floats:
        return self.X[:, 0] if self.width else self.rows

    def x_axis(self, across: Range) -> Axis:
        whole_rows = {} if self.width else {"dtick": max(1, round_step(across[1] / 4)), "zeroline": False}
        return axis(across, self.x_name, **whole_rows)

    def fitted(self, lines: Floats, within: Range) -> Moving:
        return Moving(lines, np.column_stack([np.ones(len(self.X)), self.X]), within)

    def values(self, lines: Floats) -> Floats:
        """Each line's fitted value for each row."""
        return np.asarray(lines[:, :1] + lines[:, 1:] @ self.X.T)

    def along(self, lines: Floats, x: Sequence[float]) -> Floats:
        """The height of each line at some x, with one predictor or none."""
        return np.asarray(lines[:, :1] + np.outer(lines[:, 1:].sum(axis=1), x))

    def ranges(self, *fits: Floats, pad: float = 0.07) -> tuple[Range, Range]:
        """Room for the points, for every fit's value at each of them, and for x = 0 if that is near."""
        lines = np.vstack(fits)
        if self.width > 1:
            sloped = lines[:, 1:] @ self.X.T
            fitted = lines[:, 0] + [sloped.min(axis=1), sloped.max(axis=1)]
            return widened(extent(fitted, self.y, pad=pad / 2)), widened(extent(self.y, pad=pad / 2))
        near_zero = self.width and (np.abs(self.x).max() <= 2 * np.ptp(self.x) or not np.ptp(self.x))
        x = np.append(self.x, 0) if near_zero else self.x
        across = extent(x, pad=pad) if self.width else extent(x - 0.7, x + 0.7, pad=0.02)
        heights = self.along(lines, [x.min(), x.max()])
        return across, widened(extent(extent(self.y, pad=pad), extent(self.y, heights, pad=pad / 8), pad=0))


def lines_of(path: Path) -> Floats:
    """(b0, b1, …) in original units at each stop."""
    return np.column_stack([path.intercepts, path.slopes])


def points_and_fit(
    name: str,
    title: str,
    points: Points,
    lines: Floats,
    penalized: bool,
    ranges: tuple[Range, Range],
    first: str,
    method: str = "fit",
) -> Chart:
    """Points, residuals and the fit, which is called `method`. The first line stays as a reference, called `first`."""
    across, up = ranges
    color, left = intercept_style(penalized)["color"], tick_room(up) + 20
    # A fit that is its own reference is named once.
    names = {method: color} | ({} if first == method else {first: "--muted"})
    if points.width > 1:
        x, y = axis(across, f"fitted {points.y_name}"), axis(up, f"observed {points.y_name}")
        chart = Chart(name, title, x, y, left=left, right=94)
        _observed_against_fitted(chart, points, lines, ranges, names)
    else:
        x, y = points.x_axis(across), axis(up, points.y_name)
        chart = Chart(name, title, x, y, left=left, right=84)
        _line_through_points(chart, points, lines, ranges, names)
    return chart


def _observed_against_fitted(
    chart: Chart, points: Points, lines: Floats, ranges: tuple[Range, Range], names: dict[str, str]
) -> None:
    (across, up), (color, *_), size = ranges, names.values(), 9 if points.few else 5
    fitted, top = points.fitted(lines, across), min(across[1], up[1])
    chart.curve(across, across, "", "--muted", 1.5)
    chart.mark("line", points.mean, up, "--faint", width=1.2, dash="dot")
    # A mark although it holds still: hundreds of SVG points slow every frame, even untouched.
    chart.mark("dots", lines[0, 0] + points.X @ lines[0, 1:], points.y, "--muted", size=size - 1, alpha=0.4)
    if points.few:
        ends = np.stack(np.broadcast_arrays(points.values(lines), points.y), axis=-1)
        residuals = Moving(ends, within=across), np.repeat(points.y, 2)
        chart.mark("line", *residuals, "--rss", each=2, width=1.2, alpha=0.6)
    chart.mark("dots", fitted, points.y, color, size=size, alpha=1 if points.few else 0.7, names=points.names)
    chart.label(points.mean, up[0], ["ȳ"], ["--muted"])
    chart.label(top, top, ["perfect fit"], ["--muted"])
    key = {f"● {each}": shade for each, shade in names.items()} | ({"— residual": "--rss"} if points.few else {})
    chart.label(across[1], [up[0]] * len(key), [*key], [*key.values()])


def _line_through_points(
    chart: Chart, points: Points, lines: Floats, ranges: tuple[Range, Range], names: dict[str, str]
) -> None:
    (across, up), (color, *_), few = ranges, names.values(), points.few
    ends = points.along(lines, across)
    chart.reference_line(points.mean)
    chart.mark("line", across, ends[0], "--faint", width=2.2)
    fitted = points.fitted(lines, up)
    chart.mark("stems", points.x, points.y, "--rss", to=fitted, width=1.5 if few else 0.6, alpha=0.7)
    chart.mark("line", across, Moving(ends), color, width=3.5)
    rows: dict[str, Any] = {"names": points.names, "readings": {"fitted": fitted}}
    chart.mark("dots", points.x, points.y, "--ink", size=10 if few else 5, alpha=1 if few else 0.6, **rows)
    heights = np.column_stack(np.broadcast_arrays(*[ends[:, 1], ends[0, 1]][: len(names)], points.mean, up[0]))
    chart.label(across[1], Moving(heights), [*names, "mean ȳ", "| residual"], [*names.values(), "--muted", "--rss"])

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


def _fits_to_hold(paths: Paths, points: Points, penalized: bool) -> list[Floats]:
    """The fits that the axes make room for: those of the other settings too, if the points still fill the chart."""
    every = [lines_of(path) for path in paths]
    own, problem = every[penalized], paths.problem
    if points.width == 1:  # cheap to solve. With a free intercept, all methods pass through the same lines.
        for method in set(CLASSIC) - {paths.model.method}:
            every.append(lines_of(problem.usual_path(Model(method, True, paths.model.scaling))))
    needed = points.ranges(*every)[points.width <= 1]
    return every if np.ptp(points.y) >= _LEAST_FILL * np.ptp(needed) else [own]


def fit_chart(paths: Paths, settings: Settings, editable: bool) -> Node:
    problem, points = paths.problem, Points.of(paths.problem)
    lines, fits = lines_of(paths[settings.penalized]), _fits_to_hold(paths, points, settings.penalized)
    editable = editable and points.width <= 1 and all(term.level is None for term in problem.design.terms)
    ranges = points.ranges(*fits)
    if editable and settings.frame:
        (left, right), (low, high), (x0, x1, y0, y1, was_penalized) = *points.ranges(*fits, pad=0.01), settings.frame
        if was_penalized and not settings.penalized and len(fits) == 1:
            y0, y1 = ranges[1]  # the room that the penalized fit needed would squash the points
        across = (x0, x1) if x0 <= left and right <= x1 else extent(ranges[0], x0, x1, pad=0)
        ranges = across, (y0, y1) if y0 <= low and high <= y1 else extent(ranges[1], y0, y1, pad=0)

    title = "Observed against fitted" if points.width > 1 else "The fit"
    names = reference_name(paths[False]), paths.model.penalty.name
    chart = points_and_fit("fit", title, points, lines, settings.penalized, ranges, *names)
    notes = [f"a random {len(points.y)} of {len(problem.data):,} rows; all are fitted"] * (
        len(points.y) < len(problem.data)
    )
    notes += ["each point is a row: the nearer the diagonal, the closer the fit"] * (points.width > 1 and not notes)
    if editable:
        chart.options["touchNote"] = " · ".join([*notes, "tap to add a point; tap one, then drag it"])
        notes.append("drag a point, or click to add one")
        ids = problem.design.table.row_ids[problem.design.rows[problem.drawn]]
        _make_editable(chart, points.x, points.y, ids, vertical_only=not points.width)
    chart.options["note"] = " · ".join(notes)
    return chart.node(
        f"{count(len(problem.data), 'row')} of {points.y_name}, with mean {number(points.mean)}, "
        f"fitted from {count(points.width, 'predictor')}."
    )


def empty_chart() -> Node:
    """Somewhere to put the first point of a blank table."""
    chart = Chart("fit", "No points yet", axis((-0.5, 10.5)), axis((-0.5, 10.5)), right=84)
    chart.options |= {"note": "click to add one", "touchNote": "tap to add one"}
    _make_editable(chart, np.empty(0), np.empty(0), np.empty(0), vertical_only=False)
    return chart.node("Click to add a point, or type into the table.")


def _make_editable(chart: Chart, x: Floats, y: Floats, row_ids: ArrayLike, vertical_only: bool) -> None:
    only = "y" if vertical_only else None
    chart.mark("handles", x, y, "--ink", ids=row_ids, message="set_point", only=only, ring=len(x) <= _FEW)
    chart.options["editable"] = True
