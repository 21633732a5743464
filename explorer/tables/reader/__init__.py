"""Read a table as people really save it. The reader acts alone only on firm evidence, and otherwise asks."""

from explorer.tables.reader.options import AmbiguousNumbers, Mark, ReadOptions
from explorer.tables.reader.previews import Preview, preview
from explorer.tables.reader.reading import Reading, read_table
from explorer.tables.reader.typed import are_numbers, number_columns, printable, split_range

__all__ = [
    "AmbiguousNumbers",
    "Mark",
    "Preview",
    "ReadOptions",
    "Reading",
    "are_numbers",
    "number_columns",
    "preview",
    "printable",
    "read_table",
    "split_range",
]
