"""A table as one URL-safe string, for links and for the tab's storage.

The format is described in docs/data.md. Links last, so a change needs a new version beside this one.
"""

import base64
import struct
import zlib
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from explorer.errors import DataError
from explorer.tables.limits import MAX_BYTES, MAX_CELLS, check_shape
from explorer.tables.table import Column, Table

_VERSION = 1
_HEAD = struct.Struct("<BIII")  # version, rows, columns, bytes of text
_END = b"\xff"  # ends each string, and never occurs in UTF-8
_TEXT = "t"
_DECIMALS = range(10)
_MAX_TEXT = MAX_BYTES + MAX_CELLS
_MAX_PAYLOAD = _HEAD.size + _MAX_TEXT + 8 * MAX_CELLS
_START = 1_000  # characters, which always hold the head
_SMALL = 100_000  # bytes; a larger payload is unlikely to fit a link, so speed matters more than size
_TOO_LARGE = f"The table holds more than {MAX_BYTES // 2**20} MB, which is the limit."


def pack(table: Table) -> str:
    if table.text_size > _MAX_TEXT:  # an edit can put one long text in every cell
        raise DataError(_TOO_LARGE)
    texts, numbers = [], []
    for column in table.columns:
        if column.numeric:
            decimals, scaled = _scale(column.values)
            typos = [part for row, typo in sorted(column.typos.items()) for part in (str(row), typo)]
            strings = [column.name, str(decimals), str(len(column.typos)), *typos]
            numbers.append(scaled.astype("<f8").view(np.uint8).reshape(-1, 8).T.tobytes())
        else:
            strings = [column.name, _TEXT, *column.values]
        texts.append(_END.join(map(str.encode, strings)) + _END)
    text_size = sum(map(len, texts))
    if text_size > _MAX_TEXT:
        raise DataError(_TOO_LARGE)
    payload = b"".join([_HEAD.pack(_VERSION, len(table), len(table.columns), text_size), *texts, *numbers])
    compressed = zlib.compress(payload, 9 if len(payload) < _SMALL else 1)
    return base64.urlsafe_b64encode(compressed).rstrip(b"=").decode()


def _scale(values: NDArray[np.float64]) -> tuple[int, NDArray[np.float64]]:
    """Typed decimals as whole numbers, whose low bytes are all zero, if dividing gives them back exactly."""
    with np.errstate(over="ignore"):
        for decimals in _DECIMALS:
            scaled = np.rint(values * 10**decimals)
            if np.all((scaled / 10**decimals == values) | np.isnan(values)):
                return decimals, scaled
    return 0, values


def unpack(text: str) -> Table:
    """The text is untrusted: anything but a whole, valid table within the limits raises DataError."""
    try:
        return _table(_inflate(text))
    except DataError:
        raise
    except (ValueError, struct.error, zlib.error) as error:
        raise DataError("The table's data is damaged or cut short.") from error


def declared_size(text: str) -> tuple[int, int]:
    """The cells and the bytes of text that `unpack` would find, from the first characters alone."""
    try:
        start = base64.urlsafe_b64decode(text[:_START] + "==")
        _, rows, width, text_size = _HEAD.unpack(zlib.decompressobj().decompress(start, _HEAD.size))
    except (ValueError, struct.error, zlib.error):
        return 0, 0
    return min(rows * width, MAX_CELLS), min(text_size, _MAX_TEXT)


def _inflate(text: str) -> bytes:
    if len(text) > 2 * _MAX_PAYLOAD:
        raise DataError(_TOO_LARGE)
    inflater = zlib.decompressobj()
    compressed = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    payload = inflater.decompress(compressed, _MAX_PAYLOAD + 1)
    if len(payload) > _MAX_PAYLOAD:
        raise DataError(_TOO_LARGE)
    _require(inflater.eof and not inflater.unused_data)
    return payload


def _table(payload: bytes) -> Table:
    version, rows, width, text_size = _HEAD.unpack_from(payload)
    if version != _VERSION:
        raise DataError("The table was saved in a format that this version of the app does not know.")
    check_shape(rows, width)
    if text_size > _MAX_TEXT:
        raise DataError(_TOO_LARGE)
    offset = _HEAD.size + text_size
    strings = _strings(payload, _HEAD.size, offset)
    columns = []
    for _ in range(width):
        name, kind = islice(strings, 2)
        if kind == _TEXT:
            levels: dict[str, str] = {}  # equal cells share one string
            cells = [levels.setdefault(cell, cell) for cell in islice(strings, rows)]
            _require(len(cells) == rows)
            columns.append(Column(name, np.array(cells, dtype=object)))
        else:
            values = _values(payload[offset : offset + 8 * rows], rows, int(kind))
            columns.append(Column(name, values, _typos(strings, values)))
            offset += 8 * rows
    _require(width > 0 and offset == len(payload) and next(strings, None) is None)
    _require(len({column.name for column in columns if column.name.strip()}) == width)
    return Table(tuple(columns))


def _strings(payload: bytes, start: int, stop: int) -> Iterator[str]:
    while start < stop:
        end = payload.index(_END, start, stop)
        yield payload[start:end].decode()
        start = end + 1


def _values(planes: bytes, rows: int, decimals: int) -> NDArray[np.float64]:
    scaled = np.frombuffer(np.frombuffer(planes, np.uint8).reshape(8, rows).T.tobytes(), "<f8")
    _require(decimals in _DECIMALS and not np.isinf(scaled).any())
    with np.errstate(invalid="ignore"):  # a signalling NaN is one more missing value
        return np.asarray(scaled / 10**decimals)


def _typos(strings: Iterator[str], values: NDArray[np.float64]) -> dict[int, str]:
    (count,) = map(int, islice(strings, 1))
    _require(0 <= count <= len(values))
    typos = {int(row): typo for row, typo in islice(zip(strings, strings, strict=True), count)}
    _require(len(typos) == count and all(typo and 0 <= row < len(values) for row, typo in typos.items()))
    _require(bool(np.isnan(values[list(typos)]).all()))
    return typos


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("not a packed table")
