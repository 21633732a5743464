"""What separates the cells of a text file: a character, spaces, fixed positions, or nothing."""

import csv
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from explorer.tables.reader.cells import is_number

# #1, #N/A, #ff0000 and "# of rooms" are cells.
COMMENT = re.compile(r"\s*(?:#(?!\d|N/A| of |[\w/]*[!?,;\t|\0]|[\w/]+$)|//|%(?:[\s%]|$)|@[A-Za-z]+(?: |$))")
PAIR = re.compile(r"[-−+]?(?![1-9]\d{0,2},\d{3}$)\d+,\d+")  # one number with a decimal comma, or two
_WORD = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?![^ \t])|((?:^(?:[#%]+|//) *)?[^ \t]+)')
_PHRASE = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?![^ \t])|([^ \t]+(?: [^ \t]+)*)')
_WRAPPED = re.compile(r'"((?:[^"\0]|"")*+)"|([^;"\0]*);*')
_UNSPLIT = re.compile(r"\t|\d ?\W?[;|]|[;|] ?\W?\d|^[-+.,\d]+(?:  |(?: [-+.,\d]+)+$)")


@dataclass(frozen=True)
class Splitter:
    separator: str  # " " for spaces, "" for one column, NUL for a sheet
    width: int = 0  # with spaces: the number of columns, if a cell may hold single spaces
    cuts: tuple[int, ...] = ()  # with spaces: the positions between aligned columns

    def __call__(self, line: str) -> list[str]:
        if (mark := self.separator or "\0") != " " and ('"' not in line or self.separator == "\0"):
            return line.split(mark)
        if mark != " ":
            return next(csv.reader([line + "\n"], delimiter=mark, skipinitialspace=True))
        if self.cuts and len(line) > self.cuts[0] and not any(line[cut : cut + 1].strip() for cut in self.cuts):
            return [line[start:stop].strip().strip('"') for start, stop in pairwise([0, *self.cuts, len(line)])]
        words = line.split() if line.isascii() and '"' not in line and line[:1] not in "#%/" else _tokens(_WORD, line)
        phrases = _tokens(_PHRASE, line) if 0 < self.width < len(words) else words
        return phrases if len(phrases) == self.width else words


def _tokens(pattern: re.Pattern[str], line: str) -> list[str]:
    return [bare or quoted.replace('\\"', '"').replace('""', '"') for quoted, bare in pattern.findall(line)]


def choose(lines: list[str], separator: str | None, decimal: str | None) -> Splitter:
    """The way of splitting that gives the most rows of one width with numbers in them."""
    if separator not in (None, " "):
        return Splitter(separator or "")
    count = max(2, min(75, 15_000 // (max(map(len, lines)) + 1)))  # of first lines, and of lines from all through
    filled = (line[:30_000] for line in lines[:5_000] if line.strip() and not COMMENT.match(line))
    sample = [*islice(filled, count), *(line[:30_000] for line in lines[count + 200 :: len(lines) // count + 1])]
    # A quoted text becomes one word of the same length, which is a number if the text has a digit.
    sample = [re.sub('"[^"]*"', lambda q: "q9"[bool(re.search(r"\d", q[0]))] * len(q[0]), line) for line in sample]
    scores = {Splitter(mark): _score(sample, Splitter(mark)) for mark in ("" if separator else "\t;,|")}
    if max(scores.values(), default=0) <= 0.9 * len(sample):  # spaces also occur inside cells, so must fit better
        widths = Counter(len(_tokens(_PHRASE, line)) for line in sample).most_common(1)
        spaced = [*(Splitter(" ", width) for width, _ in widths), Splitter(" "), Splitter(" ", cuts=_cuts(sample))]
        scores |= {way: 0.9 * _score(sample, way) for way in spaced}
    best = max(scores, key=scores.__getitem__)
    return best if separator or (scores[best] and not _is_one_column(sample, best, decimal)) else Splitter("")


def unwrap(lines: list[str]) -> list[str]:
    """The lines of a CSV that a spreadsheet has put in one column, or none if these are not such lines."""
    found = [_WRAPPED.fullmatch(line) for line in lines[:50] if line]
    cells = [match[1] or match[2] or "" for match in found if match]
    counts = {(cell.count(","), cell.count(";"), ", " in cell) for cell in cells}
    if len(cells) == len(found) > 2 and len(counts) == 1 and any(min(counts)) and not re.match(r"\W*\d", cells[0]):
        return [
            line[1:-1].replace('""', '"') if lines[0][:1] == '"' == lines[0][-1] else line.rstrip(";") for line in lines
        ]
    return []


def _score(lines: list[str], split: Splitter) -> float:
    """About how many lines split alike and give a number, plus one for a header to match."""
    fits, headers = defaultdict[int, float](float), set()
    for row in (row for row in map(split, lines) if len(row) > 1):
        words = [cell for cell in map(str.strip, row) if not is_number(cell)]
        number, unsplit = len(words) < len(row), any(map(_UNSPLIT.search, words))
        fits[len(row)] += 0.05 + 0.2 * number if unsplit else number
        headers |= set() if number or unsplit else {len(row)}
    headed = {width: 1 if width in headers else 0.5 * (width - 1 in headers) for width in fits}  # R's is one short
    return max((0.8 * n + headed[width] * min(1, n) for width, n in fits.items()), default=0) + sum(fits.values()) / 5


def _is_one_column(lines: list[str], rival: Splitter, decimal: str | None) -> bool:
    """Whether the lines are single numbers such as 1,5, which the rival would cut in two."""
    whole = np.flatnonzero([is_number(line.strip(" ")) for line in lines])
    split = np.array([len(rival(line)) > 1 for line in lines])
    if not split[whole].any():
        return bool(len(whole) and 2 * len(whole) > sum(bool(re.search(r"\d", line)) for line in lines[whole[0] :]))
    halves = rival.separator == "," or all(map(is_number, rival(lines[whole[0]])))  # not so for 5 €
    if (whole[0] and split[whole[0] - 1] and halves) or len(whole) < 0.8 * (whole[-1] + 1 - whole[0]):
        return False  # the header splits too, or many rows are not single numbers
    if all(PAIR.fullmatch(lines[at].strip()) for at in whole) and (decimal or split[: whole[0]].any()):
        return decimal == ","
    return bool(2 * len(whole) >= len(lines) - whole[0] and (whole[0] or not split[whole].all() or decimal == ","))


def _cuts(lines: list[str]) -> tuple[int, ...]:
    """Positions that are blank in the header and in every row of numbers, one before each column."""
    counts = np.array([len(re.findall(r"(?<!\S)\W?\.?\d", line)) for line in lines])
    if not counts.any():
        return ()
    rows = np.flatnonzero(counts >= np.median(counts[counts > 0]))
    table = lines[max(np.flatnonzero(counts[: rows[0]] == 0), default=0) : rows[-1] + 1]
    ink = np.array(table).view(np.uint32).reshape(len(table), -1) > ord(" ")
    spans = np.flatnonzero(np.diff(np.r_[False, ink.any(axis=0), False])).reshape(-1, 2).tolist()
    return tuple(  # a single space may be inside a name or a label
        (before + start - 1) // 2
        for (_, before), (start, stop) in pairwise(spans)
        if start - before > 1 or (ink[0, start:stop].any() and ink[1:, start:stop].any())
    )
