"""Pieces of source text that Python and R write alike."""

from collections.abc import Iterable

from explorer.model import Model
from explorer.settings import SCALING_NAMES
from explorer.tables.writer import FORMULA

MOST_NAMES = 24  # a longer list of columns goes by position
_WIDTH = 88

# The inverse of `spreadsheet_text`, as a pattern whose first group is to be kept.
ESCAPED = f"^'({FORMULA.pattern})"


def heading(model: Model, unique: bool) -> str:
    """Like every comment in a script, it holds no text of the user's."""
    size = "sum(b^2)" if model.method == "ridge" else "sum(|b|)"
    intercept = "is penalized: it counts as one of the b" if model.penalize_intercept else "is free"
    method, scaling = model.method.capitalize(), SCALING_NAMES[model.scaling].lower()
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
