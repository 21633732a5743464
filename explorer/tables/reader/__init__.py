"""Read a table as people really save it, and say what that took."""

from explorer.tables.reader.decimals import AmbiguousNumbers, Mark
from explorer.tables.reader.reading import Reading, read_table
from explorer.tables.reader.typed import are_numbers, number_columns, split_range

__all__ = ["AmbiguousNumbers", "Mark", "Reading", "are_numbers", "number_columns", "read_table", "split_range"]
