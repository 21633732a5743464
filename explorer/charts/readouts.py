"""The objective written out, and the table of live numbers."""

import numpy as np

from explorer.charts.axes import shorten
from explorer.charts.scene import Node, element, live, scrolling, span, table, word
from explorer.charts.study import Study
from explorer.model import Floats
from explorer.notation import subscript

_WRITTEN_OUT = 3  # slopes in the equation
_LISTED, _RANKED = 30, 14  # slopes in the table: all of them, or the largest if there are more


def equation(study: Study, penalized: bool, tagged: bool) -> Node:
    """Q = RSS + λ·(…), each symbol over its value. `tagged` when these numbers stand in for the readouts."""
    path, ridge = study.paths[penalized], study.method == "ridge"

    def term(idea: str, symbol: str, value: Node) -> Node:
        return element(f"span.term.{idea}", element("span.symbol", symbol), element("span.value", value))

    def charged(j: int, idea: str) -> Node:
        name, value = f"b{subscript(j)}", live(path.charged[:, j], bracket=ridge)
        return term(idea, f"{name}²", span(value, "²")) if ridge else term(idea, f"|{name}|", span("|", value, "|"))

    def sign(text: str) -> Node:
        return element("span.sign", text)

    width = study.sample.width
    shown = sorted(study.prominent[: width if width <= _WRITTEN_OUT else _WRITTEN_OUT - 1])
    terms = [charged(0, "penalized.joined")] * penalized + [charged(j + 1, "penalty") for j in shown]
    if others := study.prominent[len(shown) :]:
        size = path.model.cost(path.charged[:, 1:][:, others]).sum(axis=1)
        terms.append(term("penalty", f"the other {len(others)}", live(size)))
    summed = [node for each in terms or [term("penalty", "no slopes", "0")] for node in (sign("+"), each)][1:]
    outside = term("free.outside", "b₀ is free", live(path.charged[:, 0]))
    return element(
        "div.equation",
        term("objective", "objective Q", live(path.objective, "objective" if tagged else None)),
        sign("="),
        term("rss", "RSS", live(path.rss, "rss" if tagged else None)),
        sign("+"),
        term("price", "λ", live(path.lambdas, "lambda" if tagged else None, digits=6)),
        sign("×"),
        element("span.charged", sign("("), *summed, sign(")")),
        None if penalized else outside,
        role="group",
        aria_label="The objective, in the charged coefficients",
    )


def readouts(study: Study, penalized: bool) -> Node:
    path, names = study.paths[penalized], study.sample.design.names

    def row(idea: str, name: str, *values: Node) -> list[Node]:
        return [element(f"span.{idea}", name), *values]

    if study.method == "ridge":
        freedom = row("plain", "Degrees of freedom", live(path.freedom + (not penalized), digits=3))
    else:
        freedom = row(
            "plain", "Non-zero slopes", span(live(np.count_nonzero(path.slopes, axis=1)), f" of {len(names)}")
        )
    totals = [
        row("price", "λ", live(path.lambdas, "lambda", digits=6)),
        row("rss", "RSS", live(path.rss, "rss")),
        row("penalty", "Size P", live(path.penalty, "penalty")),
        row("penalty", "Charge λ·P", live(path.lambdas * path.penalty)),
        row("objective", "Objective Q", live(path.objective, "objective")),
        row("plain", "Residual sum", live(path.residual_sum)),
        freedom,
    ]
    if left_out := study.sample.design.left_out:
        totals.append(row("plain", "Incomplete rows", f"{left_out:,} left out"))

    def values(original: Floats, charged: Floats) -> list[Node]:
        return [live(original), *[live(charged)] * (study.scaling != "raw")]

    labels = [
        f"b{subscript(j)} {shorten(name, 26 if study.scaling == 'raw' else 15)}" for j, name in enumerate(names, 1)
    ]
    slopes = path.charged[:, 1:]
    intercept = [live(path.intercepts, "intercept"), *values(path.intercepts, path.charged[:, 0])[1:]]
    coefficients = [row("penalized" if penalized else "free", "b₀ intercept", *intercept)]
    if len(names) <= _LISTED:
        for j, name in enumerate(names):
            coefficients.append([element("span", labels[j], title=name), *values(path.slopes[:, j], slopes[:, j])])
    else:
        stops = np.arange(len(slopes))
        for ranked in np.argsort(-np.abs(slopes), axis=1, kind="stable")[:, :_RANKED].T:
            coefficients.append([word(ranked, labels), *values(path.slopes[stops, ranked], slopes[stops, ranked])])
    head = ["", "original units", *["charged"] * (study.scaling != "raw")]
    more = f"The largest {_RANKED} of {len(names)} at this λ. Download has them all." if len(names) > _LISTED else None
    return element("div.readouts", table([], totals), scrolling("Coefficients", table(head, coefficients, more)))
