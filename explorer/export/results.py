"""The coefficients and the path as CSV, at full precision."""

import numpy as np

from explorer.model import Fit, Path
from explorer.tables.design import Design
from explorer.tables.reader.names import distinct
from explorer.tables.table import Column, Table
from explorer.tables.writer import write_csv


def coefficients_csv(design: Design, fit: Fit) -> bytes:
    columns = (
        Column("term", np.array(["(intercept)", *design.names], dtype=object)),
        Column("original units", np.append(fit.intercept, fit.slopes)),
        Column("scaled", fit.charged),
        Column("lambda", np.full(len(fit.charged), fit.lam)),
    )
    return write_csv(Table(columns))


def path_csv(design: Design, path: Path) -> bytes:
    """One row for each λ of the path, with the coefficients in original units."""
    totals = {"lambda": path.lambdas, "RSS": path.rss, "P": path.penalty, "objective": path.objective}
    names = distinct([*totals, "(intercept)", *design.names])
    values = [*totals.values(), path.intercepts, *path.slopes.T]
    return write_csv(Table(tuple(Column(*each) for each in zip(names, values, strict=True))))
