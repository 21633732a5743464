"""The values of λ worth visiting: 0, round numbers over the range where a fit moves, and the knots."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.model.precision import SAME_VALUE, Floats
from explorer.model.solver import Solved

# The wider the range, the fewer round numbers in each decade.
_MANTISSAS = (
    (1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9),
    (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8),
    (1, 2, 3, 4, 5),
    (1,),
)
_MOST_ROUND_VALUES = 250


def lambda_grid(models: Sequence[Solved], include: Sequence[float] = (), most_knots: int | None = None) -> Floats:
    """One ascending grid that serves all the models and holds `include` exactly. `most_knots` is for each.

    If λ = 0 cannot be verified, the positive values begin at the floor.
    """
    solutions, floor = [solved.solution for solved in models], max((solved.floor for solved in models), default=0)
    ends = [end for solution in solutions for end in solution.span or ()] or [0.01, 100.0]
    ends += [lam for lam in include if lam > 0]
    first = math.floor(math.log10(floor or min(ends)))
    last = math.ceil(math.log10(max(*ends, 100 * floor)))
    fitting = (each for each in _MANTISSAS if len(each) * (last - first) <= _MOST_ROUND_VALUES)
    mantissas = next(fitting, _MANTISSAS[-1])
    rounds = [float(f"{mantissa}e{power}") for power in range(first, last) for mantissa in mantissas]
    knots = [
        float(f"{knot:.14g}") for each in solutions for knot in _spread(each.knots[each.knots > floor], most_knots)
    ]

    exact = np.unique([0.0, floor, *(lam for lam in (*rounds, float(f"1e{last}"), *include) if lam > floor)])
    merged = np.unique(np.append(exact, knots))
    near = np.diff(merged) <= SAME_VALUE * merged[1:]
    is_exact = np.isin(merged, exact)
    repeats = np.append(False, near) | np.append(near & is_exact[1:], False)
    return np.asarray(merged[is_exact | ~repeats])


def _spread(knots: Floats, most: int | None) -> Floats:
    """If there are too many: the first, the last, and others as evenly apart in log λ as they allow."""
    if most is None or len(knots) <= most:
        return knots
    return np.unique(knots.take(knots.searchsorted(np.geomspace(knots[0], knots[-1], most)), mode="clip"))
