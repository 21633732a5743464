"""Exact numbers to and from the text that a student reads and types."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from explorer.notation import subscript

Number = Fraction | int

_LONGEST = 60
_PLAIN = str.maketrans({"−": "-", "–": "-", ",": ".", "⁄": "/", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<whole>\d+) (?=\d+/\d+$))?(?P<top>{_DECIMAL})(?:/(?P<bottom>[-+]?{_DECIMAL}))?"
)


def read(text: str) -> Fraction | None:
    """The value of 1.5, 1,5, 3/2 or 1 1/2, with either minus sign; None for anything else."""
    spaced = " ".join(text.translate(_PLAIN).split())
    compact = re.sub(r" ?([-+./]) ?", r"\1", spaced)
    match = _NUMBER.fullmatch(compact) if len(compact) <= _LONGEST else None
    if not match or not (bottom := Fraction(match["bottom"] or 1)):
        return None
    size = Fraction(match["whole"] or 0) + Fraction(match["top"]) / bottom
    return -size if match["sign"] == "-" else size


def has_places(value: Number, places: int) -> bool:
    """Whether that many decimal places hold the value exactly."""
    return bool(10**places % value.denominator == 0)


def write(value: Number) -> str:
    """A decimal where a short one is exact, and a fraction otherwise."""
    text = f"{Decimal(value.numerator) / value.denominator:f}" if has_places(value, 6) else str(value)
    return text.replace("-", "−")


def operand(value: Number) -> str:
    """In brackets where its sign would meet an operator."""
    return f"({write(value)})" if value < 0 else write(value)


def cells(values: Iterable[Number]) -> tuple[str, ...]:
    return tuple(map(write, values))


def listed(values: Iterable[Number]) -> str:
    return ", ".join(cells(values))


def added(values: Iterable[Number]) -> str:
    return " + ".join(map(operand, values))


def indexed(symbol: str, index: int) -> str:
    return symbol + subscript(index)


def named(symbol: str, values: Iterable[Number], start: int = 1) -> str:
    """b₁ = 2 and b₂ = −1."""
    *rest, last = (f"{indexed(symbol, j)} = {write(value)}" for j, value in enumerate(values, start))
    return f"{', '.join(rest)} and {last}" if rest else last
