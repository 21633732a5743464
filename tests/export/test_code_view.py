"""The page says what the scripts' own headings say."""

from dataclasses import replace

import pytest

from explorer.charts.paths import Paths, Problem
from explorer.export.python_script import python_script
from explorer.export.r_script import r_script
from explorer.tables.datasets import opening
from explorer.views.code import converter, scene, scripts
from tests.export.designs import bundled
from tests.export.running import Case


@pytest.mark.parametrize(
    ("key", "changes", "said"),
    [
        ("penguins", {"method": "lasso"}, ["Each script prints the same coefficients"]),
        ("penguins", {"method": "lasso", "penalized": True, "scaling": "raw"}, ["may print other coefficients"]),
        ("penguins", {"lam": 0}, ["may print other coefficients"]),
        ("longley", {"method": "lasso", "penalized": True, "scaling": "raw"}, ["Each script may not reach"]),
        ("penguins", {"lam": 1e-3}, ["The Python script prints the same", "The R script may not reach"]),
    ],
)
def test_the_introduction_gives_the_verdict(key, changes, said):
    settings, design = replace(opening(key), **changes), bundled(key)
    paths = Paths(Problem(design), replace(settings.model, penalize_intercept=False), (settings.lam,))
    content = scripts(paths, settings)
    assert [words for words in said if words not in content.introduction] == []
    assert ("same coefficients" in content.introduction) == ("prints the same" in said[0])
    case = Case(design, settings.model, settings.lam)
    assert [script.text for script in content.scripts] == [case.script(python_script), case.script(r_script)]


def test_the_elastic_net_shows_and_converts_with_its_mix():
    settings = replace(opening("diabetes"), method="elastic", mix=0.4)
    paths = Paths(Problem(bundled("diabetes")), settings.model)
    shown = str(scene(paths, settings))
    assert "l1_ratio = mix/(2 − mix)" in shown and "'0.25'" in shown
    assert converter(paths, settings).change(settings, "scikit-learn", 0.8) == {"lam": pytest.approx(442)}
