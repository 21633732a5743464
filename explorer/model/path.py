"""What the model returns: a fit at one λ, or fits along many."""

from copy import copy
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.caching import cached_property
from explorer.model.inputs import Names, check_lambda, new_rows
from explorer.model.precision import EPSILON, SAME_VALUE, Flags, Floats, without_noise
from explorer.model.solver import Solved
from explorer.model.spec import Model
from explorer.model.summary import Summary
from explorer.model.system import System
from explorer.model.verification import left_out, refusal, verify


@dataclass(frozen=True, eq=False)
class Fit:
    """One fit to n rows and p predictors, in the data's own units."""

    lam: float
    intercept: float
    slopes: Floats  # p
    charged: Floats  # p + 1: the baseline and the slopes of the scaled predictors, which are what P is computed from
    fitted: Floats = field(repr=False)  # n
    residuals: Floats = field(repr=False)  # n
    rss: float
    penalty: float  # P, not λ·P
    unique: bool  # whether no other fit is as good; always True from `evaluate`
    _means: Floats = field(repr=False)  # of the predictors and the fitted values
    _names: Names = field(repr=False)

    @property
    def objective(self) -> float:
        """Q = RSS + λ·P."""
        return self.rss + self.lam * self.penalty

    def predict(self, X: ArrayLike | None) -> Floats:
        """Predict y for new rows.

        Parameters
        ----------
        X : (m, p) array or DataFrame
            In the original units, whatever the scaling. If the fit was made from a DataFrame, a DataFrame's
            columns go by name, and any others are ignored. A 1-D X is m values of a single predictor, or else
            one row. None is one row for a fit without predictors.

        Returns
        -------
        (m,) array

        Examples
        --------
        >>> from explorer import fit
        >>> fit([0, 1, 2], [2, 3, 4], lam=2).predict([1, 5]).round(9)
        array([3., 5.])
        """
        # From the means, since an intercept far from the data would cancel digits.
        return np.asarray(
            self._means[-1] + (new_rows(X, len(self.slopes), self._names) - self._means[:-1]) @ self.slopes
        )


class Path:
    """Fits at k ascending values of λ, to p predictors.

    Attributes
    ----------
    lambdas, intercepts, rss, penalty, objective, residual_sum : (k,) arrays
    slopes : (k, p) array
        In the original units.
    scaled : (k, p + 1) array
        The baseline and the slopes of the scaled predictors.
    note : str
        Which λ were left out because their fits cannot be verified, and why. Usually empty.
    """

    def __init__(self, data: Floats, solved: Solved, lambdas: Floats, names: Names = None) -> None:
        self._data, self._solved, self._names = data, solved, names
        scaled, passed = solved.verified(lambdas)
        self.model, self.note = solved.model, left_out(solved.solution.system, lambdas, passed)
        self.lambdas, self.scaled = (lambdas[passed], scaled[passed]) if self.note else (lambdas, scaled)
        self._least_knot = 0 if passed[0] else self.lambdas[0] * (1 - SAME_VALUE)
        self.intercepts, self.slopes = solved.original(self.scaled)
        gap = _mean_residual(solved.summary, self.model, self.scaled)
        self.residual_sum = solved.summary.n * gap
        self.rss = solved.summary.rss(self.slopes, gap)
        self.penalty = self.model.penalty_of(self.scaled)
        self.objective = self.rss + self.lambdas * self.penalty

    @property
    def knots(self) -> Floats:
        """Where the path bends, if it is piecewise linear as the lasso's is. Otherwise there are none."""
        knots = self._solved.solution.knots
        return knots[knots > self._least_knot]

    @cached_property
    def unique(self) -> Flags:
        """Whether no other fit is as good, at each λ."""
        return self._solved.solution.unique(self.lambdas)

    @cached_property
    def freedom(self) -> Floats | None:
        """The effective degrees of freedom at each λ, if the fit is linear in y as ridge's is."""
        penalized = self._solved.solution.freedom(self.lambdas)
        return None if penalized is None else penalized + (not self.model.penalize_intercept)

    def at(self, lam: float) -> Fit:
        """The exact fit at any λ, on the grid or not."""
        lam = check_lambda(lam)
        return fit_at(self._data, self._solved, lam, self._names, self.scaled[self.lambdas == lam][:1])

    def take(self, stops: NDArray[np.intp]) -> "Path":
        """The same path at some of its stops, by their places."""
        taken = copy(self)  # first, as another visitor may be filling in a cached property
        for name, each in vars(taken).items():
            if isinstance(each, np.ndarray) and name != "_data":
                setattr(taken, name, each[stops])
        taken._least_knot = taken.lambdas[0] * (1 - SAME_VALUE) if stops[0] else self._least_knot
        return taken


