"""The lessons in order. Their keys and the order of their steps are in links, so neither may change."""

from explorer.lessons import intercept, shrinking

LESSONS = {
    "price": shrinking.OBJECTIVE,
    "trade-off": shrinking.TRADE_OFF,
    "ridge-or-lasso": shrinking.RIDGE_OR_LASSO,
    "free-intercept": intercept.FREE,
    "penalized-intercept": intercept.PENALIZED,
    "centring": intercept.CENTRING,
    "why-shrink": shrinking.WHY_SHRINK,
}
