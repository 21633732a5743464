"""Rows that add up or average other rows, known by their label, their arithmetic or both."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from explorer.model import Floats
from explorer.tables.reader.cells import Indices
from explorer.tables.reader.columns import number_column
from explorer.tables.reader.rows import Pattern, Row
from explorer.tables.reader.spelling import Kind

_WORDS = (
    r"(?:sub-?)?totals?|sums?|means?|averages?|avg\.?|totale?s?|totaal|totalt|gesamt\w*|insgesamt|summe|summa|somme"
    r"|som[am]?|suma|razem|celkem|toplam|mittelwert|durchschnitt|gemiddelde|moyenne|média|promedio|итого|всего"
    r"|合計|合计|总计|平均|총계|합계|Σ"
)
_LABEL = re.compile(rf"(?i:(?:grand |sub-?|column )?(?:{_WORDS}))(?:\s*[:(=].*|\s+[^A-Z].*)?")
MENTION = re.compile(rf"(?i)\b(?:{_WORDS}|overall|all|\w*ergebnis)\b")
_LABEL_COLUMNS, _CHECKED_COLUMNS = 3, 8
_MOST_WORK = 5_000_000  # mentions × rows


def is_labelled(row: Row, start: int) -> bool:
    """Whether it is called a total, with a label that is not one of its column's categories."""
    words = np.flatnonzero(row.kinds == Kind.WORD)
    if not len(words) or not _LABEL.fullmatch(label := row.cells[words[0]]):
        return False
    return label not in row.pattern.grid.column(np.arange(start, row.index), int(words[0])).texts


def adds_up(row: Row, start: int) -> bool:
    """Whether arithmetic alone, beyond chance, shows it to be the total or the mean of the rows above."""
    pattern, count = row.pattern, row.index - start
    values = _numbers(pattern, np.arange(start, row.index + 1))
    values = values[:, np.isfinite(values[-1])]
    above, own = np.nan_to_num(values[:-1]), values[-1]
    if count < 3 or not len(own) or np.any(np.count_nonzero(above, axis=0) < 3):
        return False
    several, has_label = len(own) > 1, row.numbers < pattern.size
    with np.errstate(over="ignore", invalid="ignore"):
        if np.all(own != 0) and np.allclose(above.sum(axis=0), own, rtol=1e-9, atol=0):
            # In proportional columns, one coincidence would do for all.
            independent = several and not np.allclose(above / own, above[:, :1] / own[0])
            set_apart = has_label or pattern.grid.follows_gap(row.index)
            return (several and set_apart) or (independent and count >= 4) or ((several or has_label) and count >= 6)
        lacks_label = row.numbers == row.filled and not pattern.numeric[pattern.used].all()
        return several and lacks_label and bool(_rounds_to(np.nanmean(values[:-1], axis=0), own).all())


def among(pattern: Pattern, rows: Indices) -> Indices:
    """Those that mention a total and sum up the rows since the last one or, if first, all the rest."""
    labels = _mentions(pattern, rows)
    if not labels or len(labels) * len(rows) > _MOST_WORK:
        return rows[:0]
    values, uses = _numbers(pattern, rows), Counter(labels.values())
    found, start = [], 0
    for at, label in sorted(labels.items()):
        run = values[start:at] if at else np.delete(values, list(labels), axis=0)
        if len(run) and _sums_up(values[at], run, once=uses[label] == 1):
            found.append(at)
            start = at + 1
    hits = Counter(labels[at] for at in found)  # a category such as ALL can add up once by chance
    return rows[[at for at in found if hits[labels[at]] > uses[labels[at]] / 2]]


def _mentions(pattern: Pattern, rows: Indices) -> dict[int, str]:
    labels: dict[int, str] = {}
    for position in range(_LABEL_COLUMNS):
        cells = pattern.grid.column(rows, position)
        words = np.flatnonzero(cells.kinds == Kind.WORD)
        texts = cells[words].texts
        if mentions := set(filter(MENTION.search, set(texts))):
            labels |= {at: text for at, text in zip(words.tolist(), texts, strict=True) if text in mentions}
    return labels


def _sums_up(own: Floats, run: Floats, once: bool) -> bool:
    """A rounded mean is easily met by chance, so its label must be no category, and all its numbers must agree."""
    filled = np.isfinite(own) & np.isfinite(run).any(axis=0)
    own, run = own[filled], run[:, filled]
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.isclose(np.nansum(run, axis=0), own, rtol=1e-9, atol=0) & (own != 0)
        means = np.nanmean(run, axis=0)
        if sums.any() and (sums.all() or (len(run) > 1 and sums.mean() > 0.5)):
            return True
        agree = _rounds_to(means, own) if len(own) > 1 else np.isclose(means, own, rtol=1e-9, atol=0)
    return once and len(run) > 1 and len(own) > 0 and bool(agree.all())


def _rounds_to(exact: Floats, written: Floats) -> NDArray[np.bool_]:
    scales = 10.0 ** np.arange(10)[:, None]
    return np.asarray(np.isclose(np.rint(exact * scales) / scales, written, rtol=1e-9, atol=0).any(axis=0))


def _numbers(pattern: Pattern, rows: Indices) -> Floats:
    columns = (pattern.grid.column(rows, int(at)) for at in np.flatnonzero(pattern.numeric)[:_CHECKED_COLUMNS])
    return np.column_stack([number_column("", c, "," if c.has(Kind.COMMA) else ".").values for c in columns])
