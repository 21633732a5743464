"""Builds scenes, and remembers the last few of everything that led to them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from explorer.charts.fit import preview
from explorer.charts.scene import Node, encode
from explorer.charts.stage import stage
from explorer.charts.study import Sample, Study
from explorer.charts.views.argument import argument
from explorer.charts.views.centring import centring
from explorer.charts.views.geometry import geometry
from explorer.charts.views.origin import origin
from explorer.charts.views.parabola import held_line, parabola
from explorer.charts.views.rivals import own_line, rivals, two_lines
from explorer.charts.views.simulation import samples, simulation, stops
from explorer.charts.views.validation import validation
from explorer.settings import Settings
from explorer.tables.design import encode as encode_table
from explorer.tables.table import Table

SCENES: dict[str, Callable[[Study, Settings], Node]] = {
    "stage": stage,
    "editor": lambda study, settings: stage(study, settings, editable=True),
    "preview": preview,
    "argument": argument,
    "candidates": own_line,
    "rivals": rivals,
    "two_lines": two_lines,
    "held_line": held_line,
    "parabola": parabola,
    "origin": origin,
    "centring": centring,
    "geometry": geometry,
    "validation": validation,
    "simulation": simulation,
    "samples": samples,
}


class Studio:
    """One is shared for the bundled datasets. Each visitor's own table has another, which ends with the visit."""

    def __init__(self, samples: int, scenes: int) -> None:
        self._sample = lru_cache(samples)(_sample)
        self._study = lru_cache(scenes // 2)(Study)
        self._scene = lru_cache(scenes)(_scene)

    def sample(self, table: Table, settings: Settings) -> Sample:
        return self._sample(table, settings.response, settings.predictors)

    def study(self, table: Table, settings: Settings, include: tuple[float, ...] = ()) -> Study:
        return self._study(self.sample(table, settings), settings.method, settings.scaling, include)

    def scene(self, name: str, study: Study, settings: Settings) -> bytes:
        """A scene holds every λ, so the same bytes serve wherever the slider is."""
        if name in ("stage", "editor"):
            shown = Settings("", projector=settings.projector, hide=settings.hide, frame=settings.frame)
            return self._scene(name, study, replace(shown, penalized=settings.penalized))
        return self._scene(name, study, replace(settings, lam=0.0, editing=False, frame=()))


def _sample(table: Table, response: int, predictors: tuple[int, ...]) -> Sample:
    return Sample(encode_table(table, response, predictors))


def _scene(name: str, study: Study, settings: Settings) -> bytes:
    return encode(SCENES[name](study, settings), stops(study) if name == "simulation" else study.lambdas)
