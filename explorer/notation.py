"""How numbers are written in prose."""

from collections.abc import Sequence
from itertools import groupby

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4) -> str:
    """Round for reading, but keep every digit of a whole part below a billion."""
    size = abs(value)
    if size and not 1e-4 <= size < 1e9:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×10{superscript(int(exponent))}"
    elif size >= 10 ** (digits - 1):
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:,.{digits}g}"
    return text.replace("-", "−")


def superscript(whole: int) -> str:
    return str(whole).translate(_SUPERSCRIPT)


def subscript(whole: int) -> str:
    return str(whole).translate(_SUBSCRIPT)


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def runs(positions: Sequence[int]) -> list[range]:
    """3, 4, 5, 9 as range(3, 6), range(9, 10), to be written briefly."""
    groups = (list(group) for _, group in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]))
    return [range(group[0][1], group[-1][1] + 1) for group in groups]
