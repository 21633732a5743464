"""The fits behind a page: one table, one grid of λ, both intercept settings."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce

import numpy as np
from numpy.typing import NDArray

from explorer.caching import cached_property
from explorer.charts.axes import LambdaAxis
from explorer.errors import FitError
from explorer.model import Floats, Model, Path
from explorer.model.grid import lambda_grid
from explorer.model.inputs import observations
from explorer.model.precision import SAME_VALUE
from explorer.model.solver import Solved, solve
from explorer.model.summary import summarize
from explorer.model.validation import CrossValidation, assign_folds, validate
from explorer.model.verification import cause
from explorer.notation import number, subscript
from explorer.progress import steps
from explorer.tables.design import Design
from explorer.tables.row_names import row_names

MOST_POINTS = 500  # drawn; every row is fitted
MOST_KNOTS = 150  # of one path among the stops, since the slider is only some hundred pixels long


class Problem:
    """A regression problem: a design, factored once for every model."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.data = observations(design.X, design.y)
        self.summary = summarize(self.data)
        self.solved: Callable[[Model], Solved] = lru_cache(4)(partial(solve, self.summary))
        self.usual_path: Callable[[Model], Path] = lru_cache(2)(partial(_usual_path, self.data, self.solved))
        self.validated: Callable[..., CrossValidation] = lru_cache(8)(partial(_validate, self.data))

    @property
    def width(self) -> int:
        return len(self.design.terms)

    @property
    def mean(self) -> float:
        return float(self.summary.means[-1])

    @cached_property
    def drawn(self) -> NDArray[np.intp]:
        """The rows that charts show."""
        rows = len(self.data)
        if rows <= MOST_POINTS:
            return np.arange(rows)
        return np.sort(np.random.default_rng(0).choice(rows, MOST_POINTS, replace=False))

    @cached_property
    def drawn_names(self) -> list[str]:
        return row_names(self.design, self.design.rows[self.drawn])

    def grid(self, model: Model, include: tuple[float, ...] = (), most_knots: int | None = MOST_KNOTS) -> Floats:
        """The stops for a method and scaling, whichever way the intercept is set."""
        both = [self.solved(replace(model, penalize_intercept=each)) for each in steps((False, True), 2)]
        return lambda_grid(both, include, most_knots)

    def path(self, model: Model, lambdas: Floats) -> Path:
        return Path(self.data, self.solved(model), lambdas)


def _usual_path(data: Floats, solved: Callable[[Model], Solved], model: Model) -> Path:
    return Path(data, solved(model), lambda_grid([solved(model)]))


def _validate(data: Floats, model: Model, lambdas: tuple[float, ...], folds: int, seed: int) -> CrossValidation:
    return validate(data, model, np.array(lambdas), assign_folds(len(data), folds, seed))


@dataclass(frozen=True, eq=False)
class Paths:
    """A model's path with a free intercept, `paths[False]`, and with a penalized one, `paths[True]`."""

    problem: Problem
    model: Model  # with a free intercept
    include: tuple[float, ...] = ()  # further stops
    borrowed: tuple[float, ...] = ()  # another method's stops, at which the browser may switch to this one

    def __getitem__(self, penalized: int) -> Path:
        return self._both[penalized]

    def __iter__(self) -> Iterator[Path]:
        return iter(self._both)

    def of(self, model: Model) -> Path:
        """Any model's path, at those of these stops where it can be verified."""
        if replace(model, penalize_intercept=False) == self.model:
            return self[model.penalize_intercept]
        return self.problem.path(model, self.lambdas)

    def whole(self, penalized: bool) -> Path:
        """The path with every knot, of which the stops may hold only some."""
        return self.problem.path(replace(self.model, penalize_intercept=penalized), self._with_every_knot)

    def knot_stops(self, penalized: bool) -> NDArray[np.intp]:
        """Which of the stops are knots."""
        knots = self[penalized].knots
        stops = self.lambdas.searchsorted(knots * (1 - SAME_VALUE)).clip(max=len(self.lambdas) - 1)
        return np.unique(stops[np.isclose(self.lambdas[stops], knots, rtol=SAME_VALUE, atol=0)])

    def knot_written_as(self, lam: float, digits: Iterable[int]) -> float:
        """The knot that rounds to λ at one of these numbers of digits, or else λ itself."""
        knots = self.lambdas[np.union1d(self.knot_stops(False), self.knot_stops(True))]
        if not len(knots):
            return lam
        knot = float(knots[np.abs(knots - lam).argmin()])
        return knot if any(number(knot, each) == number(lam, 15) for each in digits) else lam

    @cached_property
    def lambdas(self) -> Floats:
        """The stops: where both intercept settings can be verified. The first is 0, unless that cannot be."""
        return self[False].lambdas

    @property
    def cause(self) -> str:
        """Why the stops begin above 0."""
        return cause(self.problem.solved(replace(self.model, penalize_intercept=True)).solution.system)

    @cached_property
    def axis(self) -> LambdaAxis:
        return LambdaAxis(self._grid[self._grid >= self.lambdas[0]], self.lambdas)

    @cached_property
    def prominent(self) -> list[int]:
        """The predictors, from the one whose scaled slope is largest along the free path."""
        # A stop may stand for several knots, and a borrowed one stands for none.
        weights = np.bincount(self.lambdas.searchsorted(self._with_every_knot), minlength=len(self.lambdas))
        sizes = (weights[:, None] * np.abs(self[False].scaled[:, 1:])).sum(axis=0)
        return list(np.argsort(-sizes, kind="stable").tolist())

    @property
    def centred(self) -> bool:
        """Whether the first scaled coefficient is the baseline at the predictors' means, and not the intercept."""
        return self.model.scaling != "raw" and self.problem.width > 0

    def symbol(self, j: int) -> str:
        """What the page calls a scaled coefficient. b₀ is only ever the intercept in original units."""
        return "baseline" if j == 0 and self.centred else f"b{subscript(j)}"

    @cached_property
    def _with_every_knot(self) -> Floats:
        thinned = any(len(path.knots) > MOST_KNOTS for path in self)
        return self.problem.grid(self.model, self.include, most_knots=None) if thinned else self._grid

    @cached_property
    def _grid(self) -> Floats:
        return self.problem.grid(self.model, self.include)

    @cached_property
    def _both(self) -> list[Path]:
        grid = np.union1d(self._grid, self.borrowed)
        return aligned(
            [self.problem.path(replace(self.model, penalize_intercept=each), grid) for each in (False, True)]
        )


def aligned(paths: list[Path], stops: Floats | None = None) -> list[Path]:
    """The paths at the λ that all of them have. Given stops, one for each: the stop itself, or else the next such λ."""
    shared = reduce(np.intersect1d, (path.lambdas for path in paths))
    if not len(shared):
        raise FitError("There is no λ on the slider at which all of these fits can be verified.")
    shown = shared if stops is None else shared.take(shared.searchsorted(stops), mode="clip")
    return [
        path if np.array_equal(path.lambdas, shown) else path.take(path.lambdas.searchsorted(shown)) for path in paths
    ]


def reference_name(path: Path) -> str:
    """What the page calls a path's first fit, with which it compares the others."""
    return "smallest λ" if path.lambdas[0] else "least squares"
