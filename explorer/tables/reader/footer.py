"""Totals, known by both their label and their arithmetic, and the notes below the data."""

import re
from collections import Counter

import numpy as np

from explorer.model import Floats
from explorer.tables.limits import MARGIN_ROWS
from explorer.tables.reader.cells import COMMA, WORD
from explorer.tables.reader.columns import number_column
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.options import Mark, ReadOptions

_SET = "Set the last row of data."
_SUMS = (
    r"(?:sub-?)?total[est]?s?|sums?|totaal|(?:ins)?gesamt\w*|(?:teil)?ergebnis|summ[ea]|somm?[ea]|som|suma|razem|celkem"
    r"|toplam|итого|всего|合計|合计|总计|총계|합계|Σ"
)
_FIGURES = (
    r"means?|mittelwert|durchschnitt|gemiddelde|moyenne|média|promedio|平均"
    r"|median|st\w*\.? ?(?:dev|err|abw)\w*\.?|variance|slope|intercept|correlation|r²|r\^2|r.?squared?"
)
_TOTAL = re.compile(rf"(?i:(?:grand |column )?(?:{_SUMS}))(?:\s*[:(=].*|\s+[^A-Z\d].*| \d{{4}})?")
_STATISTIC = re.compile(rf"(?i:{_FIGURES})(?:\s*[:(=].*|\s+[^A-Z].*)?")
_MENTION = re.compile(  # with words that also name people and categories
    rf"\b(?=[^\W\d])(?i:{_SUMS}|{_FIGURES}|averages?|avg|overall|all(?-i:(?! [A-Z]))|m(?:in|ax)(?:imum)?|best|count"
    r"|gradient|constant|^(?:n|r|sd)$)\b"
)
_NOTE = re.compile(r"[*†©(\[]|\D[^:]*:\s|(?:\S+\s+){4}\S|(?i:sources?|notes?)\b")
_LABEL_COLUMNS, _CHECKED_COLUMNS = 3, 8
_MOST_WORK = 5_000_000  # labels × rows


def without_footer(grid: Grid, body: np.ndarray, options: ReadOptions) -> np.ndarray:
    """The rows of data. With a question about a row that only may be a total, they are a proposal."""
    labels: dict[int, str] = {}  # by position in the body, of the rows that mention a total or a statistic
    beside = [cells for cells in grid.columns[1:_LABEL_COLUMNS] if np.count_nonzero(cells.kinds) > len(body) / 2]
    for cells in [*reversed(beside), grid.columns[0]]:
        mentions = set(filter(_MENTION.search, set(cells[cells.kinds == WORD].texts)))
        labels |= {at: text for at, text in enumerate(cells[body].texts if mentions else ()) if text in mentions}
    mark: Mark = options.decimal or ("," if COMMA in grid.kinds else ".")
    checked = np.flatnonzero(grid.numeric)[:_CHECKED_COLUMNS]
    values = np.column_stack([number_column("", grid.columns[at], mark).values[body] for at in checked])
    totals, uses = _totals(values, labels), Counter(labels.values())
    if options.first_row:  # that row is data, whatever it says
        totals, labels = [at for at in totals if at], {at: label for at, label in labels.items() if at}
    unproven = {at: label for at, label in labels.items() if uses[label] == 1 and at not in totals}

    end, odd = len(body), list[int]()  # odd rows have a label such as Max, or a word where a number belongs
    for at in range(end - 1, max(0, end - MARGIN_ROWS), -1):  # step back over the rows that may not be cases
        misplaced = grid.misplaced[body[at], 0] and not grid.is_excused(body[at])
        if at in totals or _is_note(grid, body[at]) or (misplaced and (at in unproven or grid.follows_gap(body[at]))):
            end, odd = at, []
        elif at in unproven or (misplaced and grid.numbers[body[at]]):
            odd.insert(0, at)
        elif grid.numbers[body[at]] > grid.words[body[at]]:
            break
    largest = np.nan_to_num(values[:end]).argmax(axis=0)  # a smaller row called Total is a name
    false_totals = [at for at in largest.tolist() if end > 2 and _TOTAL.fullmatch(unproven.get(at, ""))]
    if options.last_row:
        return np.delete(body[:end], [at for at in totals if at < end])
    if len(odd) > 1 or (odd and _STATISTIC.fullmatch(unproven.get(odd[0], ""))):
        end = odd[0]
        grid.ask(body[end], f"may start statistics under the data. {_SET}")
    elif false_totals:
        grid.ask(body[false_totals[0]], "is called a total, but is not the sum of the others. Set the rows of data.")
        end -= false_totals[0] == end - 1
    elif len(totals) == 1 and 0 < totals[0] < end - 1:
        end = totals[0]
        grid.ask(body[end], f"sums up the rows above it, but more rows follow. {_SET}")
    elif not totals and _ends_in_summary(values[:end], grid.labels[body[:end]]):
        end -= 1
        grid.ask(body[end], f"is the sum or the mean of the rows above, but is not called that. {_SET}")
    return np.delete(body[:end], [at for at in totals if at < end])


