"""What each cell of a column is: empty, missing, a word, or a number as people write them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.tables.reader.binary_process import STORED

# The kinds of cell. 12 is PLAIN; 1.5 and 1,234,567 show a decimal POINT, and 1,5 a COMMA; 1.234 and 1,234 are UNSURE.
EMPTY, MISSING, WORD, PLAIN, POINT, COMMA, UNSURE_POINT, UNSURE_COMMA = range(8)

_MISSING = re.compile(
    r"(?i:n/?a|n\.a\.?|nan|<na>|null|none|nil|missing|unknown|n\.?d\.?|#n/a|#nv|#(?:div/9|value|ref|num|null)!|#name\?)"
    r"|\\N|:(?: [a-z])?|[?.…*\-–—−]+"
)
_CURRENCY = (
    r"(?:US|AU|CA|NZ|HK|MX|NT|[ACRS])?\$|[¢£¤¥₠-₿฿￥円元]|zł|Kč|руб\.?|kr\.?|Rs\.?|Fr\.|Ft|Rp"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN"
)
UNIT = r"°.?|(?:[kcmµμn]?(?:[mgslLVAWJN]|Pa|Hz|mol)|hPa|h|min|yrs?|years|lbs?|ft|in|ppm|units?)[²³239]?(?:/\w+)?"
# A unit, or else a footnote mark or a statistical office's flag.
_SUFFIX = re.compile(rf"(?<=\d)(?: ?({UNIT}|[\",])| ?(?:\[\w{{1,3}}\])+| ?[*†‡]+| \(?[bdepru]{{1,2}}\)?)(?![^\0])")
_ACCOUNTANTS_ZERO = re.compile(r"(?:[$€£]\s*-|-\s*€)(?![^\0])")
_MINUS, _SPACERS = "-−–‒‐‑－", " \u00a0\u202f\u2009'’"
_NUMBER = re.compile(
    rf"(?P<sign>[{_MINUS}+]\s?)?(?P<before>(?:{_CURRENCY})\s*)?(?(sign)|[{_MINUS}+]?)"
    rf"(?P<digits>[9o.,](?:[9o.,{_SPACERS}]*[9o.])?)"
    rf"(?:(?P<exponent>[eE][{_MINUS}+]?[9o]{{1,3}})|(?(before)|(?P<after>\s?%|\s*(?:{_CURRENCY}))))?"
)
_GROUPED = rf"[9o]+|9{{1,3}}(?:[{_SPACERS}]999)+"
_WITH_POINT = re.compile(rf"(?:{_GROUPED}|9{{1,3}}(?:,999)+|99?(?:,99)+,999)(?:\.[9o]*)?|\.9+")
_WITH_COMMA = re.compile(rf"(?:{_GROUPED}|9{{1,3}}(?:\.999)+)(?:,[9o]*)?|,9+")
_LEADING_ZERO = re.compile(rb"0(?<![0-9.,]0)(?=[.,][0-9]{3}(?![0-9]))")
_TO_SHAPE = bytes.maketrans(b"012345678\x01o", b"999999999o\x02")
_NARROW = str.maketrans("０１２３４５６７８９．，＋％", "0123456789.,+%")
# Whatever is left of a currency after these replacements has no character that a number could have.
_PLAINER = {**dict.fromkeys(["(", *_MINUS[1:]], "-"), **dict.fromkeys(["EUR", "SEK", "r.", "s.", "б."], ""), "%": "e-2"}
_BARE = b"0123456789.,eE+-\0"


@dataclass(frozen=True, eq=False)
class Cells:
    """Some rows of a column. Its text stays in one string, because most cells' text is never needed."""

    kinds: NDArray[np.int8]
    values: NDArray[np.float64]  # NaN for all but numbers; the unsure ones as if decimals had points
    rows: NDArray[np.int32]
    joined: str  # by NULs
    unit: str  # or currency, or * for footnote marks; the values are without it

    def __getitem__(self, chosen: Any) -> "Cells":
        return Cells(self.kinds[chosen], self.values[chosen], self.rows[chosen], self.joined, self.unit)

    @property
    def texts(self) -> list[str]:
        return list(map(self.joined.split("\0").__getitem__, self.rows.tolist())) if len(self.rows) else []


