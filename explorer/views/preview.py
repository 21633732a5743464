"""The data with least squares alone, for a student who has yet to predict what λ does."""

import numpy as np

from explorer.charts.fit import Points, lines_of, points_and_fit
from explorer.charts.layout import stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.notation import count
from explorer.settings import Settings
from explorer.views.view import View

_TITLE = "The data, and least squares"


def scene(paths: Paths, settings: Settings) -> Node:
    points = Points.of(paths.problem)
    lines = np.repeat(lines_of(paths[False])[:1], len(paths.lambdas), axis=0)
    name = "least squares"
    chart = points_and_fit("preview", _TITLE, points, lines, False, points.ranges(lines, pad=0.1), name, name)
    chart.options["note"] = "make a prediction to go on"
    return stacked(chart.node(f"{count(len(points.y), 'row')} of {points.y_name}."))


VIEW = View(_TITLE, (), scene)
