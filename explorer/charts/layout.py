"""The arrangements that views share."""

from explorer.charts.scene import Node, element


def stacked(*children: Node | None) -> Node:
    return element("div.view", *children)


def side_by_side(*charts: Node) -> Node:
    return element("div.charts", *charts, data_count=len(charts))


def caption(*children: Node | None) -> Node:
    return element("p.sentence", *children)


def aside(*children: Node | None) -> Node:
    return element("p.aside", *children)
