"""A λ to begin with, found without fitting."""

import numpy as np

from explorer.model.inputs import LARGEST_LAMBDA
from explorer.model.penalties import CLASSIC
from explorer.model.precision import Floats
from explorer.model.spec import Model
from explorer.model.summary import Summary

_LEAST_KEPT, _MOST_KEPT = 0.33, 0.85  # of the fit, for shrinkage to be plain to see
_SHARES = np.linspace(0, 1, 201)


def visible_lambda(summary: Summary, model: Model) -> float | None:
    """A round λ at which the model's shrinkage shows, and both ridge's and the lasso's as far as one λ can do that.

    One slope stands for them all. Its RSS has their steepest gradient, which sets the lasso's range of λ, and the
    curvature along their gradient, which sets ridge's. None if there is nothing to shrink.
    """
    matrix = summary.factor[:, :-1] / summary.units(model.scaling)
    gradient = summary.factor[:, -1] @ matrix
    if not (steepest := np.abs(gradient).max(initial=0)):
        return None
    direction = gradient / steepest
    curvature = np.sum((matrix @ direction) ** 2) / np.sum(direction**2)
    low, high = np.sort(np.log10([steepest, curvature])).astype(int)
    rounds = np.array([float(f"{first}e{power}") for power in range(low - 2, high + 2) for first in (1, 2, 5)])
    slopes = _SHARES * steepest / curvature

    def kept(each: Model) -> Floats:
        objective = curvature * (slopes - slopes[-1]) ** 2 + rounds[:, None] * each.penalty.value(slopes)
        return np.asarray(_SHARES[objective.argmin(axis=1)])

    with np.errstate(over="ignore", invalid="ignore"):  # far beyond any λ that is chosen
        own, classic = kept(model), np.array([kept(Model(method)) for method in CLASSIC])
    shows = np.flatnonzero((own >= _LEAST_KEPT) & (own <= _MOST_KEPT) & (rounds <= LARGEST_LAMBDA))
    if not len(shows):
        return None
    # A fit that is flat or not shrunk at all is as far from half as any, and then the higher or lower λ is nearer.
    off_half = np.abs(classic - 0.5).max(axis=0) + 1e-6 * np.abs(np.log(rounds) - np.log([steepest, curvature]).mean())
    return float(rounds[shows[off_half[shows].argmin()]])
