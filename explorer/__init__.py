"""Exact ridge, lasso and elastic net regression, with a free or a penalized intercept."""

from importlib import import_module
from typing import TYPE_CHECKING

from explorer.errors import DataError, FitError

if TYPE_CHECKING:
    from explorer.model import cross_validate, evaluate, fit, fit_path
    from explorer.tables.reader import read_table

__all__ = ["DataError", "FitError", "cross_validate", "evaluate", "fit", "fit_path", "read_table"]


def __getattr__(name: str) -> object:
    """Load on first use, so that the model needs NumPy alone, and the page can start before NumPy does."""
    if name not in __all__:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module("explorer.tables.reader" if name == "read_table" else "explorer.model"), name)
