"""Ridge regression: Hoerl and Kennard (1970), Technometrics 12, 55–67."""

from collections.abc import Sequence

import numpy as np

from explorer.model.penalties.penalty import CIRCLE, Argument, Call, Conversions, Outline, Penalty
from explorer.model.precision import Floats
from explorer.model.solvers.svd import SvdSolution
from explorer.model.system import Solution, System


class Ridge(Penalty):
    """P = Σ b²."""

    name = "ridge"
    sparse = False
    rotates = True
    region = "disc"
    tie_rule = "this is the one that ridge tends to"
    term = "{base}²"
    code = "sum(b^2)"

    def value(self, b: Floats) -> Floats:
        return b * b

    def solve(self, systems: Sequence[System], least: float) -> Sequence[Solution]:
        return [SvdSolution(system) for system in systems]

    def violation(self, b: Floats, gradient: Floats, lam: Floats) -> Floats:
        return np.abs(gradient + 2 * lam * b)

    def outline(self, sizes: Floats) -> Outline:
        return Outline(np.sqrt(sizes)[:, None], CIRCLE[None])

    def conversions(self, n: int, sy: float) -> Conversions:
        return Conversions(
            Call("Ridge", Argument("alpha", "lam", 1), accuracy=('solver="svd"',)),
            Call("fit_regularized", Argument("alpha", "lam / n", 1 / n), Argument("L1_wt", "0", 0)),
            Call("glmnet", Argument("lambda", "lam * sy / n", sy / n), Argument("alpha", "0", 0)),
        )
