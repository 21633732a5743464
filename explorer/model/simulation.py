"""Many samples from one known truth, each fitted, to measure bias and variance."""

from dataclasses import dataclass

import numpy as np

from explorer.model.solver import solve_each
from explorer.model.spec import Floats, Model
from explorer.model.summary import summarize, triangular

TRUE_SLOPES = (1.0, 0.5)
SAMPLES = 100
TEST_ROWS = 5000


@dataclass(frozen=True)
class Truth:
    """y = baseline + TRUE_SLOPES·x + noise, with two standard normal predictors."""

    baseline: float
    noise: float
    correlation: float

    @property
    def coefficients(self) -> Floats:
        return np.array([self.baseline, *TRUE_SLOPES])

    def draw(self, random: np.random.RandomState, *shape: int) -> Floats:
        """Rows of (x1, x2, y)."""
        first, other, error = random.standard_normal((3, *shape))
        second = self.correlation * first + np.sqrt(1 - self.correlation**2) * other
        y = self.baseline + TRUE_SLOPES[0] * first + TRUE_SLOPES[1] * second + self.noise * error
        return np.stack([first, second, y], axis=-1)


class Simulation:
    def __init__(self, truth: Truth, size: int, seed: int) -> None:
        random = np.random.RandomState(seed)  # its stream is frozen, so a seed in a link keeps its meaning
        self.truth = truth
        self.test = truth.draw(random, TEST_ROWS)
        self.samples = truth.draw(random, SAMPLES, size)
        self._summaries = [summarize(sample) for sample in self.samples]

    def fits(self, model: Model, lambdas: Floats, raised: float = 0.0) -> Floats:
        """λ × sample × (b0, b1, b2), in original units, after adding `raised` to every y."""
        summaries = [summary.raised(raised) for summary in self._summaries]
        each_fit = [np.column_stack(one.original(one.charged(lambdas))) for one in solve_each(summaries, model)]
        return np.stack(each_fit, axis=1)

    def errors(self, fits: Floats) -> tuple[Floats, Floats, Floats]:
        """Bias², variance and squared error of the predictions, averaged over the test rows, at each λ."""
        factor = triangular(np.column_stack([np.ones(TEST_ROWS), self.test])) / np.sqrt(TEST_ROWS)
        predicted, typical = fits @ factor[:, :3].T, fits.mean(axis=1) @ factor[:, :3].T
        bias = np.square(typical - factor[:, :3] @ self.truth.coefficients).sum(axis=-1)
        variance = np.square(predicted - typical[:, None]).sum(axis=-1).mean(axis=1)
        return bias, variance, np.square(predicted - factor[:, 3]).sum(axis=-1).mean(axis=1)
