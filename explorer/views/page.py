"""What surrounds a view: the model's controls, the sliders and the tabs above it, and the equation beneath."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from explorer.charts import controls
from explorer.charts.chart import intercept_name
from explorer.charts.layout import stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element
from explorer.model import PENALTIES
from explorer.settings import SCALING_NAMES, Settings
from explorer.views import TABS, VIEWS, View
from explorer.views.equation import equation

Tabs = Mapping[str, Mapping[str, View]]


def model_controls(settings: Settings, methods: Iterable[str] = PENALTIES) -> list[Node]:
    names = {method: PENALTIES[method].name.capitalize() for method in methods}
    scaling = controls.choice("Scaling of the predictors", "scaling", SCALING_NAMES, settings.scaling)
    parts = {
        "method": controls.choice("Method", "method", names, settings.method),
        "intercept": controls.switch("Penalize the intercept", "intercept", "free", "penalized", settings.penalized),
        "scaling": controls.labelled("Predictors", scaling) if settings.predictors else None,
    }
    return [node for part, node in parts.items() if node and part not in settings.hidden]


def sliders_and_tabs(paths: Paths, settings: Settings, tabs: Tabs = TABS) -> Node:
    """λ's slider is there even when it does not show, as it tells the charts λ."""
    hidden = settings.hidden
    shown = {"hidden": ""} if "slider" in hidden else {}
    parameters = [
        controls.setting_slider(f"{each.name} =", each.name, getattr(settings, each.name), each.step, ends=each.ends)
        for each in PENALTIES[settings.method].parameters
        if "method" not in hidden
    ]
    lam = element("div", controls.lambda_slider(paths, settings.penalized), **shown)
    return element(
        "div", element("div.sliders", lam, *parameters), None if "tabs" in hidden else _tabs(tabs, settings.view)
    )


def _tabs(tabs: Tabs, view: str) -> Node:
    titles = {key: each.title for views in tabs.values() if view in views for key, each in views.items()}
    within = controls.choice("In this tab", "view", titles, view) if len(titles) > 1 else None
    return element("div.tabs", controls.tabs("Views", {name: [*views] for name, views in tabs.items()}, view), within)


def choices(settings: Settings) -> dict[str, str]:
    """The settings that tell apart the scenes which the browser has ready, as a link writes them."""
    return {"view": settings.view, "method": settings.method, "intercept": intercept_name(settings.penalized)}


def in_explore(settings: Settings) -> View:
    view = VIEWS[settings.view]
    return complete(view, with_controls=True, with_equation=view.equation and not view.simulated)


@cache
def complete(view: View, *, with_controls: bool, with_equation: bool) -> View:
    """The view with its own controls above, and the equation beneath."""

    def scene(paths: Paths, settings: Settings) -> Node:
        own = view.controls(paths, settings) if with_controls else ()
        written = equation(paths, settings) if with_equation else None
        if written and view.equation_label:
            written = element("div.labelled.equation-of", element("span", view.equation_label), written)
        return stacked(
            element("div.row.controls", *own) if own else None,
            view.scene(paths, settings),
            written,
        )

    depends_on = dict.fromkeys([*view.depends_on, *("penalized", "hidden") * with_equation])
    return replace(view, depends_on=tuple(depends_on), scene=scene)
