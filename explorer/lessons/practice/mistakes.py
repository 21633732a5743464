"""What to say about the mistakes that turn up in more than one exercise."""

from explorer.lessons.practice.methods import OTHER, Method
from explorer.lessons.practice.numerals import Number
from explorer.lessons.practice.working import Data, Numbers, dot

MEAN_AS_INTERCEPT = "That comes from using ȳ as the intercept. Take each slope times its predictor’s mean off ȳ."
MEANS_ADDED = "That adds the slopes’ share to ȳ. It has to be subtracted: b₀ = ȳ − Σ bⱼ·x̄ⱼ."
INTERCEPT_LEFT_OUT = "That leaves out the intercept. Every fitted value starts from b₀."
INTERCEPT_PENALIZED = "That counts b₀ in the penalty. The intercept is free here, so P holds the slopes only."
LAMBDA_LEFT_OUT = "That leaves out λ. The penalty P is multiplied by λ."
RSS_AVERAGED = "That divides RSS by n. Here RSS is the plain sum of the squared residuals."


def of_intercept(y_mean: Number, means: Numbers, slopes: Numbers) -> dict[str, Number]:
    return {MEAN_AS_INTERCEPT: y_mean, MEANS_ADDED: y_mean + dot(slopes, means)}


def of_rss(data: Data, intercept: Number, slopes: Numbers) -> dict[str, Number]:
    residuals = data.residuals(intercept, slopes)
    return {
        RSS_AVERAGED: data.rss(intercept, slopes) / len(residuals),
        "That adds the residuals’ absolute values. Square each one instead.": sum(max(r, -r) for r in residuals),
        "That adds the residuals before squaring. Square each one first.": sum(residuals) ** 2,
    }


def of_penalty(method: Method, intercept: Number, slopes: Numbers) -> dict[str, Number]:
    return {
        method.mixed_up: OTHER[method].penalty_of(slopes),
        INTERCEPT_PENALIZED: method.penalty_of([intercept, *slopes]),
    }
