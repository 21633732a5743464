"""How large a table may be, whether it comes from a file, a workbook, a link or an edit."""

from explorer.errors import DataError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_PREDICTORS = 500
MAX_CELLS = 2_000_000
MAX_COLUMNS = 2_000  # more than the predictors, so that a wide table opens and some can be chosen
MAX_UNPACKED_BYTES = 5 * MAX_BYTES  # a workbook wraps each cell in some 40 bytes of XML
MARGIN_ROWS = 1_000  # room in a file for titles and notes around a table at the limits
MARGIN_CELLS = 3 * MAX_ROWS  # and for row names and empty columns

SUMMARY = (
    f"{MAX_BYTES // 2**20} MB, {MAX_ROWS:,} rows, {MAX_PREDICTORS} predictors and {MAX_CELLS // 10**6} million cells"
)


def check_predictors(count: int) -> None:
    if count > MAX_PREDICTORS:
        raise DataError(f"These columns make {count:,} predictors. The limit is {MAX_PREDICTORS}.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise DataError(f"The table has {rows:,} rows. The limit is {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise DataError(
            f"The table has {columns:,} columns. The limit is {MAX_COLUMNS:,}, "
            f"of which {MAX_PREDICTORS} can be predictors."
        )
    if rows * columns > MAX_CELLS:
        raise DataError(f"The table has {rows * columns:,} cells. The limit is {MAX_CELLS:,}.")
