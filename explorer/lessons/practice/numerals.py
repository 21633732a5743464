"""Exact numbers as the text that a student reads."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from explorer.notation import subscript

Number = Fraction | int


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
