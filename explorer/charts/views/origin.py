"""Move the origin: add a constant to y, and see which fit goes along."""

from dataclasses import replace

import numpy as np

from explorer.charts.axes import extent, round_step
from explorer.charts.chart import Moving, intercept_name
from explorer.charts.fit import Cloud, lines_of, picture
from explorer.charts.scene import Node, cases, element, live, span
from explorer.charts.study import Sample, Study
from explorer.charts.views.layout import caption, side_by_side, view
from explorer.model import Floats, Model, Path
from explorer.model.solver import solve
from explorer.notation import number
from explorer.settings import Settings


def reach(sample: Sample) -> float:
    """A round shift that carries every y through zero."""
    largest = 1.25 * float(np.abs(sample.design.y).max()) or 1.0
    step = round_step(largest / 4)
    return max(float(f"{step * np.ceil(largest / step):.3g}"), 10.0 * (1 < largest < 10))


def shifted(sample: Sample, model: Model, lambdas: Floats, shift: float) -> Path:
    data = sample.data + np.append(np.zeros(sample.width), shift)
    return Path(data, solve(sample.summary.raised(shift), model), lambdas)


def origin(study: Study, settings: Settings) -> Node:
    sample, usual = study.sample, reach(study.sample)
    shift = usual / 2 if settings.shift is None else settings.shift
    limit = max(usual, abs(shift))
    cloud = Cloud.of(sample)
    moved = replace(cloud, y=cloud.y + shift, mean=cloud.mean + shift)
    across, up = cloud.ranges(np.zeros((1, sample.width + 1)))
    up = extent(cloud.y - limit, cloud.y + limit, pad=0.05)

    charts, before, after = [], [], []
    for penalized in (False, True):
        model = replace(settings.model if settings.follow else Model(), penalize_intercept=penalized)
        before.append(sample.path(model, study.lambdas))
        after.append(shifted(sample, model, study.lambdas, shift))
        name, ranges = intercept_name(penalized), (up if sample.width > 1 else across, up)
        chart = picture(name, f"Intercept {name}", moved, lines_of(after[-1]), penalized, ranges)
        if sample.width <= 1:
            slid = cloud.along(lines_of(before[-1]), across) + shift
            chart.mark("line", across, Moving(slid), "--ink", width=1.5, dash="dash")
            chart.options["note"] = "dashed: the old fit, slid along"
        charts.append(chart.node(f"The fit after adding {number(shift)} to y."))

    slider = {
        "kind": "range",
        "label": "Constant added to y",
        "message": {"type": "shift"},
        "value": shift,
        "limits": {"min": -limit, "max": limit, "step": round_step(usual / 100)},
    }
    return view(
        element("div.row", element("span.amount", f"Add {number(shift)} to every y"), slider),
        _finding(before, after, shift),
        side_by_side(*charts),
    )


def _finding(before: list[Path], after: list[Path], shift: float) -> Node:
    if not shift:
        return caption("Nothing is added yet. Move the slider, and watch which fit keeps up with the data.")
    old, new = before[1], after[1]
    change = new.intercepts - old.intercepts
    free = span("Free, b₀ goes from ", live(before[0].intercepts), " to ", live(after[0].intercepts))
    penalized = cases(
        (np.isclose(change, shift, rtol=1e-9, atol=0) & (old.lambdas == 0), "At λ = 0 a penalized b₀ does the same"),
        (
            np.isclose(change, shift, rtol=1e-9, atol=0),
            span("Penalized, it moves as far, to ", live(new.intercepts), ", held the same step from the free one"),
        ),
        ((old.charged[:, 0] == 0) & (new.charged[:, 0] == 0), "Penalized, it is stuck at zero both times"),
        otherwise=span(
            "Penalized, it goes from ",
            live(old.intercepts),
            " to ",
            live(new.intercepts),
            ", not to ",
            live(old.intercepts + shift),
        ),
    )
    scale = np.abs(old.charged[:, 1:]).max(initial=0)
    dragged = (np.abs(new.charged - old.charged)[:, 1:] > 1e-9 * scale).any(axis=1)
    slopes = cases((dragged, ", and the slopes change too."), otherwise=".")
    return caption(free, f": the whole fit slides by exactly {number(shift)}. ", penalized, slopes)
