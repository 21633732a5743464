"""The scripts are run for real, many to an interpreter, and what they print is compared with the fit."""

import contextlib
import io
import os
import re
import subprocess
import warnings
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explorer.export.python_script import python_script
from explorer.export.r_script import r_script
from explorer.model import Fit, Model, evaluate, fit
from explorer.tables.design import Design, encode
from explorer.tables.table import Column, Table
from explorer.tables.writer import write_csv

DATA = Path(__file__).parents[2] / "explorer" / "tables" / "data"
MODELS = [Model(*args) for args in product(("ridge", "lasso"), (False, True), ("raw", "center", "standardize"))]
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


def bundled(name, response):
    frame = pd.read_csv(DATA / f"{name}.csv")
    columns = {name: cells if cells.dtype.kind in "if" else cells.fillna("") for name, cells in frame.items()}
    return design(columns, list(frame).index(response))


def noise(names, rows):
    return {name: RNG.normal(3, 2, rows).round(2) for name in names}


Y = [3, 1, 4, 1, 5, 9, 2, 6]
X = [2, 7, 1, 8, 2, 8, 1, 9]
DESIGNS = {
    "plain": design(noise("yabc", 12)),
    "no predictors": design({"y": [-2, None, -4, "inf", -9]}),
    "one predictor": design({"x": [0, 1, 2], "y": [2, 3, 4]}, response=1),
    "one row": design({"y": [5], "x": [2]}),
    "mirrored first row": design({"y": [1, 4, 6], "x": [-1, 1, 1], "z": [3, 1, 2]}),
    "constant columns": design({"y": Y, "tenth": [0.1] * 8, "x": X, "zero": [0] * 8, "word": ["a"] * 8}),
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
    "longley": bundled("longley", "TOTEMP"),
    "penguins": bundled("penguins", "body_mass_g"),
}
# Reading the table does not depend on the model, so these need only a few.
READING = ("text", "typos", "awkward names", "unprintable names")


@dataclass
class Case:
    design: Design
    model: Model
    lam: float
    expected: Fit

    def script(self, writer):
        return writer(self.design, self.model, self.lam, self.expected.unique)


def case(design, model, lam):
    return Case(design, model, lam, fit(design.X, design.y, lam, **asdict(model)))


def cases(name):
    if name in READING:
        return [case(DESIGNS[name], model, 0.7) for model in MODELS[::5]]
    lambdas = (0, 1e-9, 0.7, 16_000) if name in ("collinear", "longley", "penguins") else (0, 0.7)
    return [case(DESIGNS[name], model, lam) for model in MODELS for lam in lambdas]


def assert_reproduced(case, output):
    printed = np.array([float(value) for value in re.findall(r"^(?=.{17}  ) *(\S+)  ", output, re.MULTILINE)])
    X, y, expected = case.design.X, case.design.y, case.expected
    context = f"{case.model}, λ = {case.lam}\n{output}"
    assert len(printed) == 1 + X.shape[1], context
    reach = np.abs(y).max()
    if expected.unique:
        # A coefficient near zero is judged by what it could add to a fitted value.
        sizes = np.append(1, np.abs(X).max(axis=0))
        wanted = np.append(expected.intercept, expected.slopes)
        np.testing.assert_allclose(printed * sizes, wanted * sizes, 1e-6, 1e-8 * reach, err_msg=context)
    else:
        got = evaluate(X, y, printed[1:], case.lam, printed[0], **asdict(case.model))
        np.testing.assert_allclose(got.fitted, expected.fitted, 0, 1e-6 * reach, err_msg=context)
        assert got.objective == pytest.approx(expected.objective, rel=1e-6, abs=1e-12 * reach**2), context


def run_python(case, folder):
    (folder / "table.csv").write_bytes(write_csv(case.design.table))
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("error")
        exec(case.script(python_script), {})
    return output.getvalue()


RUN_EACH = """
options(warn = 2)
for (folder in list.dirs(recursive = FALSE)) {
  sink(file.path(folder, "output.txt"))
  tryCatch(source(file.path(folder, "fit.R"), new.env(), chdir = TRUE), error = print)
  sink()
}
"""


def run_r(rscript, cases, root, locale="C.UTF-8"):
    folders = [root / str(number) for number in range(len(cases))]
    for case, folder in zip(cases, folders, strict=True):
        folder.mkdir()
        (folder / "table.csv").write_bytes(write_csv(case.design.table))
        (folder / "fit.R").write_text(case.script(r_script), encoding="ascii")
    subprocess.run([rscript, "-e", RUN_EACH], cwd=root, env=os.environ | {"LC_ALL": locale}, check=True)
    return [(folder / "output.txt").read_text(encoding="utf-8") for folder in folders]


@pytest.fixture(scope="module")
def r_results(rscript, tmp_path_factory):
    everything = [case for name in DESIGNS for case in cases(name)]
    return list(zip(everything, run_r(rscript, everything, tmp_path_factory.mktemp("r")), strict=True))


@pytest.mark.parametrize("name", DESIGNS)
def test_python_reproduces_the_fit(name, tmp_path):
    for case in cases(name):
        assert_reproduced(case, run_python(case, tmp_path))


@pytest.mark.parametrize("name", DESIGNS)
def test_r_reproduces_the_fit(name, r_results):
    for case, output in r_results:
        if case.design is DESIGNS[name]:
            assert_reproduced(case, output)


def test_r_reads_the_same_table_without_a_unicode_locale(rscript, tmp_path):
    chosen = [cases(name)[0] for name in ("plain", *READING)]
    for case, output in zip(chosen, run_r(rscript, chosen, tmp_path, locale="C"), strict=True):
        assert_reproduced(case, output)


def test_slopes_are_printed_under_their_names(r_results, tmp_path):
    for name in ("text", "awkward names", "penguins"):
        case, r_output = next(result for result in r_results if result[0].design is DESIGNS[name])
        for output in (r_output, run_python(case, tmp_path)):
            assert [line[19:] for line in output.splitlines()] == ["(intercept)", *case.design.names]


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_an_ordinary_fit_is_short_and_uses_the_library(model):
    python, r = (writer(DESIGNS["plain"], model, 0.7, True) for writer in (python_script, r_script))
    assert "from sklearn.linear_model import" in python
    assert "library(glmnet)" in r
    for script in (python, r):
        assert len(script.splitlines()) < 40
        assert not re.search("dropna|complete.cases|encode|mistyped|constant <?[-=]|not unique", script)


@pytest.mark.parametrize("writer", [python_script, r_script])
def test_a_script_says_when_the_fit_is_not_unique(writer):
    assert "not unique" in writer(DESIGNS["collinear"], Model("lasso"), 0.7, False)


@pytest.mark.parametrize("writer", [python_script, r_script])
def test_many_columns_are_not_listed(writer):
    many = design(noise([f"gene{j}" for j in range(401)], 5), response=200)
    assert writer(many, Model(), 1, True).count("gene") == 1
