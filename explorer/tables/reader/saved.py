"""The exact reading of a file that `write_csv` made, where nothing has to be guessed or tidied."""

import codecs
import re

import numpy as np

from explorer.tables.limits import MAX_CELLS, MAX_COLUMNS, check_shape
from explorer.tables.table import Column, Table
from explorer.tables.writer import plain_text

_QUOTED = r'(?:"[^"]*+")++'
_HEADER = re.compile(rf"{_QUOTED}(?:,{_QUOTED}){{0,{MAX_COLUMNS - 1}}}+\r\n")
_FIELD = re.compile(rf'({_QUOTED}|[^",\r\n]*+)(?:,|\r?\n)')
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?")


def read_saved(data: bytes) -> Table | None:
    """The table, or None if anything else wrote or changed the file."""
    text = data.decode("utf-8-sig", errors="replace") if data.startswith(codecs.BOM_UTF8 + b'"') else ""
    if not (header := _HEADER.match(text)):
        return None
    names, body = [_unquoted(field) for field in _FIELD.findall(header[0])], text[header.end() :]
    width, field = len(names), rf'(?:{_QUOTED}|[^",\r\n]*+)'
    whole_rows = re.fullmatch(rf"(?:{field}(?:,{field}){{{width - 1}}}\n)*+", body)
    if not whole_rows or len({name for name in names if name.strip()}) < width:
        return None
    fields = _FIELD.split(body, MAX_CELLS + width)[1::2]
    check_shape(len(fields) // width, width)
    return Table(tuple(_column(name, fields[index::width]) for index, name in enumerate(names)))


def _column(name: str, fields: list[str]) -> Column:
    if fields and all(field.startswith('"') for field in fields):
        levels = {field: _unquoted(field) for field in set(fields)}
        return Column(name, np.array([levels[field] for field in fields], dtype=object))
    values = np.array([float(field) if _NUMBER.fullmatch(field) else np.nan for field in fields])
    values[np.isinf(values)] = np.nan
    return Column(
        name, values, {r: t for r in np.flatnonzero(np.isnan(values)).tolist() if (t := _unquoted(fields[r]))}
    )


def _unquoted(field: str) -> str:
    return plain_text(field[1:-1].replace('""', '"') if field.startswith('"') else field)
