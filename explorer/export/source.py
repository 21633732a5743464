"""Pieces of source text that Python and R write alike."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from explorer.model import Model

MOST_NAMES = 24  # a longer list of columns goes by position
_WIDTH = 88
_SCALINGS = {"raw": "raw", "center": "centred", "standardize": "standardized"}

# The inverse of `spreadsheet_text`, as a pattern whose first group is to be kept.
ESCAPED = "^'(['\\s]*[-=+@＝＋－＠]|'*[\t\r\n])"


def heading(model: Model, unique: bool) -> str:
    """Like every comment in a script, it holds no text of the user's."""
    size = "sum(b^2)" if model.method == "ridge" else "sum(|b|)"
    intercept = "is penalized: it counts as one of the b" if model.penalize_intercept else "is free"
    method, scaling = model.method.capitalize(), _SCALINGS[model.scaling]
    return lines(
        f"# {method} on {scaling} predictors: minimize RSS + lam * {size}.",
        f"# The intercept {intercept}.",
        not unique
        and "# This fit is not unique: other coefficients give the same fitted values and objective,\n"
        "# so those printed here may differ from the explorer's.",
    )


def lines(*parts: str | bool) -> str:
    """Join the parts that apply; `condition and "text"` makes a part optional."""
    return "\n".join(part for part in parts if isinstance(part, str) and part)


def script(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def literal(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def quoted(text: str, ascii_only: bool = False) -> str:
    """A string literal that stays on one line and means the same in both languages."""

    def spell(character: str) -> str:
        if character in '"\\':
            return "\\" + character
        if character.isprintable() and (character.isascii() or not ascii_only):
            return character
        code = ord(character)
        longhand = f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
        return {"\t": "\\t", "\r": "\\r", "\n": "\\n"}.get(character, longhand)

    return f'"{"".join(map(spell, text))}"'


def listing(opening: str, items: Iterable[str], closing: str, indent: int) -> str:
    """Items between brackets: on one line if they fit, and otherwise on filled lines of their own."""
    items = list(items)
    if len(line := opening + ", ".join(items) + closing) <= _WIDTH:
        return line
    rows = [items[0]]
    for item in items[1:]:
        if indent + len(rows[-1]) + len(item) + 3 <= _WIDTH:
            rows[-1] += f", {item}"
        else:
            rows.append(item)
    return lines(opening, ",\n".join(" " * indent + row for row in rows), closing)


def runs(positions: Sequence[int]) -> list[range]:
    """3, 4, 5, 9 as range(3, 6), range(9, 10)."""
    groups = (list(group) for _, group in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]))
    return [range(group[0][1], group[-1][1] + 1) for group in groups]
