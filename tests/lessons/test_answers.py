"""Each step's right choice, against what the model computes from the step's own settings."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from explorer.lessons.course import LESSONS
from explorer.lessons.step import Facts

LAMBDAS = [0, *np.logspace(-2, 7, 19)]
STEPS = {(key, number): step for key, lesson in LESSONS.items() for number, step in enumerate(lesson.steps, 1)}
REASONS = {}


def because(key, number, answer):
    """Registers why `answer` is right. The reason is given `at(**changes)`, the Facts of the step's settings."""
    return lambda reason: REASONS.setdefault((key, number), (answer, reason))


@pytest.mark.parametrize(("key", "number"), STEPS)
def test_the_right_choice_is_what_the_model_computes(key, number):
    step, (answer, reason) = STEPS[key, number], REASONS[key, number]
    assert step.answer == answer
    reason(lambda **changes: Facts(replace(step.settings, **changes)))


def turns(values):
    """The directions that the values take, in order: "+-" rises and then falls."""
    signs = ["+" if change > 0 else "-" for change in np.diff(values) if change]
    return "".join(sign for sign, before in zip(signs, ["", *signs], strict=False) if sign != before)


@because("price", 1, "B, the flat line")
def _(at):
    assert at().a.objective < at().b.objective
    assert at(lam=3).b.objective < at(lam=3).a.objective
    assert at().b.slopes == approx([0])


@because("price", 2, "Yes, one with a slope between theirs")
def _(at):
    here = at()
    assert here.fit.objective < here.b.objective < here.a.objective
    assert here.b.slopes[0] < here.fit.slopes[0] < here.a.slopes[0]


@because("price", 3, "Almost all")
def _(at):
    assert at(data="three-points").kept == approx(50)
    assert 99 < at().kept < 100


@because("trade-off", 1, "It rises from 0, then returns to 0")
def _(at):
    products = [at(lam=lam).lambda_p for lam in LAMBDAS]
    assert turns(products) == "+-"
    assert products[0] == 0 and products[-1] < max(products) / 1000


@because("trade-off", 2, "No, never")
def _(at):
    for changes in ({}, {"data": "feet", "response": 2, "predictors": (0, 1)}):
        for method in ("ridge", "lasso"):
            assert turns([at(lam=lam, method=method, **changes).fit.penalty for lam in LAMBDAS]) == "-"


@because("trade-off", 3, "It grows, then shrinks")
def _(at):
    slopes = [at(lam=lam).fit.slopes[1] for lam in LAMBDAS]
    assert (turns(slopes), min(slopes)) == ("+-", 0)


@because("ridge-or-lasso", 1, "Never")
def _(at):
    assert at(lam=3).b.objective < at(lam=3).a.objective
    lasso = at(method="lasso")
    assert lasso.a.rss < lasso.b.rss and lasso.a.penalty == lasso.b.penalty


@because("ridge-or-lasso", 2, "The lasso")
def _(at):
    assert at(lam=4).fit.slopes[0] == 0 < at(method="ridge", lam=LAMBDAS[-1]).fit.slopes[0]


@because("ridge-or-lasso", 3, "One slope is exactly zero there")
def _(at):
    assert np.count_nonzero(at().fit.slopes) == 1
    assert np.count_nonzero(at(method="ridge").fit.slopes) == 2


@because("free-intercept", 1, "Where the residuals sum to zero")
def _(at):
    lines = [at(a=(intercept, at().a.slopes[0])).a for intercept in np.arange(0, 10, 0.5)]
    best = min(lines, key=lambda line: line.rss)
    assert best.residuals.sum() == approx(0)
    assert best.intercept not in (at().a.intercept, at().mean)


@because("free-intercept", 2, "4 × 2² = 16")
def _(at):
    assert (at().lam, at().a.penalty, at().a.objective) == approx((4, 2**2, 16))


@because("penalized-intercept", 1, "Below both values")
def _(at):
    assert at(penalized=True).fit.residuals.min() > 0


@because("penalized-intercept", 2, "6.5")
def _(at):
    assert (at(penalized=True, shift=0).fit.intercept, at(penalized=True).fit.intercept) == approx((1.5, 6.5))


@because("penalized-intercept", 3, "It grows past 2")
def _(at):
    assert at().fit.slopes == approx([2 / 3])
    assert at(penalized=True).fit.slopes[0] > 2


@because("penalized-intercept", 4, "It crosses 0, and grows before it returns")
def _(at):
    intercepts = [at(lam=lam).fit.intercept for lam in LAMBDAS]
    assert turns(intercepts) == "+-"
    assert intercepts[0] < 0 < intercepts[-1] < max(intercepts) / 1000


@because("centring", 1, "Only the constant term")
def _(at):
    raw, centred = at().fit, at(scaling="center").fit
    assert centred.slopes == approx(raw.slopes) and centred.residuals == approx(raw.residuals)
    assert centred.charged[0] != approx(raw.charged[0])


@because("centring", 2, "No, they penalize different heights")
def _(at):
    raw, centred = at(penalized=True), at(penalized=True, scaling="center")
    assert centred.fit.fitted != approx(raw.fit.fitted)
    assert raw.fit.penalty == approx(raw.fit.intercept**2 + raw.fit.slopes[0] ** 2)
    assert centred.fit.penalty == approx(centred.baseline**2 + centred.fit.slopes[0] ** 2)


@because("centring", 3, "Standardizing")
def _(at):
    assert at(scaling="center").fit.fitted == approx(at().fit.fitted)
    standardized = at(scaling="standardize")
    assert standardized.fit.slopes[0] < at().fit.slopes[0] < standardized.scaled_slopes[0]


@because("why-shrink", 1, "It falls, then rises")
def _(at):
    none, some, much = (at(lam=lam).simulated for lam in (0, 6, 1000))
    assert some["error"] < none["error"] < much["error"]
    assert none["variance"] > some["variance"] > much["variance"]


@because("why-shrink", 2, "Always 0")
def _(at):
    assert turns([at(lam=lam).fit.objective for lam in LAMBDAS]) == "+"
    assert at().validated["best"] > 0
