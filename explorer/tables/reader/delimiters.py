"""What separates the cells of a text file: a character, spaces, fixed positions, or nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise

import numpy as np

from explorer.tables.reader.decimals import AmbiguousNumbers
from explorer.tables.reader.spelling import SUFFIX, Kind, classify, is_number

Splitter = Callable[[str], list[str]]

# #1, #N/A and #ff0000 are cells.
COMMENT = re.compile(r"\s*(?:#(?!\d|N/A|[\w/]+(?:[!?,;\t|]|$))|//|%(?:\s|$)|@[A-Za-z]+(?: |$))")
_CHARACTERS = "\t;,|"
_QUOTED = re.compile(r'"[^"]*"')
_WORD = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?![^ \t])|((?:^#+ *)?[^ \t]+)')
_PHRASE = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?![^ \t])|([^ \t]+(?: [^ \t]+)*)')
_GLUED = re.compile(r"\t|\d ?\W?[;|]|[;|] ?\W?\d|^[-+.,\d]+(?:  |(?: [-+.,\d]+)+$)")
_TWO_WHOLE_NUMBERS = re.compile(r"-?\d+,(?:0|[1-9]\d?)")
_TWO_WORDS = re.compile(r"[^\W\d]\w*[ ;]+[^\W\d]\w*")
_SAMPLE_LINES = 150
_SAMPLE_CHARACTERS = 30_000


def choose(lines: list[str], decimal: str | None) -> str | Splitter:
    """The delimiter, a function that splits at spaces, or "" for a single column."""
    sample = _sample(lines)
    masked = [_QUOTED.sub(_mask, line) for line in sample]
    # Spaces also occur inside cells, so they have to fit better than a delimiter to win.
    priors: dict[str | Splitter, float] = {
        **dict.fromkeys(_CHARACTERS, 1.0),
        _phrases: 0.9,
        _words: 0.9,
        partial(_aligned, _cuts(masked)): 0.899,
    }
    scores = {way: prior * _score(_split(masked, way)) for way, prior in priors.items()}
    best = max(scores, key=scores.__getitem__)
    if not scores[best] or _is_one_column(masked, best, decimal):
        return ""
    if best in (_phrases, _words):
        return partial(_spaced, Counter(map(len, _split(masked, best))).most_common(1)[0][0])
    return best


def _sample(lines: list[str]) -> list[str]:
    sample: list[str] = []
    size = 0
    for line in islice((line for line in lines if line.strip() and not COMMENT.match(line)), _SAMPLE_LINES):
        sample.append(line[:_SAMPLE_CHARACTERS])
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(sample) > 3:
            break
    return sample


def _mask(quoted: re.Match[str]) -> str:
    """Quoted text as one word of the same length, a number if it has a digit."""
    return ("9" if re.search(r"\d", quoted[0]) else "q") * len(quoted[0])


def _split(lines: list[str], way: str | Splitter) -> list[list[str]]:
    return [[cell.strip() for cell in (line.split(way) if isinstance(way, str) else way(line))] for line in lines]


def _score(rows: list[list[str]]) -> float:
    """About how many lines split alike and give a number, plus one for a header to match."""
    rows = [row for row in rows if len(row) > 1]
    kinds = iter(classify([_without_unit(cell) for row in rows for cell in row]).tolist())
    by_width: defaultdict[int, float] = defaultdict(float)
    header_widths = set()
    for row in rows:
        found = list(islice(kinds, len(row)))
        if any(kind == Kind.WORD and _GLUED.search(cell) for cell, kind in zip(row, found, strict=True)):
            by_width[len(row)] += 0.25 if max(found) >= Kind.PLAIN else 0.05
        elif max(found) >= Kind.PLAIN:
            by_width[len(row)] += 1
        else:
            header_widths.add(len(row))
    if not by_width:
        return 0
    width = max(by_width, key=lambda width: (by_width[width], width in header_widths))
    header = 1 if width in header_widths else 0.5 if width - 1 in header_widths else 0
    return 0.8 * by_width[width] + 0.2 * sum(by_width.values()) + header * min(1, by_width[width])


def _without_unit(cell: str) -> str:
    return cell if cell.endswith(",") else SUFFIX.sub("", cell)


def _is_one_column(lines: list[str], rival: str | Splitter, decimal: str | None) -> bool:
    """Whether the lines are single numbers such as 1,5, which the rival would cut in two."""
    numbers = np.flatnonzero(is_number(classify([line.strip(" ") for line in lines])))
    if not len(numbers):
        return False
    widths = np.array([len(row) for row in _split(lines, rival)])
    first = numbers[0]
    others = _split([line for i, line in enumerate(lines) if i not in numbers and widths[i] > 1], rival)
    if sum(bool(is_number(classify(row)).any()) for row in others) > len(numbers):
        return False
    if np.all(widths[numbers] == 1):
        return True
    halves = is_number(classify(_split([lines[first]], rival)[0])).all()  # not so for 5 €
    header_width = widths[first - 1] if first else 1
    if header_width > 1 and (rival == "," or (halves and header_width == widths[numbers].max())):
        return False  # the header splits too
    if len(numbers) < 0.8 * (numbers[-1] + 1 - first):
        return False
    if rival == "," and all(_TWO_WHOLE_NUMBERS.fullmatch(lines[at].strip()) for at in numbers):
        if decimal or np.any(widths[:first] == 2):  # a header above a mistyped row
            return decimal == ","
        if first and _TWO_WORDS.fullmatch(lines[first - 1].strip()):
            raise AmbiguousNumbers(
                f"“{lines[first].strip()}” is ambiguous: the comma could be a decimal mark or separate two columns, "
                "and the line above does not settle it."
            )
    return bool(first or len(set(widths[numbers])) > 1 or decimal == ",")


def _tokens(pattern: re.Pattern[str], line: str) -> list[str]:
    return [bare or quoted.replace('\\"', '"').replace('""', '"') for quoted, bare in pattern.findall(line)]


def _words(line: str) -> list[str]:
    """Cells end at any space."""
    return line.split() if line.isascii() and '"' not in line and "#" not in line else _tokens(_WORD, line)


def _phrases(line: str) -> list[str]:
    """Cells may hold single spaces."""
    return _tokens(_PHRASE, line)


def _spaced(width: int, line: str) -> list[str]:
    """Wide numbers can close the gaps between columns, so each line is split the way that fits."""
    words = _words(line)
    return phrases if len(words) > width and len(phrases := _phrases(line)) == width else words


def _aligned(cuts: list[int], line: str) -> list[str]:
    """Cells lie between fixed positions, and may be empty. A line that ignores them is split at spaces."""
    if not cuts or any(line[cut : cut + 1].strip() for cut in cuts):
        return _words(line)
    return [line[start:stop].strip().strip('"') for start, stop in pairwise([0, *cuts, len(line)])]


def _cuts(lines: list[str]) -> list[int]:
    """Positions that are blank in the header and in every row of numbers, one between each two columns."""
    counts = np.array([is_number(classify(line.split())).sum() for line in lines])
    if not counts.any():
        return []
    rows = np.flatnonzero(counts >= np.median(counts[counts > 0]))
    width = max(map(len, lines))
    ink = np.array([[character != " " for character in line.ljust(width)] for line in lines])
    above = np.flatnonzero(counts[: rows[0]] == 0)
    data = np.logical_or.reduce(ink[above[-1] + 1 if len(above) else 0 : rows[-1] + 1])
    header = ink[above[-1]] if len(above) else data
    spans = np.flatnonzero(np.diff(np.r_[False, data | header, False])).reshape(-1, 2)
    cuts = []
    named, filled = True, False  # the first column may be row names, which have no header
    for (start, stop), (after, end) in pairwise(spans.tolist()):
        named, filled = named or header[start:stop].any(), filled or data[start:stop].any()
        complete = named and filled and header[after:end].any()
        if after - stop > 1 or (complete and data[after:end].any()):
            cuts.append((stop + after - 1) // 2)
            named = filled = False
    return cuts
