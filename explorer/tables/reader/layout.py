"""Which rows of a grid are the data, and which are the totals and notes among and below it."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from explorer.model import Floats
from explorer.tables.limits import MARGIN_ROWS
from explorer.tables.reader.cells import Indices, Kind
from explorer.tables.reader.columns import in_one_unit, number_column
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.header import NO_NUMBERS, Rows, find_header
from explorer.tables.reader.options import AmbiguousNumbers, Mark, Question, ReadOptions
from explorer.tables.reader.separators import PAIR

_SUMS = (
    r"(?:sub-?)?total[est]?s?|sums?|totaal|(?:ins)?gesamt\w*|\w*ergebnis|summ[ea]|somm?[ea]|som|suma|razem|celkem"
    r"|toplam|итого|всего|合計|合计|总计|총계|합계|Σ"
)
_FIGURES = (
    r"means?|mittelwert|durchschnitt|gemiddelde|moyenne|média|promedio|平均"
    r"|median|s\.?d\.?|st\w*\.? ?(?:dev|err|abw)\w*\.?|variance|slope|intercept|correlation|r\^?[2²]"
)
_TOTAL = re.compile(rf"(?i:(?:grand |column )?(?:{_SUMS}))(?:\s*[:(=].*|\s+[^A-Z].*)?")
_STATISTIC = re.compile(rf"(?i:{_FIGURES})(?:\s*[:(=].*|\s+[^A-Z].*)?")
_MENTION = re.compile(rf"(?i)\b(?:{_SUMS}|{_FIGURES}|averages?|avg|overall|all|m(?:in|ax)(?:imum)?|best|count)\b|^n$")
_NOTE = re.compile(r"[*†©(\[]|\D[^:]*:\s|(?:\S+\s+){4}\S|(?i:sources?|notes?)\b")
_ABRIDGED = re.compile(r"\s*\.{2,3}\s+\.{2,3}|# \S+ (?:with )?[\d,]+ more rows|.*omitted \d+ rows \]")  # pandas and R
_SET = "Set the last row of data."


class Layout(NamedTuple):
    header: int | None
    data: Indices
    footer: Indices  # totals and notes, among the data or below it
    kept: Indices  # the rows that the table gets
    question: Question | None = None  # with one, the rest is only a proposal


@np.errstate(all="ignore")  # a cell may be as large as 1e999
def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    """What the options set is taken as given, and the rest is found."""
    header = int(np.searchsorted(grid.lines, options.header)) if options.header else None
    start = int(np.searchsorted(grid.lines, options.first_row or (options.header or 0) + 1))
    if options.header and options.header not in grid.lines:
        raise Question(f"Line {options.header:,} cannot be the header: no row starts on it.", options.header)
    if start == len(grid.lines):
        raise Question("There is no data in the rows that are set.")
    rows, every = Rows(grid, start), np.arange(len(grid.lines))
    if options.transpose:
        long = start + np.flatnonzero((2 * grid.lengths > grid.lengths[start:].max())[start:])
        chosen = every[start if options.first_row else long[0] : None if options.last_row else long[-1] + 1]
        return Layout(header, chosen, every[:0], chosen)
    if not rows.numeric.any():
        raise Question(NO_NUMBERS)
    found, first = find_header(rows)
    if options.header is None and options.first_row:
        header = found if first == start or not rows.names[:start].any() else int(every[:start][rows.names[:start]][-1])
        header = header if header is not None and header < start else None
    elif options.header is None:
        header, start = found, first
        _question_shape(rows, header, start, options)
    elif not options.first_row:
        start = start + rows.gives_units(start) if options.header else first
    if options.header is not None or options.first_row:
        rows.questions.clear()

    repeats = np.zeros(len(every), bool)
    if header is not None and rows.words[header]:
        alike = every[(rows.words == rows.words[header]) & (rows.labels == rows.labels[header])]
        repeats[alike] = [grid.cells[row].texts == grid.cells[header].texts for row in alike]
    body, asked = every[start:][~(rows.comment | repeats)[start:]], len(rows.questions)
    own = body if options.last_row else body[body < _next_table(rows, start, repeats)]
    if not len(own):
        raise Question(NO_NUMBERS)
    data = _without_footer(rows, own, options)
    for number, line in enumerate(grid.source.lines[:100], 1):
        if _ABRIDGED.match(line) and not options.last_row:
            rows.questions.insert(
                0, Question(f"Line {number} shows that this is a printout of part of a table.", number)
            )
    if options.last_row:
        del rows.questions[asked:]
    kept = body if options.keep_footer else np.r_[data, own[own > data[-1]]] if options.last_row else data
    return Layout(header, data, np.setdiff1d(body, data), kept, next(iter(rows.questions), None))


def _question_shape(rows: Rows, header: int | None, start: int, options: ReadOptions) -> None:
    """Ask if the file may be something other than one table with a case in each row."""
    grid, data, top = rows.grid, np.flatnonzero(rows.data), start if header is None else header
    mostly_words = 2 * rows.numeric.sum() < rows.size and (len(grid.lines) < 5 or np.any(grid.lengths != rows.width))
    if rows.spaced and mostly_words and (header is None or 2 * len(data) < len(grid.lines) - 1):
        rows.questions.insert(0, Question(NO_NUMBERS))
    labelled = len(data) > 1 and all(rows.labels[data]) and rows.numeric[1:].all()
    if labelled and rows.width > len(data) + 1 and (header is None or (rows.data[header] and len(data) == 2)):
        rows.questions.clear()
        rows.ask(data[0], "may be a variable with its values, and not a case. Turn the table, or set its header.")
    if np.sum(rows.all_numbers[:top] > 1) > 2:
        rows.ask(top, "starts a table, but the lines above may hold another. Set the header and the rows.")
    undivided = options.separator is options.decimal is None and not grid.source.split.separator and header is not None
    pairs = undivided and len(data) and all(PAIR.fullmatch(rows.text(row).strip()) for row in data)
    if pairs and re.fullmatch(r"[^\W\d]\w*[ ;]+[^\W\d]\w*", rows.text(top).strip()):
        rows.ask(data[0], "is ambiguous: the comma could be a decimal mark or separate two columns.")
        rows.questions[-1] = AmbiguousNumbers(str(rows.questions[-1]), rows.questions[-1].line)


def _next_table(rows: Rows, start: int, repeats: np.ndarray) -> int:
    """Where another table starts, or the end. Only a smaller one, set apart under other names, needs no question."""
    grid, data = rows.grid, start + np.flatnonzero(rows.data[start:])
    wordy = np.flatnonzero(repeats | ((rows.numbers == 0) & ~rows.comment & (rows.words + grid.gaps > 0)))
    for row in wordy[(wordy > data[0]) & (wordy < data[-1])][:MARGIN_ROWS] if len(data) else ():
        before, after = data[np.searchsorted(data, row) - 1], data[np.searchsorted(data, row, "right")]
        apart, words, keys = grid.gaps[before + 1 : row + 1].any(), rows.words_in(row), grid.cells.values[:, 0]
        if repeats[row] and (not apart or keys[data[0]] <= keys[before] < keys[after]):
            continue  # a new page of the same table
        named = rows.names[row] and len(set(words)) == len(words) and (apart or len(words) > min(2, rows.size - 1))
        if repeats[row] or ((named or rows.filled[row] == 1 < rows.size) and not (words and rows.is_excused(row))):
            renamed = np.any((rows.names & (rows.words > 1))[row:after]) and not repeats[row:after].any()
            if rows.size == 1 and not apart:
                continue
            if not (apart and renamed and np.sum(data < row) > np.sum(data > row)):
                rows.ask(
                    row, f"{'repeats the header' if repeats[row] else 'is text'}: another table may follow. {_SET}"
                )
            return int(row)
    return len(grid.lines)


def _without_footer(rows: Rows, body: Indices, options: ReadOptions) -> Indices:
    """Leave out the totals that add up and the notes at the end. Ask about rows that only may be such."""
    cells, labels = rows.grid.cells[body, :3], {}
    for position in reversed(range(cells.kinds.shape[1])):
        words = np.flatnonzero(cells.are(Kind.WORD)[:, position])
        mentions = set(filter(_MENTION.search, set(texts := cells[words, position].texts)))
        labels |= {at: text for at, text in zip(words.tolist(), texts, strict=True) if text in mentions}
    mark: Mark = options.decimal or ("," if rows.grid.cells.has(Kind.COMMA) else ".")
    columns = (in_one_unit(rows.grid.cells[body, at]) for at in np.flatnonzero(rows.numeric)[:8])
    values, uses = np.column_stack([number_column("", c, mark).values for c in columns]), Counter(labels.values())
    totals = [at for at in _totals(values, labels) if at or not options.first_row]
    lone = {at: label for at, label in labels.items() if uses[label] == 1 and at not in totals}

    end = stop = len(body)
    while stop > max(1, len(body) - MARGIN_ROWS):  # step back over every row that may not be a case
        row = body[stop - 1]
        misplaced = rows.misplaced[row, 0] and not rows.is_excused(row)
        if stop - 1 in totals or _is_note(rows, row, misplaced and (stop - 1 in lone or rows.grid.gaps[row])):
            end = stop - 1
        elif stop - 1 not in lone and not misplaced and rows.data[row]:
            break
        stop -= 1
    odd = [at for at in range(stop, end) if at in lone or (rows.misplaced[body[at], 0] and rows.numbers[body[at]])]
    if len(odd) > 1 or (odd and _STATISTIC.fullmatch(lone.get(odd[0], ""))):
        rows.ask(body[end := odd[0]], f"may start statistics under the data. {_SET}")
    for at in [at for at in lone if at < end and _TOTAL.fullmatch(lone[at]) and (at or not options.first_row)][:5]:
        if end > 2 and np.any(values[at] > np.nan_to_num(np.delete(values, at, axis=0)).max(axis=0)):
            rows.ask(body[at], "is called a total, but is not the sum of the other rows. Set the rows of data.")
            end = at if at == end - 1 else end
    if len(totals) == 1 and 0 < totals[0] < end - 1:
        rows.ask(body[end := totals[0]], f"sums up the rows above it, but more rows follow. {_SET}")
    sums, means = _agreement(values[end - 1], values[: end - 1])
    nameless = end > 3 and not rows.numeric[0] and all(rows.labels[body[: end - 1]]) and not rows.labels[body[end - 1]]
    if nameless and len(sums) > 1 and (sums.all() or means.all()):
        end -= 1
    elif end > 3 and len(sums) and sums.all() and not totals:
        independent = np.linalg.matrix_rank(np.nan_to_num(values[:end]) / np.nanmax(abs(values[:end]))) > 1
        if end > 6 or independent:  # in proportional columns, one coincidence would do for all
            rows.ask(body[end := end - 1], f"is the sum of the rows above, but is not called a total. {_SET}")
    return np.delete(body[:end], [at for at in totals if at < end])


def _is_note(rows: Rows, row: int, heading: bool) -> bool:
    """Whether a row at the end cannot be a case."""
    grid, label = rows.grid, rows.labels[row]
    if heading or rows.remark[row] or (not rows.data[row] and _NOTE.match(label)):
        return True
    if rows.numbers[row] or not grid.cells[row].has(Kind.WORD) or (rows.words[row] and rows.is_excused(row)):
        return False
    misshapen = rows.misplaced[row, 0] or grid.gaps[row] or grid.fields[row] != grid.fields[row - 1]
    return bool(" " in label if rows.size == 1 else misshapen)


def _totals(values: Floats, labels: dict[int, str]) -> list[int]:
    """Labelled rows that sum up those since the last such row, or all above them, or, if first, all below."""
    found, uses = list[int](), Counter(labels.values())
    for at in sorted(labels)[0 if len(labels) * len(values) <= 5_000_000 else -1 :]:
        label, whole = labels[at], np.delete(values[:at], found, axis=0) if at else np.delete(values, [*labels], axis=0)
        for run in (values[found[-1] + 1 : at], whole) if found else (whole,):
            sums, means = _agreement(values[at], run)
            roughly = _TOTAL.fullmatch(label) and len(run) > 2 and _agreement(values[at], run, 0.005)[0].any()
            enough = len(sums) and (len(run) * len(sums) > 2 or re.search(f"(?i){_SUMS}", label))
            telling = len(means) > 1 or (len(means) and (np.any(values[at] % 1 > 0) or _STATISTIC.fullmatch(label)))
            mean = telling and uses[label] == 1 and len(run) > 2 and means.all()
            if roughly or mean or (enough and sums.mean() > (0.5 if len(run) > 1 else 0.99)):
                found.append(at)
                break
    hits = Counter(labels[at] for at in found)  # a category such as ALL can add up once by chance
    return [at for at in found if hits[labels[at]] > uses[labels[at]] / 2]


def _agreement(own: Floats, run: Floats, rounding: float = 1e-9) -> tuple[np.ndarray, np.ndarray]:
    """For each of a row's numbers, whether it is the sum of the run, and whether it is the rounded mean."""
    filled = np.isfinite(own) & np.isfinite(run).any(axis=0)
    own, run, scales = own[filled], run[:, filled], 10.0 ** np.arange(10)[:, None]
    sums = np.nansum(run, axis=0)
    means = np.rint(sums / np.isfinite(run).sum(axis=0) * scales) / scales
    return abs(sums - own) < rounding * abs(own), np.any(abs(means - own) <= 1e-9 * abs(own), axis=0)
