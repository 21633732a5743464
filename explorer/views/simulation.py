"""Why shrink at all: many samples from a known truth, each fitted."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from explorer.charts.axes import LambdaAxis, SharedScale, axis, extent
from explorer.charts.chart import Chart, LambdaChart, Moving, intercept_name, intercept_style
from explorer.charts.controls import setting_box, setting_slider
from explorer.charts.layout import aside, caption, side_by_side, stacked
from explorer.charts.paths import Paths
from explorer.charts.scene import Node, cases, live, span
from explorer.model import Floats, Model
from explorer.model.grid import lambda_grid
from explorer.model.simulation import SAMPLES, TEST_ROWS, TRUE_SLOPES, Simulation
from explorer.notation import number
from explorer.settings import BOUNDS, Settings
from explorer.views.view import View

_BUNDLE = 40  # lines drawn
_BASELINES = BOUNDS["baseline"][1] * np.array([0, 0.2, 0.5, 1])


def simulation_for(settings: Settings) -> Simulation:
    return _simulation(settings.noise, settings.correlation, settings.size, settings.seed)


def stops(paths: Paths) -> Floats:
    """The view has no use for the table's knots. Without them, one simulation serves every table and visitor."""
    round_values = lambda_grid([], (0.001, 1e6))
    return np.union1d(round_values, paths.include)


_simulation = lru_cache(8)(Simulation)


@lru_cache(48)
def _fits(simulation: Simulation, model: Model, lambdas: tuple[float, ...], baseline: float) -> Floats:
    return simulation.fits(model, np.array(lambdas), baseline)


def scene(paths: Paths, settings: Settings) -> Node:
    simulation, lambdas, baseline = simulation_for(settings), stops(paths), settings.baseline

    def fitted(penalized: bool, baseline: float) -> Floats:
        return _fits(simulation, replace(settings.model, penalize_intercept=penalized), tuple(lambdas), baseline)

    both = [fitted(penalized, baseline) for penalized in (False, True)]
    errors = [simulation.errors(fits, baseline) for fits in both]
    fits, (bias, variance, error) = both[settings.penalized], errors[settings.penalized]
    # A free b0 rises with y exactly, so its bias is the same at every baseline.
    free_bias = np.tile(both[False][:, :, :1].mean(axis=1) - baseline, len(_BASELINES))
    penalized_bias = np.column_stack([fitted(True, each)[:, :, 0].mean(axis=1) - each for each in _BASELINES])
    color = intercept_style(settings.penalized)["color"]

    scale = SharedScale(*(each[2].max() for each in errors))
    curves = LambdaChart(
        "errors", "Bias², variance and test error", LambdaAxis(lambdas), scale.layout("mean squared error")
    )
    curves.options["note"] = "log-like axis" * scale.compressed
    curves.series(
        (scale(error), "test error", "--ink", "solid"),
        (scale(bias), "bias²", "--path2", "dash"),
        (scale(variance), "variance", "--path1", "dot"),
    )
    best = int(error.argmin())
    curves.points(curves.x[[best]], scale(error[[best]]), "lowest", "--ink", 13, "star")

    against = cases(
        (lambdas == 0, ": this is least squares."),
        (error < error[0], f", lower than least squares' {number(error[0], 3)}."),
        otherwise=f", no lower than least squares' {number(error[0], 3)}.",
    )
    parts = span(
        "At λ = ",
        live(lambdas, digits=6),
        ", variance is ",
        live(variance, digits=3),
        " and bias² is ",
        live(bias, digits=3),
    )
    return stacked(
        caption(
            parts,
            ". With the noise, the test error is ",
            live(error, digits=3),
            against,
            f" It is lowest at λ = {number(lambdas[best])}.",
        ),
        side_by_side(
            _bundle(baseline, fits, color),
            _scatter(fits, both[0][0], color),
            curves.node(f"Test error is lowest at λ = {number(lambdas[best])}."),
            _intercept_bias([free_bias, penalized_bias]),
        ),
        aside(
            f"Simulated, and apart from your table: y = {number(baseline)} + {number(TRUE_SLOPES[0])}·x₁ + "
            f"{number(TRUE_SLOPES[1])}·x₂ + noise. {SAMPLES} samples of {settings.size} rows are each fitted with "
            f"the method, intercept and scaling above, and tested on {TEST_ROWS:,} new rows."
        ),
    )


