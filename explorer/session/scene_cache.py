"""Builds scenes, and remembers the last few of everything that led to them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from explorer.charts.paths import Paths, Problem
from explorer.charts.scene import encode
from explorer.memory import needs
from explorer.memory.budget import BUDGET
from explorer.memory.sharing import shared
from explorer.model import Model
from explorer.settings import Settings
from explorer.tables import design
from explorer.tables.table import Table
from explorer.views import View, ready


class SceneCache:
    """One is shared for the bundled datasets. Each visitor's own table has another, which can be dropped."""

    def __init__(self, problems: int, scenes: int) -> None:
        self._problem = lru_cache(problems)(_problem)
        self._paths = lru_cache(scenes // 2)(_paths)
        self._scene = lru_cache(scenes)(_scene)
        self._ready = lru_cache(scenes // 5)(partial(_ready, self._paths))  # none for one visitor, who asks once

    def clear(self) -> None:
        for cache in (self._problem, self._paths, self._scene, self._ready):
            cache.cache_clear()

    def paths(self, table: Table, settings: Settings, include: tuple[float, ...] = ()) -> Paths:
        problem = self._problem(table, settings.response, settings.predictors)
        return self._paths(problem, replace(settings.model, penalize_intercept=False), include)

    def scene(self, view: View, paths: Paths, settings: Settings) -> bytes:
        """A scene holds every λ, so the same bytes serve wherever the slider is."""
        return self._scene(view, paths, view.inputs(settings)).content

    def ready(self, view: View, paths: Paths, settings: Settings) -> bytes:
        """The scenes for both intercept settings and the classic methods, whichever of them is on screen."""
        methods = tuple(ready.methods_for(view, paths.problem, settings))
        penalized = settings.penalized and "intercept" in settings.hidden
        same_for_all = replace(settings, lam=0.0, method=methods[0], penalized=penalized, editing=False)
        return self._ready(view, paths.problem, paths.include, same_for_all, methods).content


def need_of(problem: Problem) -> int:
    """The memory for any work on it."""
    return needs.fitting(len(problem.data), problem.width)


def _problem(table: Table, response: int, predictors: tuple[int, ...]) -> Problem:
    def need() -> int:
        return needs.fitting(len(table), sum(table.columns[index].level_count for index in predictors))

    def factored() -> Problem:
        BUDGET.expect(table, need())  # only now, so that a table that never got its turn keeps nobody out
        return Problem(design.encode(table, response, predictors))

    return shared((table, response, predictors), factored, need)


def _paths(problem: Problem, model: Model, include: tuple[float, ...]) -> Paths:
    def solved() -> Paths:
        paths = Paths(problem, model, include)
        _ = paths.lambdas  # is found on first use, which must be in this turn
        return paths

    return shared((problem, model, include), solved, partial(need_of, problem))


@dataclass(frozen=True, eq=False)
class _Scene:
    """Bytes themselves cannot be referred to weakly."""

    content: bytes


def _scene(view: View, paths: Paths, inputs: tuple[Hashable, ...]) -> _Scene:
    def draw() -> _Scene:
        return _Scene(encode(view.draw(paths, inputs), view.stops(paths)))

    return shared((view, paths, inputs), draw, partial(need_of, paths.problem))


def _ready(
    solved: Callable[..., Paths],
    view: View,
    problem: Problem,
    include: tuple[float, ...],
    settings: Settings,
    methods: tuple[str, ...],
) -> _Scene:
    def paths_of(model: Model) -> Paths:
        return solved(problem, replace(model, penalize_intercept=False), include)

    def draw() -> _Scene:
        return _Scene(encode({"scenes": ready.scenes(view, settings, methods, paths_of)}))

    return shared((view, problem, include, settings, methods), draw, partial(need_of, problem))
