"""Many samples from one known truth, each fitted, to measure bias and variance."""

from functools import lru_cache
from itertools import repeat

import numpy as np

from explorer.model.factors import triangular
from explorer.model.precision import Floats
from explorer.model.solver import Solved, solve_each
from explorer.model.spec import Model
from explorer.model.summary import summarize

TRUE_SLOPES = (1.0, 0.5)
SAMPLES = 100
TEST_ROWS = 5000


class Simulation:
    """y = baseline + TRUE_SLOPES·x + noise, with two standard normal predictors.

    The rows (x1, x2, y) are drawn at a baseline of 0, so that every baseline gets the same noise.
    """

    def __init__(self, noise: float, correlation: float, size: int, seed: int) -> None:
        random = np.random.RandomState(seed)  # its stream is frozen, so a seed in a link keeps its meaning

        def draw(*shape: int) -> Floats:
            first, other, error = random.standard_normal((3, *shape))
            second = correlation * first + np.sqrt(1 - correlation**2) * other
            return np.stack([first, second, TRUE_SLOPES[0] * first + TRUE_SLOPES[1] * second + noise * error], axis=-1)

        self.test, self.samples = draw(TEST_ROWS), draw(SAMPLES, size)
        self.summaries = [summarize(sample) for sample in self.samples]

    def fits(self, model: Model, lambdas: Floats, baseline: float) -> Floats:
        """λ × sample × (b0, b1, b2), in original units."""
        solved = _solved(self, model, baseline)
        return np.stack([np.column_stack(one.original(one.scaled(lambdas))) for one in solved], axis=1)

    def errors(self, fits: Floats, baseline: float) -> tuple[Floats, Floats, Floats]:
        """Bias², variance and squared error of the predictions, averaged over the test rows, at each λ."""
        rows = np.column_stack([np.ones(TEST_ROWS), self.test + np.array([0, 0, baseline])])
        factor = triangular(rows) / np.sqrt(TEST_ROWS)
        predicted = fits @ factor[:, :3].T
        typical = predicted.mean(axis=1)
        bias = np.square(typical - factor[:, :3] @ [baseline, *TRUE_SLOPES]).sum(axis=-1)
        variance = np.square(predicted - typical[:, None]).sum(axis=-1).mean(axis=1)
        return bias, variance, np.square(predicted - factor[:, 3]).sum(axis=-1).mean(axis=1)


@lru_cache(16)
def _solved(simulation: Simulation, model: Model, baseline: float) -> list[Solved]:
    """Kept, so that a typed λ does not solve every sample again."""
    summaries = [summary.shifted(baseline) for summary in simulation.summaries]
    solutions = solve_each((summary.system(model) for summary in summaries), model.penalty)
    return list(map(Solved, summaries, repeat(model), solutions))