def unpenalized(paths: Paths, settings: Settings) -> Node:
    """The bundle of least-squares fits alone."""
    fits = simulation_for(settings).fits(Model(), np.zeros(1), settings.baseline)
    return stacked(_bundle(settings.baseline, np.repeat(fits, len(paths.lambdas), axis=0), "--free"))


def _bundle(baseline: float, fits: Floats, color: str) -> Node:
    across = np.array([-3.0, 3.0])
    lines = fits[:, :_BUNDLE, :1] + fits[:, :_BUNDLE, 1:2] * across
    truth = baseline + TRUE_SLOPES[0] * across
    up = extent(np.quantile(lines[0], [0.02, 0.98]), truth, 0)
    chart = Chart(
        "bundle", f"{_BUNDLE} of the {SAMPLES} fits", axis((-3, 3), "x₁, with x₂ at 0"), axis(up, "y"), right=56
    )
    chart.curve(across, truth, "truth", "--ink", 3, "dash")
    chart.mark("line", across, Moving(lines), color, width=1.2, alpha=0.35, each=2)
    chart.label(3, truth[1], ["truth"], ["--ink"])
    return chart.node("The fitted lines draw together as λ grows, and away from the truth.")


def _scatter(fits: Floats, least_squares: Floats, color: str) -> Node:
    across, up = (extent(np.quantile(least_squares[:, j], [0.01, 0.99]), 0, 2 * TRUE_SLOPES[j - 1]) for j in (1, 2))
    chart = Chart("slopes", "Each sample's two slopes", axis(across, "b₁"), axis(up, "b₂"))
    chart.options["note"] = "grey: least squares"
    chart.points(least_squares[:, 1], least_squares[:, 2], "least squares", "--ghost", 6)
    chart.mark("dots", Moving(fits[:, :, 1]), Moving(fits[:, :, 2]), color, size=6, alpha=0.7)
    chart.mark("dots", TRUE_SLOPES[0], TRUE_SLOPES[1], "--ink", size=14, symbol="diamond")
    chart.label(TRUE_SLOPES[0], TRUE_SLOPES[1], ["truth"], ["--ink"], "over")
    return chart.node("The cloud of estimates tightens as λ grows, and moves towards zero.")


def _intercept_bias(biases: list[Floats]) -> Node:
    chart = Chart(
        "bias",
        "The bias of b₀",
        axis(extent(_BASELINES, pad=0.03), "true baseline"),
        axis(extent(*biases), "average b₀ − truth"),
        right=76,
    )
    chart.reference_line(0)
    for penalized, bias in enumerate(biases):
        style = intercept_style(bool(penalized))
        chart.mark("line", _BASELINES, Moving(bias), width=2.5, **style)
        chart.mark("dots", _BASELINES, Moving(bias), style["color"], size=7)
    ends = np.column_stack([bias[:, -1] for bias in biases])
    chart.label(
        _BASELINES[-1] * 1.03, Moving(ends), [intercept_name(False), intercept_name(True)], ["--free", "--penalized"]
    )
    return chart.node("A free b₀ has the same bias at any baseline. A penalized one falls further short as it grows.")


def controls(paths: Paths, settings: Settings) -> list[Node]:
    return [
        setting_slider("Noise", "noise", settings.noise, 0.25),
        setting_slider("Sample size", "size", settings.size, 1),
        setting_slider("Correlation of x₁ and x₂", "correlation", settings.correlation, 0.01),
        setting_slider("True baseline", "baseline", settings.baseline, 0.5),
        setting_box("Seed", "seed", settings.seed),
    ]


_TRUTH = ("noise", "correlation", "size", "seed", "baseline")
VIEW = View(
    "Why shrink at all",
    ("model", "penalized", *_TRUTH),
    scene,
    controls,
    stops=stops,
    slider_covers=(0.1, 10_000.0),
    equation=False,
    quick=False,
)
LEAST_SQUARES = View("Many samples", _TRUTH, unpenalized)
