"""Each conversion is tried on the real library."""

import ast
import subprocess
from dataclasses import asdict
from itertools import product

import numpy as np
import pytest
from sklearn import linear_model
from statsmodels.regression.linear_model import OLS

from explorer.export.conventions import conventions, formula, from_convention
from explorer.model import Model, fit
from tests.export.running import KINDS

MODELS = [Model(**kind, penalize_intercept=penalized) for kind, penalized in product(KINDS, (False, True))]
RNG = np.random.default_rng(1)
X = RNG.normal(0.5, 1, (20, 3))
Y = 5 + X @ [3, -2, 0] + RNG.normal(size=20)
WITH_ONES = np.column_stack([np.ones(20), X])
LAM = 12.0

each_model = pytest.mark.parametrize("model", MODELS, ids=str)


def theirs(key, model):
    """The arguments in the page's table."""
    row = next(convention for convention in conventions(Y, model) if convention.key == key)
    return {row.symbol: LAM * row.factor} | ({row.mixing.name: row.mixing.value} if row.mixing else {})


def advised(key, model):
    """The function and the further arguments in the row's first sentence."""
    note = next(convention.note for convention in conventions(Y, model) if convention.key == key)
    function, _, options = note.removeprefix("Call ").split(". ")[0].removesuffix(".").partition(" with ")
    return function, {each.arg: each.value.value for each in ast.parse(f"f({options})", mode="eval").body.keywords}


def ours(model):
    result = fit(X, Y, LAM, **asdict(model))
    return np.append(result.intercept, result.slopes)


@each_model
def test_scikit_learn(model):
    function, options = advised("sklearn", model)
    free = not model.penalize_intercept
    estimator = getattr(linear_model, function)(**theirs("sklearn", model), **options, fit_intercept=free)
    result = estimator.fit(X if free else WITH_ONES, Y)
    assert np.append(result.intercept_ if free else [], result.coef_) == pytest.approx(ours(model), abs=1e-7)


@each_model
def test_statsmodels(model):
    function, options = advised("statsmodels", model)
    options |= theirs("statsmodels", model)
    options["alpha"] *= np.array([model.penalize_intercept, 1, 1, 1])
    assert getattr(OLS(Y, WITH_ONES), function)(**options).params == pytest.approx(ours(model), abs=1e-7)


def test_glmnet(rscript, tmp_path):
    np.savetxt(tmp_path / "data.txt", np.column_stack([Y, WITH_ONES]))
    program = ['d <- rbind(as.matrix(read.table("data.txt")), 0)']
    for model in MODELS:
        with_zeros = "d[, -1], d[, 1], weights = c(rep(1, 20), 0), intercept = FALSE"
        data = with_zeros if model.penalize_intercept else "d[-21, 3:5], d[-21, 1]"
        arguments = ", ".join(f"{name} = {value}" for name, value in theirs("glmnet", model).items())
        program += [
            f"fit <- glmnet::glmnet({data}, {arguments}, standardize = FALSE, thresh = 1e-24)",
            'cat(sprintf("%.12g", tail(c(fit$a0, fit$beta[, 1]), 4)), fill = TRUE)',
        ]
    (tmp_path / "fit.R").write_text("\n".join(program))
    output = subprocess.check_output([rscript, "fit.R"], cwd=tmp_path, text=True)
    assert np.loadtxt(output.splitlines()) == pytest.approx(np.array([ours(model) for model in MODELS]), abs=1e-7)


@each_model
@pytest.mark.parametrize(("key", "weight"), [("mean", 1 / 20), ("half", 1 / 2)])
def test_our_fit_minimizes_the_textbook_objective(model, key, weight):
    def objective(b):
        return weight * np.sum((Y - WITH_ONES @ b) ** 2) + theirs(key, model)["α"] * model.penalty_of(b)

    best = ours(model)
    assert all(objective(best + step) > objective(best) for step in 1e-5 * np.vstack([np.eye(4), -np.eye(4)]))


@each_model
@pytest.mark.parametrize("y", [Y, [0.1] * 3, [0, 0], [7]])
def test_every_factor_can_be_inverted(model, y):
    found = conventions(y, model)
    assert [convention.key for convention in found] == ["sklearn", "statsmodels", "glmnet", "mean", "half"]
    assert all(1e-3 < convention.factor < 1e3 for convention in found)


@each_model
def test_each_formula_on_the_page_gives_its_number(model):
    sy = np.sqrt(np.mean(Y**2)) if model.penalize_intercept else Y.std()
    known = {"λ": LAM, "n": len(Y), "sy": sy, **asdict(model.penalty)}
    for row in conventions(Y, model):
        shown = [row.formula, *([formula(row.mixing.code)] if row.mixing else [])]
        assert not any("*" in text or "lam" in text for text in shown)
        values = [eval(text.replace("·", "*").replace("−", "-").replace("2n", "2*n"), known) for text in shown]
        assert values == pytest.approx(list(theirs(row.key, model).values()))
        assert ("sy is" in row.note) == ("sy" in "".join(shown))


@pytest.mark.parametrize("name", ["scikit-learn", "statsmodels", "glmnet"])
@pytest.mark.parametrize("mix", [0.02, 0.5, 0.97])
def test_a_librarys_two_arguments_convert_back(name, mix):
    (theirs,) = (each for each in conventions(Y, Model("elastic", mix=mix)) if each.name == name)
    found = from_convention(Y, Model("elastic", mix=0), name, 12 * theirs.factor, theirs.mixing.value)
    assert found == pytest.approx({"lam": 12, "mix": mix}, rel=1e-9)


@pytest.mark.parametrize(("ratio", "lam"), [(0, 2), (1, 4)])
def test_the_ends_of_the_l1_ratio_are_those_of_elastic_net(ratio, lam):
    assert from_convention(Y, Model("elastic"), "scikit-learn", 0.1, ratio) == {"lam": lam, "mix": ratio}
