"""One sentence on what is going on, chosen from the fit at each λ, since the obvious one is often false."""

import numpy as np

from explorer.charts.scene import Node, cases, element, live, span
from explorer.charts.study import Study
from explorer.notation import number


def sentence(study: Study, penalized: bool) -> Node:
    path = study.paths[penalized]
    at_zero = "At λ = 0 nothing is charged, so this is least squares, the smallest RSS that any fit can have"
    return element(
        "p.sentence",
        cases((path.lambdas == 0, at_zero), otherwise=_charged(study) if penalized else _free(study)),
        cases(
            (path.unique, "."),
            otherwise="; the fit is not unique, and this one has the smallest Σb² of its equals."
            if study.method == "lasso"
            else "; the fit is not unique, and this is the one that ridge tends to.",
        ),
    )


def _free(study: Study) -> Node:
    path, width = study.paths[False], study.sample.width
    flat = span("the fit is flat at ȳ = ", live(path.charged[:, 0]))
    if not path.penalty[0]:
        return span("With b₀ free and no slope to shrink, λ has nothing to charge: ", flat)
    zeros = width - np.count_nonzero(path.slopes, axis=1)
    if width == 1:
        kept = span(
            "The slope keeps ", live(100 * path.slopes[:, 0] / path.slopes[0, 0]), "% of its least-squares value"
        )
    else:
        kept = span(
            "The slopes keep ", live(100 * path.penalty / path.penalty[0], digits=3), "% of their least-squares size P"
        )
        if study.method == "lasso":
            kept = span(kept, ", with ", live(zeros), f" of {width} exactly zero")
    return cases(
        (zeros == width, span(f"{'The' if width == 1 else 'Every'} slope is exactly zero and b₀ is free, so ", flat)),
        otherwise=span(kept, "; b₀ is free, so the residuals still sum to zero"),
    )


def _charged(study: Study) -> Node:
    free, charged = (path.charged[:, 0] for path in study.paths)
    gap = study.paths[True].residual_sum / len(study.sample.data)
    start = span(" from its free value of ", live(free))
    move = cases(
        (np.isclose(charged, free, rtol=1e-12, atol=0), span("leaves it at ", live(free))),
        (charged == 0, span("takes it", start, " to exactly zero")),
        otherwise=span("pulls it ", live(np.abs(free - charged)), " towards zero,", start, " to ", live(charged)),
    )
    # Always nearer zero than the free b0 at the same λ, but not always than least squares'.
    least_squares = f"least squares' {number(charged[0])}"
    surprise = cases(
        (charged * charged[0] < 0, f" (across zero from {least_squares})"),
        (np.abs(charged) > abs(charged[0]) * (1 + 1e-9), f" (further from zero than {least_squares})"),
    )
    side = cases((gap > 0, " below"), otherwise=" above")
    miss = span(", so the fit averages ", live(np.abs(gap)), side, " the data")
    return span("Charging b₀ ", move, surprise, cases((gap != 0, miss)))
