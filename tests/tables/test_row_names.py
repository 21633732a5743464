import numpy as np
import pytest

from explorer.tables.design import encode
from explorer.tables.row_names import row_names
from explorer.tables.table import Column, Table

NAMES = Column("name", np.array(["Al", "Bo", "Cy", "", "Ed"], dtype=object))
GROUPS = Column("group", np.array(list("aabbb"), dtype=object))
IDS = Column("id", np.array([11.0, 12, 13, 14, 15]))
HEIGHTS = Column("height", np.array([1.5, 1.6, 1.7, 1.8, 1.9]))


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ((IDS, GROUPS, NAMES), ["Al", "Bo", "Cy", "row 4", "Ed"]),
        ((HEIGHTS, IDS), ["id 11", "id 12", "id 13", "id 14", "id 15"]),
        ((GROUPS, HEIGHTS), ["row 1", "row 2", "row 3", "row 4", "row 5"]),
    ],
)
def test_a_row_goes_by_the_column_that_tells_the_rows_apart(others, expected):
    design = encode(Table((Column("y", np.arange(5.0)), *others)), 0, ())
    assert row_names(design, design.rows) == expected


def test_a_row_keeps_its_number_when_earlier_ones_are_left_out():
    design = encode(Table((Column("y", np.array([np.nan, 1, np.nan, 2])),)), 0, ())
    assert row_names(design, design.rows) == ["row 2", "row 4"]
