"""What the page to keep shows: two tabs, with every choice that works without Python."""

from dataclasses import replace

from explorer.charts.paths import Paths
from explorer.charts.scene import element, encode
from explorer.model import Model
from explorer.settings import USUALLY_HIDDEN, Settings
from explorer.views import TABS, overview, page, ready

_TABS = {"Overview": {"overview": overview.VIEW}, "Coefficients": TABS["Coefficients"]}


def content(paths: Paths, settings: Settings) -> bytes:
    views = {key: view for tab in _TABS.values() for key, view in tab.items()}
    settings = replace(settings, projector=False, view=settings.view if settings.view in views else "overview")
    methods = ready.methods_for(overview.VIEW, paths.problem, settings)

    def paths_of(model: Model) -> Paths:
        free = replace(model, penalize_intercept=False)
        return paths if free == paths.model else Paths(paths.problem, free, paths.include)

    scenes = [
        scene
        for key, view in views.items()
        for scene in ready.scenes(
            page.complete(view, with_controls=False, with_equation=view.equation),
            replace(settings, view=key),
            methods,
            paths_of,
            _TABS,
        )
    ]
    fixed = USUALLY_HIDDEN | {"scaling"} | ({"method"} if len(methods) == 1 else set())
    controls = element("div.row", *page.model_controls(settings.hiding(fixed), methods))
    return encode({"scenes": scenes, "controls": controls, "choices": page.choices(settings), "lam": settings.lam})
