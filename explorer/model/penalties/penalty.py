"""What every penalty provides. The rest of the code asks a penalty for these, and never for its name."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from explorer.errors import DataError
from explorer.model.precision import Floats
from explorer.model.system import Solution, System

_TURN = np.linspace(0, 2 * np.pi, 241)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


class Outline(NamedTuple):
    """Closed curves in the plane, each a weighted sum of a few fixed ones, which is less for a browser to fetch.

    A shape that only grows, as ridge's does, needs one. For a shape that changes with its size, see elastic.py.
    """

    weights: Floats  # curves × m
    shapes: Floats  # m × points × 2


class Parameter(NamedTuple):
    """A number besides λ that a penalty takes. It is a field of the penalty, of Model and of Settings."""

    name: str
    least: float
    most: float
    step: float  # of its slider
    ends: tuple[str, str]  # what the slider's two ends mean


class Argument(NamedTuple):
    name: str
    code: str  # in `lam`, `n`, `sy` and the penalty's parameters, and the same in Python and R
    value: float


@dataclass(frozen=True)
class Call:
    """How to ask another library for the same fit."""

    function: str
    strength: Argument  # in proportion to λ; its value is for λ = 1
    mixing: Argument | None = None
    accuracy: tuple[str, ...] = ()  # further arguments, without which the library stops short of the minimum

    @property
    def arguments(self) -> list[Argument]:
        return [self.strength, self.mixing] if self.mixing else [self.strength]

    @property
    def variables(self) -> set[str]:
        """The names that the arguments' code uses."""
        return {name for argument in self.arguments for name in re.findall(r"[a-z]\w*", argument.code)}


class Conversions(NamedTuple):
    sklearn: Call
    statsmodels: Call
    glmnet: Call


@dataclass(frozen=True)
class Penalty(ABC):
    """P = Σ value(bⱼ), for a convex `value` that is smallest at 0 and the same for b and −b."""

    name: ClassVar[str]  # in lower case, without "the"
    sparse: ClassVar[bool]  # whether it sets coefficients to exactly zero
    region: ClassVar[str]  # what its outline is called
    tie_rule: ClassVar[str]  # completes "the fit is not unique, and …"
    rotates: ClassVar[bool] = False  # whether P depends on the coefficients' length alone, so that they can be rotated
    slowness: ClassVar[int] = 1  # about how many times as long as the lasso's its cross-validation takes
    parameters: ClassVar[tuple[Parameter, ...]] = ()

    def simplified(self) -> "Penalty":
        """A simpler penalty, if these parameters make it one."""
        return self

    @abstractmethod
    def value(self, b: Floats) -> Floats:
        """What each coefficient adds to P."""

    @abstractmethod
    def solve(self, systems: Sequence[System], least: float) -> Sequence[Solution]:
        """Solve systems of one width, such as folds, for every λ from `least` up."""

    @abstractmethod
    def violation(self, b: Floats, gradient: Floats, lam: Floats) -> Floats:
        """How far each coefficient is from its optimality condition: the distance from −gradient to λ·∂P.

        `b` and the gradient of RSS are k × p, and `lam` is k × 1. Every fit must pass this before it is shown.
        """

    @abstractmethod
    def outline(self, sizes: Floats) -> Outline:
        """For each size, the pairs of coefficients whose P is that size."""

    @property
    @abstractmethod
    def term(self) -> str:
        """One coefficient's term of P, as a format string. `base` is `b`, in brackets where a power needs them.

        A test works it out as Python, after reading |b|, ², · and − as they are meant.
        """

    @property
    @abstractmethod
    def code(self) -> str:
        """P in plain ASCII, for a script's heading."""

    def conversions(self, n: int, sy: float) -> Conversions:
        """For n rows. `sy` is the spread that glmnet divides y by. Leave this out if the libraries lack the penalty."""
        raise DataError(f"scikit-learn and glmnet have no {self.name} penalty, so there is no code for this fit.")
