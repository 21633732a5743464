"""Pieces of source text that Python and R write alike."""

import textwrap
from collections.abc import Iterable
from dataclasses import asdict

from explorer.export.target import Target
from explorer.export.verdict import Verdict
from explorer.settings import SCALING_NAMES
from explorer.tables.writer import FORMULA

MOST_NAMES = 24  # a longer list of columns goes by position
_WIDTH = 80

# The inverse of `spreadsheet_text`, as a pattern whose first group is to be kept.
ESCAPED = f"^'({FORMULA.pattern})"


def heading(target: Target, verdict: Verdict, install: str) -> str:
    """Like every comment in a script, it holds no text of the user's."""
    model = target.model
    if target.lam:
        name, scaling = model.penalty.name.capitalize(), SCALING_NAMES[model.scaling].lower()
        intercept = "is one of the b" if model.penalize_intercept else "is free"
        goal = lines(
            f"{name} on {scaling} predictors. The intercept {intercept}.",
            f"Minimize RSS + lam * {model.penalty.code}.",
        )
    else:
        goal = "Least squares: with lam = 0 there is no penalty, and scaling only saves digits."
    paragraphs = lines(
        bool(install) and f"Install once: {install}",
        "Run this in the folder that holds table.csv.",
        goal,
        verdict.sentence("This script").replace("λ", "lam"),
    )
    rows = (row for paragraph in paragraphs.splitlines() for row in textwrap.wrap(paragraph, _WIDTH - 2))
    return lines(*(f"# {row}" for row in rows))


def caution(verdict: Verdict) -> str:
    """A string literal to print above the coefficients, unless they are promised."""
    if verdict.doubt:
        return quoted("Caution: these may be wrong. The top of the script says why.")
    return "" if verdict.unique else quoted("Note: this fit is not unique. Other coefficients are as good.")


def parameters(target: Target, assign: str) -> str:
    """λ and the penalty's own parameters, one to a line."""
    values = {"lam": target.lam, **asdict(target.model.penalty)} if target.lam and not target.flat else {}
    return lines(*(f"{name} {assign} {literal(value)}" for name, value in values.items()))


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
