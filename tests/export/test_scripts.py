"""The scripts are run for real, and must keep what their headings promise."""

import re
from functools import cache
from itertools import cycle

import numpy as np
import pytest

from explorer.export.python_script import python_script
from explorer.export.r_script import r_script
from explorer.model import PENALTIES, Model, Penalty
from explorer.tables.datasets import DATASETS
from tests.export.designs import AWKWARD, X, Y, bundled, design, noise
from tests.export.running import MODELS, Case, coefficient_error, error, printed, run_python, run_r

DESIGNS = AWKWARD | {key: bundled(key) for key in ("longley", "penguins")}
# Reading the table does not depend on the model, so these need only a few.
NAMED = ("text", "awkward names", "unprintable names", "guarded names", "guarded twin unused")
READING = (*NAMED, "typos", "blank row", "long")
HARD = ("collinear", "wide", "far-apart units", "longley", "penguins")  # where a script may decline to promise
STALLS = Case(DESIGNS["longley"], Model("lasso", True, "raw"), 0.1)

each_writer = pytest.mark.parametrize("writer", [python_script, r_script])


def heading(script):
    return script.split("\n\n")[0].replace("\n# ", " ")


def promised(case, writer):
    return "may not reach" not in heading(case.script(writer))


@cache
def candidates(name):
    """A stride of 5 meets each penalty, intercept and scaling, and one of 2 most pairs of them."""
    table = DESIGNS[name]
    if name in READING:
        return [Case(table, model, 0.7) for model in MODELS[::5]]
    every = [Case(table, model, 0.7) for model in MODELS[:: 1 if name == "plain" else 2]]
    if name in HARD:
        every += [Case(table, *pair) for pair in zip(MODELS[1::2], cycle((1e-9, 16_000)))]
    return [*every, Case(table, MODELS[0], 0), Case(table, MODELS[9], 0)]


def cases(name, writer):
    return [case for case in candidates(name) if name not in HARD or promised(case, writer)]


def assert_promise_kept(case, writer, output):
    context = f"{case.model}, λ = {case.lam}\n{output}"
    assert error(case, output) <= 1, context
    assert "Caution" not in output, context
    assert ("not unique" in output) == ("not unique" in heading(case.script(writer))) == (not case.expected.unique)


@pytest.fixture(scope="module")
def r_results(rscript, tmp_path_factory):
    everything = [STALLS, *(case for name in DESIGNS for case in cases(name, r_script))]
    return dict(zip(everything, run_r(rscript, everything, tmp_path_factory.mktemp("r")), strict=True))


@pytest.mark.parametrize("name", DESIGNS)
def test_python_keeps_its_promise(name, tmp_path):
    chosen = cases(name, python_script)
    assert len(chosen) >= 3
    for case in chosen:
        assert_promise_kept(case, python_script, run_python(case, tmp_path))


@pytest.mark.parametrize("name", DESIGNS)
def test_r_keeps_its_promise(name, r_results):
    chosen = cases(name, r_script)
    assert len(chosen) >= 3
    for case in chosen:
        assert_promise_kept(case, r_script, r_results[case])


def test_r_reads_the_same_table_without_a_unicode_locale(rscript, tmp_path):
    chosen = [cases(name, r_script)[0] for name in ("plain", *READING)]
    for case, output in zip(chosen, run_r(rscript, chosen, tmp_path, locale="C"), strict=True):
        assert_promise_kept(case, r_script, output)


@pytest.mark.parametrize("name", [*NAMED, "penguins"])
def test_slopes_are_printed_under_the_names_that_the_user_wrote(name, r_results, tmp_path):
    case = cases(name, r_script)[0]
    for output in (r_results[case], run_python(case, tmp_path)):
        labels = re.split(r"^(?=.{17}  ) *\S+  ", output.replace("\r\n", "\n"), flags=re.MULTILINE)[1:]
        assert labels == [f"{name}\n".replace("\r\n", "\n") for name in ("(intercept)", *case.design.names)]


@pytest.mark.parametrize("key", DATASETS)
def test_a_dataset_is_promised_as_it_opens(key):
    table = bundled(key)
    for model in MODELS:
        if model.scaling == DATASETS[key].scaling:
            case = Case(table, model, DATASETS[key].lam)
            assert promised(case, python_script) and promised(case, r_script), model


