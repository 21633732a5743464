"""Why P never rises and RSS never falls, with live numbers."""

import numpy as np

from explorer.charts.curves import tradeoff_chart
from explorer.charts.layout import aside, stacked, with_panel
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, span
from explorer.settings import Settings
from explorer.views.view import View

_FIRST_LAMBDA = 1.0


def scene(paths: Paths, settings: Settings) -> Node:
    path, lambdas = paths[settings.penalized], paths.lambdas
    first = path.at(_FIRST_LAMBDA)
    lam1, rss1, p1 = (np.full(len(lambdas), value) for value in (first.lam, first.rss, first.penalty))

    def score(rss: np.ndarray, lam: np.ndarray, p: np.ndarray) -> Node:
        parts = element("span.rss", live(rss)), " + ", live(lam), " × ", element("span.penalty", live(p))
        return span(*parts, " = ", element("strong", live(rss + lam * p)))

    def step(claim: str, *numbers: Node) -> Node:
        return element("div", aside(claim), element("p", *numbers))

    product = np.where(lambdas == first.lam, 0, (lambdas - lam1) * (p1 - path.penalty))
    steps = (
        element("p", "Fit 1 is the best at λ₁ = ", live(lam1), ". Fit 2 is the best at your λ₂ = ", live(lambdas), "."),
        step(
            "At λ₁, fit 1 is at least as good: RSS₁ + λ₁P₁ ≤ RSS₂ + λ₁P₂",
            score(rss1, lam1, p1),
            " ≤ ",
            score(path.rss, lam1, path.penalty),
        ),
        step(
            "At λ₂, fit 2 is at least as good: RSS₂ + λ₂P₂ ≤ RSS₁ + λ₂P₁",
            score(path.rss, lambdas, path.penalty),
            " ≤ ",
            score(rss1, lambdas, p1),
        ),
        step(
            "Add the two, and RSS cancels: (λ₂ − λ₁)(P₁ − P₂) ≥ 0",
            "(",
            live(lambdas),
            " − ",
            live(lam1),
            ") × (",
            live(p1),
            " − ",
            live(path.penalty),
            ") = ",
            element("strong", live(product)),
        ),
    )
    return stacked(with_panel(tradeoff_chart(paths, settings.penalized), *steps))


VIEW = View("Why P never rises", ("penalized",), scene)
