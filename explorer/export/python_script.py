"""A scikit-learn script that reproduces a fit from the downloaded table."""

from collections.abc import Sequence

from explorer.export.loading import Loading
from explorer.export.source import ESCAPED, MOST_NAMES, caution, heading, lines, listing, parameters, quoted, script
from explorer.export.target import Target, target_of
from explorer.export.verdict import Verdict, sklearn_verdict
from explorer.model import Model
from explorer.notation import runs
from explorer.tables.design import Design

_ENCODE = '''
def encode(column):
    """One 0/1 column for two levels of text, or else one for each level."""
    if column.name not in text:
        return column
    indicators = pd.get_dummies(column, prefix=column.name, prefix_sep=": ")
    return indicators.iloc[:, 1:] if indicators.shape[1] == 2 else indicators
'''


def python_script(design: Design, model: Model, lam: float, unique: bool) -> str:
    """The same fit in scikit-learn.

    Parameters
    ----------
    design : Design
        The table and its chosen columns. The script reads the table's download, "table.csv".
    model : Model
    lam : float
    unique : bool
        The fit's `unique`. The script's heading says so if it is not, or if the library may not reach the fit.

    Returns
    -------
    Source text that prints the intercept and the slopes in the original units.

    Examples
    --------
    >>> from explorer.tables.datasets import load
    >>> from explorer.tables.design import encode
    >>> design = encode(load("cyclists"), response=1, predictors=(0,))
    >>> print(python_script(design, Model("lasso"), lam=10, unique=True).splitlines()[0])
    # Install once: pip install numpy pandas scikit-learn
    """
    target = target_of(design, model, lam, unique)
    return python_source(target, sklearn_verdict(target))


def python_source(target: Target, verdict: Verdict) -> str:
    """`python_script`, for a caller that has the verdict already."""
    estimator = "" if target.flat else target.calls.sklearn.function if target.lam else "LinearRegression"
    if estimator:
        steps = [_scale(target), _fit(target, estimator), _restore(target)]
    else:
        steps = [
            "# Nothing varies with y, so its mean is the whole fit.\nintercept, slopes = y.mean(), [0] * X.shape[1]"
        ]
    body = script(parameters(target, "="), *_read(Loading(target.design)), *steps, _report(verdict))
    imports = lines(
        "np." in body and "import numpy as np",
        "import pandas as pd",
        estimator and f"from sklearn.linear_model import {estimator}",
    )
    return script(heading(target, verdict, "pip install numpy pandas scikit-learn"), imports, body.rstrip())


def _read(loading: Loading) -> list[str]:
    design = loading.design
    options = ['"table.csv"']
    if loading.text or loading.mistyped:
        options += ["dtype=str", "keep_default_na=False", 'na_values=[""]']
    if loading.misleading_rows:
        options += ["skip_blank_lines=False"]
    choose = lines(
        listing("table = pd.read_csv(", options, ")", indent=4),
        _rename(loading),
        f"response = {quoted(design.response_name)}",
        _columns("predictors", design.predictors, loading) or "predictors = []",
        _columns("text", loading.text, loading),
        _columns("mistyped", loading.mistyped, loading),
    )
    clean = lines(
        bool(loading.misleading_rows)
        and "# These rows hold a typo that could pass for a number.\n"
        + listing("table = table.drop(index=[", map(str, loading.misleading_rows), "])", indent=4),
        bool(loading.mistyped) and 'table[mistyped] = table[mistyped].apply(pd.to_numeric, errors="coerce")',
        loading.incomplete and "table = table.dropna(subset=[response, *predictors])",
        loading.escaped_levels
        and "# Remove the apostrophes that keep a spreadsheet from running text as a formula.\n"
        f'table[text] = table[text].replace({quoted(ESCAPED, ascii_only=True)}, r"\\1", regex=True)',
    )
    y = "y = table[response].astype(float).to_numpy()"
    if loading.text:
        x = "X = pd.concat([encode(table[name]) for name in predictors], axis=1)\nX = X.astype(float)"
        return [lines(choose, clean), _ENCODE, lines(x, y)]
    return [lines(choose, clean, "X = table[predictors].astype(float)", y)]


def _rename(loading: Loading) -> str:
    if not loading.renamed:
        return ""
    names = (f"table.columns[{at}]: {quoted(name)}" for at, name in loading.renamed.items())
    return lines(
        "# The file spells these names differently, to keep a spreadsheet safe.",
        listing("table = table.rename(columns={", names, "})", indent=4),
    )


def _columns(variable: str, positions: Sequence[int], loading: Loading) -> str:
    if not positions:
        return ""
    if len(positions) <= MOST_NAMES:
        names = loading.design.table.names
        return listing(f"{variable} = [", (quoted(names[index]) for index in positions), "]", indent=4)
    spans = (f"{run.start}:{run.stop}" if len(run) > 1 else str(run.start) for run in runs(positions))
    return listing(f"{variable} = table.columns[np.r_[", spans, "]]", indent=4)


def _scale(target: Target) -> str:
    centred, constants = target.centred, target.idle_constants
    spread = "X.std(ddof=0)" if target.standardized else "1"
    z = "(X - center)" if centred else "X"
    if target.standardized or constants:
        z = f"({z} / scale)"
    return lines(
        centred and "center = X.mean()",
        constants and "constant = X.max() - X.min() <= 1e-13 * X.abs().max()",
        constants and f"scale = np.where(constant, np.inf, {spread})  # a constant gets no slope",
        target.standardized and not constants and f"scale = {spread}",
        f"Z = {z}.to_numpy()",
        target.model.penalize_intercept
        and "# scikit-learn never penalizes its own intercept, so fit a column of ones.\n"
        "Z = np.column_stack([np.ones(len(y)), Z])",
    )


def _fit(target: Target, estimator: str) -> str:
    if not target.lam:
        return f"fit = {estimator}().fit(Z, y)"
    call, descends = target.calls.sklearn, target.model.penalty.sparse
    options = dict(option.split("=") for option in call.accuracy)
    if descends:
        options["max_iter"] = f"{target.sweeps:_}"
    if descends and target.long:
        options["precompute"] = "True"
    if target.model.penalize_intercept:
        options["fit_intercept"] = "False"
    arguments = {argument.name: argument.code for argument in call.arguments} | options
    return lines(
        "n" in call.variables and f"# {estimator} divides RSS by 2n, and by default stops short of the minimum.",
        "n" in call.variables and "n = len(y)",
        listing(f"fit = {estimator}(", map("=".join, arguments.items()), ").fit(Z, y)", indent=4),
    )


def _restore(target: Target) -> str:
    found = "fit.coef_[0], fit.coef_[1:]" if target.model.penalize_intercept else "fit.intercept_, fit.coef_"
    scaled = target.standardized or target.idle_constants
    return lines(
        f"intercept, slopes = {found}",
        (target.centred or scaled) and "# Back to the original units.",
        scaled and "slopes = slopes / scale",
        target.centred and "intercept = intercept - center @ slopes",
    )


def _report(verdict: Verdict) -> str:
    return lines(
        caution(verdict) and f"print({caution(verdict)})",
        'for name, value in zip(["(intercept)", *X.columns], [intercept, *slopes]):',
        '    print(f"{value + 0:17.10g}  {name}")  # + 0 turns -0 into 0',
    )