def parse(column: Sequence[str], codes: Sequence[str] = ()) -> Cells:
    """Each text is a cell, or several joined by NULs. Those with the text or the value of a code count as empty.

    The patterns run once for each shape, which is a cell with 9 for each digit and o for the zero of 0,123.
    """
    joined = (raw := "\0".join(column)).replace(STORED, "")
    joined = joined if joined.split(None, 1) == [joined] else "\0".join(map(str.strip, joined.split("\0")))
    data = (joined.translate(_NARROW) if not joined.isascii() and re.search("[０-９]", joined) else joined).encode()
    shapes = _LEADING_ZERO.sub(b"\x01", data).translate(_TO_SHAPE).split(b"\0") if column else []
    kind_of, unit = _in_one_unit(shapes)
    kinds, values = np.frombuffer(bytearray(map(kind_of.__getitem__, shapes)), np.int8), np.full(len(shapes), np.nan)
    characters = np.frombuffer(data + b"\0", np.uint8)
    sizes = np.diff(np.flatnonzero(characters == 0), prepend=-1)
    for chosen, thousands in ((kinds == COMMA, b"."), ((kinds >= PLAIN) & (kinds != COMMA), b",")):
        if chosen.any():
            values[chosen] = _floats(characters[np.repeat(chosen, sizes)].tobytes(), thousands)
    if STORED in raw:  # a stored 1.234 is not ambiguous, and says nothing of typed numbers
        kinds[[cell.endswith(STORED) for cell in raw.split("\0")]] = PLAIN
    if codes:
        coded = np.isin(values, parse(codes).values) & (kinds <= COMMA) | [cell in codes for cell in joined.split("\0")]
        kinds[coded], values[coded] = EMPTY, np.nan
    return Cells(kinds, values, np.arange(len(kinds), dtype=np.int32), joined, unit)


def is_number(cell: str) -> bool:
    shape = _LEADING_ZERO.sub(b"\x01", cell.encode()).translate(_TO_SHAPE).decode()
    return not cell.endswith(",") and _classify(shape)[0] >= PLAIN


def _floats(numbers: bytes, thousands: bytes) -> Any:
    if numbers.translate(None, _BARE) or b",\0" in numbers:
        text = _ACCOUNTANTS_ZERO.sub("0", _SUFFIX.sub("", numbers.decode()))
        for mark, plainer in _PLAINER.items():
            text = text.replace(mark, plainer)
        numbers = text.encode()
    lines = numbers.translate(bytes.maketrans(b",\0", b".\n"), bytes(range(256)).translate(None, _BARE) + thousands)
    if len(lines) < 30_000:
        return list(map(float, lines.split()))
    import pyarrow as pa  # gives the same values as `float` several times faster, but is slow to load
    from pyarrow import csv

    reading = csv.ReadOptions(column_names=["x"], use_threads=False, block_size=len(lines) + 1)
    as_floats = csv.ConvertOptions(column_types={"x": pa.float64()})
    table = csv.read_csv(pa.BufferReader(lines), reading, None, as_floats, pa.system_memory_pool())
    return np.frombuffer(table["x"].chunk(0).buffers()[1], count=len(table))  # to_numpy loads pandas


def _in_one_unit(shapes: list[bytes]) -> tuple[dict[bytes, int], str]:
    """Each shape's kind, and the commonest unit or currency. A number in any other is a word."""
    found = {shape: _classify(shape.decode()) for shape in set(shapes)}
    units = {shape: unit for shape, (kind, unit) in found.items() if kind >= PLAIN}
    uses = Counter(map(units.get, shapes) if any(units.values()) else ())
    unit = max(sorted({*units.values()} - {"", "*"}), key=uses.__getitem__, default="")
    # Unlike $5 beside 7, the 5m beside 700000 may be in millions, and so may 5 b if no other cell has a flag.
    bare = {own for own in units.values() if re.fullmatch(f"|%|{_CURRENCY}", own)}
    unit = unit if unit in bare or (uses[unit] > 1 and not bare) else ""
    odd = {shape for shape, own in units.items() if own not in ("", "*", unit) and not (own == "b" and uses["*"])}
    if unit == "%" and uses["%"] >= max(2, uses[""]):  # 70 among 50% and 60%
        odd |= {shape for shape, own in units.items() if not own and shape.startswith(b"99")}
    return {shape: WORD if shape in odd else kind for shape, (kind, _) in found.items()}, unit or "*" * bool(uses["*"])


def _classify(shape: str) -> tuple[int, str]:
    """A shape's kind and its unit, which is * for any footnote mark."""
    letters = shape.replace("\x02", "o")
    if not shape or len(shape) > 400 or _MISSING.fullmatch(letters):  # the largest float has 309 digits
        return WORD if shape[400:] else MISSING if shape else EMPTY, ""
    if suffix := _SUFFIX.search(letters, max(0, len(letters) - 24)):
        shape = shape[: suffix.start()]
    if shape.endswith(")") and shape.lstrip("$€£ ").startswith("("):  # an accountant's negative
        shape = shape.replace("(", "-", 1)[:-1]
    if not (parts := _NUMBER.fullmatch(shape)):
        return PLAIN if _ACCOUNTANTS_ZERO.fullmatch(shape) else WORD, ""
    digits, unit = parts["digits"], (parts["before"] or parts["after"] or "").strip()
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    if point and comma and "." in digits:
        kind = POINT if parts["exponent"] else UNSURE_POINT
    elif point and comma and "," in digits:
        kind = POINT if unit in ("$", "£") else COMMA if parts["exponent"] else UNSURE_COMMA
    else:
        kind = PLAIN if point and comma else POINT if point else COMMA if comma else WORD
    if suffix:
        unit += suffix[1] or ("b" if suffix[0] == " b" else "" if unit else "*")
    return kind, unit if kind != WORD else ""
