"""The tables that the scripts are tried on."""

import numpy as np

from explorer.tables.datasets import DATASETS, load
from explorer.tables.design import encode
from explorer.tables.table import Column, Table

RNG = np.random.default_rng(0)


def column(name, cells):
    """Text if every cell is; otherwise numbers, among which any text is a typo."""
    if all(isinstance(cell, str) for cell in cells):
        return Column(name, np.array(cells, dtype=object))
    typos = {row: cell for row, cell in enumerate(cells) if isinstance(cell, str)}
    return Column(name, np.array([None if row in typos else c for row, c in enumerate(cells)], dtype=float), typos)


def design(columns, response=0, predictors=None):
    table = Table(tuple(column(name, list(cells)) for name, cells in columns.items()))
    others = tuple(index for index in range(len(columns)) if index != response)
    return encode(table, response, others if predictors is None else predictors)


def bundled(key):
    return encode(load(key), DATASETS[key].response, DATASETS[key].predictors)


def noise(names, rows):
    return {name: RNG.normal(3, 2, rows).round(2) for name in names}


Y = [3, 1, 4, 1, 5, 9, 2, 6]
X = [2, 7, 1, 8, 2, 8, 1, 9]
AWKWARD = {
    "plain": design(noise("yabc", 12)),
    "no predictors": design({"y": [-2, None, -4, "inf", -9]}),
    "one predictor": design({"x": [0, 1, 2], "y": [2, 3, 4]}, response=1),
    "one row": design({"y": [5], "x": [2]}),
    "mirrored first row": design({"y": [1, 4, 6], "x": [-1, 1, 1], "z": [3, 1, 2]}),
    "constant columns": design({"y": Y, "tenth": [0.1] * 8, "x": X, "zero": [0] * 8, "word": ["a"] * 8}),
    "only constants": design({"y": Y, "tenth": [0.1] * 8}),
    "zero y": design({"y": [0] * 8, "x": X}),
    "constant y": design({"y": [0.1] * 8, "x": X, "z": Y}),
    "collinear": design({"y": Y, "x": X, "twin": X, "z": range(8), "sum": np.add(X, range(8))}),
    "wide": design(noise(["y", *(f"x{j}" for j in range(30))], 6)),
    "far-apart units": design({"y": Y, "tiny": np.multiply(X, 1e-9), "huge": np.arange(8) * 1e9}),
    "text": design(
        {
            "y": [*Y, 7],
            "case": ["a", "B", "B", "a", "a", "B", "a", "a", "only in a dropped row"],
            "missing words": ["NA", "None", "nan", "NA", "None", "nan", "NA", "NA", ""],
            "digits": ["1", "01", "1.0", "1", "01", "1", "1.0", "01", "1"],
            "formula": ["=a", "5", "5", "5", "=a", "=a", "5", "=a", "5"],
            "accents": ["é", "z", "z", "é", "z", "z", "é", "z", "z"],
            "truth": ["TRUE", "TRUE", "FALSE", "TRUE", "FALSE", "TRUE", "TRUE", "FALSE", "TRUE"],
            "x": [*X, 3],
        }
    ),
    "typos": design(
        {
            "unused": [None] * 15 + [1],
            "y": [*Y, "12 kg", 1, 2, 3, 4, 5, None, 7],
            "x": [*X, 1, "1,5", "0x1F", "1e999", "NA", "-", 3, "1d3"],
            "z": range(16),
        },
        response=1,
        predictors=(3, 2),
    ),
    "awkward names": design(
        noise(["Größe 😀", 'a "b"', "c\\", "it's", "intercept", "(intercept)", "NA", "1", '"); stop(); ("'], 14)
    ),
    "unprintable names": design(
        noise(["=y", "a\nraise SystemExit", " padded ", "b\r\nquit()", "\u202eevil", "'=y"], 10)
        | {"@text": ["x\ny", 'q"\\'] * 5}
    ),
    "guarded names": design(noise(["=y", "-x", "+1 day", "'@z"], 10) | {"@text": ["-a", "+b"] * 5}),
    "guarded twin unused": design(noise(["y", "=x", "'=x"], 6), predictors=(2,)),
    "blank row": design({"y": [*Y, None], "x": [*X, None]}),
    "long": design(noise("yab", 1001)),
}


def random_design(rng):
    """Tall or wide, with some of: correlation, mixed units, offsets, copies, text, and an almost exact fit."""
    rows, width = rng.choice([4, 8, 20, 60, 200, 1200]), rng.choice([1, 2, 3, 5, 10, 25])
    own = rng.choice([1, 1, 1, 0.3, 0.1, 1e-2, 1e-3, 1e-5])
    X = own * rng.normal(size=(rows, width)) + (1 - own) * rng.normal(size=(rows, 1))
    X = X.round() if rng.random() < 0.15 else X
    y = X @ (rng.normal(size=width) * (rng.random(width) < 0.7)) + rng.choice([1, 1, 0.1, 1e-4]) * rng.normal(size=rows)
    X += rng.choice([0, 0, 3, 30, 2000]) * rng.random(width).round()
    X *= 10.0 ** (rng.choice([0, 0, 1, 2, 4]) * rng.uniform(-1, 1, width))
    columns = {"y": (y + rng.choice([0, 5, 1000])) * 10.0 ** rng.integers(-3, 6)}
    columns |= {f"x{j}": x for j, x in enumerate(X.T)}
    if rng.random() < 0.2:
        columns["copy"] = X[:, 0] * rng.choice([1, -1, 1.001, 2.54])
    if rng.random() < 0.25:
        columns["group"] = rng.choice(list("abcd"), rows).tolist()
    return design(columns)
