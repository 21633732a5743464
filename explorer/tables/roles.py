"""A first choice of response and predictors for a table that has just been opened."""

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import MAX_CELLS, MAX_PREDICTORS
from explorer.tables.screening import counts_rows, judge_numbers, judge_text, words
from explorer.tables.table import Table

MISSING = "too many missing values"
OVER_LIMIT = "over the size limit"

_KEPT_PERCENT = 80  # of the rows that have a response


def default_roles(table: Table) -> tuple[int, tuple[int, ...]]:
    """The index of the response, and those of the predictors."""
    response = default_response(table)
    return response, default_predictors(table, response)[0]


def default_response(table: Table) -> int:
    """The index of the numeric column that is most likely meant to be predicted."""
    numeric = [index for index, column in enumerate(table.columns) if column.numeric]
    if not numeric:
        raise DataError("The table has no column of numbers to use as the response.")
    named = [index for index in numeric if words(table.columns[index].name) in ("target", "response", "outcome", "y")]
    return (named or [i for i in numeric if not judge_numbers(table.columns[i], i == 0)] or numeric)[-1]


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
            levels = set(column.values.tolist()) - {""}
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
    for index in sorted(kept, key=lambda index: (not columns[index].numeric, widths[index], index)):
        room -= widths[index]
        if room < 0:
            reasons[index] = OVER_LIMIT
    return tuple(sorted(set(kept) - reasons.keys())), dict(sorted(reasons.items()))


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
