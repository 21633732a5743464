"""Why P never rises and RSS never falls, with live numbers."""

import numpy as np

from explorer.charts.curves import tradeoff_chart
from explorer.charts.scene import Node, element, live, span
from explorer.charts.study import Study
from explorer.charts.views.layout import aside, side_by_side, view
from explorer.settings import Settings

_FIRST_LAMBDA = 1.0


def argument(study: Study, settings: Settings) -> Node:
    path, lambdas = study.paths[settings.penalized], study.lambdas
    first = path.at(_FIRST_LAMBDA)
    lam1, rss1, size1 = (np.full(len(lambdas), value) for value in (first.lam, first.rss, first.penalty))

    def score(rss: np.ndarray, lam: np.ndarray, size: np.ndarray) -> Node:
        parts = element("span.rss", live(rss)), " + ", live(lam), " × ", element("span.penalty", live(size))
        return span(*parts, " = ", element("strong", live(rss + lam * size)))

    def step(claim: str, *numbers: Node) -> Node:
        return element("div", aside(claim), element("p", *numbers))

    product = np.where(lambdas == first.lam, 0, (lambdas - lam1) * (size1 - path.penalty))
    steps = element(
        "div.view.beside",
        element("p", "Fit 1 is the best at λ₁ = ", live(lam1), ". Fit 2 is the best at your λ₂ = ", live(lambdas), "."),
        step(
            "At λ₁, fit 1 is at least as good: RSS₁ + λ₁P₁ ≤ RSS₂ + λ₁P₂",
            score(rss1, lam1, size1),
            " ≤ ",
            score(path.rss, lam1, path.penalty),
        ),
        step(
            "At λ₂, fit 2 is at least as good: RSS₂ + λ₂P₂ ≤ RSS₁ + λ₂P₁",
            score(path.rss, lambdas, path.penalty),
            " ≤ ",
            score(rss1, lambdas, size1),
        ),
        step(
            "Add the two, and RSS cancels: (λ₂ − λ₁)(P₁ − P₂) ≥ 0",
            "(",
            live(lambdas),
            " − ",
            live(lam1),
            ") × (",
            live(size1),
            " − ",
            live(path.penalty),
            ") = ",
            element("strong", live(product)),
        ),
    )
    return view(side_by_side(tradeoff_chart(study, settings.penalized), steps))
