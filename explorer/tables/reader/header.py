"""How each row compares with the typical row of data, and so which row holds the names."""

import re

import numpy as np

from explorer.tables.reader.cells import UNIT, Kind
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.notes import quote
from explorer.tables.reader.options import Question
from explorer.tables.reader.separators import COMMENT

NO_NUMBERS = "This is not a table with a column of numbers. Use one row for each case, under a row of names."
_UNIT = re.compile(rf"[(\[<].*[)\]>]|[%$€£].?|{UNIT}")
_REMARK = re.compile(r"(?i:sources?|notes?)\s*:|\D.*:$")
_SENTENCE = re.compile(
    r".*(?: (?:an|and|are|at|by|for|from|in|is|of|on|the|to|was|were|with) .*|[a-z]{4}[.:]|: .*)"
    r"|\W*[A-Z][a-z]+(?:,? (?:[a-z]{2,}|\d+))+"
)
_INSTEAD_OF_NUMBER = re.compile(
    r"[<>].*|\W*\d[\d ]*\S*|[OolI][.,]?\d[\d.,]*|DN[FS]|(?i:absent|ill|sick|excused|skipped|refused|pending|not .*)"
)


class Rows:
    """Facts about each row of a grid, and the questions that they raise. The typical row is at `start` or below."""

    def __init__(self, grid: Grid, start: int) -> None:
        self.grid, self.spaced, self.questions = grid, grid.source.split.separator == " ", list[Question]()
        cells, words, self.filled = grid.cells, grid.cells.are(Kind.WORD), np.count_nonzero(grid.cells.kinds, axis=1)
        self.labels = np.full(len(words), "", object)  # the first cell, if it is a word
        self.labels[words[:, 0]] = cells[words[:, 0], 0].texts
        marked = np.array([label != "" and COMMENT.match(label) is not None for label in self.labels])
        remarks = np.array([label != "" and _REMARK.match(label) is not None for label in self.labels])
        measures = words.copy()  # such as 5 cm, above or below another
        measures[words] = cells.units[words] != ""
        numbers = cells.numbers | (measures & (np.roll(measures, 1, axis=0) | np.roll(measures, -1, axis=0)))

        self.all_numbers = numbers.sum(axis=1) * ~marked * ~remarks
        weights = np.bincount(grid.lengths[start:], (numbers.sum(axis=1) * ~marked)[start:])
        self.width = int(np.flatnonzero(weights == weights.max())[-1])
        fits = grid.lengths == self.width
        typical = start + np.flatnonzero((fits & ~marked & numbers.any(axis=1))[start:])
        self.numeric = numbers[typical].sum(axis=0) >= np.maximum(1, (words & ~numbers)[typical].sum(axis=0))
        self.size = int(cells.kinds[typical].any(axis=0).sum())  # how many cells a typical row fills
        self.misplaced = words & ~numbers & self.numeric  # words where numbers belong
        self.numbers, self.words = (numbers & self.numeric).sum(axis=1), self.misplaced.sum(axis=1)

        self.comment = marked & (~fits | (self.words > 0) | (self.numbers == 0))
        self.comment[marked] |= np.array([label.startswith("# ") for label in self.labels[marked]], bool)
        self.remark = remarks & (remarks.mean() <= 0.5)  # unless the labels end in colons
        self.data = (self.numbers > self.words) & (2 * self.filled > self.size) & ~self.comment & ~self.remark
        self.data &= fits | (self.words == 0) | (not self.spaced)
        named = (self.words > self.numbers) & (2 * self.filled >= self.size) & (fits | (not self.spaced))
        one_short = (grid.lengths == self.width - 1) & (words.sum(axis=1) == grid.lengths)  # as R writes a header
        self.names = (named | one_short) & (grid.lengths > (self.size > 1)) & ~self.comment

    def text(self, row: int) -> str:
        return self.grid.source.lines[int(self.grid.lines[row]) - 1].replace("\0", "\t")

    def words_in(self, row: int) -> list[str]:
        return self.grid.cells[row, self.misplaced[row]].texts

    def is_excused(self, row: int) -> bool:
        """Whether its misplaced words stand in for numbers, as 1O, <5 and absent do, or are one word repeated."""
        words = self.words_in(row)
        return all(map(_INSTEAD_OF_NUMBER.fullmatch, words)) or len(words) > len(set(words)) == 1

    def gives_units(self, row: int) -> bool:
        inside = row + 1 < len(self.words) and not self.numbers[row]
        return bool(inside and sum(map(bool, map(_UNIT.fullmatch, self.words_in(row)))) > self.words[row] / 2)

    def is_title(self, row: int) -> bool:
        """Whether it is punctuated as a line of text, unlike the row below."""
        pause = f"{self.grid.source.split.separator} "
        return bool(self.remark[row] or (pause.strip() and pause in self.text(row) and pause not in self.text(row + 1)))

    def ask(self, row: int, doubt: str) -> None:
        line = int(self.grid.lines[row])
        self.questions.append(Question(f"Line {line:,}, {quote(' '.join(self.text(row).split()))}, {doubt}", line))


