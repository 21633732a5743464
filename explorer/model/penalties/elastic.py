"""The elastic net: Zou and Hastie (2005), Journal of the Royal Statistical Society B 67, 301–320.

This is their "naive" elastic net, without the rescaling, as in glmnet and scikit-learn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.model.penalties.lasso import Lasso
from explorer.model.penalties.penalty import Argument, Call, Conversions, Outline, Parameter, Penalty
from explorer.model.penalties.ridge import Ridge
from explorer.model.precision import Floats
from explorer.model.solvers.feature_sign import FeatureSignSolution
from explorer.model.system import Solution, System

_ARC = 20  # straight pieces in each quarter of the outline


@dataclass(frozen=True)
class ElasticNet(Penalty):
    """P = mix·Σ |b| + (1 − mix)·Σ b²."""

    mix: float = 0.5

    name = "elastic net"
    parameters = (Parameter("mix", 0.0, 1.0, step=0.05, ends=("ridge", "lasso")),)
    sparse = True
    slowness = 6
    region = "blend of disc and diamond"
    tie_rule = "this one has the smallest P of its equals"
    code = "(mix * sum(|b|) + (1 - mix) * sum(b^2))"

    def simplified(self) -> Penalty:
        return Ridge() if self.mix == 0 else Lasso() if self.mix == 1 else self

    @property
    def term(self) -> str:
        return f"{self.mix:.4g}·|{{b}}| + {1 - self.mix:.4g}·{{base}}²"

    def value(self, b: Floats) -> Floats:
        return self.mix * abs(b) + (1 - self.mix) * b * b

    def solve(self, systems: Sequence[System], least: float) -> Sequence[Solution]:
        return [FeatureSignSolution(system, self.mix) for system in systems]

    def violation(self, b: Floats, gradient: Floats, lam: Floats) -> Floats:
        return Lasso().violation(b, gradient + 2 * lam * (1 - self.mix) * b, lam * self.mix)

    def outline(self, sizes: Floats) -> Outline:
        """In each direction u, the distance r solves mix·r·Σ|u| + (1 − mix)·r² = size. The quarters are alike."""
        angles = np.linspace(0, 2 * np.pi, 4 * _ARC + 1)
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        linear, size = self.mix * directions[:_ARC].sum(axis=1), sizes[:, None]
        distances = 2 * size / (linear + np.hypot(linear, 2 * np.sqrt((1 - self.mix) * size)))
        repeats = np.arange(_ARC)[:, None] == np.arange(len(angles)) % _ARC
        return Outline(distances, repeats[:, :, None] * directions)

    def conversions(self, n: int, sy: float) -> Conversions:
        """The libraries weigh Σ|b| by 1/(2n) and Σb² by 1/n, and glmnet the latter by sy too."""
        mix = self.mix
        alpha = Argument("alpha", "lam * (1 - mix / 2) / n", (1 - mix / 2) / n)
        ratio = Argument("l1_ratio", "mix / (2 - mix)", mix / (2 - mix))
        lasso, weight = Lasso().conversions(n, sy), mix + 2 * sy * (1 - mix)
        return Conversions(
            Call("ElasticNet", alpha, ratio, lasso.sklearn.accuracy),
            Call("fit_regularized", alpha, ratio._replace(name="L1_wt"), lasso.statsmodels.accuracy),
            Call(
                "glmnet",
                Argument("lambda", "lam * (mix / 2 + sy * (1 - mix)) / n", weight / (2 * n)),
                Argument("alpha", "mix / (mix + 2 * sy * (1 - mix))", mix / weight),
            ),
        )
