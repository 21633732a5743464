"""The tables that are timed. The response is the last column."""

import io
from pathlib import Path

import numpy as np

USUAL = ("12x1", "diabetes", "60x401", "20000x10", "5000x100")
OTHERS = ("480x47", "700x37", "150x220", "90000x3")


def table(shape: str) -> np.ndarray:
    if shape == "diabetes":
        return np.loadtxt(Path(__file__).parents[1] / "explorer/tables/data/diabetes.csv", delimiter=",", skiprows=1)
    rows, columns = map(int, shape.split("x"))
    random = np.random.default_rng(rows)
    X = 5 + random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    y = 20 + X @ (random.normal(size=columns) / np.sqrt(np.arange(1, columns + 1))) + 2 * random.normal(size=rows)
    return np.column_stack([X, y]).round(4)


def full_of_ties() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """X and y, with a random table first to compare the others with."""
    random = np.random.default_rng(0)
    normal, ratings = random.normal(size=(500, 500)), random.integers(1, 6, 500)
    half, levels = normal[:, :250], np.eye(50)[random.integers(0, 50, (500, 10))]
    amounts, peaks = random.random((60, 3)), np.exp(-100 * (np.linspace(0, 1, 400) - [[0.2], [0.5], [0.7]]) ** 2)
    return {
        "random 500x500": (normal, random.normal(size=500)),
        "ten 50-level columns": (levels[:, :, 1:].reshape(500, -1), ratings),
        "with every level": (levels.reshape(500, -1), ratings),
        "each column twice": (np.hstack([half, half]), ratings),
        "mostly zeros": (normal > 2.65, ratings),
        "60x400 spectra, 6 decimals": ((amounts @ peaks).round(6), (amounts @ [1, 2, -1]).round(6)),
    }


def csv(shape: str) -> bytes:
    data, file = table(shape), io.BytesIO()
    names = [*(f"x{j}" for j in range(1, data.shape[1])), "y"]
    np.savetxt(file, data, fmt="%.8g", delimiter=",", header=",".join(names), comments="")
    return file.getvalue()
