"""A Python script that reproduces a fit from the downloaded table."""

from collections.abc import Sequence

from explorer.export.loading import Loading
from explorer.export.recipe import Recipe
from explorer.export.source import ESCAPED, MOST_NAMES, heading, lines, listing, literal, quoted, script
from explorer.model import Model
from explorer.notation import runs
from explorer.tables.design import Design

_ENCODE = '''
def encode(column):
    """One 0/1 column for two levels of text, and otherwise one for each level."""
    if column.name not in text:
        return column
    indicators = pd.get_dummies(column, prefix=column.name, prefix_sep=": ")
    return indicators.iloc[:, 1:] if indicators.shape[1] == 2 else indicators
'''

_EXACT_LASSO = '''
def lasso(Z, y, lam):
    """Solve exactly: on these columns scikit-learn's Lasso would stop short."""
    R = np.linalg.qr(np.column_stack([Z, y]), mode="r")  # the same RSS from fewer rows
    Z, y = R[:, :-1], R[:, -1]
    norms = np.linalg.norm(Z, axis=0)
    b = np.zeros(len(norms))
    for _ in range(100 * len(b)):
        # Bring in the column whose pull on RSS most exceeds lam, if there is one.
        pull = 2 * Z.T @ (y - Z @ b)
        rounding = 1e-14 * norms * (np.linalg.norm(y) + norms @ abs(b))
        excess = np.where(b == 0, abs(pull) - lam - rounding, 0)
        if excess.max() <= 0:
            return b
        signs = np.sign(b)
        signs[excess.argmax()] = np.sign(pull[excess.argmax()])
        # Head for the minimum with these signs, dropping any b that reaches zero.
        while (on := np.flatnonzero(signs)).size:
            R = np.linalg.qr(np.vstack([Z[:, on], np.diag(1e-12 * norms[on])]), mode="r")
            downhill = Z[:, on].T @ (y - Z @ b) - lam / 2 * signs[on]
            step = np.linalg.solve(R, np.linalg.solve(R.T, downhill))
            crossing = (b[on] + step) * signs[on] < 0
            if not crossing.any():
                b[on] += step
                break
            room = -b[on][crossing] / step[crossing]
            b[on] += room.min() * step
            first = on[crossing][room.argmin()]
            b[first] = signs[first] = 0
    raise RuntimeError("The lasso did not converge.")
'''


def python_script(design: Design, model: Model, lam: float, unique: bool) -> str:
    """Reads "table.csv" and prints the intercept and slopes in the original units."""
    recipe = Recipe(design, model, lam)
    if not design.terms:
        estimator, steps = "", [_intercept_alone(model)]
    elif lam > 0 and (recipe.plain_svd_suffices if model.method == "ridge" else recipe.descent_suffices):
        estimator, steps = model.method.capitalize(), _steps(recipe, model, _by_sklearn(model))
    else:
        centred = recipe.without_library()
        estimator, steps = "", _steps(recipe, centred, _by_algebra(recipe, centred))
        if model.method == "lasso" and lam > 0:
            steps.insert(0, _EXACT_LASSO)
    body = script(f"lam = {literal(lam)}", *_read(Loading(design)), *steps)
    imports = lines(
        "np." in body and "import numpy as np",
        "import pandas as pd",
        estimator and f"from sklearn.linear_model import {estimator}",
    )
    return script(heading(model, unique), imports, body.rstrip())


def _read(loading: Loading) -> list[str]:
    design = loading.design
    options = ['"table.csv"']
    if loading.text or loading.mistyped:
        options += ["dtype=str", "keep_default_na=False", 'na_values=[""]']
    if loading.misleading_rows:
        options += ["skip_blank_lines=False"]
    name = design.response_name
    choose = lines(
        listing("table = pd.read_csv(", options, ")", indent=4),
        f"response = {quoted(name) if loading.by_name else f'table.columns[{design.response}]'}",
        _columns("predictors", design.predictors, loading),
        _columns("text", loading.text, loading),
        _columns("mistyped", loading.mistyped, loading),
    )
    used = "[response, *predictors]" if design.predictors else "[response]"
    clean = lines(
        bool(loading.misleading_rows)
        and "# These rows hold a typo that could pass for a number.\n"
        + listing("table = table.drop(index=[", map(str, loading.misleading_rows), "])", indent=4),
        bool(loading.mistyped) and 'table[mistyped] = table[mistyped].apply(pd.to_numeric, errors="coerce")',
        bool(design.left_out) and f"table = table.dropna(subset={used})",
        loading.escaped_levels
        and "# Remove the apostrophes that keep a spreadsheet from running text as a formula.\n"
        f'table[text] = table[text].replace({quoted(ESCAPED, ascii_only=True)}, r"\\1", regex=True)',
    )
    y = "y = table[response].astype(float).to_numpy()"
    if loading.text:
        x = "X = pd.concat([encode(table[name]) for name in predictors], axis=1).astype(float)"
        return [lines(choose, clean), _ENCODE, lines(x, y)]
    return [lines(choose, clean, bool(design.predictors) and "X = table[predictors].astype(float)", y)]


