"""Try your own line: two candidates that a student sets by hand."""

from functools import partial

from explorer.charts.layout import aside, stacked
from explorer.charts.paths import Paths, Problem
from explorer.charts.scene import Node
from explorer.model.inputs import check_lambda
from explorer.notation import subscript
from explorer.settings import Settings
from explorer.views.candidates import lines, parabola, rivals
from explorer.views.controls import Control, NumberBox
from explorer.views.view import View

_MOST_SLOPES = 10
_DEPENDS_ON = ("model", "penalized", "a", "b")


def scene(paths: Paths, settings: Settings) -> Node:
    if paths.problem.width > _MOST_SLOPES:
        return stacked(aside(f"A candidate is set by hand, so choose at most {_MOST_SLOPES} predictors for this view."))
    return stacked(rivals.scene(paths, settings), parabola.scene(paths, settings))


def controls(paths: Paths, settings: Settings) -> list[Control]:
    if paths.problem.width > _MOST_SLOPES:
        return []
    return [
        NumberBox(f"{lines.NAMES[which]}: b{subscript(j)}", value, partial(_retyped, paths.problem, which, j))
        for which, line in enumerate(lines.coefficients(paths.problem, settings))
        for j, value in enumerate(line)
    ]


def actions(paths: Paths, settings: Settings) -> dict[str, dict[str, object]]:
    a, b = lines.scores(paths.problem, settings)
    bottom = (float(paths.problem.summary.best_height(a.slopes)), *a.slopes.tolist())
    return {"bottom": {"a": bottom}, "tie": {} if (lam := lines.tie(a, b)) is None else {"lam": check_lambda(lam)}}


def _retyped(problem: Problem, which: int, j: int, settings: Settings, value: float) -> dict[str, tuple[float, ...]]:
    line = lines.coefficients(problem, settings)[which]
    return {"ab"[which]: (*line[:j], value, *line[j + 1 :])}


VIEW = View("Try your own line", _DEPENDS_ON, scene, controls, actions)

# Its parts, for lessons.
RIVALS = View("Two candidates, scored", _DEPENDS_ON, rivals.scene, controls)
TWO_LINES = View("Two candidates", _DEPENDS_ON, rivals.two_lines)
PARABOLA = View("RSS against the intercept", _DEPENDS_ON, parabola.scene, controls)
ONE_LINE = View("One candidate", _DEPENDS_ON, parabola.one_line)
