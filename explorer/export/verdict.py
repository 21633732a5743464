"""Whether a library can be relied on to reach a fit. None is run: the verdict is an estimate from conditioning.

The limits were set by running the scripts, and lean towards doubt. docs/other-libraries.md has the counts.
"""

from dataclasses import dataclass

import numpy as np

from explorer.export.target import Target
from explorer.model.precision import EPSILON, Flags
from explorer.model.system import System

_WORST_CONDITION = 1.5e4  # for coordinate descent, whose running sums gather rounding with every sweep
_WORST_FROM_PRODUCTS = 5e3  # for scikit-learn's, when it works from cross products
_WORST_BESIDE_BASELINE = 2.5e5  # condition number × y's offset, as scikit-learn judges steps by the largest b
_WORST_FOR_INTERCEPT = 1e7  # condition number × offset, since the intercept is extrapolated to x = 0
_LARGEST_ERROR = 1e-9  # that rounding may cause in a direct solution, as a share of y
_LARGEST_SIZE = 1e12  # of a column, and its inverse is the smallest: both libraries have absolute limits
_LARGEST_OFFSET = 1e6  # a column's size over its spread
_WIDEST_UNITS = 5e3  # between columns, beyond which rounding hides scikit-learn's duality gap
_WIDEST_FOR_SVD = 1e8  # the largest singular value over the smallest
_FAINTEST_PENALTY = 1e-8  # as a share of the largest possible gradient, for scikit-learn's stopping rule

_UNITS = "the columns differ too much in size for the library. Try standardizing them."


@dataclass(frozen=True)
class Verdict:
    unique: bool
    doubt: str = ""  # why the library may not reach the fit, and what would help

    def sentence(self, script: str) -> str:
        """`script` is the subject, such as "This script". No text of the user's appears."""
        if self.doubt:
            also = "" if self.unique else " The fit is not unique either: other coefficients are as good."
            return f"{script} may not reach this fit, because {self.doubt}{also}"
        if self.unique:
            return f"{script} prints the same coefficients as the explorer."
        return (
            f"{script} reaches the same fitted values and objective as the explorer, "
            "but may print other coefficients, because this fit is not unique."
        )


def sklearn_verdict(target: Target) -> Verdict:
    """scikit-learn uses coordinate descent for a sparse penalty, and an SVD for the rest."""
    if target.flat:
        return Verdict(target.unique)
    problem = _Problem(target)
    doubt = problem.size_doubt()
    if problem.l1:
        varying = np.linalg.norm(target.solved.summary.factor[:, -1]) / problem.system.target_norm  # share of y
        worst = _WORST_FROM_PRODUCTS if target.long else _WORST_CONDITION
        worst = min(worst, _WORST_BESIDE_BASELINE * max(float(varying), 1e-4))
        doubt = doubt or problem.descent_doubt(worst) or problem.gap_doubt()
    else:
        doubt = doubt or problem.direct_doubt() or problem.svd_doubt()
    return Verdict(target.unique, doubt)


def glmnet_verdict(target: Target) -> Verdict:
    """glmnet always uses coordinate descent. At λ = 0 the script calls lm instead."""
    if target.flat:
        return Verdict(target.unique)
    problem = _Problem(target)
    doubt = problem.size_doubt()
    if target.lam:
        doubt = doubt or problem.descent_doubt(_WORST_CONDITION)
    else:
        doubt = doubt or problem.direct_doubt() or problem.lm_doubt()
    return Verdict(target.unique, doubt)


