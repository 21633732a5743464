"""A file's raw lines with the reader's proposal, for the user to correct."""

from dataclasses import dataclass, replace

from explorer.errors import DataError, FullError
from explorer.tables.reader.formats import identify
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.layout import find_layout
from explorer.tables.reader.options import ReadOptions, checked
from explorer.tables.reader.reading import Reading, read_download, read_source
from explorer.tables.reader.source import Source, open_source, turned

_FIRST_LINES, _LAST_LINES, _NEAR, _CELLS, _CELL_LENGTH = 15, 5, 2, 30, 60


@dataclass(frozen=True, eq=False)
class Preview:
    lines: list[tuple[int, list[str]]]  # some line numbers, each with its cells
    line_count: int
    options: ReadOptions  # the given ones, filled in with the reader's proposal
    sheets: tuple[str, ...]
    line: int | None  # the one that the question or refusal names
    reading: Reading | None  # with these options
    problem: str  # why there is no reading


def preview(data: bytes, options: ReadOptions) -> Preview | None:
    """None if the file is neither text nor a workbook."""
    reading, problem, line = None, "", None
    try:
        given = checked(options)
    except DataError as error:
        given, problem = ReadOptions(options.sheet), str(error)
    try:
        data, form = identify(data)
        source = open_source(data, form, given)
    except DataError:
        return None
    if form not in ("text", "workbook"):
        return None
    if not problem:
        reading = read_download(data, given)
        options, line = _proposal(source, given, reading is not None)
        try:
            reading = read_source(source, checked(options)) if reading is None else reading
        except FullError:
            raise
        except DataError as error:
            problem, line = str(error), line or getattr(error, "line", None)
    shown = {*range(1, _FIRST_LINES + 1), *range(len(source.lines) - _LAST_LINES + 1, len(source.lines) + 1)}
    for number in (options.header, options.first_row, options.last_row, line):
        shown.update(range(number - _NEAR, number + _NEAR + 1) if isinstance(number, int) else ())
    rows = [(at, source.split(source.lines[at - 1][:20_000])) for at in sorted(shown) if 0 < at <= len(source.lines)]
    lines = [(number, [cell.strip()[:_CELL_LENGTH] for cell in cells[:_CELLS]]) for number, cells in rows]
    return Preview(lines, source.line_count, options, tuple(source.sheets), line, reading, problem)


def _proposal(source: Source, given: ReadOptions, downloaded: bool) -> tuple[ReadOptions, int | None]:
    """The options filled in, and the line that reading without them asks about."""
    header, first, last = int(source.line_count > 1), 1 + (source.line_count > 1), source.line_count
    question: DataError | None = None
    try:
        if given.transpose:
            header, first, last = 0, min(lines := turned(source, given)[1]), max(lines)
        elif not downloaded and None in (given.header, given.first_row, given.last_row):
            layout = find_layout(grid := Grid(source, given), given)
            header = 0 if layout.header is None else int(grid.lines[layout.header])
            (first, last), question = grid.lines[layout.kept[[0, -1]]].tolist(), next(iter(grid.questions), None)
    except FullError:
        raise
    except DataError as error:
        question = error
    header = header * (header < (given.first_row or first)) if given.header is None else given.header
    first = given.first_row or max(first, header + 1)
    filled = replace(given, header=header, first_row=first, last_row=given.last_row or max(first, last))
    separator = "," if downloaded else source.separator
    return replace(filled, sheet=source.sheet or given.sheet, separator=separator), getattr(question, "line", None)
