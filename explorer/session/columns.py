"""The choice of response and predictors, which settings hold by position, kept through changes to the table."""

from typing import Any

from explorer.settings import Settings
from explorer.tables.roles import default_roles
from explorer.tables.table import Table


def usual_columns(table: Table) -> dict[str, Any]:
    response, predictors = default_roles(table)
    return {"response": response, "predictors": predictors}


def usual_view(table: Table) -> dict[str, Any]:
    """The usual columns, standardized if there are several."""
    columns = usual_columns(table)
    return columns | {"scaling": "standardize" if len(columns["predictors"]) > 1 else "raw"}


def same_columns(settings: Settings, old: Table, new: Table) -> dict[str, Any] | None:
    """Where the columns chosen in `old` are in `new`. None if the response is gone, or is no longer numbers."""
    positions = {column: at for at, column in enumerate(new.column_ids)}
    response, *predictors = (positions.get(old.column_ids[at]) for at in (settings.response, *settings.predictors))
    if response is None or not new.columns[response].numeric:
        return None
    return {"response": response, "predictors": tuple(at for at in predictors if at is not None)}
