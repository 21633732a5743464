"""What is said of each bundled dataset is so."""

import re

import numpy as np
import pytest

from explorer import fit, fit_path
from explorer.tables.datasets import DATASETS, load
from explorer.tables.design import encode
from scripts import draw_thumbnails


def data(key):
    design = encode(load(key), DATASETS[key].response, DATASETS[key].predictors)
    return design.X, design.y


def slopes(key, lam, **model):
    return fit(*data(key), lam, scaling=DATASETS[key].scaling, **model).slopes


@pytest.mark.parametrize("key", DATASETS)
def test_a_caption_says_nothing_of_the_fit(key):
    assert not re.search("λ|ridge|lasso|slope|intercept|fit|chart|predictor|penal", DATASETS[key].caption.lower())


@pytest.mark.parametrize("key", [key for key, each in DATASETS.items() if each.tiny and each.predictors])
def test_the_rows_lie_where_the_caption_says(key):
    formula = DATASETS[key].caption.removeprefix("The rows lie on y = ").removesuffix(".")
    columns = {column.name: column.values for column in load(key).columns}
    assert eval(re.sub(r"(\d)·?x", r"\1*x", formula).replace("−", "-"), columns) == pytest.approx(columns["y"])


def test_the_other_captions_numbers():
    assert data("two-values")[1].tolist() == [2, 4]
    assert load("longley").frame["YEAR"].tolist() == list(range(1947, 1963))


def test_each_dataset_shows_what_the_list_says():
    assert slopes("feet", 50) == pytest.approx(slopes("feet", 50)[::-1], rel=0.1)
    assert np.count_nonzero(slopes("feet", 50, method="lasso")) == 1
    path = fit_path(*data("diabetes"), method="lasso", scaling="standardize")
    assert set(np.count_nonzero(path.slopes, axis=1)) == set(range(11))
    assert np.abs(slopes("longley", 0.1) / slopes("longley", 0) - 1).max() > 1
    assert slopes("three-points", 4, method="lasso") == 0
    assert slopes("three-points-cm", 2) / slopes("three-points-cm", 0) > 0.99
    assert slopes("steep-line", 4, penalize_intercept=True) > 2 * slopes("steep-line", 4)
    intercepts = fit_path(*data("below-zero"), penalize_intercept=True).intercepts
    assert intercepts[0] < 0 < intercepts.max()
    assert abs(slopes("two-predictors", 1)[1]) > abs(slopes("two-predictors", 0)[1]) + 0.1


def test_the_thumbnails_are_those_of_the_data():
    assert draw_thumbnails.FILE.read_text(encoding="utf-8") == draw_thumbnails.thumbnails()
