"""Python and R code: λ in other conventions, and scripts for the same fit."""

from collections.abc import Iterator

from explorer.charts.layout import stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, scrolling, table
from explorer.export.conventions import Convention, conventions, formula, from_convention
from explorer.export.python_script import python_source
from explorer.export.r_script import r_source
from explorer.export.target import target_of
from explorer.export.verdict import glmnet_verdict, sklearn_verdict
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.view import LambdaConverter, Script, Scripts, View


def scene(paths: Paths, settings: Settings) -> Node:
    rows = [row for each in conventions(paths.problem.design.y, settings.model) for row in _rows(each, paths)]
    return stacked(scrolling("λ in other conventions", table(["Where", "is called", "and is now", "Take care"], rows)))


def _rows(convention: Convention, paths: Paths) -> Iterator[list[Node]]:
    """One for each argument."""
    name, strength = convention.name, live(convention.factor * paths.lambdas, digits=7)
    yield [name, f"{convention.symbol} = {convention.formula}", strength, element("p.aside.advice", convention.note)]
    if mixing := convention.mixing:
        note = element("p.aside.advice", "This sets the kind of penalty, at every λ.")
        yield [name, f"{mixing.name} = {formula(mixing.code)}", number(mixing.value, 7), note]


def converter(paths: Paths, settings: Settings) -> LambdaConverter:
    y = paths.problem.design.y

    def change(settings: Settings, name: str, strength: float, mixing: float | None = None) -> dict[str, float]:
        return from_convention(y, settings.model, name, strength, mixing)

    boxes = ["Its alpha (glmnet: lambda)", *["Its l1_ratio (glmnet: alpha)"] * bool(settings.parameters)]
    return LambdaConverter([each.name for each in conventions(y, settings.model)], boxes, change)


def scripts(paths: Paths, settings: Settings) -> Scripts:
    unique = bool(paths[settings.penalized].unique[paths.lambdas.searchsorted(settings.lam)])
    problem, model = paths.problem, settings.model
    target = target_of(problem.design, model, settings.lam, unique, problem.solved(model))
    python, r = sklearn_verdict(target), glmnet_verdict(target)
    if python == r:
        verdict = python.sentence("Each script")
    else:
        verdict = f"{python.sentence('The Python script')} {r.sentence('The R script')}"
    return Scripts(
        converter(paths, settings),
        f"Save table.csv and a script in one folder. {verdict}",
        [Script("Python", "fit.py", python_source(target, python)), Script("R", "fit.R", r_source(target, r))],
    )


VIEW = View("Python and R code", ("model",), scene, scripts=scripts, quick=False)
