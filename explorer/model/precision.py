"""What counts as rounding error. Every tolerance is a share of the numbers involved, so none depends on units.

A result that is zero in exact arithmetic comes out as a few EPSILON times the size of the terms that cancelled.
The model sets such results to zero, so that the page shows 0 and not 4×10⁻¹⁶. Each place allows for about as many
roundings as led to its result: 2 to 8 for a sum of products, and ROUNDING for what comes out of a factorization.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

EPSILON = 2.0**-52  # the gap between 1 and the next float
ROUNDING = 128 * EPSILON
SAME_VALUE = 1e-12  # two values of λ, or two scores, are the same if they are this close, relatively
SAME_RESULT = 1e-9  # and two results of separate fits, which the page then calls equal
NEARLY_COLLINEAR = 1e-11  # least squares keeps five digits down to this singular value, of unit columns
# Cross products are several times faster than QR, and keep 12 digits while no eigenvalue of their correlation
# matrix is below this.
WELL_CONDITIONED = 1e-3


def without_noise(values: Floats, error: Floats | float) -> Floats:
    """The values, with zero for those that are within their rounding error of it."""
    return np.where(np.abs(values) <= error, 0.0, values)


def above_rounding(values: Floats, size: float = 1.0) -> Flags:
    """Which singular values are real, of columns of this size. With many alike, the noise grows with the first."""
    return values > ROUNDING * max(size, values.max(initial=0) / 2)


def like_sizes(magnitudes: Floats) -> bool:
    """Whether columns of these sizes can be mixed without the small ones being lost in the large ones' rounding."""
    return bool(len(magnitudes) and magnitudes.max() < 100 * magnitudes.min())