def _is_note(grid: Grid, row: int) -> bool:
    label = grid.labels[row]
    if grid.remark[row] or (grid.numbers[row] <= grid.words[row] and _NOTE.match(label)):
        return True
    if grid.numbers[row] or WORD not in grid.kinds[row] or (grid.words[row] and grid.is_excused(row)):
        return False
    misshapen = grid.misplaced[row, 0] or grid.follows_gap(row) or grid.fields[row] != grid.fields[row - 1]
    return bool(" " in label if grid.size == 1 else misshapen)


def _totals(values: Floats, labels: dict[int, str]) -> list[int]:
    """Labelled rows that sum up those since the last such row, or all above them, or, if first, all below."""
    found, uses = list[int](), Counter(labels.values())
    for at in sorted(labels)[0 if len(labels) * len(values) <= _MOST_WORK else -1 :]:
        whole = np.delete(values[:at], found, axis=0) if at else np.delete(values, list(labels), axis=0)
        runs = [values[found[-1] + 1 : at], whole] if found else [whole]
        if any(_sums_up(values[at], run, labels[at], uses[labels[at]] == 1) for run in runs):
            found.append(at)
    hits = Counter(labels[at] for at in found)  # a category such as ALL can add up once by chance
    return [at for at in found if hits[labels[at]] > uses[labels[at]] / 2]


def _sums_up(own: Floats, run: Floats, label: str, only_use: bool) -> bool:
    """The less a label says, and the easier the numbers are to meet by chance, the more of them must agree."""
    misses, means = _compare(own, run)
    if _TOTAL.fullmatch(label) and len(run) > 2 and np.any(misses < 0.005):  # a total of rounded figures
        return True
    enough = len(run) * len(misses) > 2 or (len(misses) and re.search(f"(?i){_SUMS}", label))
    if enough and np.mean(misses < 1e-9) > (0.5 if len(run) > 1 else 0.99):
        return True
    telling = len(means) > 1 or (len(means) and (np.any(own % 1 > 0) or _STATISTIC.fullmatch(label)))
    return bool(telling and only_use and len(run) > 2 and means.all())


def _ends_in_summary(values: Floats, labels: np.ndarray) -> bool:
    """Whether the last row is the sum of the others beyond chance, or their mean and the only one without a label."""
    misses, means = _compare(values[-1], values[:-1])
    if len(values) < 4 or not len(misses):
        return False
    nameless = not labels[-1] and all(labels[:-1])
    if np.all(misses < 1e-9):  # in proportional columns, one coincidence would do for all
        shares = np.nan_to_num(values / values[-1])[:, np.isfinite(values[-1])]
        return bool(nameless or len(values) > 6 or np.ptp(shares, axis=1).max() > 1e-9)
    return bool(nameless and means.all())


def _compare(own: Floats, run: Floats) -> tuple[Floats, np.ndarray]:
    """For each of a row's numbers, its relative distance from the run's sum, and whether it is the rounded mean."""
    filled = np.isfinite(own) & np.isfinite(run).any(axis=0)
    own, run, scales = own[filled], run[:, filled], 10.0 ** np.arange(10)[:, None]
    sums = np.nansum(run, axis=0)
    means = np.rint(sums / np.isfinite(run).sum(axis=0) * scales) / scales
    return abs(sums / own - 1), np.any(abs(means - own) <= 1e-9 * abs(own), axis=0)
