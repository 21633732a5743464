"""A first choice of response and predictors for a table that has just been opened."""

import re

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import MAX_CELLS, MAX_PREDICTORS
from explorer.tables.table import Column, Table

_RESPONSES = ("target", "response", "outcome", "y")
_IDENTIFIER = re.compile(r"(?:.* )?(?:id|uuid|zip|zipcode|zip code|postcode|phone)|id .*|unnamed .*")
_COUNTER = re.compile(
    r"(?:.* )?(?:no|nr|number|num|code)|(?:row|obs|observation|case|index|idx|key|serial|record|entry"
    r"|subject|student|patient|participant|respondent|person|sample|item)s?|"
)
_AXIS = re.compile(r"x ?\d*|t|time|year|yr|month|week|day|hour|minute|age|period|quarter|step|dose")
_DATE_NAME = re.compile(r"(?:.* )?(?:date|datetime|timestamp|datum|fecha)|date .*")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}[-/ ]?[QM]\d|\d{4}[-/]\d\d$|\d\d?/\d{4}$|\d\d?:\d\d"
    r"|(?:\d\d?[-. ]+)?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-., ]+\d"
)
_MAX_LEVELS = 60
_MAX_LABEL = 40  # characters, on average
_LONG = 10  # rows; 1, 2, 3 can be measured, but hardly 1 to 10 in order


def default_roles(table: Table) -> tuple[int, tuple[int, ...]]:
    """The index of the response, and those of the predictors."""
    columns = table.columns
    numeric = [index for index, column in enumerate(columns) if column.numeric]
    if not numeric:
        raise DataError("The table has no column of numbers to use as the response.")
    rows = int(np.sum(~np.all([column.missing for column in columns], axis=0)))
    filled = [index for index, column in enumerate(columns) if 2 * np.sum(~column.missing) >= rows]
    usable = [index for index in filled if _is_data(columns[index], first=index == 0)]

    response = _response(columns, numeric, filled, usable)
    predictors = [index for index in usable if index != response]
    if not predictors:  # 1, 2, 3 is data when there is nothing else
        predictors = [index for index in filled if index != response and _counts(columns[index])][:1]
    return response, _within_limits(table, predictors)


def _response(columns: tuple[Column, ...], numeric: list[int], filled: list[int], usable: list[int]) -> int:
    by_name = {_words(columns[index].name): index for index in numeric}
    for name in _RESPONSES:
        if name in by_name:
            return by_name[name]
    varying = [index for index in usable if columns[index].numeric and _varies(columns[index])]
    preferences = (varying, usable, filled, numeric)
    return next(index for group in preferences for index in reversed(group) if columns[index].numeric)


def _words(name: str) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def _varies(column: Column) -> bool:
    values = column.values[~column.missing]
    return bool(np.any(values != values[:1]))


def _counts(column: Column) -> bool:
    values = column.values[~column.missing]
    return column.numeric and len(values) > 1 and values[0] in (0, 1) and bool(np.all(values[1:] == values[:-1] + 1))


def _is_data(column: Column, first: bool) -> bool:
    name, values = _words(column.name), column.values[~column.missing]
    if not len(values):
        return True
    if _IDENTIFIER.fullmatch(name) or _DATE_NAME.fullmatch(name):
        return False
    if not column.numeric:
        return _is_category(values.tolist())
    if np.any(values != np.rint(values)):
        return True
    if _COUNTER.fullmatch(name) and len(np.unique(values)) == len(values):
        return False
    if len(values) >= _LONG and _counts(column):
        return bool(_AXIS.fullmatch(name)) and not (first and column.name == "X")  # R's name for row names
    return not _are_dates(values)


def _is_category(cells: list[str]) -> bool:
    levels = set(cells)
    if not 1 < len(levels) <= min(_MAX_LEVELS, max(3, len(cells) / 2), max(2, len(cells) - 1)):
        return False
    dates = sum(bool(_DATE.match(level)) for level in levels)
    return 2 * dates <= len(levels) and sum(map(len, levels)) <= _MAX_LABEL * len(levels)


def _are_dates(values: np.ndarray) -> bool:
    """Whether all are written like 20010601 or 200106."""
    if values.min() > 1e7:
        if np.any((values % 100 < 1) | (values % 100 > 31)):
            return False
        values = values // 100
    elif len(values) < _LONG:
        return False
    return bool(np.all((values > 180_000) & (values < 220_000) & (values % 100 >= 1) & (values % 100 <= 12)))


def _within_limits(table: Table, predictors: list[int]) -> tuple[int, ...]:
    """Leave out the text columns with the most levels until the indicators fit."""
    indicators = {}
    for index in predictors:
        if not (column := table.columns[index]).numeric:
            levels = len(set(column.values) - {""})
            indicators[index] = 1 if levels == 2 else levels
    room = min(MAX_PREDICTORS, MAX_CELLS // max(1, len(table))) - (len(predictors) - len(indicators))
    left_out = set()
    for index in sorted(indicators, key=indicators.__getitem__):
        room -= indicators[index]
        if room < 0:
            left_out.add(index)
    return tuple(index for index in predictors if index not in left_out)
