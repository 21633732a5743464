"""Builds scenes, and remembers the last few of everything that led to them."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache

from explorer.charts.paths import Paths, Problem
from explorer.charts.scene import encode
from explorer.settings import Settings
from explorer.tables import design
from explorer.tables.table import Table
from explorer.views import View


class SceneCache:
    """One is shared for the bundled datasets. Each visitor's own table has another, which ends with the session."""

    def __init__(self, problems: int, scenes: int) -> None:
        self._problem = lru_cache(problems)(_problem)
        self._paths = lru_cache(scenes // 2)(Paths)
        self._scene = lru_cache(scenes)(_scene)

    def paths(self, table: Table, settings: Settings, include: tuple[float, ...] = ()) -> Paths:
        problem = self._problem(table, settings.response, settings.predictors)
        return self._paths(problem, replace(settings.model, penalize_intercept=False), include)

    def scene(self, view: View, paths: Paths, settings: Settings) -> bytes:
        """A scene holds every λ, so the same bytes serve wherever the slider is."""
        return self._scene(view, paths, view.inputs(settings))


def _problem(table: Table, response: int, predictors: tuple[int, ...]) -> Problem:
    return Problem(design.encode(table, response, predictors))


def _scene(view: View, paths: Paths, inputs: tuple[Hashable, ...]) -> bytes:
    return encode(view.draw(paths, inputs), view.stops(paths))
