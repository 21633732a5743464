"""The first screen: the λ slider, the equation, four charts and the readouts."""

from explorer.charts.curves import baseline_chart, paths_chart, tradeoff_chart
from explorer.charts.fit import fit_chart
from explorer.charts.readouts import equation, readouts
from explorer.charts.scene import Node, element
from explorer.charts.sentence import sentence
from explorer.charts.study import Study
from explorer.settings import Settings


def slider(study: Study, settings: Settings, last_ack: int = 0) -> Node:
    """`last_ack` is the last message from the browser that `settings` reflects."""
    axis = study.axis
    return {
        "kind": "slider",
        "stops": study.lambdas,
        "positions": axis.positions,
        "ticks": axis.ticks,
        "labels": axis.labels,
        "knots": axis.place(study.paths[settings.penalized].knots),
        "lam": settings.lam,
        "last_ack": last_ack,
    }


def stage(study: Study, settings: Settings, editable: bool = False) -> Node:
    penalized, shows = settings.penalized, settings.shows
    against_lambda = {"baseline": baseline_chart, "tradeoff": tradeoff_chart, "paths": paths_chart}
    charts = [fit_chart(study, settings, editable)] if shows("fit") else []
    charts += [draw(study, penalized) for name, draw in against_lambda.items() if shows(name)]
    return element(
        "div.stage",
        equation(study, penalized, tagged=not shows("readouts")) if shows("equation") else None,
        sentence(study, penalized) if shows("sentence") else None,
        element("div.charts", *charts, data_count=len(charts)) if charts else None,
        readouts(study, penalized) if shows("readouts") else None,
    )
