import numpy as np
import pytest

from explorer.errors import DataError
from explorer.tables.design import encode
from explorer.tables.roles import default_roles
from explorer.tables.table import Column, Table

ROWS = 30
NOISE = np.random.default_rng(0).normal(size=ROWS)
COUNT = np.arange(1, ROWS + 1)


def table_of(columns):
    return Table(
        tuple(
            Column(name, np.array(cells, dtype=object if isinstance(cells[0], str) else float))
            for name, cells in columns.items()
        )
    )


def roles(columns):
    table = table_of(columns)
    response, predictors = default_roles(table)
    return table.names[response], [table.names[index] for index in predictors]


def test_the_blank_table():
    assert roles({"x": [np.nan], "y": [np.nan]}) == roles({"x": [1], "y": [np.nan]}) == ("y", ["x"])


def test_the_response_is_named_so_or_is_the_last_usable_number():
    assert roles({"Target": NOISE, "a": NOISE}) == ("Target", ["a"])
    assert roles({"a": NOISE, "b": NOISE, "id": COUNT, "kind": ["p", "q"] * 15}) == ("b", ["a", "kind"])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("V1", COUNT),
        ("X", COUNT),
        ("PassengerId", COUNT * 7),
        ("customer_id", COUNT % 4),
        ("No.", COUNT * 2),
        ("name", [f"case {n}" for n in COUNT]),
        ("remark", ["a long remark that goes on and on and says little", "b" * 50] * 15),
        ("when", 20010600 + COUNT),
        ("when", ["2024-01-05", "2024-01-06"] * 15),
        ("when", ["5 Jan 2024", "6 Jan 2024"] * 15),
        ("sparse", np.where(COUNT < 5, NOISE, np.nan)),
    ],
)
def test_columns_that_are_not_predictors(name, cells):
    assert roles({name: cells, "a": NOISE, "b": NOISE}) == ("b", ["a"])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", COUNT),
        ("Year", COUNT),
        ("Year", 1990 + COUNT),
        ("acid", COUNT * 7),
        ("month", ["Jan", "May"] * 15),
    ],
)
def test_columns_that_are_predictors(name, cells):
    assert roles({name: cells, "a": NOISE, "b": NOISE}) == ("b", [name, "a"])


def test_counting_is_data_in_a_tiny_table_or_when_there_is_nothing_else():
    assert roles({"hours": [1, 2, 3], "a": [5, 3, 4], "b": [2, 4, 7]}) == ("b", ["hours", "a"])
    assert roles({"V1": COUNT, "V2": NOISE}) == ("V2", ["V1"])
    assert roles({"y": NOISE}) == ("y", [])


def test_text_columns_are_left_out_until_the_indicators_fit():
    levels = [f"level {n % 50}" for n in range(200)]
    table = table_of({**{f"text {n}": levels for n in range(12)}, "a": np.ones(200), "y": np.arange(200)})
    assert len(encode(table, *default_roles(table)).terms) == 451


def test_a_table_needs_numbers():
    with pytest.raises(DataError, match="no column of numbers"):
        roles({"kind": ["a", "b"]})
