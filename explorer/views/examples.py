"""Links from a view that has little to show on this table to one on which it has more."""

from collections.abc import Mapping
from urllib.parse import urlencode

from explorer.charts.controls import link
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element
from explorer.settings import Settings


def example(label: str, query: Mapping[str, object], paths: Paths, settings: Settings) -> Node:
    """It keeps the method, and needs the setting `projector`."""
    kept = {"method": paths.model.method, "mix": paths.model.mix, "projector": 1 if settings.projector else None}
    kept = {key: value for key, value in kept.items() if value is not None}
    return element("p.questions", link(label, urlencode({**query, **kept})))
