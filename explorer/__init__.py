"""Exact ridge and lasso regression, with a free or a penalized intercept."""

from typing import TYPE_CHECKING

from explorer.errors import DataError, FitError
from explorer.model import cross_validate, evaluate, fit, fit_path

if TYPE_CHECKING:
    from explorer.tables.reader import read_table

__all__ = ["DataError", "FitError", "cross_validate", "evaluate", "fit", "fit_path", "read_table"]


def __getattr__(name: str) -> object:
    """Load the reader on first use, so that the model needs NumPy alone."""
    if name != "read_table":
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    from explorer.tables.reader import read_table

    return read_table
