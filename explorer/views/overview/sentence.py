"""One sentence on what is going on, chosen from the fit at each λ, since the obvious one is often false."""

import numpy as np

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, cases, element, live, span
from explorer.model.precision import SAME_RESULT, SAME_VALUE
from explorer.notation import number


def sentence(paths: Paths, penalized: bool) -> Node:
    path = paths[penalized]
    at_zero = "At λ = 0 the penalty has no weight, so this is least squares, the smallest RSS that any fit can have"
    at_first = f"This is the smallest λ that can be verified: below it, {paths.cause}" if path.lambdas[0] else at_zero
    return element(
        "p.sentence",
        cases((path.lambdas == path.lambdas[0], at_first), otherwise=_penalized(paths) if penalized else _free(paths)),
        cases((path.unique, "."), otherwise=f"; the fit is not unique, and {paths.model.penalty.tie_rule}."),
    )


def _free(paths: Paths) -> Node:
    path, width = paths[False], paths.problem.width
    flat = span("the fit is flat at ȳ = ", live(path.scaled[:, 0]))
    if not path.penalty[0]:
        return span("With b₀ free and no slope to shrink, λ has nothing to act on: ", flat)
    of_first = "% of its value at the smallest λ" if path.lambdas[0] else "% of its least-squares value"
    zeros = width - np.count_nonzero(path.slopes, axis=1)
    if width == 1:
        kept = span("The slope keeps ", live(100 * path.slopes[:, 0] / path.slopes[0, 0]), of_first)
    else:
        kept = span("P is ", live(100 * path.penalty / path.penalty[0], digits=3), of_first)
        if paths.model.penalty.sparse:
            kept = span(kept, ", with ", live(zeros), f" of {width} slopes exactly zero")
    return cases(
        (zeros == width, span(f"{'The' if width == 1 else 'Every'} slope is exactly zero and b₀ is free, so ", flat)),
        otherwise=span(kept, "; b₀ is free, so the residuals still sum to zero"),
    )


def _penalized(paths: Paths) -> Node:
    free, penalized = (path.scaled[:, 0] for path in paths)
    gap = paths[True].residual_sum / len(paths.problem.data)
    start = span(" from its free value of ", live(free))
    move = cases(
        (np.isclose(penalized, free, rtol=SAME_VALUE, atol=0), span("stays at ", live(free))),
        (penalized == 0, span("goes", start, " to exactly zero")),
        otherwise=span("moves ", live(np.abs(free - penalized)), " towards zero,", start, " to ", live(penalized)),
    )
    # Always nearer zero than the free one at the same λ, but not always than least squares'.
    first = (
        f"its {number(penalized[0])} at the smallest λ"
        if paths.lambdas[0]
        else f"least squares' {number(penalized[0])}"
    )
    surprise = cases(
        (penalized * penalized[0] < 0, f" (across zero from {first})"),
        (np.abs(penalized) > abs(penalized[0]) * (1 + SAME_RESULT), f" (further from zero than {first})"),
    )
    side = cases((gap > 0, " too low"), otherwise=" too high")
    miss = span(", so the fit averages ", live(np.abs(gap)), side)
    subject = "the baseline" if paths.centred else "b₀"
    return span(f"Penalized, {subject} ", move, surprise, cases((gap != 0, miss)))
