"""The objective written out, each symbol over its live value."""

from string import Formatter

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, span
from explorer.model import Floats, Penalty


def equation(paths: Paths, penalized: bool, as_readouts: bool) -> Node:
    """Q = RSS + λ·(…). `as_readouts` when these numbers stand in for the readouts."""
    path, penalty, width = paths[penalized], paths.model.penalty, paths.problem.width

    def coefficient(j: int, style: str) -> Node:
        return _term(
            style, penalty.term.format(b=paths.symbol(j), base=paths.symbol(j)), _value(penalty, path.scaled[:, j])
        )

    room = 2 if _is_compound(penalty) else 3  # terms for the slopes
    shown = sorted(paths.prominent[: width if width <= room else room - 1])
    terms = [coefficient(0, "penalized.joined")] * penalized + [coefficient(j + 1, "penalty") for j in shown]
    if others := paths.prominent[len(shown) :]:
        rest = penalty.value(path.scaled[:, 1:][:, others]).sum(axis=1)
        terms.append(_term("penalty", f"the other {len(others)}", live(rest)))
    summed = [node for each in terms or [_term("penalty", "no slopes", "0")] for node in (_sign("+"), each)][1:]
    return element(
        "div.equation",
        _term("objective", "objective Q", live(path.objective, "objective" if as_readouts else None)),
        _sign("="),
        _term("rss", "RSS", live(path.rss, "rss" if as_readouts else None)),
        _sign("+"),
        _term("lambda", "λ", live(path.lambdas, "lambda" if as_readouts else None, digits=6)),
        _sign("×"),
        element("span.terms", _sign("("), *summed, _sign(")")),
        None if penalized else _term("free.outside", f"{paths.symbol(0)} is free", live(path.scaled[:, 0])),
        role="group",
        aria_label="The objective",
    )


def _is_compound(penalty: Penalty) -> bool:
    return penalty.term.count("{") > 1


def _value(penalty: Penalty, b: Floats) -> Node:
    """The term with the coefficient's value in it or, if that would show the number twice, what it comes to."""
    if _is_compound(penalty):
        return live(penalty.value(b))
    pieces = Formatter().parse(penalty.term)
    return span(*(node for text, field, _, _ in pieces for node in (text, field and live(b, bracket=field == "base"))))


def _term(style: str, symbol: str, value: Node) -> Node:
    return element(f"span.term.{style}", element("span.symbol", symbol), element("span.value", value))


def _sign(text: str) -> Node:
    return element("span.sign", text)
