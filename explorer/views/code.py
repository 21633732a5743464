"""Python and R code: λ in other conventions, and scripts that reproduce the coefficients."""

from explorer.charts.layout import stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, scrolling, table
from explorer.export.conventions import conventions
from explorer.export.python_script import python_script
from explorer.export.r_script import r_script
from explorer.settings import Settings
from explorer.views.controls import Control, LambdaConverter
from explorer.views.view import Script, Scripts, View


def scene(paths: Paths, settings: Settings) -> Node:
    rows = [
        [
            each.name,
            f"{each.symbol} = {each.formula}",
            live(each.factor * paths.lambdas, digits=7),
            element("p.aside.trap", each.note),
        ]
        for each in conventions(paths.problem.design.y, settings.model)
    ]
    return stacked(scrolling("λ in other conventions", table(["Where", "is called", "and is now", "Take care"], rows)))


def controls(paths: Paths, settings: Settings) -> list[Control]:
    return [LambdaConverter({each.name: each.factor for each in conventions(paths.problem.design.y, settings.model)})]


def scripts(paths: Paths, settings: Settings) -> Scripts:
    unique = bool(paths[settings.penalized].unique[paths.lambdas.searchsorted(settings.lam)])
    fit = paths.problem.design, settings.model, settings.lam, unique
    return Scripts(
        "Save table.csv and a script in one folder. The script prints the coefficients shown above.",
        [Script("Python", "fit.py", python_script(*fit)), Script("R", "fit.R", r_script(*fit))],
    )


VIEW = View("Python and R code", ("model",), scene, controls, scripts=scripts)
