"""Counts how often a verdict is wrong, either way: `python -m tests.export.survey bundled|awkward|SEED`."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from explorer.charts.paths import Problem
from explorer.errors import FitError
from explorer.export.verdict import glmnet_verdict, sklearn_verdict
from explorer.tables.datasets import DATASETS
from tests.export.designs import AWKWARD, bundled, random_design
from tests.export.running import MODELS, Case, error, run_python, run_r


def along_slider(design, model, shares):
    stops = Problem(design).grid(model)[1:]
    return [float(stops[round(share * (len(stops) - 1))]) for share in shares]


def cases(which):
    if which.isdigit():
        rng = np.random.default_rng(int(which))
        for number in range(300):
            design = random_design(rng)
            for model in rng.choice(MODELS, 3):
                model = replace(model, mix=model.mix and rng.choice([0.01, 0.5, 0.9, 0.999]))
                lam = 0 if rng.random() < 0.1 else along_slider(design, model, [rng.random()])[0]
                yield f"table {number}", Case(design, model, lam)
        return
    for name, design in (AWKWARD if which == "awkward" else {key: bundled(key) for key in DATASETS}).items():
        for model in MODELS:
            usual = DATASETS[name].lam if name in DATASETS else 0.7
            for lam in (0, usual, *along_slider(design, model, (0, 0.25, 0.5, 0.75))):
                yield name, Case(design, model, lam)


def is_shown(named):
    """A fit that the explorer refuses has no script."""
    name, case = named
    try:
        return bool(case.expected and case.target)
    except FitError:
        print("No fit:", name, case.model, case.lam)
        return False


def survey(which):
    """The library, the table's name, the case, its verdict and what its script printed."""
    names, chosen = zip(*filter(is_shown, cases(which)), strict=True)
    with TemporaryDirectory() as folder:
        for name, case, output in zip(names, chosen, run_r("Rscript", chosen, Path(folder)), strict=True):
            yield "glmnet", name, case, glmnet_verdict(case.target), output
            yield "scikit-learn", name, case, sklearn_verdict(case.target), run_python(case, Path(folder))


if __name__ == "__main__":
    counts = Counter()
    for library, name, case, verdict, output in survey(sys.argv[1]):
        missed = error(case, output) > 1
        counts[library, "doubted" if verdict.doubt else "promised", "missed" if missed else "reached"] += 1
        if missed and not verdict.doubt:
            print("Wrong promise:", library, name, case.model, case.lam)
    for outcome, count in sorted(counts.items()):
        print(f"{count:6}", *outcome)
