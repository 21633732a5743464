"""Which objective is minimized."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

import numpy as np

from explorer.errors import DataError
from explorer.model.penalties import PENALTIES, Penalty
from explorer.model.precision import Floats

Scaling = Literal["raw", "center", "standardize"]
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)


@dataclass(frozen=True)
class Model:
    """The keywords of `fit`, checked. `method` is a key of PENALTIES."""

    method: str = "ridge"
    penalize_intercept: bool = False
    scaling: Scaling = "raw"

    def __post_init__(self) -> None:
        for name, allowed in (
            ("method", tuple(PENALTIES)),
            ("scaling", SCALINGS),
            ("penalize_intercept", (False, True)),
        ):
            if getattr(self, name) not in allowed:
                raise DataError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}.")

    @cached_property
    def penalty(self) -> Penalty:
        return PENALTIES[self.method]()

    def penalized(self, scaled: Floats) -> Floats:
        """Of each row (b0, b1, …, bp), the coefficients that P holds."""
        return scaled[..., 0 if self.penalize_intercept else 1 :]

    def penalty_of(self, scaled: Floats) -> Floats:
        """P of each row (b0, b1, …, bp)."""
        return np.asarray(self.penalty.value(self.penalized(scaled)).sum(axis=-1))
