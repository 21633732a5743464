"""The λ slider, which web/slider.js draws."""

from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.settings import Settings


def slider(paths: Paths, settings: Settings, last_ack: int = 0) -> Node:
    """`last_ack` is the last message from the browser that `settings` reflects."""
    axis = paths.axis
    return {
        "kind": "slider",
        "stops": paths.lambdas,
        "positions": axis.positions,
        "ticks": axis.ticks,
        "labels": axis.labels,
        "knots": axis.place(paths[settings.penalized].knots),
        "lam": settings.lam,
        "last_ack": last_ack,
    }
