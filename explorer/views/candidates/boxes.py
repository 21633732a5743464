"""The table in which a line's coefficients are typed."""

from collections.abc import Mapping, Sequence

from explorer.charts.axes import shorten
from explorer.charts.controls import number_box
from explorer.charts.paths import Problem
from explorer.charts.scene import Node, element, scrolling, span, table
from explorer.model import Fit
from explorer.notation import subscript
from explorer.views.candidates.lines import CLASSES, NAMES


def boxes(problem: Problem, fits: Sequence[Fit], columns: Mapping[str, Sequence[Node]]) -> Node:
    """A row for each line: a box for each coefficient, in the table's own units, and then further columns."""
    response, names = problem.design.response_name, problem.design.names
    units = [f"in units of {shorten(response, 22)}", *(f"per unit of {shorten(name, 22)}" for name in names)]
    meanings = ["the intercept", *(f"the slope of {name}" for name in names)]
    head = [
        span(f"{'slope' if j else 'intercept'} b{subscript(j)}", element("small", unit)) for j, unit in enumerate(units)
    ]

    def box(which: int, j: int, value: float) -> Node:
        label = f"Line {NAMES[which]}: b{subscript(j)}, {meanings[j]}"
        return number_box(label, value, {"type": "type_candidate", "which": which, "j": j})

    rows = [
        [
            element(f"strong.{CLASSES[which]}", f"Line {NAMES[which]}"),
            *(box(which, j, value) for j, value in enumerate([fit.intercept, *fit.slopes.tolist()])),
            *(cells[which] for cells in columns.values()),
        ]
        for which, fit in enumerate(fits)
    ]
    return element("div.boxes", scrolling("The coefficients", table(["", *head, *columns], rows)))
