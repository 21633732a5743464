"""Tells columns of data from those that only label their rows: identifiers, dates and free text."""

import re
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from explorer.tables.table import Column

IDENTIFIER = "an identifier"
DATES = "dates or times"
MANY_VALUES = "too many different values"
LONG_TEXT = "long text"
ONE_VALUE = "only one value"

AXIS = re.compile(r"x ?\d*|t|time|year|yr|month|week|day|hour|minute|age|period|quarter|step|dose")
_ID_NAME = re.compile(r"(?:.* )?(?:id|uuid)|id .*")
_POSTCODE_NAME = re.compile(r"(?:.* )?(?:zip|zipcode|zip code|postcode)")
_PHONE_NAME = re.compile(r"(?:.* )?phone")
_MEASURE_NAME = re.compile(r"\b(?:pct|percent|share|count|total|mean|avg|per|with|without|since|to date)\b")
_COUNTER_NAME = re.compile(
    r"(?:.* )?(?:no|nr|number|num|code)|row|obs|observation|case|index|idx|key|serial|record|entry"
    r"|subject|student|patient|participant|respondent|person|sample|item|unnamed .*|"
)
_DATE_NAME = re.compile(r"(?:.* )?(?:date|datetime|timestamp|datum|fecha)|date .*")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}[-/ ]?[QM]\d|\d{4}[-/]\d\d$|\d\d?/\d{4}$|\d\d?:\d\d"
    r"|(?:\d\d?[-. ]+)?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-., ]+\d"
)
_MAX_LEVELS = 60
_MAX_LABEL = 40  # characters, on average
_LONG = 10  # rows; 1, 2, 3 can be measured, but hardly 1 to 10 in order


def words(name: str) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def counts_rows(column: Column) -> bool:
    """Whether it runs 1, 2, 3, … or 0, 1, 2, …"""
    values = column.values[~column.missing]
    return column.numeric and len(values) > 1 and values[0] in (0, 1) and bool(np.all(values[1:] == values[:-1] + 1))


def judge_numbers(column: Column, first: bool) -> str | None:
    """Why a numeric column is not data, or None if it is. A name counts only where the values bear it out."""
    values = column.values[~column.missing]
    if not len(values) or np.any(values != np.rint(values)):
        return None
    name, low, high = words(column.name), float(values.min()), float(values.max())
    if low < 0 or high <= 1 or _MEASURE_NAME.search(name):  # signed amounts, yes and no, or pct_with_id
        return None
    if _ID_NAME.fullmatch(name) or (_POSTCODE_NAME.fullmatch(name) and low >= 500):
        return IDENTIFIER
    if _PHONE_NAME.fullmatch(name) and low >= 1e5:
        return IDENTIFIER
    if _are_dates(values, low) or (_DATE_NAME.fullmatch(name) and low >= 10_000 and high < 2 * low):
        return DATES
    if _COUNTER_NAME.fullmatch(name) and _are_serial(values, low, high):
        return IDENTIFIER
    if len(values) >= _LONG and counts_rows(column):
        row_names = first and column.name == "X"  # as R calls them
        return IDENTIFIER if row_names or not AXIS.fullmatch(name) else None
    return None


def judge_text(column: Column, levels: set[str]) -> str | None:
    """Why a text column with these levels is not a set of categories, or None if it is."""
    if len(levels) < 2:
        return ONE_VALUE
    name, cells = words(column.name), int(np.count_nonzero(~column.missing))
    # Too many levels are left out anyway, so the first cells are enough to find the reason.
    some = levels if len(levels) <= _MAX_LEVELS else list(islice(filter(None, column.values), 10))
    coded = all(re.search(r"\d", level) for level in some)
    if 2 * sum(bool(_DATE.match(level)) for level in some) > len(some) or (coded and _DATE_NAME.fullmatch(name)):
        return DATES
    if coded and (_ID_NAME.fullmatch(name) or _POSTCODE_NAME.fullmatch(name)):
        return IDENTIFIER
    if sum(map(len, some)) > _MAX_LABEL * len(some):
        return LONG_TEXT
    if len(levels) > min(_MAX_LEVELS, max(3, cells / 2), max(2, cells - 1)):
        return IDENTIFIER if len(levels) == cells else MANY_VALUES
    return None


def _are_serial(values: NDArray[np.float64], low: float, high: float) -> bool:
    """Whether all differ, and they rise, leave few gaps, or are long and of one length."""
    rising = bool(np.all(values[1:] > values[:-1]))
    alike = high - low < 2 * len(values) or (low >= 10_000 and len(f"{low:.0f}") == len(f"{high:.0f}"))
    return rising or (alike and len(np.unique(values)) == len(values))


def _are_dates(values: NDArray[np.float64], low: float) -> bool:
    """Whether all are written like 20010601 or 200106."""
    if 18e6 < low < 22e6:
        if np.any((values % 100 < 1) | (values % 100 > 31)):
            return False
        values = values // 100
    elif len(values) < _LONG or not 18e4 < low < 22e4:
        return False
    return bool(np.all((values < 22e4) & (values % 100 >= 1) & (values % 100 <= 12)))
