"""Centring: the raw, centred and standardized fits side by side."""

from dataclasses import replace

import numpy as np

from explorer.charts.axes import extent, shorten
from explorer.charts.fit import Cloud, picture
from explorer.charts.scene import Node, cases, live, scrolling, span, table
from explorer.charts.study import Study
from explorer.charts.views.layout import aside, caption, side_by_side, view
from explorer.model import Path
from explorer.model.spec import SCALINGS
from explorer.notation import number, subscript
from explorer.settings import SCALING_NAMES, Settings

_LISTED = 3


def centring(study: Study, settings: Settings) -> Node:
    sample, cloud = study.sample, Cloud.of(study.sample)
    if not sample.width:
        return view(aside("Centring acts on predictors, and this fit has none."))
    paths = [sample.path(replace(settings.model, scaling=scaling), study.lambdas) for scaling in SCALINGS]
    names = (cloud.x_name, f"{cloud.x_name} − mean", f"({cloud.x_name} − mean) / sd")
    clouds = [
        replace(cloud, X=(cloud.X - sample.summary.origin(scaling)) / sample.summary.units(scaling), x_name=name)
        for scaling, name in zip(SCALINGS, names, strict=True)
    ]
    ranges = [each.ranges(path.charged) for each, path in zip(clouds, paths, strict=True)]
    up = extent(*(each for _, each in ranges), pad=0.02)
    charts = [
        picture(scaling, SCALING_NAMES[scaling], each, path.charged, settings.penalized, (across, up)).node(
            "The table below gives its coefficients."
        )
        for scaling, each, path, (across, _) in zip(SCALINGS, clouds, paths, ranges, strict=True)
    ]

    means = sample.summary.means[:-1]
    rows: list[list[Node]] = [["b₀ as fitted", *(live(path.charged[:, 0]) for path in paths)]]
    for j in sorted(study.prominent[:_LISTED]):
        name = f"b{subscript(j + 1)} {shorten(sample.design.names[j], 20)}"
        rows.append([f"{name}, as charged", *(live(path.charged[:, j + 1]) for path in paths)])
        rows.append([f"{name}, in original units", *(live(path.slopes[:, j]) for path in paths)])
    recovered = [
        span(live(path.charged[:, 0]), " − ", live(path.slopes @ means, bracket=True), " = ", live(path.intercepts))
        for path in paths[1:]
    ]
    rows.append(["Intercept at x = 0: b₀ − Σ bⱼ·x̄ⱼ", live(paths[0].intercepts), *recovered])
    rows.append(["RSS", *(live(path.rss) for path in paths)])
    rows.append(["Size P", *(live(path.penalty) for path in paths)])
    averages = ", ".join(number(mean) for mean in means[:_LISTED]) + ", …" * (len(means) > _LISTED)
    return view(
        _finding(study, paths, settings.penalized),
        side_by_side(*charts),
        scrolling("The three fits", table(["", *SCALING_NAMES.values()], rows)),
        aside(
            f"ȳ = {number(sample.mean)} and x̄ = {averages}. Raw and centred agree for unweighted squared error "
            "with a penalty that leaves b₀ out."
        ),
    )


def _finding(study: Study, paths: list[Path], penalized: bool) -> Node:
    summary = study.sample.summary

    def apart(one: Path, other: Path, same: Node, different: str) -> Node:
        """By the root mean square of the gap between their fitted values."""
        slopes = one.slopes - other.slopes
        scatter = np.square(slopes @ summary.factor[:, :-1].T).sum(axis=1) / summary.n
        gap = np.sqrt(scatter + np.square((one.residual_sum - other.residual_sum) / summary.n))
        alike = gap <= 1e-9 * (summary.spreads[-1] or abs(summary.means[-1]))
        return cases(
            (alike, same),
            otherwise=span(different, " the fitted values typically differ by ", live(gap, digits=3), "."),
        )

    raw, centred, standardized = paths
    agree = (
        "Raw and centred happen to agree here."
        if penalized
        else "With b₀ free, raw and centred are exactly the same fit."
    )
    return caption(
        apart(raw, centred, agree, "With b₀ penalized, raw and centred part company:"),
        " ",
        apart(
            centred,
            standardized,
            "Standardizing changes nothing at this λ.",
            "Standardizing changes what each slope is charged, so from the centred fit",
        ),
    )
