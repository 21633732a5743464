"""What other libraries and books call λ."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.errors import DataError
from explorer.model import PENALTIES, Model
from explorer.model.inputs import check_lambda
from explorer.model.penalties.penalty import Argument, Call
from explorer.model.summary import centre


@dataclass(frozen=True)
class Convention:
    key: str
    name: str
    symbol: str
    formula: str
    factor: float  # theirs = factor · λ; finite and positive
    note: str
    mixing: Argument | None = None  # the library's argument for the kind of penalty, which λ does not change


def conventions(y: ArrayLike, model: Model) -> tuple[Convention, ...]:
    """How to get the same fit elsewhere, given the same scaled predictors.

    Parameters
    ----------
    y : (n,) array
        The response, in the rows that are fitted.
    model : Model

    Returns
    -------
    One Convention each for scikit-learn, statsmodels, glmnet and two textbook objectives.

    Examples
    --------
    >>> sklearn = conventions(range(50), Model("lasso"))[0]
    >>> sklearn.symbol, sklearn.formula, sklearn.factor * 10
    ('alpha', 'λ/(2n)', 0.1)
    """
    response, penalized = np.asarray(y, dtype=float), model.penalize_intercept
    n = len(response)
    # glmnet divides y by its root mean square, about the mean if glmnet fits an intercept of its own.
    about = response if penalized else centre(response[:, None])[1]
    sy = float(np.sqrt(np.mean(np.square(about)))) or 1.0  # without spread, every λ gives one fit
    calls = model.penalty.conversions(n, sy)

    glmnet = "Scale the predictors yourself, with standardize = FALSE, and tighten thresh."
    if "sy" in calls.glmnet.variables:
        glmnet += " sy is √mean(y²)." if penalized else " sy is y’s standard deviation, divisor n."
    if penalized:
        sklearn = "Add a column of ones and pass fit_intercept=False."
        statsmodels = "A single alpha penalizes the constant too, as here."
        glmnet += " It ignores a column of ones, unless you add a row of zeros with weight 0."
    else:
        sklearn = ""
        statsmodels = "A single alpha penalizes the constant: pass one per column, with 0 for the constant."
    return (
        _library("sklearn", "scikit-learn", calls.sklearn, sklearn),
        _library("statsmodels", "statsmodels", calls.statsmodels, statsmodels),
        _library("glmnet", "glmnet", calls.glmnet, glmnet),
        Convention("mean", "RSS/n + α·P", "α", "λ/n", 1 / n, "The same α is a larger λ on a longer table."),
        Convention("half", "½·RSS + α·P", "α", "λ/2", 1 / 2, "If the book halves P as well, its α equals λ."),
    )


def from_convention(y: ArrayLike, model: Model, name: str, strength: float, mixing: float | None) -> dict[str, float]:
    """`lam`, and with `mixing` the penalty's parameter too, from the arguments of the convention with that name.

    >>> from_convention(range(50), Model("elastic"), "scikit-learn", strength=0.3, mixing=0.6)
    {'lam': 24.0, 'mix': 0.75}
    """

    def convention(**parameters: Any) -> Convention:
        return next(each for each in conventions(y, replace(model, **parameters)) if each.name == name)

    if mixing is None:
        return {"lam": check_lambda(strength / convention().factor)}
    (parameter,) = PENALTIES[model.method].parameters
    low, high = parameter.least, parameter.most
    for _ in range(50):  # by bisection, which never reaches an end, where the library may call another function
        found = convention(**{parameter.name: (middle := (low + high) / 2)})
        if found.mixing is None:
            raise DataError(f"That convention keeps the explorer's {parameter.name}, so leave the second box empty.")
        if not 0 <= mixing <= 1:
            raise DataError(f"{found.mixing.name} must be from 0 to 1.")
        low, high = (middle, high) if found.mixing.value < mixing else (low, middle)
    return {"lam": check_lambda(float(f"{strength / found.factor:.10g}")), parameter.name: round(middle, 12)}


def formula(code: str) -> str:
    """An argument's code as the page writes it.

    >>> formula("lam * (1 - mix / 2) / (2 * n)")
    'λ·(1 − mix/2)/(2n)'
    """
    code = re.sub(r"(?<=\d) \* (?=n\b)", "", re.sub(r"\blam\b", "λ", code))
    return code.replace(" * ", "·").replace(" / ", "/").replace("-", "−")


def _library(key: str, name: str, call: Call, advice: str) -> Convention:
    accuracy = f" with {', '.join(call.accuracy)}" if call.accuracy else ""
    note = f"Call {call.function}{accuracy}. {advice}" if call.function != name else advice
    strength = call.strength
    return Convention(key, name, strength.name, formula(strength.code), strength.value, note.strip(), call.mixing)
