"""The small pictures on the contents page. Each is computed from the settings of its lesson's steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts.paths import Problem
from explorer.charts.scene import Node, element
from explorer.model import Fit, Floats
from explorer.settings import Settings
from explorer.tables import datasets
from explorer.tables.design import encode
from explorer.views.simulation import simulation_for

_WIDTH, _HEIGHT, _MARGIN = 240, 116, 9


class _Picture:
    """Lines and dots in data units. A style is some classes of web/styles/lessons.css, with a colour's name first."""

    def __init__(self, xs: ArrayLike, ys: ArrayLike) -> None:
        self._low, self._span = np.array([np.min(xs), np.min(ys)]), np.array([np.ptp(xs), np.ptp(ys)])
        self._paths: list[Node] = []

    def line(self, xs: ArrayLike, ys: ArrayLike, style: str) -> None:
        self._add("M" + "L".join(self._places(xs, ys)), style)

    def dots(self, xs: ArrayLike, ys: ArrayLike, color: str = "ink") -> None:
        self._add("".join(f"M{place}h0" for place in self._places(xs, ys)), f"{color} dots")

    def straight(self, intercept: float, slope: float, style: str) -> None:
        ends = self._low[0] + np.array([0, self._span[0]])
        self.line(ends, intercept + slope * ends, style)

    def upright(self, x: float) -> None:
        self.line(x, self._low[1] + np.array([0, self._span[1]]), "faint thin")

    def node(self) -> Node:
        return element("svg", *self._paths, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", aria_hidden="true")

    def _places(self, xs: ArrayLike, ys: ArrayLike) -> list[str]:
        shares = (np.column_stack(np.broadcast_arrays(xs, ys)) - self._low) / self._span
        places = _MARGIN + shares * [_WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN]
        return [f"{x:.1f} {_HEIGHT - y:.1f}" for x, y in places]

    def _add(self, outline: str, style: str) -> None:
        color, *classes = style.split()
        self._paths.append(element(".".join(["path", *classes]), d=outline, style=f"color: var(--{color})"))


def _problem(settings: Settings) -> Problem:
    return Problem(encode(datasets.load(settings.data), settings.response, settings.predictors))


def _fit(settings: Settings, lam: float) -> Fit:
    return _problem(settings).path(settings.model, np.array([lam], dtype=float)).at(lam)


def _points(settings: Settings) -> tuple[Floats, Floats]:
    data = _problem(settings).data
    return data[:, 0], data[:, -1]


def rivals(steps: Sequence[Settings]) -> Node:
    """Two candidate lines, and the best one between them."""
    settings = steps[1]
    (xs, ys), best = _points(settings), _fit(settings, settings.lam)
    picture = _Picture([xs.min() - 0.2, xs.max() + 0.2], [ys.min() - 0.2, ys.max() + 0.2])
    picture.straight(settings.a[0], settings.a[1], "path1")
    picture.straight(settings.b[0], settings.b[1], "path2")
    picture.straight(best.intercept, best.slopes[0], "free dashed")
    picture.dots(xs, ys)
    return picture.node()


def trade_off(steps: Sequence[Settings]) -> Node:
    """RSS, λ·P and their sum, against λ."""
    problem, model = _problem(steps[0]), steps[0].model
    path = problem.path(model, problem.grid(model)[1:])
    along = np.log(path.lambdas)
    picture = _Picture(along, [0, path.objective.max()])
    picture.line(along, path.objective, "ink")
    picture.line(along, path.rss, "rss")
    picture.line(along, path.lambdas * path.penalty, "penalty dashed")
    return picture.node()


def corner(steps: Sequence[Settings]) -> Node:
    """Ellipses of equal RSS, the last of which touches the lasso's diamond at a corner."""
    settings = steps[2]
    problem = _problem(settings)
    least, fit = _fit(settings, 0), _fit(settings, 4 * settings.lam)
    turn = np.linspace(0, 2 * np.pi, 61)
    root = np.linalg.qr(problem.data[:, :2] - problem.summary.means[:2], mode="r")
    ellipse = np.linalg.solve(root, [np.cos(turn), np.sin(turn)]) * np.sqrt(fit.rss - least.rss)
    height = 1.05 * max(fit.penalty, ellipse[1].max())
    half = height * (_WIDTH - 2 * _MARGIN) / (_HEIGHT - 2 * _MARGIN)  # so that both axes have one scale
    picture = _Picture(fit.slopes[0] + np.array([-half, half]), [-height, height])
    picture.straight(0, 0, "faint thin")
    picture.upright(0)
    picture.line(fit.penalty * np.array([1, 0, -1, 0, 1]), fit.penalty * np.array([0, 1, 0, -1, 0]), "penalty filled")
    for share, style in ((1 / 3, "rss thin"), (2 / 3, "rss thin"), (1, "rss")):
        xs, ys = least.slopes[:, None] + share * ellipse
        picture.line(xs, ys, style)
    picture.dots(fit.slopes[0], fit.slopes[1])
    return picture.node()


def parabola(steps: Sequence[Settings]) -> Node:
    """RSS against the intercept, at one slope."""
    (xs, ys), (start, slope) = _points(steps[0]), steps[0].a
    rest = ys - slope * xs
    intercepts = rest.mean() + np.linspace(-1.5, 1.5, 31) * (rest.mean() - start)
    rss = np.square(rest - intercepts[:, None]).sum(axis=1)
    picture = _Picture(intercepts, rss)
    picture.upright(rest.mean())
    picture.line(intercepts, rss, "rss")
    picture.dots(start, np.square(rest - start).sum(), "path1")
    picture.dots(rest.mean(), rss.min(), "free")
    return picture.node()


def sinking(steps: Sequence[Settings]) -> Node:
    """The fit with a free intercept and with a penalized one, from x = 0."""
    settings = steps[2]
    xs, ys = _points(settings)
    picture = _Picture([-0.2, xs.max() + 0.2], [0, ys.max()])
    picture.upright(0)
    for color, penalized in (("free", False), ("penalized", True)):
        fit = _fit(replace(settings, penalized=penalized), settings.lam)
        picture.straight(fit.intercept, fit.slopes[0], color)
        picture.dots(0, fit.intercept, color)
    picture.dots(xs, ys)
    return picture.node()


def pivot(steps: Sequence[Settings]) -> Node:
    """Fits at several λ, which all pass through the means."""
    settings = steps[2]
    xs, ys = _points(settings)
    picture = _Picture(xs, ys)
    picture.upright(xs.mean())
    picture.straight(ys.mean(), 0, "faint thin")
    picture.dots(xs, ys, "faint")
    for lam in (0, 100, 300, 1000):
        fit = _fit(settings, lam)
        picture.straight(fit.intercept, fit.slopes[0], "free thin" if lam else "free")
    picture.dots(xs.mean(), ys.mean())
    return picture.node()


def bundles(steps: Sequence[Settings]) -> Node:
    """The fits to many samples: scattered without a penalty, and close together with one."""
    settings = steps[0]
    fits = simulation_for(settings).fits(settings.model, np.array([0.0, 30.0]), settings.baseline)[:, :25]
    picture = _Picture([-2, 2], settings.baseline + np.array([-5, 5]))
    for lines, color in zip(fits, ("faint", "free"), strict=True):
        for intercept, slope, _ in lines:
            picture.straight(intercept, slope, f"{color} thin pale")
    return picture.node()