def _columns(variable: str, positions: Sequence[int], loading: Loading) -> str:
    if not positions:
        return ""
    if loading.by_name and len(positions) <= MOST_NAMES:
        names = loading.design.table.names
        return listing(f"{variable} = [", (quoted(names[index]) for index in positions), "]", indent=4)
    spans = (f"{run.start}:{run.stop}" if len(run) > 1 else str(run.start) for run in runs(positions))
    return listing(f"{variable} = table.columns[np.r_[", spans, "]]", indent=4)


def _intercept_alone(model: Model) -> str:
    if not model.penalize_intercept:
        intercept = "y.mean()"
    elif model.method == "ridge":
        intercept = "y.sum() / (len(y) + lam)"
    else:
        intercept = "np.sign(y.mean()) * max(abs(y.mean()) - lam / (2 * len(y)), 0)"
    return lines(f"intercept = {intercept}", 'print(f"{intercept:17.10g}  (intercept)")')


def _steps(recipe: Recipe, model: Model, solve: str) -> list[str]:
    """Scale X into Z, let `solve` find b0 and b, and report them in the original units."""
    centred, standardized = model.scaling != "raw", model.scaling == "standardize"
    constants = recipe.constant_predictors and (centred or not model.penalize_intercept)
    scaled = standardized or constants
    z = "(X - center) / scale" if centred and scaled else "X - center" if centred else "X / scale" if scaled else "X"
    spread = "X.std(ddof=0)" if standardized else "1"
    prepare = lines(
        centred and "center = X.mean()",
        constants and "constant = X.max() - X.min() <= 1e-13 * X.abs().max()",
        constants and f"scale = np.where(constant, np.inf, {spread})  # a constant gets no slope",
        standardized and not constants and f"scale = {spread}",
        f"Z = {z if z == 'X' else f'({z})'}.to_numpy()",
        model.penalize_intercept and "Z = np.column_stack([np.ones(len(y)), Z])  # the intercept is one more column",
    )
    slopes, intercept = "slopes" if scaled else "b", "intercept" if centred else "b0"
    restore = lines(
        (centred or scaled) and "# Back to the original units.",
        scaled and "slopes = b / scale",
        centred and f"intercept = b0 - center @ {slopes}",
        f'for name, value in zip(["(intercept)", *X.columns], [{intercept}, *{slopes}]):',
        '    print(f"{value:17.10g}  {name}")',
    )
    return [prepare, solve, restore]


def _by_sklearn(model: Model) -> str:
    if model.method == "ridge":
        estimator, options = "Ridge", ["alpha=lam", 'solver="svd"']
    else:
        estimator, options = "Lasso", ["alpha=lam / (2 * len(y))", "tol=1e-12", "max_iter=10_000_000"]
    if model.penalize_intercept:
        options.append("fit_intercept=False")
    coefficients = "fit.coef_[0], fit.coef_[1:]" if model.penalize_intercept else "fit.intercept_, fit.coef_"
    return lines(
        model.method == "lasso" and "# Lasso divides RSS by 2n, and by default stops well before the minimum.",
        listing(f"fit = {estimator}(", options, ").fit(Z, y)", indent=4),
        f"b0, b = {coefficients}",
    )


def _by_algebra(recipe: Recipe, model: Model) -> str:
    target, factor = ("y", "y") if model.penalize_intercept else ("y - b0", "(y - b0)")
    if recipe.lam == 0:
        solve = lines("# With lam = 0 this is least squares.", f"b = np.linalg.lstsq(Z, {target}, rcond=1e-10)[0]")
    elif model.method == "lasso":
        solve = f"b = lasso(Z, {target}, lam)"
    elif recipe.needs_truncation:
        solve = lines(
            "# The columns are collinear, so drop the singular values that are only rounding.",
            "U, d, Vt = np.linalg.svd(Z, full_matrices=False)",
            "gain = np.where(d > 1e-10 * d[0], d / (d**2 + lam), 0)",
            f"b = Vt.T @ (gain * (U.T @ {factor}))",
        )
    else:
        solve = lines(
            "# Ridge is least squares with an extra row for each b. QR copes with these units.",
            "Q, R = np.linalg.qr(np.vstack([Z, np.sqrt(lam) * np.eye(Z.shape[1])]))",
            f"b = np.linalg.solve(R, Q[: len(y)].T @ {factor})",
        )
    if model.penalize_intercept:
        return lines(solve, "b0, b = b[0], b[1:]")
    return lines("b0 = y.mean()  # the best free intercept, since Z is centred", solve)
