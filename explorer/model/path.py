"""What the model returns: a fit at one λ, or fits along many."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from explorer.model.inputs import price
from explorer.model.solver import Solved
from explorer.model.spec import Flags, Floats, Model
from explorer.model.summary import Summary, without_noise


@dataclass(frozen=True, eq=False)
class Fit:
    lam: float
    intercept: float
    slopes: Floats
    charged: Floats  # (b0, b1, …, bp) of the transformed predictors
    fitted: Floats = field(repr=False)
    residuals: Floats = field(repr=False)
    rss: float
    penalty: float  # P, not λ·P
    unique: bool

    @property
    def objective(self) -> float:
        return self.rss + self.lam * self.penalty


class Path:
    """Fits at ascending values of λ. Each array has one entry, or one row, for each."""

    def __init__(self, data: Floats, solved: Solved, lambdas: Floats) -> None:
        self._data, self._solved = data, solved
        self.model, self.lambdas = solved.model, lambdas
        self.charged = solved.charged(lambdas)
        self.intercepts, self.slopes = solved.original(self.charged)
        gap = _mean_residual(solved.summary, self.model, self.charged)
        self.residual_sum = solved.summary.n * gap
        self.rss = solved.summary.rss(self.slopes, gap)
        self.penalty = self.model.size(self.charged)
        self.objective = self.rss + lambdas * self.penalty

    @property
    def knots(self) -> Floats:
        return self._solved.solution.knots

    @cached_property
    def unique(self) -> Flags:
        return self._solved.solution.unique(self.lambdas)

    @cached_property
    def freedom(self) -> Floats:
        """Of the charged coefficients: effective degrees of freedom (ridge) or how many are not 0 (lasso)."""
        charged = self.charged if self.model.penalize_intercept else self.charged[:, 1:]
        return self._solved.solution.freedom(self.lambdas, charged)

    def at(self, lam: float) -> Fit:
        """The exact fit at any λ, on the grid or not."""
        return fit_at(self._data, self._solved, price(lam))


def fit_at(data: Floats, solved: Solved, lam: float) -> Fit:
    lambdas = np.array([lam])
    charged, unique = solved.charged(lambdas), solved.solution.unique(lambdas)
    (intercept,), (slopes,) = solved.original(charged)
    return _describe(data, solved.summary, solved.model, lam, intercept, slopes, charged[0], unique[0])


def best_intercepts(summary: Summary, model: Model, slopes: Floats, lambdas: Floats) -> Floats:
    """The charged b0 that minimizes Q at each λ while the slopes, in original units, are held."""
    level = summary.level(slopes, summary.origin(model.scaling))
    if not model.penalize_intercept:
        return np.full(len(lambdas), level)
    if model.method == "ridge":
        return level * summary.n / (summary.n + lambdas)
    return np.asarray(np.sign(level) * np.maximum(np.abs(level) - lambdas / (2 * summary.n), 0))


def candidate(data: Floats, summary: Summary, model: Model, lam: float, slopes: Floats, intercept: float | None) -> Fit:
    """Score given coefficients, in original units."""
    moved = float(slopes @ summary.origin(model.scaling))
    if intercept is None:
        baseline = best_intercepts(summary, model, slopes, np.array([lam]))[0]
        intercept = baseline - moved
    else:
        baseline = intercept + moved
    charged = np.append(baseline, slopes * summary.units(model.scaling))
    return _describe(data, summary, model, lam, intercept, slopes, charged, unique=True)


def _mean_residual(summary: Summary, model: Model, charged: Floats) -> Floats:
    level = summary.level(charged[..., 1:] / summary.units(model.scaling), summary.origin(model.scaling))
    return without_noise(level - charged[..., 0], (np.abs(level) + abs(summary.means[-1])) / 32)


def _describe(
    data: Floats,
    summary: Summary,
    model: Model,
    lam: float,
    intercept: float,
    slopes: Floats,
    charged: Floats,
    unique: bool,
) -> Fit:
    gap = _mean_residual(summary, model, charged)
    residuals = (data - summary.means) @ np.append(-slopes, 1) + gap
    residuals = without_noise(residuals, (np.abs(summary.means) + summary.spreads) @ np.append(np.abs(slopes), 1) / 64)
    return Fit(
        lam=float(lam),
        intercept=float(intercept),
        slopes=slopes,
        charged=charged,
        fitted=data[:, -1] - residuals,
        residuals=residuals,
        rss=float(summary.rss(slopes, gap)),
        penalty=float(model.size(charged)),
        unique=bool(unique),
    )
