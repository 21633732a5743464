"""Live numbers in plain English, for sentences that must read well at every λ."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts.scene import Node, cases, live, span
from explorer.model.precision import SAME_VALUE, Flags


def percent(shares: ArrayLike) -> Node:
    """Shares that are not negative, such as "40%", "99.9%" or "less than 0.1%". Only 0 is "0%", and only 1 "100%"."""
    percents = 100 * np.asarray(shares, dtype=float)
    gap = np.abs(percents - 100)
    return cases(
        (gap <= 100 * SAME_VALUE, "100%"),
        ((percents > 0) & (percents < 0.1), "less than 0.1%"),
        ((percents < 100) & (gap < 0.006), "more than 99.99%"),
        ((percents > 100) & (gap < 0.6), "just over 100%"),
        (gap < 0.06, span(live(percents, digits=4), "%")),
        (gap < 0.6, span(live(percents, digits=3), "%")),
        otherwise=span(live(percents, digits=2), "%"),
    )


def alike(first: ArrayLike, second: ArrayLike, digits: int = 4) -> Flags:
    """Where two numbers differ by less than the last digit that the page writes of them."""
    size = np.maximum(np.abs(first), np.abs(second))
    last = 10.0 ** (np.floor(np.log10(np.where(size > 0, size, 1))) + 1 - digits)
    return np.asarray(np.abs(np.subtract(first, second)) < np.where(size < 1e9, np.minimum(last, 1), last))


def change(before: ArrayLike, after: ArrayLike) -> Node:
    """What a number does: "rises from 3 to 5", "falls from 5 to 3", "barely moves from 3" or "stays at 3"."""
    old, new = np.broadcast_arrays(before, after)
    return cases(
        (np.isclose(old, new, rtol=SAME_VALUE, atol=0), span("stays at ", live(old))),
        (alike(old, new), span("barely moves from ", live(old))),
        otherwise=span(cases((new > old, "rises"), otherwise="falls"), " from ", live(old), " to ", live(new)),
    )
