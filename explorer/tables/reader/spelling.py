"""What the text of a cell is: empty, missing, a word, or a number as people write them."""

import re
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Kinds = NDArray[np.int8]


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1  # NA
    WORD = 2
    PLAIN = 3  # 12, or a number that a workbook stores: no sign of the writer's decimal mark
    POINT = 4  # 1.5 or 1,234,567: the decimal mark is a point
    COMMA = 5  # 1,5 or 1.234.567: it is a comma
    UNSURE_POINT = 6  # 1.234
    UNSURE_COMMA = 7  # 1,234


def is_number(kinds: Kinds) -> NDArray[np.bool_]:
    return kinds >= Kind.PLAIN


# Among text these can be categories: "None" for no garage, "Na" for sodium.
MISSING_ONLY_AMONG_NUMBERS = re.compile(r"None|none|NONE|Na|na|(?i:nil|missing|unknown|n\.?d\.?)")
_MISSING = re.compile(
    r"(?i:n/?a|n\.a\.?|nan|<na>|null|#n/a|#nv|#(?:div/9|value|ref|num|null)!|#name\?)"
    rf"|\\N|[?.…*\-–—−]+|{MISSING_ONLY_AMONG_NUMBERS.pattern}"
)
_ACCOUNTANTS_ZERO = re.compile(r"[$€£]\s*-|-\s*€")
_CURRENCY = re.compile(
    r"(?:US|AU|CA|NZ|HK|MX|NT|[ACRS])?\$|[¢£¤¥₠-₿฿￥円元]|zł|Kč|руб\.?|kr\.?|Rs\.?|Fr\.|Ft|Rp"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN"
)
UNIT = (
    r"°.?|(?:[kcmµμn]?(?:m|g|s|l|L|V|A|W|J|N|Pa|Hz|mol)|hPa|h|min|yrs?|years|lbs?|ft|in|ppm|USD|EUR|units?)"
    r"[²³23]?(?:/\w+)?"
)
FOOTNOTES = r"(?:\[\w{1,3}\])+"
SUFFIX = re.compile(rf"(?<=\d) ?(?:({UNIT}|[\",])|{FOOTNOTES})$")  # what keeps 170 cm from being a number
_MINUS = "-−–‒‐‑－"
_SPACERS = " \u00a0\u202f\u2009'’"
_DECORATED = re.compile(
    rf"(?:[{_MINUS}+]\s?)?(?P<before>(?:{_CURRENCY.pattern})\s*)?[{_MINUS}+]?"
    rf"(?P<digits>[9o.,](?:[9o.,{_SPACERS}]*[9o.])?)(?P<exponent>[eE][{_MINUS}+]?[9o]{{1,3}})?"
    rf"(?P<after>\s?%|\s*(?:{_CURRENCY.pattern}))?"
)
_SIGN = re.compile(rf"(?<![eE])[{_MINUS}+]")
# Whatever is left of a currency after these replacements has no character that a number could have.
_PLAINER = {**dict.fromkeys(["(", *_MINUS[1:]], "-"), **dict.fromkeys(["EUR", "SEK", "r.", "s.", "б."], ""), "%": "e-2"}
_BARE = b"0123456789.,eE+-\0"
_DECORATION = bytes(set(range(256)) - set(_BARE))
_TO_LINES = bytes.maketrans(b",\0", b".\n")
_MANY = 5_000
_LONGEST = 400  # characters; the largest float has 309 digits


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = "|".join(f"9{{1,3}}(?:[{mark}]999)+" for mark in (thousands, _SPACERS))
    lakhs = "|9{1,2}(?:,99)+,999" if thousands == "," else ""
    return re.compile(rf"(?:[9o]+|{grouped}{lakhs})(?:[{decimal}][9o]*)?|[{decimal}]9+")


