"""Try your own line: two candidates that a student sets by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from explorer.charts.layout import aside, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.model.inputs import check_lambda
from explorer.settings import Settings
from explorer.views.candidates import lines, parabola, rivals
from explorer.views.view import View

_MOST_SLOPES = 24
_DEPENDS_ON = ("model", "penalized", "a", "b")


def _if_few(scene: Callable[[Paths, Settings], Node], paths: Paths, settings: Settings) -> Node:
    if paths.problem.width > _MOST_SLOPES:
        return stacked(aside(f"A line is set by hand here, so choose at most {_MOST_SLOPES} predictors."))
    return scene(paths, settings)


def actions(paths: Paths, settings: Settings) -> dict[str, dict[str, object]]:
    a, b = lines.scores(paths.problem, settings)
    bottom = (float(paths.problem.summary.best_height(a.slopes)), *a.slopes.tolist())
    return {"bottom": {"a": bottom}, "tie": {} if (lam := lines.tie(a, b)) is None else {"lam": check_lambda(lam)}}


VIEW = View(
    "Try your own line", _DEPENDS_ON, partial(_if_few, rivals.scene), actions=actions, equation_label="The best fit"
)
PARABOLA = replace(VIEW, title="The best intercept", scene=partial(_if_few, parabola.scene))

# For lessons, before the prediction.
TWO_LINES = View("Two candidates", _DEPENDS_ON, rivals.two_lines)
ONE_LINE = View("One candidate", _DEPENDS_ON, parabola.one_line)
