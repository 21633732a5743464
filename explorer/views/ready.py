"""Scenes for the other intercept setting and method, which the browser keeps ready to show without Python."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product

from explorer.charts.paths import Paths, Problem
from explorer.charts.scene import Node
from explorer.model import Model
from explorer.model.penalties import CLASSIC
from explorer.settings import Settings
from explorer.views import TABS, View, page

MOST_ROWS, MOST_PREDICTORS = 500, 50


def is_small(problem: Problem) -> bool:
    return len(problem.data) <= MOST_ROWS and problem.width <= MOST_PREDICTORS


def methods_for(view: View, problem: Problem, settings: Settings) -> list[str]:
    """The present method, and ridge and the lasso if choosing one is possible and changes nothing else."""
    only_method = all(getattr(settings, name) == value for name, value in view.with_new_model.items())
    others = CLASSIC if only_method and is_small(problem) and "method" not in settings.hidden else ()
    return [*dict.fromkeys([*others, settings.method])]


def scenes(
    view: View, settings: Settings, methods: Iterable[str], paths_of: Callable[[Model], Paths], tabs: page.Tabs = TABS
) -> list[Node]:
    """Each has numbers at the stops of all the methods, so that a switch never changes λ."""
    own = {method: paths_of(replace(settings, method=method).model) for method in methods}
    stops = tuple({lam for paths in own.values() for lam in paths.lambdas.tolist()})
    widened = {method: replace(paths, borrowed=stops) for method, paths in own.items()}
    found: list[Node] = []
    for method, penalized in product(own, [settings.penalized] if "intercept" in settings.hidden else [False, True]):
        each, paths = replace(settings, method=method, penalized=penalized), widened[method]
        roots = {"slider": page.sliders_and_tabs(own[method], each, tabs), "view": view.draw(paths, view.inputs(each))}
        found.append({"choices": page.choices(each), "stops": paths.lambdas, "roots": roots})
    return found
