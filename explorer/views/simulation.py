"""Why shrink at all: many samples from a known truth, each fitted."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from explorer.charts.axes import LambdaAxis, axis, extent, tick_room
from explorer.charts.chart import Chart, LambdaChart, Moving, intercept_name, intercept_style
from explorer.charts.controls import setting_box, setting_slider
from explorer.charts.layout import aside, caption, stacked
from explorer.charts.paths import Paths
from explorer.charts.phrases import alike
from explorer.charts.scene import Node, cases, element, live, span
from explorer.model import Floats, Model
from explorer.model.grid import lambda_grid
from explorer.model.precision import without_noise
from explorer.model.simulation import SAMPLES, TEST_ROWS, TRUE_SLOPES, Simulation
from explorer.notation import number
from explorer.settings import BOUNDS, Settings
from explorer.views.view import View

_BUNDLE = 40  # lines drawn
_BASELINES = BOUNDS["baseline"][1] * np.array([0, 0.5, 1])
_ROUNDING = 1e-24  # a squared error that is only rounding, as every y is below 100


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


def _fitted(paths: Paths, settings: Settings, model: Model, baseline: float) -> Floats:
    return _fits(simulation_for(settings), model, tuple(stops(paths)), baseline)


def scene(paths: Paths, settings: Settings, brief: bool = False) -> Node:
    """Beside the errors and the lines are the slopes or, if it is penalized, the intercept. Not if `brief`."""
    lambdas, baseline = stops(paths), settings.baseline
    fits, color = _fitted(paths, settings, settings.model, baseline), intercept_style(settings.penalized)["color"]
    bias, variance, error = without_noise(np.array(simulation_for(settings).errors(fits, baseline)), _ROUNDING)
    charts = [_errors(lambdas, bias, variance, error), _bundle(baseline, fits, color)]
    if not brief:
        charts.append(_intercept_bias(paths, settings) if settings.penalized else _scatter(fits, color))
    return stacked(
        element("div.charts.simulated", *charts, data_count=len(charts)),
        _finding(lambdas, bias, variance, error),
        aside(
            f"Simulated, not your table: {SAMPLES} samples from y = {number(baseline)} + x₁ + "
            f"{number(TRUE_SLOPES[1])}·x₂ + noise, each tested on {TEST_ROWS:,} new rows."
        ),
    )


def _finding(lambdas: Floats, bias: Floats, variance: Floats, error: Floats) -> Node:
    def amount(values: Floats) -> Node:
        return cases(((values > 0) & (values < 0.001), "almost 0"), otherwise=live(values, digits=3))

    least_squares = number(error[0], 3)
    against = cases(
        (lambdas == 0, ": this is least squares"),
        (alike(error, error[0], 3), ", about the same as for least squares"),
        (error < error[0], f", down from {least_squares} for least squares"),
        otherwise=f", up from {least_squares} for least squares",
    )
    return caption(
        span(
            "At λ = ", live(lambdas, digits=6), ", the variance is ", amount(variance), " and bias² is ", amount(bias)
        ),
        span(". With the noise, the test error is ", live(error, "test-error", digits=3), against, "."),
    )


def _errors(lambdas: Floats, bias: Floats, variance: Floats, error: Floats) -> Node:
    # The worst fits may leave the top, so that the dip shows.
    up = extent(0, min(error.max(), 3 * error[0] or np.inf), pad=0.06)
    x, y, best = LambdaAxis(lambdas), axis(up, "mean squared error"), int(error.argmin())
    chart = LambdaChart("errors", "Test error, bias² and variance", x, y, left=tick_room(up) + 20)
    chart.reference_line(error[0])
    chart.series(
        (error, "test error", "--ink", "solid"),
        (bias, "bias²", "--path2", "dash"),
        (variance, "variance", "--path1", "dot"),
    )
    chart.mark("dots", chart.x[best], error[best], "--ink", size=12, symbol="diamond")
    chart.label(chart.x[best], error[best], [f"lowest at λ = {number(lambdas[best])}"], ["--ink"], "under")
    return chart.node(f"Test error is lowest at λ = {number(lambdas[best])}.")


def unpenalized(paths: Paths, settings: Settings) -> Node:
    """The bundle of least-squares fits alone."""
    fits = simulation_for(settings).fits(Model(), np.zeros(1), settings.baseline)
    return stacked(_bundle(settings.baseline, np.repeat(fits, len(paths.lambdas), axis=0), "--free"))


def _bundle(baseline: float, fits: Floats, color: str) -> Node:
    across = np.array([-3.0, 3.0])
    lines = fits[:, :_BUNDLE, :1] + fits[:, :_BUNDLE, 1:2] * across
    truth = baseline + TRUE_SLOPES[0] * across
    up = extent(np.quantile(lines[0], [0.02, 0.98]), truth, 0)
    x, y = axis((-3, 3), "x₁, with x₂ at 0"), axis(up, "y")
    chart = Chart("bundle", f"The fits of {_BUNDLE} samples", x, y, left=tick_room(up) + 20, right=44)
    chart.mark("line", across, Moving(lines), color, width=1.2, alpha=0.35, each=2)
    chart.mark("line", across, truth, "--ink", width=3, dash="dash", name="truth")
    chart.label(3, truth[1], ["truth"], ["--ink"])
    return chart.node("The fitted lines draw together as λ grows, and away from the truth.")


def _scatter(fits: Floats, color: str) -> Node:
    across, up = (extent(np.quantile(fits[0, :, j], [0.01, 0.99]), 0, 2 * TRUE_SLOPES[j - 1]) for j in (1, 2))
    chart = Chart("slopes", "Each sample's slopes", axis(across, "b₁"), axis(up, "b₂"), left=tick_room(up) + 20)
    chart.options["note"] = "grey: least squares"
    chart.mark("dots", fits[0, :, 1], fits[0, :, 2], "--ghost", size=6, name="least squares on one sample")
    x, y = Moving(fits[:, :, 1], within=across), Moving(fits[:, :, 2], within=up)
    chart.mark("dots", x, y, color, size=6, alpha=0.7, name="the fit to one sample")
    chart.mark("dots", TRUE_SLOPES[0], TRUE_SLOPES[1], "--ink", size=14, symbol="diamond", name="truth")
    chart.label(TRUE_SLOPES[0], TRUE_SLOPES[1], ["truth"], ["--ink"], "over")
    return chart.node("The cloud of estimates tightens as λ grows, and moves towards zero.")


def _intercept_bias(paths: Paths, settings: Settings) -> Node:
    def average_bias(model: Model, baseline: float) -> Floats:
        return np.asarray(_fitted(paths, settings, model, baseline)[:, :, 0].mean(axis=1) - baseline)

    # A free b0 rises with y exactly, so its bias is the same at every baseline.
    free = average_bias(replace(settings.model, penalize_intercept=False), settings.baseline)
    pulled = [average_bias(settings.model, each) for each in _BASELINES]
    biases = np.column_stack([free] * len(_BASELINES)), np.column_stack(pulled)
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
        chart.mark("dots", _BASELINES, Moving(bias), style["color"], size=7, name=intercept_name(bool(penalized)))
    ends = np.column_stack([bias[:, -1] for bias in biases])
    chart.label(
        _BASELINES[-1] * 1.03, Moving(ends), [intercept_name(False), intercept_name(True)], ["--free", "--penalized"]
    )
    return chart.node("A free b₀ has the same bias at any baseline. A penalized one falls further short as it grows.")


def controls(paths: Paths, settings: Settings) -> list[Node]:
    return [
        setting_slider("Noise", "noise", settings.noise, 0.25),
        setting_slider("Sample size", "size", settings.size, 1),
        setting_slider("x₁–x₂ correlation", "correlation", settings.correlation, 0.01),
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
    simulated=True,
    quick=False,
)

# For lessons, before the prediction and after it.
BRIEF = replace(VIEW, scene=partial(scene, brief=True), controls=lambda paths, settings: controls(paths, settings)[:2])
LEAST_SQUARES = View("Many samples", _TRUTH, unpenalized)
