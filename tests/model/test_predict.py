import numpy as np
import pandas as pd
import pytest
from pytest import approx

from explorer import DataError, evaluate, fit, fit_path

FRAME = pd.DataFrame({"a": [0.0, 1, 2, 5], "b": [1.0, 0, 2, 2]})
Y = 1 + 2 * FRAME["a"] - 3 * FRAME["b"]


@pytest.mark.parametrize("scaling", ["raw", "center", "standardize"])
def test_predictions_are_in_the_original_units(scaling):
    result = fit(FRAME, Y, 3, method="elastic", scaling=scaling, penalize_intercept=True)
    new = np.array([[10, 20], [-1, 0.5]])
    assert result.predict(new) == approx(result.intercept + new @ result.slopes)


@pytest.mark.parametrize("result", [fit(FRAME, Y, 0), fit_path(FRAME, Y).at(0), evaluate(FRAME, Y, [2, -3], 0)])
def test_a_frames_columns_go_by_name(result):
    new = pd.DataFrame({"label": ["u", "v"], "b": [1, 2], "a": [10, 0]})
    assert result.predict(new) == approx([18, -5])
    assert result.predict(new.iloc[0]) == approx([18])


def test_short_forms():
    assert fit([0, 1, 2], [2, 3, 4], 0).predict([5, 6]) == approx([7, 8])
    assert fit([0, 1, 2], [2, 3, 4], 0).predict(5) == approx([7])
    assert fit(FRAME[["a"]], 2 * FRAME["a"], 0).predict(FRAME["a"]) == approx([0, 2, 4, 10])
    assert fit(FRAME[["a"]], 2 * FRAME["a"], 0).predict(FRAME.iloc[3]) == approx([10])
    assert fit(FRAME, Y, 0).predict([10, 1]) == approx([18])
    assert fit(None, [2, 4], 1).predict(None) == approx([3])


def test_a_far_origin_costs_no_digits():
    seconds = 1.7e9 + np.arange(5)
    assert fit(seconds, [0.1, 0.4, 0.7, 1.0, 1.3], 0).predict(seconds[-1] + 1) == approx([1.6], rel=1e-13)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (FRAME.rename(columns={"b": "c"}), "no column called 'b'"),
        (FRAME[["a", "b", "b"]], "more than one column is called 'b'"),
        (np.ones((2, 3)), r"predictors \(2\), but its shape is \(2, 3\)"),
        (None, "one column for each"),
        ([[1, np.nan]], "missing"),
    ],
)
def test_bad_rows_are_named(new, message):
    with pytest.raises(DataError, match=message):
        fit(FRAME, Y, 1).predict(new)
