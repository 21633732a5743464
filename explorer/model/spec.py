"""Which objective is minimized."""

from dataclasses import dataclass
from numbers import Real
from typing import Literal, get_args

import numpy as np

from explorer.caching import cached_property
from explorer.errors import DataError
from explorer.model.penalties import PARAMETERS, PENALTIES, Penalty
from explorer.model.precision import Floats

Scaling = Literal["raw", "center", "standardize"]
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)


@dataclass(frozen=True)
class Model:
    """The keywords of `fit`, checked. `method` is a key of PENALTIES."""

    method: str = "ridge"
    penalize_intercept: bool = False
    scaling: Scaling = "raw"
    mix: float | None = None  # the elastic net's; None for its default

    def __post_init__(self) -> None:
        for name, allowed in (
            ("method", tuple(PENALTIES)),
            ("scaling", SCALINGS),
            ("penalize_intercept", (False, True)),
        ):
            if getattr(self, name) not in allowed:
                raise DataError(f"{name} must be one of {allowed}, not {getattr(self, name)!r}.")
        taken = {parameter.name: parameter for parameter in PENALTIES[self.method].parameters}
        for name, value in self._parameters.items():
            if name not in taken:
                raise DataError(f"{name} does not apply to method={self.method!r}.")
            if not (isinstance(value, Real) and taken[name].least <= float(value) <= taken[name].most):
                raise DataError(f"{name} must be a number from {taken[name].least:g} to {taken[name].most:g}.")

    @cached_property
    def penalty(self) -> Penalty:
        return PENALTIES[self.method](**{name: float(value) for name, value in self._parameters.items()}).simplified()

    @property
    def title(self) -> str:
        """Such as "ridge" or "elastic net (mix 0.5)"."""
        return PENALTIES[self.method].name + "".join(
            f" ({name} {value:.4g})" for name, value in self._parameters.items()
        )

    def penalized(self, scaled: Floats) -> Floats:
        """Of each row (b0, b1, …, bp), the coefficients that P holds."""
        return scaled[..., 0 if self.penalize_intercept else 1 :]

    def penalty_of(self, scaled: Floats) -> Floats:
        """P of each row (b0, b1, …, bp)."""
        return np.asarray(self.penalty.value(self.penalized(scaled)).sum(axis=-1))

    @property
    def _parameters(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in PARAMETERS if getattr(self, name) is not None}
