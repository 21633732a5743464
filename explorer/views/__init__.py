"""One module for each view, and the tabs that hold them. A view's key is in links, so it never changes."""

from explorer.views import candidates, centring, code, coefficients, geometry, origin, overview, simulation, validation
from explorer.views.view import View

__all__ = ["TABS", "VIEWS", "View"]

TABS: dict[str, dict[str, View]] = {
    "Overview": {"overview": overview.EDITABLE},
    "Coefficients": {"coefficients": coefficients.VIEW},
    "Penalty": {"geometry": geometry.VIEW, "candidates": candidates.VIEW},
    "Intercept": {"origin": origin.VIEW, "best-intercept": candidates.PARABOLA, "centring": centring.VIEW},
    "Choose λ": {"validation": validation.VIEW, "simulation": simulation.VIEW},
    "Code": {"elsewhere": code.VIEW},
}
VIEWS = {key: view for views in TABS.values() for key, view in views.items()}
