"""One immutable value describes a view. A link, a lesson step and an export are this value written down."""

from dataclasses import dataclass, replace

from explorer.model import PENALTIES, Model, Scaling
from explorer.model.inputs import LARGEST_VALUE
from explorer.model.penalties import PARAMETERS, ElasticNet

OWN = "yours"  # the `data` of the visitor's own table

CHARTS = {"fit": "Fit", "baseline": "Baseline", "tradeoff": "RSS and penalty", "paths": "Paths"}
NUMBERS = {"equation": "Equation", "sentence": "Sentence", "readouts": "Readouts"}
CONTROLS = {
    "data": "Data",
    "method": "Method",
    "intercept": "Intercept",
    "scaling": "Scaling",
    "slider": "λ slider",
    "tabs": "Tabs",
}
PARTS = CHARTS | NUMBERS | CONTROLS
USUALLY_HIDDEN = frozenset({"paths"})  # from the overview, as they have a tab of their own

SCALING_NAMES = {"raw": "Raw", "center": "Centred", "standardize": "Standardized"}

# The least and the most that the numeric settings may be. Each is also a key of links.
BOUNDS = {name: (each.least, each.most) for name, each in PARAMETERS.items()} | {
    "shift": (-LARGEST_VALUE, LARGEST_VALUE),
    "folds": (0, 20),
    "seed": (0, 999_999),
    "noise": (0.0, 5.0),
    "size": (5, 100),
    "correlation": (0.0, 0.99),
    "baseline": (0.0, 20.0),
}


@dataclass(frozen=True)
class Settings:
    data: str
    table: str = ""  # a random tag for the visitor's own table; it says nothing of the contents
    response: int = 0  # columns go by position, so that their names stay out of the address
    predictors: tuple[int, ...] = ()

    method: str = "ridge"
    lam: float = 1.0
    penalized: bool = False
    scaling: Scaling = "raw"

    editing: bool = False
    projector: bool = False
    hide: frozenset[str] = USUALLY_HIDDEN  # PARTS left out in projector mode and in lessons
    # The x and y ranges that the fit chart keeps once its points are edited, and whether b₀ was penalized then.
    frame: tuple[float, ...] = ()

    view: str = "overview"  # a key of VIEWS
    a: tuple[float, ...] = ()  # candidates (b0, b1, …) in original units; empty for the suggested ones
    b: tuple[float, ...] = ()
    shift: float | None = None
    follow: bool = False  # "Move the origin" uses the method and scaling above instead of raw ridge
    plane: tuple[int, ...] = ()  # the slopes on the axes of "Geometry"; empty for the largest two
    folds: int = 10  # 0 leaves one row out at a time
    seed: int = 0
    noise: float = 2.0
    size: int = 12
    correlation: float = 0.8
    baseline: float = 3.0
    columns: int = 0  # how many the visitor's own table has, so that a link without it can tell a wrong file
    sheet: int = 0  # and which of a workbook's sheets it is, from 1
    mix: float = ElasticNet.mix  # used only by a penalty that has this parameter

    @property
    def model(self) -> Model:
        return Model(self.method, self.penalized, self.scaling, **self.parameters)

    @property
    def parameters(self) -> dict[str, float]:
        """Those that the method takes."""
        return {each.name: getattr(self, each.name) for each in PENALTIES[self.method].parameters}

    @property
    def hidden(self) -> frozenset[str]:
        """The PARTS that are left out now."""
        return self.hide if self.projector else USUALLY_HIDDEN

    def hiding(self, parts: frozenset[str]) -> "Settings":
        return self if parts == self.hidden else replace(self, projector=True, hide=parts)
