"""The slopes at each λ as sorted bars, over those of least squares. web/chart/bars.js draws them."""

import numpy as np
from numpy.typing import NDArray

from explorer.charts.curves import path_color, slope_limits
from explorer.charts.paths import Paths, reference_name
from explorer.charts.scene import Node
from explorer.model import Floats

_MOST_VALUES = 48_000  # over all the stops, at 10 bytes each


def bars(paths: Paths, penalized: bool) -> Node:
    """Every slope that is not zero is named. If there are too many to send, only the largest have their values."""
    path, names = paths[penalized], paths.problem.design.names
    slopes = path.scaled[:, 1:]
    kept = slopes != 0
    most_kept = int(kept.sum(axis=1).max())
    listed = max(1, min(most_kept, _MOST_VALUES // len(slopes)))
    ranked = _largest_first(slopes)[:, :listed]
    ranks = {j: rank for rank, j in enumerate(paths.prominent)}
    standardized = paths.model.scaling == "standardize"
    order = "largest first" if len(names) > 1 else ""
    return {
        "kind": "bars",
        "name": "bars",
        "title": "The slopes" if len(names) > 1 else "The slope",
        "note": f"values for the largest {listed}; Download has all" if listed < most_kept else order,
        "method": paths.model.penalty.name,
        "reference": reference_name(path),
        "columns": ["standardized", "original units"] if standardized else ["slope"],
        "predictors": [
            {"name": name, "symbol": paths.symbol(j + 1), "color": path_color(ranks[j])} for j, name in enumerate(names)
        ],
        "limits": slope_limits(paths, penalized),
        "units": paths.problem.summary.units(paths.model.scaling),  # a slope in original units is divided by these
        "first": slopes[0],
        "firstRanked": _largest_first(slopes[:1])[0],
        "ranked": ranked,
        "values": np.take_along_axis(slopes, ranked, axis=1),
        # For each predictor, the stops at which it enters or leaves the fit.
        "changes": [np.flatnonzero(each).tolist() for each in np.diff(kept, axis=0, prepend=False).T],
    }


def _largest_first(slopes: Floats) -> NDArray[np.intp]:
    """Slopes that are equal but for rounding keep the table's order, so that their rows do not swap as λ moves."""
    fractions, powers = np.frexp(np.abs(slopes))
    return np.argsort(-np.ldexp(fractions.round(7), powers), axis=1, kind="stable")
