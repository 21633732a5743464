"""A set of exercises as one HTML page to print, with the answer key after a page break."""

from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files

from explorer.lessons.practice.exercise import Exercise, Part
from explorer.lessons.practice.sets import exercise_set

_TITLE = "Ridge and lasso by hand"


def printable_sheet(seed: int) -> str:
    """The questions and then the answer key, as HTML that loads nothing and runs nothing.

    Parameters
    ----------
    seed : int
        As for `exercise_set`, so the sheet matches the Practice page with that seed.

    Examples
    --------
    >>> "<h1>Answer key</h1><p>Set 7</p>" in printable_sheet(7)
    True
    """
    exercises = list(enumerate(exercise_set(seed), 1))
    style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_TITLE}, set {seed}</title>
<style>{style}</style>
</head>
<body>
<main>
<header><h1>{_TITLE}</h1><p>Set {seed}</p></header>
<p class="student"><span>Name</span><span>Date</span></p>
<p class="notation">A fit minimizes the objective <b>Q = RSS + λ·P</b>. RSS is the sum of the squared
residuals. P is the <b>penalty</b> on the slopes: Σ bⱼ² for ridge, Σ |bⱼ| for the lasso.
A <b>free</b> intercept b₀ is left out of P.</p>
{"".join(_question(number, exercise) for number, exercise in exercises)}
</main>
<aside>
<header><h1>Answer key</h1><p>Set {seed}</p></header>
<div class="key">{"".join(_answer(number, exercise) for number, exercise in exercises)}</div>
</aside>
</body>
</html>
"""


def _question(number: int, exercise: Exercise) -> str:
    worked = any(not part.choices for part in exercise.parts)
    return (
        f"<section>{_heading(number, exercise)}<p>{escape(exercise.prompt)}</p>"
        f'<div class="{"worked" if worked else "reasoned"}">'
        + (f'<div class="room">{_table(exercise.table)}</div>' if worked else "")
        + f"<ol>{''.join(map(_blank, exercise.parts))}</ol></div></section>\n"
    )


def _blank(part: Part) -> str:
    if part.choices:
        return f"<li>{escape(part.label)}<ul>{_each('li', part.choices)}</ul></li>"
    return f'<li><span class="blank">{escape(part.label)}</span></li>'


def _table(table: Mapping[str, tuple[str, ...]]) -> str:
    rows = "".join(f"<tr>{_each('td', row)}</tr>" for row in zip(*table.values(), strict=True))
    return f"<table><tr>{_each('th', table)}</tr>{rows}</table>" if table else ""


def _answer(number: int, exercise: Exercise) -> str:
    answers = _each("li", (part.answer for part in exercise.parts))
    return f"<section>{_heading(number, exercise)}<ol>{answers}</ol>{_each('p', exercise.solution)}</section>\n"


def _heading(number: int, exercise: Exercise) -> str:
    return f"<h2><span>{number}</span> {escape(exercise.title)}</h2>"


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
