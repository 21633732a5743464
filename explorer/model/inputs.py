"""Checks on what callers pass in."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.errors import DataError
from explorer.model.precision import Floats

# Within these bounds no square of a slope, nor its product with λ, overflows or vanishes.
LARGEST_VALUE = 1e50
LARGEST_LAMBDA = 1e150

Names = tuple[Hashable, ...] | None  # of the predictors, if they came as a DataFrame


def finite(values: ArrayLike, name: str) -> Floats:
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must hold only real numbers, in rows of equal length.") from error
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(array))[0].tolist()
        raise DataError(f"{name} has a missing (NaN) or infinite value" + (f" at {where}." if where else "."))
    return array


def observations(X: ArrayLike | None, y: ArrayLike) -> Floats:
    """[X | y] as a new n × (p + 1) array."""
    target = finite(y, "y")
    if target.ndim == 2 and target.shape[1] == 1:
        target = target[:, 0]
    if target.ndim != 1 or not target.size:
        raise DataError(f"y must be one column with at least one row, but its shape is {target.shape}.")
    predictors = np.empty((len(target), 0)) if X is None else finite(X, "X")
    if predictors.ndim not in (1, 2):
        raise DataError(f"X must have one or two dimensions, but its shape is {predictors.shape}.")
    if len(predictors) != len(target):
        raise DataError(f"X has {len(predictors)} rows and y has {len(target)}. They must match.")
    data = np.empty((len(target), predictors.size // len(target) + 1), order="F")  # all that follows goes by column
    data[:, :-1], data[:, -1] = predictors.reshape(len(target), -1), target
    largest = np.maximum(data.max(axis=0), -data.min(axis=0))
    if ((largest > LARGEST_VALUE) | ((largest > 0) & (largest < 1 / LARGEST_VALUE))).any():
        raise DataError("A column is larger than 1e50 or wholly smaller than 1e-50. Change its units.")
    return data


def column_names(X: object) -> Names:
    return tuple(X.columns) if hasattr(X, "columns") else None


def new_rows(X: Any, width: int, names: Names) -> Floats:
    """Rows to predict, as m × width, with the columns in the order of the fit's."""
    labels = column_names(X)
    if labels is None and names and hasattr(X, "to_frame") and (width > 1 or names[0] in X.index):
        labels = tuple(X.index)  # a Series that is one row of a frame
    if names is not None and labels is not None and labels != names:
        for name in names:
            if labels.count(name) != 1 or names.count(name) != 1:
                fault = "has no column" if name not in labels else "cannot be matched, as more than one column is"
                raise DataError(f"X {fault} called {name!r}. The fit's predictors are {list(names)}.")
        X = X[list(names)]
    rows = np.empty((1, 0)) if X is None else finite(X, "X")
    if rows.ndim < 2:
        rows = rows.reshape((-1, 1) if width == 1 else (1, -1))
    if rows.ndim != 2 or rows.shape[1] != width:
        raise DataError(
            f"X needs one column for each of the fit's predictors ({width}), but its shape is {rows.shape}."
        )
    return rows


def check_lambdas(lambdas: ArrayLike) -> Floats:
    """Values of λ, ascending."""
    values = np.atleast_1d(finite(lambdas, "λ"))
    if values.ndim != 1 or not values.size:
        raise DataError("Give at least one λ, in a flat list.")
    if values.min() < 0:
        raise DataError("λ cannot be negative. Use 0 or more.")
    if values.max() > LARGEST_LAMBDA:
        raise DataError(f"λ can be at most {LARGEST_LAMBDA:g}.")
    return np.sort(values)


def check_lambda(lam: float) -> float:
    if np.ndim(lam):
        raise DataError("λ must be one number. For several, use fit_path.")
    return float(check_lambdas(lam)[0])
