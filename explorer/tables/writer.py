"""The CSV that a table is downloaded as. `reader.saved` reads it back exactly."""

import codecs
import re

from explorer.tables.table import Column, Table

# Leading apostrophes are part of the pattern, so that escaping can always be undone.
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r\n]")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_CELLS_AT_ONCE = 50_000


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def plain_text(text: str) -> str:
    """Undo `spreadsheet_text`."""
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def write_csv(table: Table) -> bytes:
    """Commas, decimal points and UTF-8 with a byte-order mark. Names and text are quoted, numbers are bare.

    The header ends in CRLF and the rows in LF. Other programs read that as any CSV but do not write it,
    so it tells the reader that the file is untouched and that nothing in it needs guessing.
    """
    parts = [codecs.BOM_UTF8, ",".join(map(_quoted, table.names)).encode(), b"\r\n"]
    step = max(1, _CELLS_AT_ONCE // len(table.columns))
    for start in range(0, len(table), step):
        rows = zip(*(_fields(column, start, start + step) for column in table.columns), strict=True)
        parts.append("".join(",".join(row) + "\n" for row in rows).encode())
    return b"".join(parts)


def _fields(column: Column, start: int, stop: int) -> list[str]:
    texts = column.texts(start, stop)
    if not column.numeric:
        return [_quoted(text) for text in texts]
    return [_typo(text) if row in column.typos else text for row, text in enumerate(texts, start)]


def _typo(text: str) -> str:
    return _quoted(text) if _NEEDS_QUOTES.search(text) else spreadsheet_text(text)


def _quoted(text: str) -> str:
    return '"' + spreadsheet_text(text).replace('"', '""') + '"'
