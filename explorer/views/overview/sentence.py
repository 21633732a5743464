"""One sentence on what λ is doing, chosen from the fit at each stop, since the obvious one is often false."""

import numpy as np

from explorer.charts.paths import Paths
from explorer.charts.phrases import alike, percent
from explorer.charts.scene import Node, cases, element, live, span
from explorer.model.precision import SAME_RESULT
from explorer.notation import number

_WIDE_NUMBER = "0,000,000"


def sentence(paths: Paths, penalized: bool) -> Node:
    """It keeps room for its longest form with either intercept setting, so that the charts keep their height."""
    both = [_sentence(paths, each) for each in (False, True)]
    return element("p.sentence", both[penalized], data_longest=max(map(_longest, both), key=len))


def _sentence(paths: Paths, penalized: bool) -> Node:
    path = paths[penalized]
    at_zero = "At λ = 0 the penalty counts for nothing, so this is least squares: the closest fit to the data"
    at_first = f"This is the smallest λ that can be verified: below it, {paths.cause}" if path.lambdas[0] else at_zero
    return span(
        cases((path.lambdas == path.lambdas[0], at_first), otherwise=_penalized(paths) if penalized else _free(paths)),
        cases((path.unique, "."), otherwise=f". The fit is not unique, and {paths.model.penalty.tie_rule}."),
    )


def _free(paths: Paths) -> Node:
    path, width = paths[False], paths.problem.width
    mean = "the fit just predicts the mean, ȳ"
    if not path.penalty[0]:
        return f"With no slope to shrink and a free intercept, λ changes nothing: {mean}"
    first = "{} at the smallest λ" if path.lambdas[0] else "least-squares {}"
    zeros = width - np.count_nonzero(path.slopes, axis=1)
    if width == 1:
        kept = percent(path.slopes[:, 0] / path.slopes[0, 0])
        shrunk = span("The penalty flattens the line, which keeps ", kept, f" of its {first.format('slope')}")
    else:
        kept = percent(path.penalty / path.penalty[0])
        shrunk = span("The penalty shrinks the slopes, until P is ", kept, " of its ")
        are = cases((zeros == 1, "is"), otherwise="are")
        dropped = span(", and ", live(zeros), f" of the {width:,} ", are, " exactly zero")
        shrunk = span(shrunk, first.format("value"), cases(((zeros > 0) & paths.model.penalty.sparse, dropped)))
    flat = f"The penalty has taken {'the' if width == 1 else 'every'} slope to exactly zero, so {mean}"
    return cases((zeros == width, flat), otherwise=shrunk)


def _penalized(paths: Paths) -> Node:
    free, penalized = (path.scaled[:, 0] for path in paths)
    subject = "the baseline" if paths.centred else "b₀"
    gap = paths[True].residual_sum / len(paths.problem.data)
    pulled = span(
        f"The penalty pulls {subject} from its free value of ",
        live(free),
        cases((penalized == 0, " to exactly zero"), otherwise=" towards zero"),
        ", so the fit runs ",
        live(np.abs(gap)),
        cases((gap > 0, " too low on average"), otherwise=" too high on average"),
    )
    # Always nearer zero than the free one at the same λ, but not always than least squares'.
    first = f"its {number(penalized[0])} at the smallest λ"
    if not paths.lambdas[0]:
        first = f"least squares' {number(penalized[0])}"
    grown = (np.abs(penalized) > abs(penalized[0]) * (1 + SAME_RESULT)) & ~alike(penalized, penalized[0])
    surprise = cases(
        (penalized * penalized[0] < 0, f". It is across zero from {first}"),
        (grown, f". It is further from zero than {first}"),
    )
    return cases(
        (free == 0, f"The penalty includes {subject}, but at this λ that would be zero anyway"),
        (alike(free, penalized) | (gap == 0), f"The penalty includes {subject}, but at this λ it barely moves it"),
        otherwise=span(pulled, surprise),
    )


def _longest(node: Node) -> str:
    if isinstance(node, str):
        return node
    if node["kind"] == "number":
        return _WIDE_NUMBER
    parts = [_longest(child) for child in node["children"]]
    return max(parts, key=len) if node["kind"] == "cases" else "".join(parts)
