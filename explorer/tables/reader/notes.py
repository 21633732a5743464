"""Sentences about a table's cells."""

from collections.abc import Sequence

from explorer.notation import count
from explorer.tables.table import Column

_SHOWN = 5


def quote(text: str, length: int = 40) -> str:
    return f"“{text if len(text) <= length else text[: length - 1] + '…'}”"


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(quote, names[:_SHOWN])) + (f" and {len(names) - _SHOWN:,} more" if names[_SHOWN:] else "")


def typos(columns: Sequence[Column]) -> list[str]:
    shown = [(column, row) for column in columns for row in sorted(column.typos)[:_SHOWN]][:_SHOWN]
    notes = [
        f"{quote(column.typos[row])} in row {row + 1:,} of {quote(column.name)} is not a number, "
        "so it counts as missing."
        for column, row in shown
    ]
    if more := sum(len(column.typos) for column in columns) - len(shown):
        notes.append(f"The same goes for {count(more, 'more cell')}.")
    return notes
