import numpy as np
import pytest

from explorer.errors import DataError
from explorer.tables.design import encode
from explorer.tables.roles import default_predictors, default_response, default_roles
from explorer.tables.table import Column, Table

ROWS = 30
NOISE = np.random.default_rng(0).normal(size=ROWS)
COUNT = np.arange(1, ROWS + 1)
SHUFFLED = np.random.default_rng(0).permutation(COUNT)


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


def response_of(columns):
    table = table_of(columns)
    return table.names[default_response(table)]


def left_out(columns):
    """The reasons by name, with y as the response. Every other column must be a predictor."""
    table = table_of(columns)
    response = table.names.index("y")
    predictors, reasons = default_predictors(table, response)
    assert sorted([response, *predictors, *reasons]) == list(range(len(table.columns)))
    return {table.names[index]: reason for index, reason in reasons.items()}


def gaps(start, stop):
    cells = NOISE.copy()
    cells[start:stop] = np.nan
    return cells


@pytest.mark.parametrize(("x", "y"), [([], []), ([np.nan], [np.nan]), ([1], [np.nan]), ([1], [2])])
def test_a_blank_or_barely_begun_table(x, y):
    assert default_roles(Table((Column("x", np.array(x, float)), Column("y", np.array(y, float))))) == (1, (0,))


def test_a_table_needs_numbers():
    with pytest.raises(DataError, match="no column of numbers"):
        response_of({"kind": ["a", "b"]})


@pytest.mark.parametrize(
    ("header", "response"),
    [
        ("x,y", "y"),
        ("y,x", "y"),
        ("x1,x2,y", "y"),
        ("x,y,z", "y"),
        ("x,y,x2,x3", "y"),
        ("x,y,weight", "y"),
        ("price,Target,size", "Target"),
        ("price,size,garage", "price"),
        ("size,SalePrice,garage", "SalePrice"),
        ("educ,lwage,exper,tenure", "lwage"),
        ("girth,volume,height,income", "income"),
        ("X,Y,FFMC,temp,wind,rain,area", "area"),
        ("carat,depth,price,x,y,z", "price"),
        ("fertility,farming,schooling,religion", "fertility"),
        ("speed,distance", "distance"),
        ("weight,stretch", "stretch"),
        ("price,size", "price"),
        ("height,age", "height"),
        ("depth,latitude,longitude", "depth"),
        ("year,rain,wind,sun,flow", "flow"),
        ("V1,V2,V3,V4,V5", "V5"),
        ("a,b,c,d", "d"),
    ],
)
def test_the_response_by_name_and_position(header, response):
    assert response_of(dict.fromkeys(header.split(","), NOISE)) == response


@pytest.mark.parametrize("cells", [COUNT % 2, COUNT % 4, COUNT, np.ones(ROWS), gaps(0, 20)])
def test_a_code_a_counter_a_constant_or_a_sparse_column_is_a_poor_response(cells):
    assert response_of({"length": NOISE, "kind": cells}) == "length"


def test_a_telling_name_outweighs_few_values():
    assert response_of({"a": NOISE, "outcome": COUNT % 2, "b": NOISE}) == "outcome"
    assert response_of({"acid": NOISE, "sugar": NOISE, "alcohol": NOISE, "quality": COUNT % 6}) == "quality"


