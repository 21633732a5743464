"""Exercises on the intercept, each built from its givens."""

from fractions import Fraction

from explorer.lessons.practice import mistakes
from explorer.lessons.practice.exercise import Exercise, ask_number
from explorer.lessons.practice.methods import LASSO, RIDGE
from explorer.lessons.practice.numerals import Number, added, cells, listed, named, operand, write
from explorer.lessons.practice.working import (
    Data,
    Numbers,
    dot,
    mean,
    show_intercept,
    show_means,
    show_residuals,
    show_rss,
)


def fixed_slope(x: Numbers, y: Numbers, slope: Number) -> Exercise:
    data, slopes = Data([x], y), [slope]
    intercept = data.best_intercept(slopes)
    fitted = (
        ask_number(
            f"Fitted value at x = {write(at)}",
            intercept + slope * at,
            {mistakes.MEAN_AS_INTERCEPT: mean(y) + slope * at, mistakes.INTERCEPT_LEFT_OUT: slope * at},
        )
        for at in x
    )
    return Exercise(
        title="The best intercept for a fixed slope",
        prompt=f"Hold the slope of the line ŷ = b₀ + b₁·x at b₁ = {write(slope)}. Find the intercept "
        "that makes RSS smallest. Then work out that line’s fitted values and its RSS.",
        table=data.table,
        parts=(
            ask_number("Intercept b₀", intercept, mistakes.of_intercept(mean(y), data.means, slopes)),
            *fitted,
            ask_number(
                "RSS",
                data.rss(intercept, slopes),
                mistakes.of_rss(data, intercept, slopes) | {mistakes.MEAN_AS_INTERCEPT: data.rss(mean(y), slopes)},
            ),
        ),
        solution=(
            show_means(data),
            show_intercept(mean(y), data.means, slopes),
            show_residuals(data, intercept, slopes),
            show_rss(data, intercept, slopes),
        ),
    )


def from_means(n: int, y_mean: Number, means: Numbers, slopes: Numbers) -> Exercise:
    share = dot(slopes, means)
    intercept = y_mean - share
    return Exercise(
        title="The intercept from the means alone",
        prompt=f"A table of n = {n} rows has the means ȳ = {write(y_mean)}, {named('x̄', means)}. "
        f"A fit with a free intercept has the slopes {named('b', slopes)}. Find its intercept and the sum "
        "of its residuals, without seeing a single row.",
        parts=(
            ask_number("Intercept b₀", intercept, mistakes.of_intercept(y_mean, means, slopes)),
            ask_number(
                "Sum of the residuals",
                0,
                {mistakes.MEAN_AS_INTERCEPT: -n * share, mistakes.INTERCEPT_LEFT_OUT: n * intercept},
            ),
        ),
        solution=(
            "A free intercept puts the fit through the point of means.",
            show_intercept(y_mean, means, slopes),
            f"The residuals sum to n·(ȳ − b₀ − Σ bⱼ·x̄ⱼ) = {n} × ({write(y_mean)} − {operand(intercept)} − "
            f"{operand(share)}) = 0.",
        ),
    )


def after_centring(y_mean: Number, means: Numbers, slopes: Numbers) -> Exercise:
    share = dot(slopes, means)
    unrestored = "The intercept has not been restored after centring"
    return Exercise(
        title="Back from centred data",
        prompt=f"The means ȳ = {write(y_mean)}, {named('x̄', means)} were subtracted from their columns. "
        f"Ridge on the centred columns, with no intercept, gave the slopes {named('b', slopes)}. Find the "
        "intercept that goes with these slopes on the original columns.",
        parts=(
            ask_number(
                "Intercept b₀",
                y_mean - share,
                {
                    f"{unrestored}: 0 is right for the centred columns only. Put the means back.": 0,
                    f"{unrestored} the predictors: ȳ is right only while their means are 0.": y_mean,
                    "That undoes the centring of the predictors, but not of y. Add ȳ back.": -share,
                    mistakes.MEANS_ADDED: y_mean + share,
                },
            ),
        ),
        solution=(
            "The centred fit is ŷ − ȳ = Σ bⱼ·(xⱼ − x̄ⱼ). Multiply out, and gather the constants into b₀.",
            show_intercept(y_mean, means, slopes),
            "This is exact because RSS weights every row equally and the penalty P leaves b₀ out.",
        ),
    )


def intercept_only(y: Numbers, lam: Number) -> Exercise:
    n, total, free = len(y), sum(y), mean(y)
    residuals = [value - free for value in y]
    ridge = Fraction(total, n + lam)
    step = Fraction(lam, 2 * n)
    lasso = _towards_zero(free, step)
    unshrunk = "That is ȳ, the free intercept. The penalty pulls b₀ towards zero."
    backwards = "That is fitted minus observed. A residual is y − ŷ."
    return Exercise(
        title="Only an intercept, free and penalized",
        prompt="With no predictors, every fitted value is b₀. Find the b₀ that minimizes RSS, and its "
        f"residuals. Then penalize the intercept at λ = {write(lam)}: ridge minimizes RSS + λ·b₀², and the "
        "lasso RSS + λ·|b₀|.",
        table={"y": cells(y)},
        parts=(
            ask_number("Free b₀", free, {"That is the sum of y. Divide it by the number of rows.": total}),
            *(
                ask_number(f"Its residual at y = {write(value)}", residual, {backwards: -residual})
                for value, residual in zip(y, residuals, strict=True)
            ),
            ask_number(
                "Penalized b₀, ridge",
                ridge,
                {
                    unshrunk: free,
                    RIDGE.mixed_up: lasso,
                    mistakes.LAMBDA_LEFT_OUT: Fraction(total, n + 1),
                    mistakes.RSS_AVERAGED: free / (1 + lam),
                },
            ),
            ask_number(
                "Penalized b₀, lasso",
                lasso,
                {
                    unshrunk: free,
                    LASSO.mixed_up: ridge,
                    mistakes.LAMBDA_LEFT_OUT: _towards_zero(free, Fraction(1, 2 * n)),
                    mistakes.RSS_AVERAGED: _towards_zero(free, n * step),
                    "That drops the 2 from the derivative of RSS, −2·Σ(y − b₀).": _towards_zero(free, 2 * step),
                },
            ),
        ),
        solution=(
            f"RSS has the derivative −2·Σ(y − b₀), zero at b₀ = ȳ = ({added(y)})/{n} = {write(free)}.",
            f"The residuals y − b₀ are ({listed(residuals)}), and they sum to zero.",
            "Ridge’s λ·b₀² adds 2·λ·b₀ to the derivative, so b₀ = Σy/(n + λ) = "
            f"{write(total)}/{write(n + lam)} = {write(ridge)}.",
            "The lasso’s λ·|b₀| adds λ times the sign of b₀, which moves b₀ from ȳ towards zero by λ/(2n) = "
            f"{write(step)}, and never past it: b₀ = {write(lasso)}.",
        ),
    )


def _towards_zero(value: Fraction, step: Fraction) -> Fraction:
    return value - max(-step, min(step, value))
