"""What to call a row when it is pointed at."""

import numpy as np
from numpy.typing import NDArray

from explorer.tables.design import Design
from explorer.tables.screening import judge_numbers
from explorer.tables.table import Column

_LONGEST = 80  # characters
_DISTINCT = 0.8  # of the rows, for a column to tell them apart


def row_names(design: Design, rows: NDArray[np.intp]) -> list[str]:
    """For some of the table's rows: their cells in its label column, or else "row 7".

    That is a column outside the model which tells the rows apart: the first of text, or else of identifiers or dates.
    """
    used = {design.response, *design.predictors}
    others = [(index, column) for index, column in enumerate(design.table.columns) if index not in used]
    labels = [""] * len(rows)
    for index, column in sorted(others, key=lambda each: each[1].numeric):
        cells = Column(column.name, column.values[rows])
        if column.numeric and not judge_numbers(cells, first=index == 0):
            continue
        texts = cells.texts()
        if len(set(texts) - {""}) >= _DISTINCT * len(rows):
            labels = [f"{column.name} {text}" if column.numeric and text else text for text in texts]
            break
    return [_brief(label) or f"row {row + 1}" for label, row in zip(labels, rows.tolist(), strict=True)]


def _brief(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
