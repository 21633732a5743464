"""Python and R code: λ in other conventions, and scripts for the same fit."""

from explorer.charts.layout import folded, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live
from explorer.export.conventions import Convention, conventions, formula, from_convention
from explorer.export.python_script import python_source
from explorer.export.r_script import r_source
from explorer.export.target import target_of
from explorer.export.verdict import glmnet_verdict, sklearn_verdict
from explorer.notation import number
from explorer.settings import Settings
from explorer.views.view import LambdaConverter, Script, Scripts, View


def scene(paths: Paths, settings: Settings) -> Node:
    listed = conventions(paths.problem.design.y, settings.model)
    notes = [element("p.aside", element("strong", f"{each.name}: "), each.note) for each in listed if each.note]
    return stacked(
        element("dl.conventions", *(_arguments(each, paths) for each in listed), aria_label="λ in other conventions"),
        folded("What to take care of in each", *notes),
    )


def _arguments(convention: Convention, paths: Paths) -> Node:
    strength = element("strong", live(convention.factor * paths.lambdas, digits=7))
    lines = [element("dd", f"{convention.symbol} = {convention.formula} = ", strength)]
    if mixing := convention.mixing:
        written, value = formula(mixing.code), number(mixing.value, 7)
        working = "" if written == value else f"{written} = "
        lines.append(element("dd", f"{mixing.name} = {working}", element("strong", value)))
    return element("div", element("dt", convention.name), *lines)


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