_WITH_POINT, _WITH_COMMA = _digits(".", ","), _digits(",", ".")
_LEADING_ZERO = re.compile(rb"0(?<![0-9.,]0)(?=[.,][0-9]{3}(?![0-9]))")
_ZERO = b"\x01"
_TO_SHAPE = bytes.maketrans(b"012345678" + _ZERO, b"999999999o")
_JOIN = "\0"
_FULL_WIDTH = re.compile("[０-９]")
_NARROW = str.maketrans("０１２３４５６７８９．，＋％", "0123456789.,+%")


def classify(cells: list[str]) -> Kinds:
    """The kind of each stripped cell.

    A cell's shape is its text with 9 for each digit and o for the zero of 0,123, which has no thousands.
    A column of numbers has few shapes, so the patterns run once a shape and not once a cell.
    """
    if not cells:
        return np.empty(0, np.int8)
    text = _joined(cells).encode().replace(b"o", b"\x02")
    shapes = _LEADING_ZERO.sub(_ZERO, text).translate(_TO_SHAPE).split(_JOIN.encode())
    kinds = {shape: _kind(shape.decode()) for shape in set(shapes)}
    return np.frombuffer(bytearray(map(kinds.__getitem__, shapes)), np.int8)


def _joined(cells: list[str]) -> str:
    text = _JOIN.join(cells)
    return text.translate(_NARROW) if not text.isascii() and _FULL_WIDTH.search(text) else text


def _kind(shape: str) -> Kind:
    if not shape:
        return Kind.EMPTY
    if len(shape) > _LONGEST:
        return Kind.WORD
    if _MISSING.fullmatch(shape.replace("\x02", "o")):
        return Kind.MISSING
    if _ACCOUNTANTS_ZERO.fullmatch(shape):
        return Kind.PLAIN
    bracketed = shape.endswith(")") and shape.lstrip("$€£ ").startswith("(")  # an accountant's negative
    parts = _DECORATED.fullmatch(shape.replace("(", "-", 1)[:-1] if bracketed else shape)
    if not parts or len(_SIGN.findall(parts[0])) > 1:
        return Kind.WORD
    if parts["after"] and (parts["before"] or parts["exponent"]):
        return Kind.WORD
    digits = parts["digits"]
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    if not (point and comma):
        return Kind.POINT if point else Kind.COMMA if comma else Kind.WORD
    if "." in digits:
        return Kind.POINT if parts["exponent"] else Kind.UNSURE_POINT
    if "," in digits:
        if (parts["before"] or "").strip() in ("$", "£"):
            return Kind.POINT
        return Kind.COMMA if parts["exponent"] else Kind.UNSURE_COMMA
    return Kind.PLAIN


def to_floats(cells: list[str], decimal: str) -> NDArray[np.float64]:
    """The values of cells that `classify` calls numbers and that share a decimal mark."""
    text = _joined(cells)
    if text.encode().translate(None, _BARE):
        for mark, plainer in _PLAINER.items():
            text = text.replace(mark, plainer)
    thousands = b"," if decimal == "." else b"."
    lines = text.encode().translate(_TO_LINES, _DECORATION + thousands)
    lines = re.sub(rb"(?m)^-$", b"0", lines) if b"-\n" in lines + b"\n" else lines  # what is left of $ -
    if len(cells) < _MANY:
        return np.array(list(map(float, lines.split())), dtype=float)
    return _parse_many(lines)


def _parse_many(lines: bytes) -> NDArray[np.float64]:
    """Arrow gives the same values as `float` several times faster, but is not worth loading for a few."""
    import pyarrow as pa
    from pyarrow import csv

    table = csv.read_csv(
        pa.BufferReader(lines),
        csv.ReadOptions(column_names=["value"], use_threads=False, block_size=len(lines) + 1),
        convert_options=csv.ConvertOptions(column_types={"value": pa.float64()}),
        memory_pool=pa.system_memory_pool(),
    )
    return np.frombuffer(table["value"].chunk(0).buffers()[1], count=len(table))  # to_numpy loads pandas
