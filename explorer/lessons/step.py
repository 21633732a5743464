"""What a lesson is made of, and how its explanations get their numbers from the model."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import Formatter
from typing import Any

import numpy as np

from explorer.charts.paths import Problem
from explorer.model import Fit
from explorer.notation import number
from explorer.settings import PARTS, Settings
from explorer.tables import datasets
from explorer.tables.design import encode
from explorer.views import View, origin, overview, preview, simulation
from explorer.views.candidates import lines


@dataclass(frozen=True)
class Step:
    """`why` is a format string. Its fields are the Facts of each of `cases`, or of the step itself (`here`)."""

    title: str
    ideas: tuple[int, ...]  # in docs/teaching.md
    settings: Settings
    text: str
    question: str
    choices: tuple[str, ...]
    right: int
    task: str
    why: str
    cases: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # changes to the settings
    view: View = overview.VIEW
    preview: View = preview.VIEW  # before the prediction
    inputs: bool = False  # whether the view's own controls show

    @property
    def answer(self) -> str:
        return self.choices[self.right]

    def facts(self) -> dict[str, "Facts"]:
        return {name: Facts(replace(self.settings, **changes)) for name, changes in {"here": {}, **self.cases}.items()}


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


def showing(data: str, parts: str, **changes: Any) -> Settings:
    """A dataset with only the named parts of the page."""
    return replace(datasets.opening(data), projector=True, hide=frozenset(PARTS) - set(parts.split()), **changes)


class Facts:
    """What the model says of one view."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._lambdas = settings, np.array([settings.lam])
        self._problem = Problem(encode(datasets.load(settings.data), settings.response, settings.predictors))
        self.lam, self.mean = settings.lam, self._problem.mean

    @cached_property
    def fit(self) -> Fit:
        return origin.shifted(self._problem, self._settings.model, self._lambdas, self._settings.shift or 0).at(
            self.lam
        )

    @property
    def a(self) -> Fit:
        return lines.scores(self._problem, self._settings, self.lam)[0]

    @property
    def b(self) -> Fit:
        return lines.scores(self._problem, self._settings, self.lam)[1]

    @property
    def tie(self) -> float | None:
        return lines.tie(self.a, self.b)

    @property
    def charge(self) -> float:
        return self.lam * self.fit.penalty

    @property
    def residual_sum(self) -> float:
        return float(self._problem.path(self._settings.model, self._lambdas).residual_sum[0])

    @property
    def kept(self) -> float:
        """The percentage of its least-squares value that the first slope keeps."""
        path = self._problem.path(self._settings.model, np.array([0, self.lam]))
        return float(100 * path.slopes[1, 0] / path.slopes[0, 0])

    @cached_property
    def simulated(self) -> dict[str, float]:
        samples, baseline = simulation.simulation_for(self._settings), self._settings.baseline
        errors = samples.errors(samples.fits(self._settings.model, self._lambdas, baseline), baseline)
        return {
            name: float(f"{value[0]:.3g}") for name, value in zip(("bias", "variance", "error"), errors, strict=True)
        }

    @cached_property
    def validated(self) -> dict[str, float]:
        model = self._settings.model
        result = self._problem.validated(
            model, tuple(self._problem.grid(model)), self._settings.folds, self._settings.seed
        )
        return {
            "best": result.best,
            "one_se": result.one_se,
            "lowest": result.mean.min(),
            "unpenalized": result.mean[0],
        }


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        written = ", ".join(number(each) for each in np.atleast_1d(value))
        return f"({written})" if np.ndim(value) else written


def explanation(step: Step) -> str:
    return _Numbers().format(step.why, **step.facts())
