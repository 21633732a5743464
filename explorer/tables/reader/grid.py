"""A source's filled rows, and how each compares with the typical row of data."""

import re
from itertools import compress, islice, zip_longest

import numpy as np

from explorer import progress
from explorer.tables.limits import MAX_CELLS, MAX_COLUMNS
from explorer.tables.reader.cells import EMPTY, PLAIN, WORD, parse
from explorer.tables.reader.notes import quote
from explorer.tables.reader.options import Question, ReadOptions
from explorer.tables.reader.separators import COMMENT
from explorer.tables.reader.source import Source, filled_rows

_ROWS_AT_ONCE = 200  # small steps keep memory low and let other visitors' threads run
_REMARK = re.compile(r"(?i:sources?|notes?)\s*:|\D.*:$")
_INSTEAD_OF_NUMBER = re.compile(
    r"[<>].*|\W*\d[\d ]*\S*|[OolI][.,]?\d[\d.,]*|DN[FS]"
    r"|(?i:absent|away|late|ill|sick|excused|missed|skipped|withdr\w+|refused|pending|tb[ad]|not? .*)"
)


class Grid:
    """Each array has an entry for each row, but `numeric`, which has one for each column."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source, self.spaced, self.questions = source, source.split.separator == " ", list[Question]()
        self.rows: list[str] = []  # the cells of each, joined by NULs
        sizes: list[tuple[int, int, int]] = []
        blocks, records = [], filled_rows(source, options)
        while block := list(islice(records, _ROWS_AT_ONCE)):
            lines, fields, rows = zip(*block, strict=True)
            progress.report(0.3 * lines[-1] / len(source.lines))
            sizes += zip(lines, fields, map(len, rows), strict=True)
            self.rows += map("\0".join, rows)
            blocks.append((len(rows), list(map("\0".join, islice(zip_longest(*rows, fillvalue=""), MAX_COLUMNS + 1)))))
        self.lines, self.fields, self.lengths = np.array(sizes).T  # a length ends at the last filled cell
        self.start = int(np.searchsorted(self.lines, options.first_row or (options.header or 0) + 1))
        if self.start == len(self.rows):
            raise Question("There is no data in the rows to read.")
        if self.lengths.max() - 1 > (most := min(MAX_COLUMNS, 2 * MAX_CELLS // len(self.rows))):
            raise self.ask(int(self.lengths.argmax()), f"has too many columns. The limit is {most:,}.")
        self.columns = []
        for at in range(width := int(self.lengths.max())):
            progress.report(0.3 + 0.5 * at / width)
            parts = [texts[at] if at < len(texts) else "\0" * (size - 1) for size, texts in blocks]
            self.columns.append(parse(parts, options.missing))
        self.kinds = np.column_stack([column.kinds for column in self.columns])
        self._compare_rows()

    def _compare_rows(self) -> None:
        numbers, words, self.filled = self.kinds >= PLAIN, self.kinds == WORD, np.count_nonzero(self.kinds, axis=1)
        self.labels, (marked, remarks) = np.full(len(words), "", object), np.zeros((2, len(words)), bool)
        self.labels[words[:, 0]] = labels = self.columns[0][words[:, 0]].texts  # each first cell that is a word
        for mask, pattern in ((marked, COMMENT), (remarks, _REMARK)):
            mask[words[:, 0]] = list(map(bool, map(pattern.match, labels)))

        below = (np.arange(len(self.rows)) >= self.start) & ~marked
        weights = np.bincount(self.lengths, numbers.sum(axis=1) * below)
        self.width = int(np.flatnonzero(weights == weights.max())[-1])
        fits = self.lengths == self.width
        typical = fits & below & numbers.any(axis=1)
        self.numeric = numbers[typical].sum(axis=0) >= np.maximum(1, words[typical].sum(axis=0))
        self.size = int(self.kinds[typical].any(axis=0).sum())  # how many cells a typical row fills
        self.misplaced = words & self.numeric  # words where numbers belong
        self.numbers, self.words = (numbers & self.numeric).sum(axis=1), self.misplaced.sum(axis=1)

        self.comment = marked & (~fits | (self.words > 0) | (self.numbers == 0) | (self.labels.astype("U2") == "# "))
        self.remark = remarks & (remarks.mean() <= 0.5)  # unless the labels end in colons
        self.prose = ~fits & (self.words > 0) & self.spaced
        self.data = (self.numbers > self.words) & (2 * self.filled > self.size)
        self.data &= ~(self.comment | self.remark | self.prose)
        named = (self.words > self.numbers) & (2 * self.filled >= self.size) & ~self.prose
        # R and pandas write no name above the row names.
        one_short = (words.sum(axis=1) == self.filled) & (self.filled == self.width - 1)
        one_short &= (self.lengths < self.width) | (self.kinds[:, 0] == EMPTY)
        self.names = (named | one_short) & (self.lengths > (self.size > 1)) & ~self.comment

    def text(self, row: int) -> str:
        return self.source.lines[int(self.lines[row]) - 1].replace("\0", "\t")

    def opening(self, row: int) -> str:
        return quote(" ".join(self.text(row).split()))

    def follows_gap(self, row: int) -> bool:
        """Whether a blank line is above it, other than by double spacing."""
        blank = [at > 0 and not self.source.lines[self.lines[at] - 2].strip(' ,;\t"') for at in (row, row - 1)]
        return blank[0] and not blank[1]

    def words_in(self, row: int) -> list[str]:
        return [cell.strip() for cell in compress(self.rows[row].split("\0"), self.misplaced[row])]

    def is_excused(self, row: int) -> bool:
        """Whether its misplaced words stand in for numbers, as 1O, <5 and absent do, or are one word repeated."""
        words = self.words_in(row)
        return all(map(_INSTEAD_OF_NUMBER.fullmatch, words)) or len(words) > len(set(words)) == 1

    def is_a_case(self, row: int) -> bool:
        """Whether a row of words is data and not names, as Ann,away,late is above Bob,2,4."""
        capitals = {label[:1].isupper() for label in self.labels[row : row + 2]}
        labelled = self.labels[row] and not self.numeric[0] and len(capitals) == 1
        lower_case = all(map(str.islower, self.words_in(row)))
        return bool(self.is_excused(row) or self.kinds[row, 0] >= PLAIN or (labelled and lower_case))

    def ask(self, row: int, doubt: str, kind: type[Question] = Question) -> Question:
        line = int(self.lines[row])
        self.questions.append(kind(f"Line {line:,}, {self.opening(row)}, {doubt}", line))
        return self.questions[-1]
