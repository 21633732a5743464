"""The objective written out, each symbol over its live value."""

from string import Formatter

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live, span
from explorer.model import Floats, Penalty
from explorer.settings import Settings


def equation(paths: Paths, settings: Settings) -> Node | None:
    """Q = RSS + λ × P, then P = (…) and the intercept. It needs the settings `penalized` and `hidden`."""
    penalized, shown = settings.penalized, {"equation", "readouts"} - settings.hidden
    path = paths[penalized]
    if not shown:
        return None
    totals = (
        _term("objective", "objective Q", live(path.objective, "objective")),
        _sign("="),
        _term("rss", "RSS", live(path.rss, "rss")),
        _sign("+"),
        _term("lambda", "λ", live(path.lambdas, digits=6)),
        _sign("×"),
        _term("penalty", "penalty P", live(path.penalty, "penalty")),
    )
    in_bracket = penalized and "equation" in shown
    baseline = live(path.scaled[:, 0], None if paths.centred else "intercept")
    state = "penalized" if penalized else "free"
    rest = (
        None if in_bracket else _term(f"{state}.outside", f"{paths.symbol(0)} is {state}", baseline),
        _term("muted", "intercept b₀", live(path.intercepts, "intercept")) if paths.centred else None,
        _term("muted", "residual sum", live(path.residual_sum)) if "readouts" in shown else None,
    )
    return element(
        "div.equation",
        element("span.terms", *totals),
        _bracket(paths, penalized) if "equation" in shown else None,
        element("span.terms", *rest),
        role="group",
        aria_label="The objective",
    )


def _bracket(paths: Paths, penalized: bool) -> Node:
    path, penalty, width = paths[penalized], paths.model.penalty, paths.problem.width

    def coefficient(j: int, style: str) -> Node:
        symbol = penalty.term.format(b=paths.symbol(j), base=paths.symbol(j))
        return _term(style, symbol, _value(penalty, path.scaled[:, j], None if j or paths.centred else "intercept"))

    shown = sorted(paths.prominent[: width if width <= 2 else 1])
    terms = [coefficient(0, "penalized.joined")] * penalized + [coefficient(j + 1, "penalty") for j in shown]
    if others := paths.prominent[len(shown) :]:
        rest = penalty.value(path.scaled[:, 1:][:, others]).sum(axis=1)
        terms.append(_term("penalty", f"the other {len(others)}", live(rest)))
    summed = [node for each in terms or [_term("penalty", "no slopes", "0")] for node in (_sign("+"), each)][1:]
    return element("span.terms", element("span.penalty", "P"), _sign("= ("), *summed, _sign(")"))


def _value(penalty: Penalty, b: Floats, readout: str | None) -> Node:
    """The term with the coefficient's value in it or, if that would show a slope twice, what it comes to."""
    if penalty.term.count("{") > 1 and not readout:
        return live(penalty.value(b))
    nodes: list[Node] = []
    for text, field, _, _ in Formatter().parse(penalty.term):
        nodes += [text, live(b, None if nodes else readout, bracket=field == "base") if field else ""]
    return span(*nodes)


def _term(style: str, symbol: str, value: Node) -> Node:
    return element(f"span.term.{style}", element("span.symbol", symbol), element("span.value", value))


def _sign(text: str) -> Node:
    return element("span.sign", text)
