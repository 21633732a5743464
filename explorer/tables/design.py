"""From a table and a choice of columns to the numbers that the model sees."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.errors import DataError
from explorer.tables.limits import MAX_CELLS, check_predictors
from explorer.tables.table import Column, Table


@dataclass(frozen=True)
class Term:
    """One column of X: a numeric column of the table, or the indicator of one level of a text column."""

    column: int
    name: str
    level: str | None = None


@dataclass(frozen=True, eq=False)
class Design:
    table: Table
    response: int
    predictors: tuple[int, ...]
    terms: tuple[Term, ...]
    rows: NDArray[np.intp]  # the table's rows that have every used column
    X: NDArray[np.float64]
    y: NDArray[np.float64]

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def response_name(self) -> str:
        return self.table.columns[self.response].name

    @property
    def left_out(self) -> int:
        """How many rows lack a used value. A wholly blank row is no row."""
        return len(self.table.filled_rows) - len(self.rows)


def encode(table: Table, response: int, predictors: tuple[int, ...]) -> Design:
    """Keep the complete rows and turn text predictors into indicators."""
    target = table.columns[response]
    if not target.numeric:
        raise DataError(f"The response must be a column of numbers, and “{target.name}” holds text.")
    missing = np.any([table.columns[index].missing for index in (response, *predictors)], axis=0)
    rows = np.flatnonzero(~missing)
    if not len(rows):
        raise DataError("No row has a value in every chosen column yet. Fill one in, or choose fewer predictors.")

    terms = tuple(term for index in predictors for term in _terms(index, table.columns[index], rows))
    check_predictors(len(terms))
    if len(terms) * len(rows) > MAX_CELLS:
        raise DataError(
            f"With one indicator for each level of text, these columns make {len(terms) * len(rows):,} cells. "
            f"The limit is {MAX_CELLS:,}."
        )
    X = np.empty((len(rows), len(terms)), order="F")
    for position, term in enumerate(terms):
        values = table.columns[term.column].values[rows]
        X[:, position] = values if term.level is None else values == term.level
    return Design(table, response, predictors, terms, rows, X, target.values[rows])


def _terms(index: int, column: Column, rows: NDArray[np.intp]) -> list[Term]:
    """Two levels make one indicator. More make one each: a penalized fit would depend on which was dropped."""
    if column.numeric:
        return [Term(index, column.name)]
    levels = sorted(set(column.values[rows]))
    kept = levels[1:] if len(levels) == 2 else levels
    return [Term(index, f"{column.name}: {level}", level) for level in kept]
