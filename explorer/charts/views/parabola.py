"""Hold a candidate's slopes, and move its intercept along the RSS parabola."""

import numpy as np

from explorer.charts.axes import axis, extent
from explorer.charts.chart import Chart
from explorer.charts.fit import Cloud
from explorer.charts.scene import Node, button, element, table
from explorer.charts.study import Sample, Study
from explorer.charts.views.candidates import COLORS, reach, scores
from explorer.charts.views.layout import side_by_side, view
from explorer.model import Fit
from explorer.notation import number
from explorer.settings import Settings


def parabola(study: Study, settings: Settings) -> Node:
    """A's RSS against its intercept, with its slopes held."""
    sample = study.sample
    fit, n = scores(sample, settings)[0], len(sample.data)
    best = float(sample.summary.level(fit.slopes))
    total = n * (best - fit.intercept)
    intercepts = best + max(reach(sample), 1.2 * abs(best - fit.intercept)) * np.linspace(-1, 1, 81)
    rss = sample.summary.rss(fit.slopes, best - intercepts)
    chart = Chart("parabola", "RSS against A's b₀", axis(extent(intercepts, pad=0), "b₀"), axis(extent(rss, 0), "RSS"))
    chart.options["note"] = "drag the point"
    chart.curve(intercepts, rss, "RSS", "--rss")
    chart.points([best], [rss[40]], "best", "--rss", 9, "diamond")
    chart.mark("line", intercepts, fit.rss - 2 * total * (intercepts - fit.intercept), "--faint", dash="dash")
    chart.label(best, rss[40], [f"best b₀ = {number(best)}"], ["--rss"], "under")
    chart.mark("handles", fit.intercept, fit.rss, COLORS[0], ids=[4], message="move_candidate", only="x", ring=True)
    rows: list[list[Node]] = [
        ["b₀", number(fit.intercept, 6)],
        [element("span.rss", "RSS"), number(fit.rss, 6)],
        ["Residual sum Σr", number(total)],
        ["Slope of the parabola, −2·Σr", number(-2 * total)],
    ]
    if total:
        finding = f"The residuals sum to {number(total)}, so {'raising' if total > 0 else 'lowering'} b₀ lowers RSS."
    else:
        finding = "The residuals sum to zero, so this is the bottom: b₀ = ȳ − Σ bⱼ·x̄ⱼ."
    charged = " A charged b₀ gives up some RSS to sit nearer zero, so Q is smallest elsewhere." * settings.penalized
    go = button("Move b₀ to the bottom", type="move_candidate", id=4, x=best, y=0) if total else None
    beside = element("div.view.beside", table([], rows), element("p", finding + charged), element("div.row", go))
    line = [_line(sample, fit)] if sample.width <= 1 else []
    return view(side_by_side(*line, chart.node(f"RSS is a parabola in b₀, lowest at {number(best)}."), beside))


def held_line(study: Study, settings: Settings) -> Node:
    return view(_line(study.sample, scores(study.sample, settings)[0]))


def _line(sample: Sample, fit: Fit) -> Node:
    cloud = Cloud.of(sample)
    across, up = extent(cloud.x, pad=0.15), extent(cloud.y.min() - reach(sample) / 2, cloud.y.max() + reach(sample) / 2)
    chart = Chart("held", "A and its residuals", axis(across, cloud.x_name), axis(up, cloud.y_name))
    chart.points(cloud.x, cloud.y, "data", "--ink", 8 if len(cloud.y) <= 60 else 4)
    chart.mark("stems", cloud.x, cloud.y, "--rss", to=fit.fitted[sample.drawn], width=1.5)
    chart.mark("line", across, fit.intercept + fit.slopes.sum() * np.array(across), COLORS[0], width=2.5)
    return chart.node(f"Line A, with b₀ = {number(fit.intercept)}, among the points.")
