"""The first screen: the equation, one sentence, four charts and the readouts."""

from functools import partial

from explorer.charts.curves import baseline_chart, paths_chart, tradeoff_chart
from explorer.charts.fit import fit_chart
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element
from explorer.settings import Settings
from explorer.views.overview.equation import equation
from explorer.views.overview.readouts import readouts
from explorer.views.overview.sentence import sentence
from explorer.views.view import View


def scene(paths: Paths, settings: Settings, editable: bool = False) -> Node:
    penalized, hidden = settings.penalized, settings.hidden
    against_lambda = {"baseline": baseline_chart, "tradeoff": tradeoff_chart, "paths": paths_chart}
    charts = [] if "fit" in hidden else [fit_chart(paths, settings, editable)]
    charts += [draw(paths, penalized) for name, draw in against_lambda.items() if name not in hidden]
    return element(
        "div.overview",
        None if "equation" in hidden else equation(paths, penalized, as_readouts="readouts" in hidden),
        None if "sentence" in hidden else sentence(paths, penalized),
        element("div.charts", *charts, data_count=len(charts)) if charts else None,
        None if "readouts" in hidden else readouts(paths, penalized),
    )


VIEW = View("Overview", ("penalized", "hidden"), scene)
EDITABLE = View("Overview", ("penalized", "hidden", "frame"), partial(scene, editable=True))
