"""A first choice of response and predictors for a table that has just been opened."""

import re

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import MAX_CELLS, MAX_PREDICTORS
from explorer.tables.screening import AXIS, counts_rows, judge_numbers, judge_text, words
from explorer.tables.table import Column, Table

MISSING = "too many missing values"
OVER_LIMIT = "over the size limit"

_RESPONSES = ("target", "response", "outcome", "y")
_OUTCOME = re.compile(
    r"\b(?:l|ln|log)?(?:price|sale|salary|wage|earning|cost|charge|profit|revenue|rent|score|grade|gpa|rating|quality"
    r"|yield|strength|mpg|loss|mortality|death|crime|growth|output|demand|consumption|performance|result"
    r"|target|response|outcome)s?\b"
)
_AMOUNT = re.compile(r"\b(?:rate|total|weight|income|value|volume|count|amount)\b")
_SETTING = re.compile(r"lat|latitude|lon|long|lng|longitude|subject|group|block|batch|row|site")
_PLACEHOLDER = re.compile(r"[a-z]|(?:[a-z]|var|col|column|feature)? ?\d+")
_FEW = 10  # distinct values, as in a code
_KEPT_PERCENT = 80  # of the rows that have a response


def default_roles(table: Table) -> tuple[int, tuple[int, ...]]:
    """The index of the response, and those of the predictors."""
    response = default_response(table)
    return response, default_predictors(table, response)[0]


def default_response(table: Table) -> int:
    """The index of the numeric column that is most likely meant to be predicted."""
    columns = table.columns
    names = {index: words(column.name) for index, column in enumerate(columns) if column.numeric}
    if not names:
        raise DataError("The table has no column of numbers to use as the response.")
    candidates = _candidates(table, list(names))
    coordinates = _coordinates(names, candidates)
    by_name = {name: index for index, name in names.items() if index not in coordinates}
    for name in _RESPONSES:
        if name in by_name:
            return by_name[name]

    scores = {index: _score(columns[index], names[index]) - 3 * (index in coordinates) for index in candidates}
    first, last = candidates[0], candidates[-1]
    scores[first] += 2
    scores[last] += 3 if len(candidates) == 2 else 2  # a pair is mostly x, then y
    # Course files mostly begin with the response. Small tables and machine-learning files end with it.
    leads = first == 0 and len(candidates) > 3 and not _PLACEHOLDER.fullmatch(names[first])
    return max(candidates if leads else [last, *candidates], key=scores.__getitem__)


def default_predictors(table: Table, response: int) -> tuple[tuple[int, ...], dict[int, str]]:
    """The predictors, and why each other column is left out, both in the table's order."""
    columns = table.columns
    widths: dict[int, int] = {}  # how many columns of X each candidate makes
    reasons: dict[int, str] = {}
    for index, column in enumerate(columns):
        if index == response:
            continue
        if column.numeric:
            width, reason = 1, judge_numbers(column, first=index == 0)
        else:
            levels = set(column.values.tolist())
            levels.discard("")
            width, reason = 1 if len(levels) == 2 else len(levels), judge_text(column, levels) if levels else MISSING
        if reason:
            reasons[index] = reason
        else:
            widths[index] = width

    kept = _keeping_rows(table, response, list(widths))
    reasons |= dict.fromkeys(widths.keys() - kept, MISSING)
    if not kept:  # 1, 2, 3 is data when there is nothing else
        kept = _keeping_rows(table, response, [index for index in reasons if counts_rows(columns[index])])[:1]
        return tuple(kept), {index: reasons[index] for index in sorted(reasons) if index not in kept}

    room = min(MAX_PREDICTORS, MAX_CELLS // max(1, len(table)))
    # Numbers come first, then the text with the fewest levels.
    for index in sorted(kept, key=lambda index: (not columns[index].numeric, widths[index], index)):
        room -= widths[index]
        if room < 0:
            reasons[index] = OVER_LIMIT
    return tuple(sorted(set(kept) - reasons.keys())), dict(sorted(reasons.items()))


def _candidates(table: Table, numeric: list[int]) -> list[int]:
    """The numeric columns that are at least half filled, are data and vary, as far as there are any."""
    columns = table.columns
    rows = np.count_nonzero(~np.all([column.missing for column in columns], axis=0))
    filled = [index for index in numeric if 2 * np.count_nonzero(~columns[index].missing) >= rows]
    data = [index for index in filled if not judge_numbers(columns[index], first=index == 0)]
    varying = [index for index in data if _distinct(columns[index]) > 1]
    return varying or data or filled or numeric


def _coordinates(names: dict[int, str], candidates: list[int]) -> set[int]:
    """x beside y is a place on a map when there are other measurements with proper names."""
    for index, name in names.items():
        if name == "y" and names.get(index - 1) == "x":
            others = [other for other in candidates if not _PLACEHOLDER.fullmatch(names[other])]
            return {index - 1, index} if len(others) > 1 else set()
    return set()


def _score(column: Column, name: str) -> int:
    """How much a column's name and values look like those of a response."""
    score = 3 if _OUTCOME.search(name) else 1 if _AMOUNT.search(name) else 0
    if AXIS.fullmatch(name) or _SETTING.fullmatch(name):
        score -= 3
    distinct, cells = _distinct(column), np.count_nonzero(~column.missing)
    if distinct == 2 < cells:
        return score - 3
    return score - 2 if distinct <= min(_FEW, cells / 3) else score


def _distinct(column: Column) -> int:
    """How many values it has, exactly only if they are few: the first rows mostly show that they are not."""
    values = column.values[~column.missing]
    count = len(set(values[: 4 * _FEW].tolist()))
    return count if count > _FEW else len(np.unique(values))


def _keeping_rows(table: Table, response: int, candidates: list[int]) -> list[int]:
    """Take the candidates, fullest first, passing over any that would leave too few complete rows."""
    rows = ~table.columns[response].missing
    needed = _KEPT_PERCENT * np.count_nonzero(rows)
    kept = []
    for index in sorted(candidates, key=lambda index: np.count_nonzero(rows & table.columns[index].missing)):
        complete = rows & ~table.columns[index].missing
        if 100 * np.count_nonzero(complete) >= needed:
            rows = complete
            kept.append(index)
    return kept