def test_a_poor_response_is_better_than_none():
    assert response_of({"id": COUNT, "kind": ["p", "q"] * 15}) == "id"


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("V1", COUNT, "an identifier"),
        ("X", COUNT, "an identifier"),
        ("PassengerId", COUNT * 7, "an identifier"),
        ("customer_id", COUNT % 4, "an identifier"),
        ("customer_id", ["C1", "C2", "C3"] * 10, "an identifier"),
        ("No.", COUNT * 2, "an identifier"),
        ("Unnamed: 0", SHUFFLED, "an identifier"),
        ("Serial number", 70_000 + SHUFFLED * 97, "an identifier"),
        ("zip", 2130 + COUNT % 5, "an identifier"),
        ("Phone", 5_550_000 + SHUFFLED * 97, "an identifier"),
        ("name", [f"case {n}" for n in COUNT], "an identifier"),
        ("town", [f"town {n % 20}" for n in COUNT], "too many different values"),
        ("remark", ["a long remark that goes on and on and says little", "b" * 50] * 15, "long text"),
        ("country", ["Peru"] * ROWS, "only one value"),
        ("when", 20010600 + COUNT, "dates or times"),
        ("when", 200101 + COUNT % 12, "dates or times"),
        ("when", ["2024-01-05", "2024-01-06"] * 15, "dates or times"),
        ("when", ["5 Jan 2024", "6 Jan 2024"] * 15, "dates or times"),
        ("Date", 45_000 + COUNT, "dates or times"),
        ("sparse", gaps(4, ROWS), "too many missing values"),
        ("Alley", ["paved", "gravel", ""] * 10, "too many missing values"),
        ("empty", [""] * ROWS, "too many missing values"),
    ],
)
def test_columns_that_are_not_predictors(name, cells, reason):
    assert left_out({name: cells, "a": NOISE, "y": NOISE}) == {name: reason}


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", COUNT),
        ("Year", COUNT),
        ("Year", 1990 + COUNT),
        ("acid", COUNT * 7),
        ("month", ["Jan", "May"] * 15),
        ("PctNoPhone", np.abs(NOISE)),
        ("PctNoPhone", SHUFFLED),
        ("homes_no_phone", SHUFFLED * 700),
        ("pct_with_id", SHUFFLED),
        ("has_id", COUNT % 2),
        ("Pipe ID", np.abs(NOISE)),
        ("phone", ["yes", "no"] * 15),
        ("Up to date", ["yes", "no"] * 15),
        ("sales_to_date", 10_000 + COUNT * 7),
        ("transaction date", 2012 + COUNT / 12),
        ("cases", COUNT**2),
        ("Number", SHUFFLED * 31),
    ],
)
def test_columns_that_are_predictors(name, cells):
    assert roles({name: cells, "a": NOISE, "y": NOISE}) == ("y", [name, "a"])


def test_text_with_many_levels_gets_the_reason_that_fits():
    days = [f"2024-{1 + n // 25}-{1 + n % 25}" for n in range(200)]
    towns = [f"town {n % 70}" for n in range(200)]
    reasons = left_out({"day": days, "town": towns, "y": np.arange(200)})
    assert reasons == {"day": "dates or times", "town": "too many different values"}


def test_counting_is_data_in_a_tiny_table_or_when_there_is_nothing_else():
    assert roles({"hours": [1, 2, 3], "a": [5, 3, 4], "b": [2, 4, 7]}) == ("b", ["hours", "a"])
    assert roles({"V1": COUNT, "V2": NOISE}) == ("V2", ["V1"])
    assert left_out({"V1": COUNT, "y": NOISE}) == {}
    assert roles({"y": NOISE}) == ("y", [])


def test_exactly_80_percent_of_the_rows_is_enough():
    assert left_out({"a": gaps(0, 6), "y": NOISE}) == {}
    assert left_out({"a": gaps(0, 7), "y": NOISE}) == {"a": "too many missing values"}


def test_the_column_that_costs_the_most_rows_goes_first():
    columns = {"a": gaps(0, 5), "b": gaps(5, 8), "c": gaps(8, 10), "y": NOISE}
    assert left_out(columns) == {"a": "too many missing values"}


def test_columns_that_lack_the_same_rows_cost_them_once():
    assert left_out({"a": gaps(0, 5), "b": gaps(0, 5), "c": gaps(0, 6), "y": NOISE}) == {}


def test_only_rows_with_a_response_count():
    columns = {"a": gaps(0, 20), "b": gaps(27, 30), "y": gaps(0, 20)}
    assert left_out(columns) == {"b": "too many missing values"}


def test_gaps_that_together_cover_every_row():
    table = table_of({**{f"x{n}": gaps(n, n + 1) for n in range(ROWS)}, "y": NOISE})
    assert encode(table, *default_roles(table)).X.shape == (24, 6)


def test_text_columns_are_left_out_until_the_indicators_fit():
    levels = [f"level {n % 50}" for n in range(200)]
    columns = {**{f"text {n}": levels for n in range(12)}, "a": np.ones(200), "y": np.arange(200)}
    assert left_out(columns) == {f"text {n}": "over the size limit" for n in (9, 10, 11)}
    table = table_of(columns)
    assert len(encode(table, *default_roles(table)).terms) == 451


def test_indicators_stay_within_the_limit_on_cells():
    rows = np.arange(50_000)
    columns = {"many": [f"level {n % 50}" for n in rows], "few": ["p", "q"] * 25_000, "y": rows}
    assert left_out(columns) == {"many": "over the size limit"}


def test_a_wide_table_keeps_its_first_500_numbers():
    columns = {"kind": ["p", "q"] * 15, **{f"x{n}": NOISE for n in range(502)}, "y": NOISE}
    assert left_out(columns) == dict.fromkeys(["kind", "x500", "x501"], "over the size limit")
