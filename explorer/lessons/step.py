"""What a lesson is made of, and how its explanations get their numbers from the model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import Formatter
from typing import Any

import numpy as np

from explorer.caching import cached_property
from explorer.charts.paths import Problem
from explorer.charts.scene import Node
from explorer.lessons import pictures
from explorer.model import Fit, Floats
from explorer.notation import number
from explorer.settings import PARTS, Settings
from explorer.tables import datasets
from explorer.tables.design import encode
from explorer.views import View, origin, overview, preview, simulation
from explorer.views.candidates import lines


@dataclass(frozen=True)
class Step:
    """One screen of a lesson: the student predicts, tries it, and then reads why.

    To add a lesson, put its steps in a `Lesson`, and give that a key in `course.LESSONS`.

    Parameters
    ----------
    title, text, question : str
        What the student reads first.
    settings : Settings
        The data, the model and the parts of the page, from `showing`.
    choices : tuple of str
    right : int
        The position of the right choice, from 0.
    task : str
        What to do with the controls, which appear after the prediction.
    why : str
        The explanation, as a format string. Its fields are `Facts`: `here` for the step's own settings, and one
        for each of `cases`.
    cases : mapping
        A name for each other fit that `why` quotes, with its changes to the settings.
    view, preview : View
        What is drawn after the prediction, and before it.
    inputs : bool
        Whether the view's own controls show.

    Examples
    --------
    >>> step = Step(
    ...     "Half the slope",
    ...     settings=showing("three-points", "slider fit", lam=0.0),
    ...     text="Least squares gives these points a slope of 1.",
    ...     question="Which λ makes ridge halve it?",
    ...     choices=("0.5", "2"),
    ...     right=1,
    ...     task="Drag λ until the slope is 0.5.",
    ...     why="The slope goes from {here.fit.slopes[0]} to {two.fit.slopes[0]} at λ = {two.lam}.",
    ...     cases={"two": {"lam": 2}},
    ... )
    >>> explanation(step)
    'The slope goes from 1 to 0.5 at λ = 2.'
    """

    title: str
    settings: Settings
    text: str
    question: str
    choices: tuple[str, ...]
    right: int
    task: str
    why: str
    cases: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    view: View = overview.VIEW
    preview: View = preview.VIEW
    inputs: bool = False

    @property
    def answer(self) -> str:
        return self.choices[self.right]

    def facts(self) -> dict[str, "Facts"]:
        return {name: Facts(replace(self.settings, **changes)) for name, changes in {"here": {}, **self.cases}.items()}


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    about: str = ""  # one line for the contents page
    picture: Callable[[Sequence[Settings]], Node] = pictures.trade_off  # for that page, from its steps' settings


def showing(data: str, parts: str, **changes: Any) -> Settings:
    """The settings of a step: a dataset, with only the named parts of the page.

    Parameters
    ----------
    data : str
        A key of `datasets.DATASETS`.
    parts : str
        Keys of `settings.PARTS`, separated by spaces.
    **changes
        Fields of `Settings` that differ from those that the dataset opens with.

    Examples
    --------
    >>> settings = showing("cyclists", "slider fit", method="lasso", lam=5.0)
    >>> settings.method, "fit" in settings.hidden, "paths" in settings.hidden
    ('lasso', False, True)
    """
    if unknown := set(parts.split()) - set(PARTS):
        raise ValueError(f"The page has no part called {min(unknown)!r}. It has {', '.join(PARTS)}.")
    return replace(datasets.opening(data), projector=True, hide=frozenset(PARTS) - set(parts.split()), **changes)


class Facts:
    """What the model says of one Settings. `a` and `b` are the two candidate lines."""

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
    def lambda_p(self) -> float:
        """λ·P."""
        return self.lam * self.fit.penalty

    @property
    def baseline(self) -> float:
        """The prediction at the predictors' means."""
        return float(self.fit.fitted.mean())

    @property
    def scaled_slopes(self) -> Floats:
        """The slopes that P is computed from."""
        return self.fit.charged[1:]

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
        written = ", ".join(format(each, format_spec) if format_spec else number(each) for each in np.atleast_1d(value))
        return f"({written})" if np.ndim(value) else written


def explanation(step: Step) -> str:
    """A step's `why`, with the model's numbers in its fields. An array is written as (1, 2).

    Parameters
    ----------
    step : Step

    Examples
    --------
    >>> from explorer.lessons.course import LESSONS
    >>> explanation(replace(LESSONS["trade-off"].steps[2], why="At λ = {one.lam} they are {one.fit.slopes}."))
    'At λ = 1 they are (1.25, 0.25).'
    """
    return _Numbers().format(step.why, **step.facts())
