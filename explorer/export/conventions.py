"""What other libraries and books call λ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from explorer.model import Floats, Model
from explorer.model.summary import centre


@dataclass(frozen=True)
class Convention:
    key: str
    name: str
    symbol: str
    formula: str
    factor: float  # theirs = factor · λ; finite and positive
    note: str


def conventions(y: ArrayLike, model: Model) -> tuple[Convention, ...]:
    """How to get the same fit elsewhere, given the same scaled predictors."""
    response = np.asarray(y, dtype=float)
    n = len(response)
    return (
        _sklearn(n, model),
        _statsmodels(n, model),
        _glmnet(response, model),
        Convention("mean", "RSS/n + α·P", "α", "λ/n", 1 / n, "The same α is a larger λ on a longer table."),
        Convention("half", "½·RSS + α·P", "α", "λ/2", 1 / 2, "If the book halves P as well, its α equals λ."),
    )


def _sklearn(n: int, model: Model) -> Convention:
    if model.method == "ridge":
        formula, factor, note = "λ", 1.0, "Ridge’s alpha is λ itself, but Lasso’s is not."
    else:
        formula, factor, note = "λ/(2n)", 1 / (2 * n), "The default tol stops early: pass tol=1e-12."
    if model.penalize_intercept:
        note += " Add a column of ones and pass fit_intercept=False."
    return Convention("sklearn", "scikit-learn", "alpha", formula, factor, note)


def _statsmodels(n: int, model: Model) -> Convention:
    if model.method == "ridge":
        formula, factor, note = "λ/n", 1 / n, "Call fit_regularized with L1_wt=0."
    else:
        formula, factor, note = ("λ/(2n)", 1 / (2 * n), "Call fit_regularized with zero_tol=0 and a tight cnvrg_tol.")
    if model.penalize_intercept:
        note += " A single alpha penalizes the constant too, as here."
    else:
        note += " A single alpha penalizes the constant: pass one per column, with 0 for the constant."
    return Convention("statsmodels", "statsmodels", "alpha", formula, factor, note)


def _glmnet(y: Floats, model: Model) -> Convention:
    if model.method == "ridge":
        # glmnet divides y by its root mean square about the intercept-only fit, which ridge does not undo.
        about = y if model.penalize_intercept else centre(y[:, None])[1]
        spread = float(np.sqrt(np.mean(np.square(about)))) or 1.0  # without spread, every λ gives one fit
        formula, factor = "λ·sy/n", spread / len(y)
        note = "sy is √mean(y²). " if model.penalize_intercept else "sy is y’s standard deviation, divisor n. "
    else:
        formula, factor, note = "λ/(2n)", 1 / (2 * len(y)), ""
    note += "Scale the predictors yourself, with standardize = FALSE, and tighten thresh."
    if model.penalize_intercept:
        note += " It ignores a column of ones, unless you negate row 1 of both x and y."
    return Convention("glmnet", "glmnet", "lambda", formula, factor, note)
