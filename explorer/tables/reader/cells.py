"""What each cell's text is: empty, missing, a word, or a number as people write them."""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1  # NA
    WORD = 2
    PLAIN = 3  # 12, or a number that a workbook stores: no sign of the writer's decimal mark
    POINT = 4  # 1.5 or 1,234,567: the decimal mark is a point
    COMMA = 5  # 1,5 or 1.234.567: it is a comma
    UNSURE_POINT = 6  # 1.234
    UNSURE_COMMA = 7  # 1,234


# Among text these can be categories: "None" for no garage, "Na" for sodium.
MISSING_ONLY_AMONG_NUMBERS = re.compile(r"None|none|NONE|Na|na|(?i:nil|missing|unknown|n\.?d\.?)")
_MISSING = re.compile(
    r"(?i:n/?a|n\.a\.?|nan|<na>|null|#n/a|#nv|#(?:div/9|value|ref|num|null)!|#name\?)"
    rf"|\\N|:(?: [a-z])?|[?.…*\-–—−]+|{MISSING_ONLY_AMONG_NUMBERS.pattern}"
)
_ACCOUNTANTS_ZERO = re.compile(r"[$€£]\s*-|-\s*€")
_CURRENCY = re.compile(
    r"(?:US|AU|CA|NZ|HK|MX|NT|[ACRS])?\$|[¢£¤¥₠-₿฿￥円元]|zł|Kč|руб\.?|kr\.?|Rs\.?|Fr\.|Ft|Rp"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN"
)
UNIT = (
    r"°.?|(?:[kcmµμn]?(?:m|g|s|l|L|V|A|W|J|N|Pa|Hz|mol)|hPa|h|min|yrs?|years|lbs?|ft|in|ppm|USD|EUR|units?)"
    r"[²³239]?(?:/\w+)?"
)
FOOTNOTE = "*"  # stands as the unit of 60[1], 60* and a statistical office's 60 p
SUFFIX = re.compile(rf"(?<=\d)(?: ?({UNIT}|[\",])| ?(?:\[\w{{1,3}}\])+| ?[*†‡]+| \(?[bdepru]{{1,2}}\)?)$")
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
_LONGEST = 400  # characters; the largest float has 309 digits


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = "|".join(f"9{{1,3}}(?:[{mark}]999)+" for mark in (thousands, _SPACERS))
    lakhs = "|9{1,2}(?:,99)+,999" if thousands == "," else ""
    return re.compile(rf"(?:[9o]+|{grouped}{lakhs})(?:[{decimal}][9o]*)?|[{decimal}]9+")


_WITH_POINT, _WITH_COMMA = _digits(".", ","), _digits(",", ".")
_LEADING_ZERO = re.compile(rb"0(?<![0-9.,]0)(?=[.,][0-9]{3}(?![0-9]))")
_ZERO = b"\x01"
_TO_SHAPE = bytes.maketrans(b"012345678" + _ZERO, b"999999999o")
_FULL_WIDTH = re.compile("[０-９]")
_NARROW = str.maketrans("０１２３４５６７８９．，＋％", "0123456789.,+%")


@dataclass(frozen=True, eq=False)
class Cells:
    """An array of cells. Indexing leaves their text in the store, because it is slow to copy and seldom needed."""

    kinds: NDArray[np.int8]
    units: NDArray[Any]  # $5 is a number with a unit, and 5 cm is a word with one
    values: NDArray[np.float64]  # NaN for all but numbers; the unsure ones as if decimals had points
    store: NDArray[Any]  # of StringDType, which holds a short text in 16 bytes
    places: NDArray[np.int32]  # in the store

    def __getitem__(self, at: Any) -> "Cells":
        return Cells(self.kinds[at], self.units[at], self.values[at], self.store, self.places[at])

    @property
    def texts(self) -> list[str]:
        return list(self.store[self.places].tolist())

    @property
    def numbers(self) -> NDArray[np.bool_]:
        return self.kinds >= Kind.PLAIN.value

    def are(self, kind: Kind) -> NDArray[np.bool_]:
        return np.equal(self.kinds, kind.value)

    def has(self, kind: Kind) -> bool:
        return bool(self.are(kind).any())


def parse(texts: list[str]) -> Cells:
    """The patterns run once for each shape, which is a text with 9 for each digit and o for the zero of 0,123."""
    texts = bare = list(map(str.strip, texts))
    if not (joined := "\0".join(texts)).isascii() and _FULL_WIDTH.search(joined):
        bare = (joined := joined.translate(_NARROW)).split("\0")
    shapes = _LEADING_ZERO.sub(_ZERO, joined.encode().replace(b"o", b"\x02")).translate(_TO_SHAPE).split(b"\0")
    index = {shape: position for position, shape in enumerate(set(shapes))}
    positions = np.fromiter(map(index.__getitem__, shapes), np.intp, len(texts))
    found = np.array([_classify(shape.decode()) for shape in index], object)
    kinds, values = found[:, 0].astype(np.int8)[positions], np.full(len(texts), np.nan)
    for chosen, thousands in ((kinds == Kind.COMMA, b"."), ((kinds >= Kind.PLAIN) & (kinds != Kind.COMMA), b",")):
        values[chosen] = _floats("\0".join(compress(bare, chosen.tobytes())), thousands)
    store = np.array(texts, dtype=np.dtypes.StringDType())
    return Cells(kinds, found[positions, 1], values, store, np.arange(len(texts), dtype=np.int32))


def _classify(shape: str) -> tuple[Kind, str]:
    letters = shape.replace("\x02", "o")
    if not shape or len(shape) > _LONGEST:
        return Kind.WORD if shape else Kind.EMPTY, ""
    if _MISSING.fullmatch(letters):
        return Kind.MISSING, ""
    if _ACCOUNTANTS_ZERO.fullmatch(shape):
        return Kind.PLAIN, ""
    bracketed = shape.endswith(")") and shape.lstrip("$€£ ").startswith("(")  # an accountant's negative
    parts = _DECORATED.fullmatch(shape.replace("(", "-", 1)[:-1] if bracketed else shape)
    if not parts:
        suffix = SUFFIX.search(letters)
        measured = suffix and _classify(shape[: suffix.start()])[0] >= Kind.PLAIN
        return Kind.WORD, (suffix[1] or FOOTNOTE) if suffix and measured else ""
    digits, unit = parts["digits"], (parts["before"] or parts["after"] or "").strip()
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    overdone = len(_SIGN.findall(parts[0])) > 1 or (parts["after"] and (parts["before"] or parts["exponent"]))
    if overdone or not (point or comma):
        return Kind.WORD, ""
    if not (point and comma):
        return Kind.POINT if point else Kind.COMMA, unit
    if "." in digits:
        return Kind.POINT if parts["exponent"] else Kind.UNSURE_POINT, unit
    if "," in digits and unit in ("$", "£"):
        return Kind.POINT, unit
    return Kind.PLAIN if "," not in digits else Kind.COMMA if parts["exponent"] else Kind.UNSURE_COMMA, unit


def _floats(numbers: str, thousands: bytes) -> list[float]:
    if numbers.encode().translate(None, _BARE):
        for mark, plainer in _PLAINER.items():
            numbers = numbers.replace(mark, plainer)
    lines = numbers.encode().translate(_TO_LINES, _DECORATION + thousands)
    lines = re.sub(rb"(?m)^-$", b"0", lines) if b"-\n" in lines + b"\n" else lines  # what is left of $ -
    return list(map(float, lines.split()))
