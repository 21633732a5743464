"""Matrix factorizations. Large matrices go by way of their cross products, where that keeps 12 digits."""

import numpy as np

from explorer.model.precision import WELL_CONDITIONED, Floats

_LARGE = 100_000  # multiplications, below which little time is to be saved


def triangular(matrix: Floats) -> Floats:
    """R of the QR factorization: the same sums of squares and products, without the error of forming them."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def factor(matrix: Floats) -> Floats:
    """The same R of a tall matrix, but for the signs of its rows."""
    if matrix.size * matrix.shape[1] > 10 * _LARGE:
        products = matrix.T @ matrix
        if (upper := safe_cholesky(products, np.diag(products))) is not None:
            return upper
    return triangular(matrix)


def safe_cholesky(products: Floats, squares: Floats) -> Floats | None:
    """R from cross products, unless they are too near singular beside the sums of squares they came from."""
    if positive_definite(products - np.diag(WELL_CONDITIONED * squares)):
        return np.asarray(np.linalg.cholesky(products).T)
    return None


def positive_definite(matrix: Floats) -> bool:
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return False
    return True


def thin_svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """U, s and Vᵀ. LAPACK is faster on the tall one of a matrix and its transpose."""
    if len(matrix) < matrix.shape[1]:
        right, values, left = thin_svd(matrix.T)
        return left.T, values, right.T
    if matrix.size * matrix.shape[1] > _LARGE:
        products = matrix.T @ matrix
        # No eigenvalue is larger than this norm, so they are within a factor of 10⁴.
        if positive_definite(products - WELL_CONDITIONED / 10 * np.linalg.norm(products) * np.eye(len(products))):
            squares, vectors = np.linalg.eigh(-products)
            values = np.sqrt(-squares)
            return matrix @ (vectors / values), values, vectors.T
    return np.linalg.svd(matrix, full_matrices=False)
