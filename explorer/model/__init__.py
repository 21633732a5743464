"""Q = RSS + λ·P, minimized exactly. NumPy only."""

from explorer.model.api import cross_validate, evaluate, fit, fit_path
from explorer.model.path import Fit, Path
from explorer.model.spec import Floats, Method, Model, Scaling

__all__ = [
    "Fit",
    "Floats",
    "Method",
    "Model",
    "Path",
    "Scaling",
    "cross_validate",
    "evaluate",
    "fit",
    "fit_path",
]
