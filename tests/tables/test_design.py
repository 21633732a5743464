import numpy as np
import pytest

from explorer import DataError, read_table
from explorer.tables import datasets
from explorer.tables.design import encode
from explorer.tables.table import Column, Table


def test_text_becomes_indicators_and_incomplete_rows_are_counted():
    table = read_table(b"pet,sex,unused,y\ncat,f,,1\ndog,m,1,2\neel,f,2,3\nfox,m,3,\n")
    design = encode(table, 3, (0, 1))
    assert design.names == ["pet: cat", "pet: dog", "pet: eel", "sex: m"]
    assert design.X.tolist() == [[1, 0, 0, 0], [0, 1, 0, 1], [0, 0, 1, 0]]
    assert design.left_out == 1


@pytest.mark.parametrize(("levels", "rows", "message"), [(501, 501, "501 predictors"), (400, 6000, "cells")])
def test_limits_count_the_indicators(levels, rows, message):
    text = Column("name", np.array([f"n{row % levels}" for row in range(rows)], dtype=object))
    with pytest.raises(DataError, match=message):
        encode(Table((text, Column("y", np.ones(rows)))), 1, (0,))


@pytest.mark.parametrize(
    ("key", "response", "shape"),
    [
        ("diabetes", "progression", (442, 10)),
        ("hitters", "Salary", (263, 19)),
        ("penguins", "body_mass_g", (333, 10)),
        ("longley", "TOTEMP", (16, 6)),
    ],
)
def test_the_real_datasets_are_whole(key, response, shape):
    dataset = datasets.DATASETS[key]
    design = encode(datasets.load(key), dataset.response, dataset.predictors)
    assert (design.response_name, design.X.shape) == (response, shape)
