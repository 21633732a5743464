"""The sliders of λ and of a penalty's parameters, which web/slider.js and web/parameter.js draw."""

from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.model import PENALTIES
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


def parameter_sliders(settings: Settings, last_ack: int) -> list[Node]:
    return [
        {
            "kind": "parameter",
            "name": each.name,
            "ends": each.ends,
            "limits": {"min": each.least, "max": each.most, "step": each.step},
            "value": getattr(settings, each.name),
            "last_ack": last_ack,
        }
        for each in PENALTIES[settings.method].parameters
    ]