class _Problem:
    """What the libraries minimize: ‖z − A·b‖² + l1·Σ|b| + l2·Σb², without the columns that are zero."""

    def __init__(self, target: Target) -> None:
        self.target = target
        whole = target.solved.solution.system
        kept = whole.norms > 0
        self.system = System(whole.matrix[:, kept], whole.target, whole.magnitudes[kept])
        self.b = target.model.penalized(target.solved.scaled(np.array([target.lam])))[0, kept]
        call = target.calls.glmnet  # with n = sy = 1, it minimizes ½·RSS + lambda·(alpha·Σ|b| + ½·(1 − alpha)·Σb²)
        strength, alpha = target.lam * call.strength.value, call.mixing.value if call.mixing else 0
        self.l1, self.l2 = 2 * strength * alpha, strength * (1 - alpha)
        self.offset = float(np.max(self.system.magnitudes / self.system.norms))

    def size_doubt(self) -> str:
        sizes = np.append(self.system.norms, self.system.target_norm)
        if sizes.max() > _LARGEST_SIZE or sizes.min() < 1 / _LARGEST_SIZE:
            return "some numbers are too large or too small for the library. Try other units."
        if self.offset > _LARGEST_OFFSET:
            return "a predictor varies only in its last digits. Try subtracting a round number from it."
        return ""

    def svd_doubt(self) -> str:
        values = np.linalg.svd(self.system.matrix, compute_uv=False)[: self.system.rank]
        damped = np.sqrt(values**2 + self.l2)
        return _UNITS if damped[0] > _WIDEST_FOR_SVD * damped[-1] else ""

    def direct_doubt(self) -> str:
        """The error bound for least squares: Golub and Van Loan, Matrix Computations, section 5.3."""
        system, every = self.system, np.ones(len(self.b), dtype=bool)
        condition = self._condition(every, 0 if self.l2 else self._nullity(every))
        misfit = np.linalg.norm(system.target - system.matrix @ self.b) / system.target_norm
        error = EPSILON * (self.offset * np.sqrt(condition) + condition * max(misfit, 1e-4))
        return "" if error <= _LARGEST_ERROR else self._collinear()

    def lm_doubt(self) -> str:
        """Among collinear columns lm keeps the earliest, even if they are nearly collinear themselves."""
        if self.system.full_rank:
            return ""
        rest, kept = self.system.matrix / self.system.norms, np.zeros(len(self.b), dtype=bool)
        for j, column in enumerate(rest.T):
            if (length := np.linalg.norm(column)) > 1e-7:  # lm's own tolerance
                kept[j] = True
                rest -= np.outer(column, column @ rest) / length**2
        return "" if self._condition(kept, 0) * self.offset <= _WORST_FOR_INTERCEPT else self._collinear()

    def descent_doubt(self, worst: float) -> str:
        """Only the columns in play slow a descent: those in the fit, and any that it cannot push out in time."""
        system, sweeps = self.system, self.target.sweeps
        slack = (self.l1 - np.abs(system.gradient(self.b))) * (self.b == 0)
        too_slow = 20 * system.target_norm * system.norms / sweeps  # a sweep moves b by slack / (2·norm²)
        in_play = slack <= too_slow
        if not in_play.any():
            return ""
        # Among exactly tied columns the descent may end anywhere, provided that λ can put their signs right.
        tied = (slack <= 1e-9 * self.l1) & (self.l1 > too_slow)
        condition = self._condition(in_play, 0 if self.l2 else self._nullity(tied))
        # Sweeps grow with the condition number, and among correlated columns with their number too.
        limit = min(worst, sweeps / (15 + 2 * min(in_play.sum(), 25)), _WORST_FOR_INTERCEPT / self.offset)
        return "" if condition <= limit else self._collinear()

    def gap_doubt(self) -> str:
        """scikit-learn stops when the duality gap is small, and that can be measured only so well."""
        system = self.system
        if system.norms[self.b != 0].max(initial=0) * np.abs(self.b).sum() > _WIDEST_UNITS * system.target_norm:
            return _UNITS
        if self.l1 < _FAINTEST_PENALTY * 2 * system.norms.max() * system.target_norm:
            return "λ is too small for the library to tell when it has arrived. Try a larger λ, or 0."
        if 1e-9 < np.abs(system.gradient(0 * self.b)).max() / self.l1 - 1 < 1e-5:
            return "the coefficients are so near zero that the library may leave them there. Try a smaller λ."
        return ""

    def _nullity(self, columns: Flags) -> int:
        system = self.system
        return int(columns.sum()) - System(system.matrix[:, columns], system.target, system.magnitudes[columns]).rank

    def _condition(self, columns: Flags, ignored: int) -> float:
        """Of the Hessian scaled to a unit diagonal, without its `ignored` smallest eigenvalues."""
        matrix = self.system.matrix[:, columns]
        hessian = matrix.T @ matrix + self.l2 * np.eye(matrix.shape[1])
        roots = np.sqrt(np.diag(hessian))
        values = np.linalg.eigvalsh(hessian / np.outer(roots, roots))
        return float(values[-1] / max(values[ignored], EPSILON**2))

    def _collinear(self) -> str:
        model = self.target.model
        if not self.target.lam:
            return "some predictors are too nearly collinear for the library. Try leaving one of them out."
        if model.penalize_intercept and model.scaling == "raw":
            return (
                "the raw predictors and the column of ones are too nearly collinear for the library at this λ. "
                "Try standardizing them, or a larger λ."
            )
        return "the predictors are too nearly collinear for the library at this λ. Try a larger λ, or fewer predictors."
