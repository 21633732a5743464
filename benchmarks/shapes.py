"""The tables that are timed. The response is the last column."""

import io
from pathlib import Path

import numpy as np

USUAL = ("12x1", "diabetes", "60x401", "20000x10", "5000x100")
OTHERS = ("700x37", "150x220", "90000x3")


def table(shape: str) -> np.ndarray:
    if shape == "diabetes":
        return np.loadtxt(Path(__file__).parents[1] / "explorer/tables/data/diabetes.csv", delimiter=",", skiprows=1)
    rows, columns = map(int, shape.split("x"))
    random = np.random.default_rng(rows)
    X = 5 + random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    y = 20 + X @ (random.normal(size=columns) / np.sqrt(np.arange(1, columns + 1))) + 2 * random.normal(size=rows)
    return np.column_stack([X, y]).round(4)


def csv(shape: str) -> bytes:
    data, file = table(shape), io.BytesIO()
    names = [*(f"x{j}" for j in range(1, data.shape[1])), "y"]
    np.savetxt(file, data, fmt="%.8g", delimiter=",", header=",".join(names), comments="")
    return file.getvalue()
