"""How numbers are written for people, and read from what people type.

web/numbers.js has the same rules for the browser, and tests/number_cases.json holds both to them.
"""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from itertools import groupby

from explorer.errors import DataError
from explorer.model.inputs import LARGEST_VALUE

_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUPERSCRIPT = str.maketrans("-0123456789", _RAISED)
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

_LONGEST = 100  # characters
_PLAIN = str.maketrans(_RAISED + "−–‒‐‑－＋．，⁄’×·xXE", "-0123456789------+.,/'****e") | str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
)
_FRACTION = re.compile(r"([-+]?)([^-+/][^/]*)(?:/([-+]?)([^/]+))?")
_MIXED = re.compile(r"(\d+) (\d+)/\d+")
_SCIENTIFIC = re.compile(r"([\d.,' ]+)(e[-+]?\d{1,3})?")
# Thousands come in threes, or as in India's 12,34,567.
_WITH_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+")
_WITH_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*)(?:,\d*)?|,\d+")


def number(value: float, digits: int = 4) -> str:
    """Round for reading, but keep every digit of a whole part below a billion.

    Rounding is as by hand: it starts from the shortest decimal for the float, and a half goes away from zero.

    Parameters
    ----------
    value : the number to write.
    digits : significant digits, from 1 to 15. Zeros that end the decimals are dropped.

    Examples
    --------
    >>> number(1234.5), number(-2.675, 3), number(1.5e-6)
    ('1,235', '−2.68', '1.5×10⁻⁶')
    """
    sign, size = "−" * bool(value < 0), abs(float(value))
    if not math.isfinite(size):
        return "NaN" if math.isnan(size) else f"{sign}∞"
    context = Context(max(digits, len(str(int(size)))) if size < 1e9 else digits, ROUND_HALF_UP)
    rounded = context.create_decimal(repr(size)).normalize(context)
    power = rounded.adjusted()
    if -4 <= power < 9:
        return f"{sign}{rounded:,f}"
    return f"{sign}{rounded.scaleb(-power):f}×10{superscript(power)}"


def typed_number(text: str) -> float:
    """The number typed into a box.

    Parameters
    ----------
    text : any spelling that `readings` knows.

    Raises
    ------
    DataError
        If the text is no number, is ambiguous or is too large to compute with. The message never repeats the text.

    Examples
    --------
    >>> typed_number("2,899.8"), typed_number("1,5"), typed_number("−3/2")
    (2899.8, 1.5, -1.5)
    """
    value = exact_number(text)
    if abs(value) > LARGEST_VALUE:
        raise DataError("That number is too large. Keep it between −1e50 and 1e50.")
    return float(value)


def exact_number(text: str) -> Fraction:
    """As `typed_number`, but exact and of any size.

    >>> exact_number("0.1")
    Fraction(1, 10)
    """
    value, *others = readings(text)
    if others and "," in text.translate(_PLAIN):
        raise DataError("That comma could mark thousands or decimals. Write it like 1234 or 1.234.")
    if others:
        raise DataError("That space could mark thousands or a mixed number. Write it like 1250/3 or 1.25.")
    return value


def readings(text: str) -> set[Fraction]:
    """Every value that typed text could mean: one, unless it is ambiguous.

    Parameters
    ----------
    text : a decimal with either mark (1.5, 1,5), grouped or not (1 000, 1.234,5), a fraction (3/2, 1 1/2) or a
        power of ten (2e-3, 1.5×10⁻⁶, 10^6).

    Raises
    ------
    DataError
        If it could mean none.

    Examples
    --------
    >>> sorted(readings("1,125"))
    [Fraction(9, 8), Fraction(1125, 1)]
    """
    plain = _plain(text)
    if not plain:
        raise DataError("The box is empty. Type a number, such as 1.5 or 3/2 or 2e-3.")
    values: set[Fraction] = set()
    if len(plain) <= _LONGEST and (parts := _FRACTION.fullmatch(plain)):
        sign, top, lower_sign, bottom = parts.groups("")
        tops, bottoms = _decimals(top), _decimals(bottom or "1")
        if mixed := _MIXED.fullmatch(plain.removeprefix(sign)):
            tops.append(int(mixed[1]) * Fraction(bottom) + int(mixed[2]))
        if tops and 0 in bottoms:
            raise DataError("A fraction cannot have 0 as its denominator.")
        direction = -1 if (sign == "-") != (lower_sign == "-") else 1
        values = {direction * above / below for above in tops for below in bottoms}
    if not values:
        raise DataError("That is not a number. Write it like 1.5 or 3/2 or 2e-3.")
    return values


def _plain(text: str) -> str:
    """The text in ASCII, with e for a power of ten, and spaces only where they could mean something."""
    text = re.sub(f"[{_RAISED}]+", r"^\g<0>", text).translate(_PLAIN)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r" ?([-+.,/*^]) ?", r"\1", " ".join(text.split()))
    text = re.sub(r"^\((-.*)\)$", r"\1", text)  # as an equation writes a negative term
    text = re.sub(r"^([^/]*)\*10\^", r"\1e", text)  # not in 1/2×10³, which could be 500 or 0.0005
    return re.sub(r"(?<![\d.,])10\^", "1e", text)


def _decimals(text: str) -> list[Fraction]:
    """The values of an unsigned decimal, with a point and with a comma as its mark."""
    if not (parts := _SCIENTIFIC.fullmatch(text)):
        return []
    digits, exponent = parts.groups("")
    point = [re.sub("[,' ]", "", digits)] if _WITH_POINT.fullmatch(digits) else []
    comma = [re.sub("[.' ]", "", digits).replace(",", ".")] if _WITH_COMMA.fullmatch(digits) else []
    if "." in digits:  # the page writes decimal points, so 1.234 means just that
        spellings = point or comma
    elif exponent:  # nobody groups the thousands of 1,234e5
        spellings = comma or point
    else:
        spellings = point + comma
    return [Fraction(spelling + exponent) for spelling in spellings]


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
