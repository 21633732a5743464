"""Which objective is minimized."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from explorer.errors import DataError

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Method = Literal["ridge", "lasso"]
Scaling = Literal["raw", "center", "standardize"]

METHODS: tuple[Method, ...] = get_args(Method)
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)

# A quantity below this share of the numbers it was made from is rounding error.
ROUNDING = 2.0**-45
# Two values of λ this close, relatively, are the same value.
SAME_LAMBDA = 1e-12


@dataclass(frozen=True)
class Model:
    method: Method = "ridge"
    penalize_intercept: bool = False
    scaling: Scaling = "raw"

    def __post_init__(self) -> None:
        for name, allowed in (
            ("method", METHODS),
            ("scaling", SCALINGS),
            ("penalize_intercept", (False, True)),
        ):
            if getattr(self, name) not in allowed:
                raise DataError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}.")

    def cost(self, coefficients: Floats) -> Floats:
        """What each coefficient adds to P, if it is charged."""
        return np.square(coefficients) if self.method == "ridge" else np.abs(coefficients)

    def size(self, charged: Floats) -> Floats:
        """P of each row (b0, b1, …, bp)."""
        return np.asarray(self.cost(charged[..., 0 if self.penalize_intercept else 1 :]).sum(axis=-1))
