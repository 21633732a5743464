"""Q = RSS + λ·P, minimized exactly. NumPy only."""

from explorer.model.api import cross_validate, evaluate, fit, fit_path
from explorer.model.path import Fit, Path
from explorer.model.penalties import PENALTIES, Penalty
from explorer.model.precision import Floats
from explorer.model.spec import Model, Scaling

__all__ = [
    "PENALTIES",
    "Fit",
    "Floats",
    "Model",
    "Path",
    "Penalty",
    "Scaling",
    "cross_validate",
    "evaluate",
    "fit",
    "fit_path",
]
