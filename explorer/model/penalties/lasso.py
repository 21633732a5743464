"""The lasso: Tibshirani (1996), Journal of the Royal Statistical Society B 58, 267–288."""

from collections.abc import Sequence

import numpy as np

from explorer.model.penalties.penalty import Argument, Call, Conversions, Outline, Penalty
from explorer.model.precision import Floats
from explorer.model.solvers.homotopy import follow
from explorer.model.solvers.piecewise import PiecewiseSolution
from explorer.model.system import Solution, System

_DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


class Lasso(Penalty):
    """P = Σ |b|."""

    name = "lasso"
    sparse = True
    region = "diamond"
    tie_rule = "this one has the smallest Σb² of its equals"
    term = "|{b}|"
    code = "sum(|b|)"

    def value(self, b: Floats) -> Floats:
        return abs(b)

    def solve(self, systems: Sequence[System], least: float) -> Sequence[Solution]:
        return [PiecewiseSolution(*each) for each in zip(systems, follow(systems, least), strict=True)]

    def violation(self, b: Floats, gradient: Floats, lam: Floats) -> Floats:
        distance = np.sign(b)  # in place from here on: fresh arrays of this size cost more than the arithmetic
        distance *= lam
        distance += gradient
        return np.subtract(np.abs(distance, out=distance), lam, out=distance, where=b == 0)

    def outline(self, sizes: Floats) -> Outline:
        return Outline(sizes[:, None], _DIAMOND[None])

    def conversions(self, n: int, sy: float) -> Conversions:
        alpha = Argument("alpha", "lam / (2 * n)", 1 / (2 * n))
        return Conversions(
            Call("Lasso", alpha, accuracy=("tol=1e-12", "max_iter=1_000_000")),
            Call(
                "fit_regularized", alpha, Argument("L1_wt", "1", 1), ("zero_tol=0", "cnvrg_tol=1e-12", "maxiter=1000")
            ),
            Call("glmnet", alpha._replace(name="lambda"), Argument("alpha", "1", 1)),
        )
