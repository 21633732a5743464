"""How a script can solve one fit, in any language. Nothing here fits anything."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.model import Floats, Model
from explorer.model.summary import Summary, summarize
from explorer.model.system import System
from explorer.tables.design import Design

# An SVD keeps seven digits while its singular values are within this ratio.
_SVD_RANGE = 1e9
# Below this share of the largest squared singular value, ridge's λ no longer damps those that are rounding.
_FAINTEST_RIDGE = 1e-10
# Coordinate descent needs sweeps in proportion to the condition number, and loses digits with it.
_WORST_CONDITION = 1e5
_MOST_WORK = 2e9  # condition number × cells
# The lasso's stopping rule drowns in rounding below this share of the largest possible gradient,
# and beyond this ratio between the columns' norms.
_FAINTEST_LASSO = 1e-8
_WIDEST_NORMS = 1e4


@dataclass(frozen=True, eq=False)
class Recipe:
    """Which numerical methods can be trusted to reproduce the fit."""

    design: Design
    model: Model
    lam: float

    @cached_property
    def _summary(self) -> Summary:
        return summarize(np.column_stack([self.design.X, self.design.y]))

    @cached_property
    def _system(self) -> System:
        return self._summary.system(self.model)

    @cached_property
    def _singular_values(self) -> Floats:
        return np.asarray(np.linalg.svd(self._system.matrix, compute_uv=False), dtype=float)

    @property
    def constant_predictors(self) -> bool:
        return not self._summary.spreads[:-1].all()

    @property
    def constant_response(self) -> bool:
        return not self._summary.spreads[-1]

    @property
    def _units_suit_svd(self) -> bool:
        """Unlike QR, an SVD suffers when the columns' units are far apart."""
        values = self._singular_values[: self._system.rank]
        return bool(np.all(values * _SVD_RANGE >= values[:1]))

    @property
    def needs_truncation(self) -> bool:
        """Whether to solve ridge by an SVD without its zero singular values, rather than by QR."""
        return not self._system.full_rank and (self.lam == 0 or self._units_suit_svd)

    @property
    def plain_svd_suffices(self) -> bool:
        """For scikit-learn's Ridge, which drops singular values by their absolute size only."""
        values = self._singular_values
        if self.lam > _FAINTEST_RIDGE * values[0] ** 2 + 1e-20:
            return True
        return self._system.full_rank and self._units_suit_svd and bool(values[-1] > 1e-12)

    @cached_property
    def descent_suffices(self) -> bool:
        """Whether coordinate descent, as in glmnet and scikit-learn's Lasso, converges fully and soon."""
        system, ridge = self._system, self.model.method == "ridge"
        if not system.rank or not system.target_norm:
            return False
        columns = system.matrix[:, system.norms > 0]
        products = columns.T @ columns + self.lam * ridge * np.eye(columns.shape[1])
        norms = np.sqrt(np.diag(products))
        values = np.linalg.eigvalsh(products / np.outer(norms, norms))
        inverse_condition = values[0 if ridge else -system.rank] / values[-1]
        if not ridge:
            share = self.lam / (2 * norms.max() * system.target_norm)
            if share < _FAINTEST_LASSO or norms.max() > _WIDEST_NORMS * norms.min():
                return False
            if system.rank < len(values):  # between collinear columns, only λ moves the descent along
                inverse_condition = min(inverse_condition, share)
        return bool(inverse_condition >= max(1 / _WORST_CONDITION, self.design.X.size / _MOST_WORK))

    def without_library(self) -> Model:
        """An equivalent model in which a free intercept is simply the mean of y."""
        if self.lam == 0 and not self._units_suit_svd:  # least squares fits the same values in any units
            return Model(self.model.method, penalize_intercept=False, scaling="standardize")
        if self.model.scaling == "raw" and not self.model.penalize_intercept:
            return replace(self.model, scaling="center")
        return self.model
