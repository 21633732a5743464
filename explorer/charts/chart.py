"""A chart is a Plotly figure for what holds still, and marks on a canvas above it for what follows λ.

Figures are plain dicts, since Plotly's validating classes would cost more than the fit; the tests validate
them. A colour is the name of a CSS variable, which the browser resolves for the theme.

Whatever has a name answers the pointer with its values: a curve, points, or a mark that is given `name`, or `names`
for each of its points. `readings` adds further values to those. The browser widens margins for their text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.caching import cached_property
from explorer.charts.axes import Axis, LambdaAxis, Range
from explorer.charts.scene import Node, Rounded
from explorer.model import Floats

_FEW_NUMBERS = 16_000  # so many are not worth rounding
_LEVELS = 2**16 - 1  # from half an axis before its start to half an axis beyond its end
_UNSEEN = 8  # levels, which make a quarter of a pixel on an axis of 1,000


@dataclass(frozen=True)
class Moving:
    """Coordinates that follow λ: at each stop, that row of `frames`, or `basis` times that row.

    Given the range of their axis as `within`, a great many are sent only as finely as a screen can show them.
    """

    frames: Floats
    basis: Floats | None = None
    within: Range | None = None

    @cached_property
    def encoded(self) -> dict[str, Any]:
        """Whichever form is smallest."""
        frames = self.frames.reshape(len(self.frames), -1)
        exact = {"frames": frames}
        if self.basis is not None:
            factored = frames.size + self.basis.size <= len(frames) * len(self.basis)
            exact = {"frames": frames, "basis": self.basis} if factored else {"frames": frames @ self.basis.T}
        numbers = sum(array.size for array in exact.values())
        if self.within is None or numbers <= _FEW_NUMBERS:
            return exact
        rounded, picks = _as_seen(frames @ exact["basis"].T if "basis" in exact else exact["frames"], self.within)
        as_seen = {"frames": rounded, "picks": picks, "error": (_UNSEEN + 0.5) * rounded.step}
        return as_seen if rounded.levels.nbytes < 8 * numbers else exact


def _as_seen(frames: Floats, within: Range) -> tuple[Rounded, NDArray[np.intp]]:
    """The frames that look different, and the one to show at each stop."""
    length = within[1] - within[0]
    low, step = within[0] - length / 2, 2 * length / _LEVELS
    levels = np.clip(np.rint((frames - low) / step), 0, _LEVELS)
    kept, picks = [levels[0]], []
    for frame in levels:
        if np.abs(frame - kept[-1]).max() > _UNSEEN:
            kept.append(frame)
        picks.append(len(kept) - 1)
    return Rounded(np.array(kept, dtype=np.uint16), low, step), np.array(picks)


Values = Moving | ArrayLike


def _coordinates(values: Values) -> object:
    return values.encoded if isinstance(values, Moving) else np.atleast_1d(np.asarray(values, dtype=float))


def _readings(readings: Mapping[str, Values] | None) -> dict[str, object]:
    return {"readings": [[name, _coordinates(values)] for name, values in readings.items()]} if readings else {}


def intercept_style(penalized: bool) -> dict[str, Any]:
    """The two intercept settings differ in dash as well as colour."""
    return {"color": "--penalized", "dash": "dash"} if penalized else {"color": "--free", "dash": "solid"}


def intercept_name(penalized: bool) -> str:
    return "penalized" if penalized else "free"


class Chart:
    def __init__(self, name: str, title: str, x: Axis, y: Axis, *, left: int = 52, right: int = 14) -> None:
        self.name, self.title = name, title
        self.traces: list[dict[str, Any]] = []
        self.about: list[dict[str, Any]] = []  # for each trace, what only our own browser code reads
        self.marks: list[dict[str, Any]] = []
        self.options: dict[str, Any] = {}
        self.layout: dict[str, Any] = {
            "xaxis": x,
            "yaxis": y,
            "margin": {"l": left, "r": right, "t": 6, "b": 38},
            "font": {"size": 12, "color": "--muted"},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
        }

    def curve(
        self, x: ArrayLike, y: ArrayLike, name: str, color: str, width: float = 2.5, dash: str = "solid", **more: Any
    ) -> None:
        """A path takes `predictor`, its position. Many, apart by NaN, take `bundle`: each one's position and name."""
        self._trace(
            x, y, name, mode="lines", line={"color": color, "width": width, "dash": dash, "simplify": False}, **more
        )

    def points(
        self, x: ArrayLike, y: ArrayLike, name: str, color: str, size: float = 8, symbol: str = "circle", **more: Any
    ) -> None:
        self._trace(x, y, name, mode="markers", marker={"color": color, "size": size, "symbol": symbol}, **more)

    def reference_line(self, y: float) -> None:
        """A faint horizontal reference. As a mark, it can move without the figure being redrawn."""
        self.mark("line", self.layout["xaxis"]["range"], y, "--faint", width=1.2, dash="dot")

    def mark(self, kind: str, x: Values, y: Values, color: str, to: Values | None = None, **style: Any) -> None:
        """Kinds: line, dots, stems and bars (from y to `to`), cursor, ticks, labels, handles."""
        ends = {} if to is None else {"to": _coordinates(to)}
        style |= _readings(style.pop("readings", None))
        self.marks.append({"kind": kind, "x": _coordinates(x), "y": _coordinates(y), "color": color, **ends, **style})

    def label(
        self,
        x: Values,
        y: Values,
        texts: Sequence[str],
        colors: Sequence[str],
        side: str = "right",
        values: Values | None = None,
        **style: Any,
    ) -> None:
        """Names beside points, kept apart. Where there is no room for all, the first ones stay.

        Like dots, they take `predictors` if they stand for some: the position of each.
        """
        numbers = None if values is None else _coordinates(values)
        self.mark("labels", x, y, colors[0], texts=list(texts), colors=list(colors), side=side, values=numbers, **style)

    def node(self, description: str) -> Node:
        """`description` is the text alternative."""
        # Axis titles go on the canvas: to place one, Plotly lays out the whole page for each tick label.
        axes = {name: dict(self.layout[name]) for name in ("xaxis", "yaxis", "yaxis2") if name in self.layout}
        titles = {name.replace("axis", ""): each.pop("title") for name, each in axes.items()}
        scale = axes["xaxis"].pop("scale", None)
        return {
            "kind": "chart",
            "name": self.name,
            "title": self.title,
            "description": f"{self.title}. {description}",
            "figure": {"data": self.traces, "layout": self.layout | axes},
            "about": self.about,
            "axisTitles": titles,
            "lambdaScale": scale,
            "marks": self.marks,
            **self.options,
        }

    def _trace(self, x: ArrayLike, y: ArrayLike, name: str, **style: Any) -> None:
        about: dict[str, Any] = {key: style.pop(key) for key in ("names", "predictor", "bundle") if key in style}
        self.about.append({"name": name, **about, **_readings(style.pop("readings", None))})
        self.traces.append({"type": "scatter", "x": np.asarray(x), "y": np.asarray(y), **style})


class LambdaChart(Chart):
    """Curves against λ, with a cursor that is also a handle for λ."""

    def __init__(self, name: str, title: str, x: LambdaAxis, y: Axis, *, left: int = 52, right: int = 76) -> None:
        super().__init__(name, title, x.layout(), y, left=left, right=right)
        self.x, self.now = x.positions, Moving(x.positions)
        self.options["positions"] = x.positions
        self.mark("cursor", self.now, 0, "--muted")

    def series(self, *curves: tuple[Floats, str, str, str], axis: str = "y") -> None:
        """Curves of (values, name, colour, dash), each named at its end and marked at the cursor."""
        for values, name, color, dash in curves:
            self.curve(self.x, values, name, color, dash=dash, yaxis=axis)
            self.mark("dots", self.now, Moving(values), color, size=9, axis=axis)
        ends, names, colors, _ = zip(*curves, strict=True)
        self.label(1.01, [values[-1] for values in ends], names, colors, axis=axis)