def find_header(rows: Rows) -> tuple[int | None, int]:
    """The header and the first row of data. If it asks a question, they are only a proposal."""
    grid, first = rows.grid, int(np.argmax(rows.data if rows.data.any() else rows.numbers * ~rows.comment))
    above, followed = np.flatnonzero(rows.names[:first]), first + 1 < len(rows.data)
    if followed and rows.names[first + 1]:
        if not len(above) and rows.data[first + 2 :].any() and not rows.is_excused(first + 1):
            if rows.words[first + 1] == 1 and not re.search(r"\D \D+(19|20)\d\d$", rows.text(first)):
                _ask(rows, first + 1, "could be the header or a row of data")
            return first + 1, first + 2
    elif followed and _numbers_are_names(rows, first, len(above) > 0 and not rows.is_title(above[-1])):
        return first, first + 1
    if len(above):
        return _among_names(rows, int(above[-1]))
    while first and grid.fields[first - 1] >= rows.width and not (grid.gaps[first] or rows.comment[first - 1]):
        if rows.remark[first - 1] or not rows.is_excused(first - 1):
            break
        first -= 1
    row, text = first - 1, rows.text(first - 1)
    if first and rows.comment[row]:
        prose = (rows.spaced or rows.width == 1 or rows.is_title(row)) and _SENTENCE.fullmatch(text)
        named = grid.lengths[row] == rows.width and rows.words[row] > rows.numbers[row] and text[0] != "@"
        return row if named and not prose else None, first
    if first and grid.lengths[row] == rows.width and rows.words[row] and not rows.is_title(row):
        return row, first  # a name beside a number: dose,10
    if first and rows.spaced and (rows.width, grid.lengths[row]) == (2, 1) and text[0] in ' "':
        return row, first  # R's one name above row numbers and values
    if first and ((rows.filled[row] > 1 and not grid.gaps[first]) or np.sum(~rows.comment[:first]) == rows.size > 1):
        _ask(rows, row, f"may hold names, but not one for each of the {rows.size} columns")
    return None, first


def _ask(rows: Rows, row: int, doubt: str) -> None:
    rows.ask(row, f"{doubt}. Set the header and the first row of data.")


def _among_names(rows: Rows, last: int) -> tuple[int | None, int]:
    """The last row of words above the numbers is the header, unless the row above it could be as well."""
    grid, top = rows.grid, last
    while top and rows.names[top - 1] and not rows.is_title(top - 1):
        as_full = rows.words[top - 1] >= rows.words[top] and grid.lengths[top - 1] >= grid.lengths[top]
        apart = grid.gaps[top] or (rows.spaced and _SENTENCE.fullmatch(rows.text(top - 1)))
        if not as_full or (apart and not rows.is_excused(top) and not rows.gives_units(top)):
            break
        top -= 1
    start = top + 1 + rows.gives_units(top + 1)
    for row in range(start, last + 1):  # Ann,away,late above Bob,2,4 is a case
        labelled = not rows.numeric[0] and all(label[:1].isupper() for label in rows.labels[row : row + 2])
        if not rows.is_excused(row) and not (labelled and all(map(str.islower, rows.words_in(row)))):
            _ask(rows, row, "could be the header, a second row of names, or data")
            return top, last + 1
    titled = top and not (grid.gaps[top] or rows.comment[top - 1])
    if rows.spaced and _SENTENCE.fullmatch(rows.text(top)) and (titled or rows.width > 2):
        _ask(rows, top, "could be the columns' names or a line of text")
        return None, start
    return top, start


def _numbers_are_names(rows: Rows, row: int, under_names: bool) -> bool:
    """Whether the first row of numbers is a header: land,2019,2020 or dose,1,2,5 or the ,0,1,2 that pandas writes."""
    cells, below = rows.grid.cells[row], rows.grid.cells[row + 1 :, rows.grid.cells.numbers[row]]
    values, steps = cells.values[cells.numbers], np.diff(cells.values[cells.numbers])
    ordered, whole = np.all(steps > 0) or np.all(steps < 0), np.all(cells.kinds <= Kind.PLAIN) and all(values == np.rint(values))
    near = np.any(abs(below.values - 4000) < 3500) if len(values) == 1 else np.all(abs(below.values[0] - 1950) < 250)
    years = whole and ordered and rows.filled[row] > 1 and np.all(abs(values - 1950) <= 150) and not near
    even = ordered and len(set(steps)) == 1 and not np.array_equal(np.diff(below.values[0]), steps)
    if under_names and not rows.grid.gaps[row]:
        firm, doubtful = False, years and even and len(values) > 2
    else:
        counts = whole and len(values) > 1 and values[0] in (0, 1) and np.all(steps == 1)
        no_corner = cells.are(Kind.EMPTY)[0] and rows.grid.cells.kinds[row + 1, 0]
        fractions = len(values) > 2 and values[0] == 0 and np.all(below.kinds[0] >= Kind.POINT)
        named = rows.words[row] and not rows.is_excused(row) and not under_names
        firm = bool(years or (named and ordered) or (counts and (no_corner or fractions) and not under_names))
        doubtful = named or (even and len(values) > 3 and not under_names)
    if doubtful and not firm:
        _ask(rows, row, "could be the header or a row of data")
    return bool(firm or doubtful)
