"""The arrangements that views share."""

from explorer.charts.scene import Node, cases, element, live, span
from explorer.model import Floats


def stacked(*children: Node | None) -> Node:
    return element("div.view", *children)


def side_by_side(*charts: Node) -> Node:
    return element("div.charts", *charts, data_count=len(charts))


def with_panel(picture: Node, *children: Node | None) -> Node:
    """A picture, with words or a table beside it that scroll if they must."""
    return element("div.split", side_by_side(picture), element("div.panel", *children))


def folded(title: str, *children: Node | None) -> Node:
    return element("details.folded", element("summary", title), *children)


def caption(*children: Node | None) -> Node:
    return element("p.sentence", *children)


def aside(*children: Node | None) -> Node:
    return element("p.aside", *children)


def other_lambda(shown: Floats, stops: Floats) -> Node:
    """Words to begin a caption with, at the stops where a view has to show its fits at another λ."""
    words = "Not all of these fits can be verified at the slider's λ, so they are shown at λ = "
    return cases((shown != stops, span(words, live(shown), ". ")))
