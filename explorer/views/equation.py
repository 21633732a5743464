"""The objective written out: each term is a symbol, over its live value, over what it means."""

from string import Formatter

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element, live
from explorer.settings import Settings

_MOST_SLOPES = 2  # with more, the bracket holds the most lasting and the sum of the others


def equation(paths: Paths, settings: Settings) -> Node | None:
    """Q = RSS + λ × (…), then the intercept. It needs the settings `penalized` and `hidden`."""
    penalized, shown = settings.penalized, {"equation", "readouts"} - settings.hidden
    if not shown:
        return None
    path, written_out = paths[penalized], "equation" in shown
    totals = element(
        "span.totals",
        _term("objective", "Q", live(path.objective, "objective"), "objective"),
        _sign("="),
        _term("rss", "RSS", live(path.rss, "rss"), "squared errors"),
        _sign("+"),
        _term("lambda", "λ", live(path.lambdas, digits=6), "strength"),
        *(() if written_out else (_sign("×"), _term("penalty", "P", live(path.penalty, "penalty"), "penalty"))),
    )
    notes = [
        None if written_out else _baseline(paths, penalized),
        _term("muted", "b₀", live(path.intercepts, "intercept"), "intercept") if paths.centred else None,
        _term("muted", "Σ(y − ŷ)", live(path.residual_sum), "residual sum") if "readouts" in shown else None,
        _definition(paths) if written_out and _is_long(paths) else None,
    ]
    return element(
        "div.equation",
        totals,
        element("span.times", _sign("×"), _penalty(paths, penalized)) if written_out else None,
        element("span.notes", *notes) if any(notes) else None,
        role="group",
        aria_label="The objective",
    )


def _penalty(paths: Paths, penalized: bool) -> Node:
    """The bracket, with a place for the intercept inside it and one after it. The style sheet moves both."""
    slopes = _slopes(paths, penalized)
    inside = (_coefficient(paths, True, 0), _sign("+")) if penalized else ()
    total = element("span.total", "penalty P = ", live(paths[penalized].penalty, "penalty"))
    bracket = element(
        "span.bracket.penalty",
        element("span.fence", "("),
        element("span.place", *inside),
        element("span.slopes", *[node for each in slopes for node in (_sign("+"), each)][1:]),
        element("span.fence", ")"),
        total,
    )
    outside = element("span.place", None if penalized else _baseline(paths, False))
    return element("span.terms" + ".with-intercept" * penalized, bracket, outside)


def _slopes(paths: Paths, penalized: bool) -> list[Node]:
    width = paths.problem.width
    shown = range(width) if width <= _MOST_SLOPES else [_most_lasting(paths)]
    terms = [_coefficient(paths, penalized, j + 1) for j in shown]
    if others := [j for j in range(width) if j not in shown]:
        rest = paths.model.penalty.value(paths[penalized].scaled[:, 1:][:, others]).sum(axis=1)
        terms.append(_term("penalty", f"{len(others):,} more", live(rest)))
    return terms or [_term("penalty", "no slopes", "0")]


def _most_lasting(paths: Paths) -> int:
    """The predictor whose slope is the last to reach zero, whatever the method."""
    summary = paths.problem.summary
    return int(abs(summary.factor[:, -1] @ summary.factor[:, :-1] / summary.units(paths.model.scaling)).argmax())


def _coefficient(paths: Paths, penalized: bool, j: int) -> Node:
    """Its term of P, once with its symbol and once with its value."""
    b, readout = paths[penalized].scaled[:, j], None if j or paths.centred else "intercept"
    symbol: list[Node] = []
    value: list[Node] = []
    for text, field, _, _ in Formatter().parse("p({b})" if _is_long(paths) else paths.model.penalty.term):
        symbol += [text, paths.symbol(j) if field else ""]
        value += [text, live(b, readout, bracket=field == "base") if field else ""]
    rows = element("span.symbol", *symbol), element("span.value", *value)
    if not j:
        return element("span.term.intercept.penalized", *rows)
    return element("span.term.penalty", *rows, data_predictor=j - 1, title=paths.problem.design.names[j - 1])


def _baseline(paths: Paths, penalized: bool) -> Node:
    value = live(paths[penalized].scaled[:, 0], None if paths.centred else "intercept")
    style, meaning = ("penalized", "penalized") if penalized else ("free", "not penalized")
    return _term(f"intercept.{style}", paths.symbol(0), value, meaning)


def _is_long(paths: Paths) -> bool:
    """Whether a term of P would hold its coefficient twice, and so is written p(b)."""
    return paths.model.penalty.term.count("{") > 1


def _definition(paths: Paths) -> Node:
    return _term("penalty.definition", "p(b)", paths.model.penalty.term.format(b="b", base="b"), "each term of P")


def _term(style: str, symbol: Node, value: Node, meaning: str = "") -> Node:
    rows = element("span.symbol", symbol), element("span.value", value), meaning and element("span.meaning", meaning)
    return element(f"span.term.{style}", *rows)


def _sign(text: str) -> Node:
    return element("span.sign", text)
