"""Try your own line: two candidates that a student sets by hand."""

from collections.abc import Callable
from functools import partial

from explorer.charts.controls import number_box
from explorer.charts.layout import aside, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.model.inputs import check_lambda
from explorer.notation import subscript
from explorer.settings import Settings
from explorer.views.candidates import lines, parabola, rivals
from explorer.views.view import View

_MOST_SLOPES = 10
_DEPENDS_ON = ("model", "penalized", "a", "b")


def _if_few(scene: Callable[[Paths, Settings], Node], paths: Paths, settings: Settings) -> Node:
    if paths.problem.width > _MOST_SLOPES:
        return stacked(aside(f"A candidate is set by hand, so choose at most {_MOST_SLOPES} predictors for this view."))
    return scene(paths, settings)


def controls(paths: Paths, settings: Settings) -> list[Node]:
    if paths.problem.width > _MOST_SLOPES:
        return []
    return [
        number_box(f"{lines.NAMES[which]}: b{subscript(j)}", value, {"type": "type_candidate", "which": which, "j": j})
        for which, line in enumerate(lines.coefficients(paths.problem, settings))
        for j, value in enumerate(line)
    ]


def actions(paths: Paths, settings: Settings) -> dict[str, dict[str, object]]:
    a, b = lines.scores(paths.problem, settings)
    bottom = (float(paths.problem.summary.best_height(a.slopes)), *a.slopes.tolist())
    return {"bottom": {"a": bottom}, "tie": {} if (lam := lines.tie(a, b)) is None else {"lam": check_lambda(lam)}}


VIEW = View("Try your own line", _DEPENDS_ON, partial(_if_few, rivals.scene), controls, actions)
PARABOLA = View("The best intercept", _DEPENDS_ON, partial(_if_few, parabola.scene), controls, actions)

# For lessons, before the prediction.
TWO_LINES = View("Two candidates", _DEPENDS_ON, rivals.two_lines)
ONE_LINE = View("One candidate", _DEPENDS_ON, parabola.one_line)