def test_a_tied_lasso_on_penguins_prints_other_coefficients_and_says_so(tmp_path):
    case = Case(DESIGNS["penguins"], Model("lasso", True, "raw"), 100)
    output = run_python(case, tmp_path)
    assert "may print other coefficients" in heading(case.script(python_script))
    assert error(case, output) <= 1 < coefficient_error(case, output)


def test_a_script_that_cannot_converge_says_so_and_ends(r_results, tmp_path):
    assert not promised(STALLS, python_script) and not promised(STALLS, r_script)
    assert "glmnet did not converge" in r_results[STALLS] and not len(printed(r_results[STALLS]))
    output = run_python(STALLS, tmp_path)
    assert "Caution: these may be wrong" in output and coefficient_error(STALLS, output) > 1


TWINS = design({"y": Y, "x": X, "twin": np.add(X, np.arange(8) * 1e-7)})
LINE = design({"y": [2, 3, 4], "x": [0, 1, 2]})  # the lasso's slope reaches zero at λ = 4


@pytest.mark.parametrize(
    ("case", "advice", "in_r_too"),
    [
        (Case(DESIGNS["longley"], Model("ridge", True), 1e-9), "Try standardizing", True),
        (Case(DESIGNS["far-apart units"], Model("ridge"), 1e-20), "differ too much in size", False),
        (Case(DESIGNS["far-apart units"], Model("lasso"), 1e-9), "differ too much in size", False),
        (Case(TWINS, Model("lasso"), 1e-7), "Try a larger lam, or fewer predictors", True),
        (Case(TWINS, Model(), 0), "Try leaving one of them out", True),
        (Case(design({"y": Y, "x": np.add(X, 1e9)}), Model(), 1), "subtracting a round number", True),
        (Case(design({"y": np.multiply(Y, 1e40), "x": X}), Model(), 1), "Try other units", True),
        (Case(LINE, Model("lasso"), 1e-12), "lam is too small", False),
        (Case(LINE, Model("lasso"), 3.999999), "so near zero", False),
    ],
)
def test_a_doubt_says_what_would_help(case, advice, in_r_too):
    assert advice in heading(case.script(python_script))
    assert (advice in heading(case.script(r_script))) == in_r_too


def test_lm_is_doubted_when_the_columns_that_it_keeps_are_nearly_collinear():
    case = Case(design({"y": [1, 4, 2], "x": [1, 2, 3], "twin": [1, 2, 3.00001], "z": [5, 1, 3]}), Model(), 0)
    assert promised(case, python_script) and not promised(case, r_script)


@pytest.mark.parametrize("model", MODELS, ids=str)
def test_an_ordinary_script_is_short_and_plain(model):
    python, r = (writer(DESIGNS["plain"], model, 0.7, True) for writer in (python_script, r_script))
    assert python.startswith("# Install once: pip install") and "from sklearn.linear_model import" in python
    assert r.startswith('# Install once: install.packages("glmnet")') and "library(glmnet)" in r
    for script in (python, r):
        assert len([line for line in script.splitlines() if line and line[0] != "#"]) <= 30
        assert not re.search("dropna|na.omit|encode|mistyped|constant <?[-=]|not unique|linalg|solve[( ]", script)


def test_without_a_penalty_the_scripts_use_least_squares():
    case = Case(DESIGNS["plain"], Model("lasso", True), 0)
    assert "LinearRegression()" in case.script(python_script)
    assert "lm(y ~ Z)" in case.script(r_script) and "glmnet" not in case.script(r_script)


@each_writer
def test_many_columns_are_not_listed(writer):
    many = design(noise([f"gene{j}" for j in range(401)], 5), response=200)
    assert writer(many, Model(), 1, True).count("gene") == 1


@each_writer
@pytest.mark.parametrize(("mix", "method"), [(0, "ridge"), (1, "lasso")])
def test_the_ends_of_the_elastic_net_are_written_as_what_they_are(writer, mix, method):
    plain = DESIGNS["plain"]
    assert writer(plain, Model("elastic", mix=mix), 0.7, True) == writer(plain, Model(method), 0.7, True)


def test_every_penalty_that_the_libraries_have_is_tried():
    assert {model.method for model in MODELS} == {
        method for method, kind in PENALTIES.items() if kind.conversions is not Penalty.conversions
    }
