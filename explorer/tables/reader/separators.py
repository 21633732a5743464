"""What separates the cells of a text file: a character, spaces, fixed positions, or nothing."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from explorer.tables.reader.cells import parse

# #1, #N/A, #ff0000 and "# of rooms" are cells.
COMMENT = re.compile(r"\s*(?:#(?!\d|N/A| of |[\w/]+(?:[!?,;\t|]|$)|[,;\t|\0])|//|%(?:[\s%]|$)|@[A-Za-z]+(?: |$))")
PAIR = re.compile(r"-?\d+,(?:0|[1-9]\d?)")  # one number with a decimal comma, or two
_WORD = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?![^ \t])|((?:^(?:[#%]+|//) *)?[^ \t]+)')
_PHRASE = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?![^ \t])|([^ \t]+(?: [^ \t]+)*)')
_GLUED = re.compile(r"\t|\d ?\W?[;|]|[;|] ?\W?\d|^[-+.,\d]+(?:  |(?: [-+.,\d]+)+$)")  # cells left unsplit
_WRAPPED = re.compile(r'"((?:[^"\0]|"")*+)"|([^;\0]*);*')


@dataclass(frozen=True)
class Splitter:
    separator: str  # " " for spaces, "" for one column, NUL for a sheet
    width: int = 0  # with spaces: the number of columns, if a cell may hold single spaces
    cuts: tuple[int, ...] = ()  # with spaces: the positions between aligned columns

    def __call__(self, line: str) -> list[str]:
        if (mark := self.separator or "\0") != " ":
            quoted = '"' in line and self.separator != "\0"
            return (
                next(csv.reader([line + "\n"], delimiter=mark, skipinitialspace=True)) if quoted else line.split(mark)
            )
        if self.cuts and len(line) > self.cuts[0] and not any(line[cut : cut + 1].strip() for cut in self.cuts):
            return [line[start:stop].strip().strip('"') for start, stop in pairwise([0, *self.cuts, len(line)])]
        plain = line.isascii() and '"' not in line and not line.startswith(("#", "%", "//"))
        words = line.split() if plain else _tokens(_WORD, line)
        return (
            phrases if 0 < self.width < len(words) and len(phrases := _tokens(_PHRASE, line)) == self.width else words
        )


def _tokens(pattern: re.Pattern[str], line: str) -> list[str]:
    return [bare or quoted.replace('\\"', '"').replace('""', '"') for quoted, bare in pattern.findall(line)]


def choose(lines: list[str], separator: str | None, decimal: str | None) -> Splitter:
    """The way of splitting that gives the most rows of one width with numbers in them."""
    if separator not in (None, " "):
        return Splitter(separator or "")
    # A quoted text becomes one word of the same length, which is a number if the text has a digit.
    sample = [re.sub('"[^"]*"', lambda q: "q9"[bool(re.search(r"\d", q[0]))] * len(q[0]), s) for s in _sample(lines)]
    scores = {Splitter(mark): _score(sample, Splitter(mark)) for mark in ("" if separator else "\t;,|")}
    if max(scores.values(), default=0) <= 0.9 * len(sample):  # spaces also occur inside cells, so must fit better
        widths = Counter(len(_tokens(_PHRASE, line)) for line in sample).most_common(1)
        spaced = [*(Splitter(" ", width) for width, _ in widths), Splitter(" "), Splitter(" ", cuts=_cuts(sample))]
        scores |= {way: 0.9 * _score(sample, way) for way in spaced}
    best = max(scores, key=scores.__getitem__)
    return best if separator or (scores[best] and not _is_one_column(sample, best, decimal)) else Splitter("")


def unwrap(lines: list[str]) -> list[str]:
    """The lines of a CSV that a spreadsheet has put in one column, or none if these are not such lines."""
    sample = _sample(lines)
    cells = [found[1] or found[2] or "" for found in map(_WRAPPED.fullmatch, sample) if found]
    if len(cells) == len(sample) > 2 and not parse(cells[:1]).numbers[0]:
        for mark in ",;\t":
            counts = [(cell.count(mark), cell.count(f"{mark} ")) for cell in cells]
            if counts[0][0] and counts.count(counts[0]) > 0.8 * len(counts):
                return [
                    found[1].replace('""', '"')
                    if (found := _WRAPPED.fullmatch(line)) and found[1]
                    else line.rstrip(";")
                    for line in lines
                ]
    return []


def _sample(lines: list[str]) -> list[str]:
    """Filled lines other than comments: the first ones, and some from all through the file."""
    count = max(2, min(75, 15_000 // (max(map(len, lines), default=0) + 1)))
    first = list(islice((at for at, line in enumerate(lines) if line.strip() and not COMMENT.match(line)), count))
    spread = range(first[-1] + 1, len(lines), len(lines) // count + 1) if first else ()
    return [lines[at][:30_000] for at in [*first, *spread] if lines[at].strip() and not COMMENT.match(lines[at])]


def _score(lines: list[str], split: Splitter) -> float:
    """About how many lines split alike and give a number, plus one for a header to match."""
    if not (rows := [row for row in map(split, lines) if len(row) > 1]):
        return 0
    cells, widths = parse([cell for row in rows for cell in row]), np.array(list(map(len, rows)))
    numbers = cells.numbers | ~np.isin(cells.units, ["", ","])
    glued = ~numbers & [bool(_GLUED.search(cell)) for cell in cells.texts]
    numbers, glued = np.logical_or.reduceat([numbers, glued], widths.cumsum() - widths, axis=1)
    fits = np.bincount(widths, np.where(glued, 0.05 + 0.2 * numbers, numbers))
    headers = np.isin(np.arange(len(fits)), widths[~numbers & ~glued])
    headed = np.maximum(headers, 0.5 * np.roll(headers, 1))  # R's header is one name short
    return float(np.max(0.8 * fits + headed * np.minimum(1, fits)) + 0.2 * fits.sum())


def _is_one_column(lines: list[str], rival: Splitter, decimal: str | None) -> bool:
    """Whether the lines are single numbers such as 1,5, which the rival would cut in two."""
    cells, split = parse([line.replace("\t", "|") for line in lines]), np.array([len(rival(s)) > 1 for s in lines])
    whole = np.flatnonzero(cells.numbers | (cells.units != ""))
    if not len(whole) or len(whole) < 0.5 * (len(lines) - whole[0]) or not split[whole].any():
        return len(whole) > 0 and len(whole) >= sum(parse(rival(line)).numbers.any() for line in lines) / 2
    halves = rival.separator == "," or parse(rival(lines[whole[0]])).numbers.all()  # not so for 5 €
    if (whole[0] and split[whole[0] - 1] and halves) or len(whole) < 0.8 * (whole[-1] + 1 - whole[0]):
        return False  # the header splits too, or many rows are not single numbers
    if all(map(PAIR.fullmatch, cells[whole].texts)) and (decimal or split[: whole[0]].any()):
        return decimal == ","
    return bool(whole[0] or not split[whole].all() or decimal == ",")


def _cuts(lines: list[str]) -> tuple[int, ...]:
    """Positions that are blank in the header and in every row of numbers, one before each column."""
    counts = np.array([len(re.findall(r"(?<!\S)\W?\.?\d", line)) for line in lines])
    if not counts.any():
        return ()
    rows = np.flatnonzero(counts >= np.median(counts[counts > 0]))
    top = max(np.flatnonzero(counts[: rows[0]] == 0), default=0)
    ink = ~np.isin(np.array(lines[top : rows[-1] + 1]).view(np.uint32).reshape(rows[-1] + 1 - top, -1), (0, ord(" ")))
    spans = np.flatnonzero(np.diff(np.r_[False, ink.any(axis=0), False])).reshape(-1, 2).tolist()
    columns = [ink[0, start:stop].any() and ink[1:, start:stop].any() for start, stop in spans]
    pairs = zip(pairwise(spans), columns[1:], strict=True)  # a single space may be inside a name or a label
    return tuple((stop + start - 1) // 2 for ((_, stop), (start, _)), column in pairs if column or start - stop > 1)
