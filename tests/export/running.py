"""Runs scripts for real, many to an interpreter, and compares what they print with the fit."""

import contextlib
import io
import os
import re
import subprocess
import warnings
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product

import numpy as np

from explorer.export.python_script import python_script
from explorer.export.r_script import r_script
from explorer.export.target import target_of
from explorer.model import Model, evaluate, fit
from explorer.tables.design import Design
from explorer.tables.writer import write_csv

KINDS = [{"method": "ridge"}, {"method": "lasso"}, {"method": "elastic", "mix": 0.3}]
MODELS = [
    Model(**kind, penalize_intercept=penalized, scaling=scaling)
    for kind, penalized, scaling in product(KINDS, (False, True), ("raw", "center", "standardize"))
]
RUN_EACH = """
for (folder in list.dirs(recursive = FALSE)) {
  sink(file.path(folder, "output.txt"))
  report <- function(problem) cat(class(problem)[2], ": ", conditionMessage(problem), "\\n", sep = "")
  try(silent = TRUE, withCallingHandlers(
    source(file.path(folder, "fit.R"), new.env(), chdir = TRUE),
    warning = function(problem) { report(problem); invokeRestart("muffleWarning") },
    error = report
  ))
  sink()
}
"""


@dataclass(eq=False)
class Case:
    design: Design
    model: Model
    lam: float

    @cached_property
    def expected(self):
        return fit(self.design.X, self.design.y, self.lam, **asdict(self.model))

    @cached_property
    def target(self):
        return target_of(self.design, self.model, self.lam, self.expected.unique)

    def script(self, writer):
        return writer(self.design, self.model, self.lam, self.expected.unique)


def printed(output):
    return np.array([float(value) for value in re.findall(r"^(?=.{17}  ) *(\S+)  ", output, re.MULTILINE)])


def coefficient_error(case, output):
    """In units of what is allowed: a relative 1e-6, and for a coefficient near zero, 1e-8 of the largest |y|."""
    X, y, expected = case.design.X, case.design.y, case.expected
    sizes, wanted = np.append(1, np.abs(X).max(axis=0)), np.append(expected.intercept, expected.slopes)
    allowed = 1e-6 * np.abs(wanted) * sizes + 1e-8 * (np.abs(y).max() or 1)
    return np.max(np.abs(printed(output) - wanted) * sizes / allowed)


def error(case, output):
    """Above 1 if the script missed the fit, or if the library complained."""
    X, y, expected, found = case.design.X, case.design.y, case.expected, printed(output)
    if len(found) != 1 + X.shape[1] or not np.isfinite(found).all() or re.search("^(warning|error): ", output, re.M):
        return np.inf
    if expected.unique:
        return coefficient_error(case, output)
    got = evaluate(X, y, found[1:], case.lam, found[0], **asdict(case.model))
    # Ten digits are printed, so terms that cancel leave an error of their own.
    allowed = 1e-6 * (np.abs(y).max() or 1) + 1e-9 * np.max(np.abs(X) @ np.abs(expected.slopes))
    return max(
        np.abs(got.fitted - expected.fitted).max() / allowed,
        abs(got.objective - expected.objective) / (1e-6 * expected.objective + len(y) * allowed**2),
    )


def run_python(case, folder):
    (folder / "table.csv").write_bytes(write_csv(case.design.table))
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        exec(case.script(python_script), {})
    return "".join(f"warning: {each.message}\n" for each in caught) + output.getvalue()


def run_r(rscript, cases, root, locale="C.UTF-8"):
    folders = [root / str(number) for number in range(len(cases))]
    for case, folder in zip(cases, folders, strict=True):
        folder.mkdir()
        (folder / "table.csv").write_bytes(write_csv(case.design.table))
        (folder / "fit.R").write_text(case.script(r_script), encoding="ascii")
    subprocess.run([rscript, "-e", RUN_EACH], cwd=root, env=os.environ | {"LC_ALL": locale}, check=True)
    return [(folder / "output.txt").read_text(encoding="utf-8") for folder in folders]
