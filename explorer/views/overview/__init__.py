"""The first screen: the fit, the baseline and the trade-off, over one sentence and the equation."""

from functools import partial

from explorer.charts.bars import bars
from explorer.charts.controls import link
from explorer.charts.curves import baseline_chart, paths_chart, tradeoff_chart
from explorer.charts.fit import fit_chart
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element
from explorer.settings import Settings
from explorer.views.equation import equation
from explorer.views.overview.sentence import sentence
from explorer.views.view import View

QUESTIONS = {
    "Why not penalize the intercept?": "data=cyclists&lam=20&view=origin&follow=1",
    "Why does the lasso give zeros?": "data=feet&method=lasso&lam=20&view=geometry",
    "How do I choose λ?": "data=hitters&method=lasso&lam=10000&view=validation",
}


def scene(paths: Paths, settings: Settings, editable: bool = False) -> Node:
    penalized, hidden = settings.penalized, settings.hidden
    against_lambda = {"baseline": baseline_chart, "tradeoff": tradeoff_chart, "paths": paths_chart}
    charts = [] if "fit" in hidden else [fit_chart(paths, settings, editable)]
    charts += [draw(paths, penalized) for name, draw in against_lambda.items() if name not in hidden]
    # The slopes are among the readouts, wherever their paths are here or their own tab is out of reach.
    if "readouts" not in hidden and paths.problem.width > 1 and ("paths" not in hidden or "tabs" in hidden):
        charts.append(bars(paths, penalized))
    lead = ".lead" * ("fit" not in hidden and 2 <= len(charts) <= 3)
    words = element("div", None if "sentence" in hidden else sentence(paths, penalized), equation(paths, settings))
    questions = element("nav.questions", *map(link, QUESTIONS, QUESTIONS.values()), aria_label="Questions")
    asking = editable and not settings.projector
    return element(
        "div.view" + ".with-questions" * asking,
        element(f"div.charts{lead}", *charts, data_count=len(charts)) if charts else None,
        element("div.beneath", words, questions if asking else None),
    )


VIEW = View("Overview", ("penalized", "hidden"), scene, equation=False)
EDITABLE = View(
    "Overview", ("penalized", "hidden", "frame", "projector"), partial(scene, editable=True), equation=False
)
