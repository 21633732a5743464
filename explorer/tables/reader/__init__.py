"""Read a table as people really save it, and say what that took."""

from explorer.tables.reader.decimals import AmbiguousNumbers
from explorer.tables.reader.reading import Reading, read_table

__all__ = ["AmbiguousNumbers", "Reading", "read_table"]