def fit_at(data: Floats, solved: Solved, lam: float, names: Names, known: Floats | None = None) -> Fit:
    """`known` is the row of scaled coefficients, if there is one already."""
    lambdas = np.array([lam])
    scaled = known if known is not None and len(known) else solved.scaled(lambdas)
    unique = solved.solution.unique(lambdas)
    (intercept,), (slopes,) = solved.original(scaled)
    return _describe(data, solved.summary, solved.model, lam, intercept, slopes, scaled[0], unique[0], names)


def candidate(
    data: Floats,
    summary: Summary,
    model: Model,
    lam: float,
    slopes: Floats,
    intercept: float | None,
    names: Names = None,
) -> Fit:
    """Score given coefficients, in original units."""
    moved = float(slopes @ summary.origin(model.scaling))
    if intercept is None:
        baseline = _best_baseline(summary, model, slopes, lam)
        intercept = baseline - moved
    else:
        baseline = intercept + moved
    scaled = np.append(baseline, slopes * summary.units(model.scaling))
    return _describe(data, summary, model, lam, intercept, slopes, scaled, True, names)


def _best_baseline(summary: Summary, model: Model, slopes: Floats, lam: float) -> float:
    """The scaled fit's b0 that minimizes Q while the slopes, in original units, are held."""
    height = float(summary.best_height(slopes, summary.origin(model.scaling)))
    if not model.penalize_intercept:
        return height
    root = np.sqrt([summary.n])  # what is left of RSS is n·(height − b0)²
    system = System(root[None], root * height, root)
    rows, passed = verify(model.penalty.solve([system], lam)[0], model.penalty, np.array([lam]))
    if not passed[0]:
        raise refusal(system, lam)
    return float(rows[0, 0])


def _mean_residual(summary: Summary, model: Model, scaled: Floats) -> Floats:
    height = summary.best_height(scaled[..., 1:] / summary.units(model.scaling), summary.origin(model.scaling))
    return without_noise(height - scaled[..., 0], 4 * EPSILON * (np.abs(height) + abs(summary.means[-1])))


def _describe(
    data: Floats,
    summary: Summary,
    model: Model,
    lam: float,
    intercept: float,
    slopes: Floats,
    scaled: Floats,
    unique: bool,
    names: Names,
) -> Fit:
    gap = _mean_residual(summary, model, scaled)
    size = (np.abs(summary.means) + summary.spreads) @ np.append(np.abs(slopes), 1)  # of the terms in a residual
    residuals = without_noise((data - summary.means) @ np.append(-slopes, 1) + gap, 2 * EPSILON * size)
    return Fit(
        lam=float(lam),
        intercept=float(intercept),
        slopes=slopes,
        charged=scaled,
        fitted=data[:, -1] - residuals,
        residuals=residuals,
        rss=float(summary.rss(slopes, gap)),
        penalty=float(model.penalty_of(scaled)),
        unique=bool(unique),
        _means=np.append(summary.means[:-1], summary.means[-1] - gap),
        _names=names,
    )
