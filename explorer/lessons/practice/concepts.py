"""Questions that take a reason rather than arithmetic."""

from explorer.lessons.practice.exercise import Exercise, Part, ask_choice
from explorer.lessons.practice.methods import Method
from explorer.lessons.practice.numerals import Number, write

_NEVER_FALLS = "It rises or stays the same"
_NEVER_RISES = "It falls or stays the same"
_EITHER = "It can go either way"


def no_penalty(method: Method) -> Exercise:
    return Exercise(
        title="When λ is zero",
        prompt=f"A {method.name} fit minimizes RSS + λ·P. Set λ = 0, on data where y clearly depends on x.",
        parts=(
            ask_choice(
                "Which fit do you get?",
                "The least-squares line",
                {
                    "A flat line at ȳ": "That is the other end, where a huge λ has squeezed out the slope.",
                    "A line through every point": "RSS is as small as a line can make it, which is seldom 0.",
                },
            ),
            ask_choice(
                "Which of these must be zero?",
                "λ·P",
                {
                    "The penalty P": "P measures the slope, and nothing is holding the slope back.",
                    "RSS": "RSS is at its smallest, but it is zero only if the points lie on one line.",
                },
            ),
        ),
        solution=(
            "At λ = 0, λ·P is zero whatever the penalty P is.",
            "Only RSS is left to minimize, and that is least squares, for ridge and the lasso alike.",
        ),
    )


def moving_lambda(method: Method, before: Number, after: Number) -> Exercise:
    rss, penalty = (_NEVER_FALLS, _NEVER_RISES) if after > before else (_NEVER_RISES, _NEVER_FALLS)
    low, high = write(min(before, after)), write(max(before, after))
    zero_at_both_ends = "λ·P is 0 at λ = 0 and returns to 0 as λ grows: it both rises and falls."
    return Exercise(
        title="Which way things move",
        prompt=f"You change λ from {write(before)} to {write(after)}, and refit the same {method.name} "
        "model to the same data. What can you say without seeing the data?",
        parts=(
            _one_way("What happens to RSS?", rss, "The larger λ trades closeness of fit for a smaller penalty P."),
            _one_way("What happens to the penalty P?", penalty, "The larger λ gives P more weight against RSS."),
            ask_choice("And to λ·P?", _EITHER, dict.fromkeys((_NEVER_FALLS, _NEVER_RISES), zero_at_both_ends)),
        ),
        solution=(
            f"Call the fit at λ = {low} A, and the fit at λ = {high} B. Each is the best at its own λ:",
            f"RSS(A) + {low}·P(A) ≤ RSS(B) + {low}·P(B)",
            f"RSS(B) + {high}·P(B) ≤ RSS(A) + {high}·P(A)",
            "Add the two and RSS cancels, leaving P(B) ≤ P(A). Put that into the first: RSS(A) ≤ RSS(B).",
            zero_at_both_ends,
        ),
    )


def residual_sum(method: Method, lam: Number) -> Exercise:
    balance = "With b₀ penalized, the derivative of RSS in b₀ has to balance that of λ·P."
    return Exercise(
        title="Why the residuals sum to zero",
        prompt=f"With a free intercept, a {method.name} fit’s residuals sum to zero, even at λ = {write(lam)}.",
        parts=(
            ask_choice(
                "Why?",
                "Otherwise moving b₀ would lower RSS and leave P unchanged",
                {
                    "The penalty shrinks the residuals": "It shrinks the slopes, which makes RSS grow.",
                    "Half of the points lie on each side of the fit": "The counts can differ. It is the "
                    "distances above and below that balance.",
                    "The errors are assumed to be normal": "No assumption is needed. It holds for any table.",
                },
            ),
            ask_choice(
                "And once b₀ is penalized too?",
                "Their sum has the sign of b₀, unless b₀ is 0",
                {
                    "They still sum to zero": balance,
                    "Their sum has the opposite sign to b₀, unless b₀ is 0": "A positive b₀ is pulled down, "
                    "which leaves the fit too low and the residuals y − ŷ positive on the whole.",
                },
            ),
        ),
        solution=(
            "The penalty P omits a free b₀, so Q’s derivative in b₀ is that of RSS, −2·Σr for residuals r.",
            "It is zero where Σr = 0, and that is a minimum because the second derivative, 2n, is positive.",
            f"{balance} For a {method.name} fit that gives {method.residual_sum}.",
        ),
    )


def _one_way(label: str, answer: str, reason: str) -> Part:
    opposite = _NEVER_RISES if answer == _NEVER_FALLS else _NEVER_FALLS
    return ask_choice(
        label,
        answer,
        {
            opposite: f"It is the other way round. {reason}",
            _EITHER: f"A single slope can go either way, but this total cannot. {reason}",
        },
    )
