"""Ridge and the lasso as exercises use them: the model's penalty, and the text that is true of only one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.lessons.practice.numerals import Number, operand, write
from explorer.lessons.practice.working import Numbers
from explorer.model.penalties import Lasso, Penalty, Ridge


@dataclass(frozen=True, eq=False)
class Method:
    penalty: Penalty
    mixed_up: str  # the message for an answer that uses the other method's P
    slips: Mapping[str, Callable[[Numbers], Number]]  # message → the wrong P that earns it
    residual_sum: str  # when b₀ is penalized

    @property
    def name(self) -> str:
        return self.penalty.name

    def penalty_of(self, coefficients: Numbers) -> Fraction:
        """P, exactly."""
        return Fraction(self.penalty.value(np.array(coefficients, dtype=object)).sum())

    def show_penalty(self, slopes: Numbers) -> str:
        terms = " + ".join(self.penalty.term.format(b=write(b), base=operand(b)) for b in slopes)
        return f"P = {terms} = {write(self.penalty_of(slopes))}."


RIDGE = Method(
    Ridge(),
    mixed_up="That uses the lasso’s penalty. Ridge adds up squares, not absolute values.",
    slips={
        "That squares the sum of the slopes. Square each one first.": lambda slopes: sum(slopes) ** 2,
        "That keeps a minus sign. A negative slope has a positive square.": lambda slopes: sum(
            b * max(b, -b) for b in slopes
        ),
    },
    residual_sum="Σr = λ·b₀",
)
LASSO = Method(
    Lasso(),
    mixed_up="That uses ridge’s penalty. The lasso adds up absolute values, not squares.",
    slips={"That lets the slopes cancel. Take each one’s absolute value first.": sum},
    residual_sum="Σr = λ/2 when b₀ is positive, and −λ/2 when it is negative",
)

METHODS = (RIDGE, LASSO)  # a seed picks by position, so this does not follow the model's PENALTIES
OTHER = {RIDGE: LASSO, LASSO: RIDGE}
