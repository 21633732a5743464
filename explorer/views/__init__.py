"""One module for each view. A view's key is in links, so it never changes."""

from explorer.views import candidates, centring, code, geometry, origin, simulation, validation
from explorer.views.view import View

__all__ = ["VIEWS", "View"]

VIEWS: dict[str, View] = {
    "candidates": candidates.VIEW,
    "origin": origin.VIEW,
    "centring": centring.VIEW,
    "geometry": geometry.VIEW,
    "validation": validation.VIEW,
    "simulation": simulation.VIEW,
    "elsewhere": code.VIEW,
}
