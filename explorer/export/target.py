"""The fit that a script has to reproduce, in any language."""

import math
from dataclasses import dataclass

from explorer.caching import cached_property
from explorer.model import Model
from explorer.model.inputs import check_lambda, observations
from explorer.model.penalties.penalty import Conversions
from explorer.model.solver import Solved, solve
from explorer.model.summary import summarize
from explorer.tables.design import Design

_LONG_TABLE = 1000  # rows
_MOST_WORK = 2e10  # multiplications in a descent, which take some ten seconds


@dataclass(frozen=True, eq=False)
class Target:
    design: Design
    solved: Solved
    lam: float
    unique: bool

    @property
    def model(self) -> Model:
        return self.solved.model

    @property
    def calls(self) -> Conversions:
        """For their code, which is the same for every n and sy."""
        return self.model.penalty.conversions(1, 1.0)

    @property
    def flat(self) -> bool:
        """Whether y or every column is constant, so that the mean of y is the whole fit."""
        system = self.solved.solution.system
        return not (system.target_norm and system.norms.any())

    @property
    def centred(self) -> bool:
        return self.model.scaling != "raw" and bool(self.design.terms)

    @property
    def standardized(self) -> bool:
        return self.centred and self.model.scaling == "standardize"

    @property
    def idle_constants(self) -> bool:
        """Whether some predictor is constant and so gets no slope. Only a raw one can share a penalized intercept."""
        return not self.solved.summary.spreads[:-1].all() and (self.centred or not self.model.penalize_intercept)

    @property
    def long(self) -> bool:
        """Whether a descent should work from the columns' cross products."""
        return len(self.design.y) > _LONG_TABLE

    @cached_property
    def sweeps(self) -> int:
        """How many passes over the coefficients a descent may make before it gives up."""
        rows, width = len(self.design.y), len(self.design.terms) + 1
        cost = width * (100 + (width if self.long else max(rows, width)))
        return int(10 ** min(math.floor(math.log10(_MOST_WORK / cost)), 6))


def target_of(design: Design, model: Model, lam: float, unique: bool, solved: Solved | None = None) -> Target:
    """`solved` saves solving the model again."""
    lam = check_lambda(lam)
    summary = solved.summary if solved else summarize(observations(design.X, design.y))
    if not lam:  # every model is least squares, which loses the fewest digits on standardized columns
        return Target(design, solve(summary, Model(scaling="standardize")), lam, unique)
    return Target(design, solved or solve(summary, model, lam), lam, unique)
