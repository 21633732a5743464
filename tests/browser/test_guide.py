"""Each link of the teacher's guide opens the same fit as ever, with its charts and controls in sight on a projector."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

import pytest
from pytest import approx

from explorer.session.links import from_query
from tests.browser.harness import PROJECTORS, ROOT

ONE_VIEW = "projector=1&hide=baseline_data_equation_fit_paths_readouts_sentence_tradeoff"


@dataclass(frozen=True)
class Row:
    link: str  # as first published
    fit: str  # the dataset, method, λ and scaling that it opened, always with a free intercept
    charts: str
    controls: tuple[str, ...] = ()  # besides the λ slider
    rss: float | None = None  # if the equation shows


ROWS = {
    "minute 0": Row(
        "?data=cyclists&lam=0&projector=1&hide=baseline_data_paths_scaling_views",
        "cyclists ridge 0 raw",
        "fit tradeoff",
        ("role=button[name='Play']",),
        816.593137,
    ),
    "minute 3": Row("lessons?lesson=price&step=1&projector=1", "three-points ridge 0.5 raw", "lines bars objectives"),
    "minute 6": Row(
        "?data=cyclists&lam=10&projector=1&hide=data_paths_scaling_tradeoff_views",
        "cyclists ridge 10 raw",
        "fit baseline",
        ("role=switch[name='Penalize the intercept']", "text='residual sum'"),
        819.964626,
    ),
    "minute 9": Row(
        f"?data=two-values&lam=2&view=origin&shift=10&{ONE_VIEW}",
        "two-values ridge 2 raw",
        "free penalized",
        ("role=slider[name='Add to every y']",),
    ),
    "minute 12": Row(
        f"?data=feet&method=lasso&lam=20&view=geometry&{ONE_VIEW}",
        "feet lasso 20 standardize",
        "geometry",
        ("role=radiogroup[name='Method']",),
    ),
    "minute 14": Row(
        "?data=diabetes&method=lasso&lam=0&projector=1&hide=baseline_data_fit_tradeoff_views",
        "diabetes lasso 0 standardize",
        "paths",
        ("role=button[name='Next knot']", *(f".slope[data-predictor='{j}']" for j in range(10))),
        1263985.785633,
    ),
    "minute 16": Row("lessons?lesson=why-shrink&step=1&projector=1", "cyclists ridge 0 raw", "errors bundle"),
    "minute 18": Row(
        f"?data=hitters&method=lasso&view=validation&{ONE_VIEW}",
        "hitters lasso 100 standardize",
        "validation",
        ("role=button[name=/^Use the best λ/]",),
    ),
    "elastic net": Row(
        "?data=feet&method=elastic&mix=0.9&lam=20&view=geometry",
        "feet elastic 20 standardize",
        "geometry",
        ("role=slider[name=/^mix/]",),
        127.538552,
    ),
}


def query(link):
    return dict(parse_qsl(urlsplit(link).query))


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
def test_a_published_link_shows_what_its_row_talks_about(new_tab, row):
    tab = new_tab(**PROJECTORS[0]).open(row.link)
    data, method, lam, scaling = row.fit.split()
    if in_lesson := row.link.startswith("lessons"):
        tab.press("Just show me")
    assert tab.readout("lambda") == float(lam)
    assert row.rss is None or tab.readout("rss") == approx(row.rss)
    charts = [f"[data-chart={name}]" for name in row.charts.split()]
    for size in PROJECTORS:
        tab.page.set_viewport_size(size)
        assert tab.out_of_sight("role=slider[name=/lambda/]", *charts, *row.controls) == []
    if in_lesson:
        tab.press("Open in Explore")
    assert query(tab.page.url).items() >= {"data": data, "method": method, "scaling": scaling}.items()
    assert "intercept=free" in tab.page.url


def test_the_guides_present_links_mean_the_same_as_the_published_ones():
    def meaning(link):
        return from_query(query(link)).settings if link.startswith("?") else link

    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    links = re.findall(r"\]\(http://localhost:8501/((?:\?|lessons\?)[^)]*)\)", guide)
    assert [*map(meaning, links)] == [meaning(row.link) for row in ROWS.values()]
