"""Exercises on the objective and on λ, each built from its givens."""

from fractions import Fraction

from explorer.lessons.practice import mistakes
from explorer.lessons.practice.exercise import Exercise, Part, ask_choice, ask_number
from explorer.lessons.practice.methods import METHODS, OTHER, Method
from explorer.lessons.practice.numerals import Number, named, write
from explorer.lessons.practice.working import Data, Numbers, mean, show_intercept, show_means, show_residuals, show_rss

_TIMES_LAMBDA = "That is λ·P. The penalty P is what λ multiplies."


def both_penalties(intercept: Number, slopes: Numbers, lam: Number) -> Exercise:
    parts: list[Part] = []
    solution = ["The intercept is free, so it appears in neither penalty."]
    for method in METHODS:
        p = method.penalty_of(slopes)
        slips = {message: slip(slopes) for message, slip in method.slips.items()}
        wrong = mistakes.of_penalty(method, intercept, slopes) | slips
        wrong_products = {message: lam * value for message, value in wrong.items()}
        parts += [
            ask_number(f"Penalty P, {method.name}", p, wrong | {_TIMES_LAMBDA: lam * p}),
            ask_number(f"λ·P, {method.name}", lam * p, wrong_products | {mistakes.LAMBDA_LEFT_OUT: p}),
        ]
        solution.append(
            f"{method.name.capitalize()}: {method.show_penalty(slopes)} "
            f"So λ·P = {write(lam)} × {write(p)} = {write(lam * p)}."
        )
    return Exercise(
        title="Ridge and lasso penalties",
        prompt=f"A fit has the free intercept b₀ = {write(intercept)} and the slopes {named('b', slopes)}. "
        f"For ridge and for the lasso, find its penalty P, and then λ·P at λ = {write(lam)}.",
        parts=tuple(parts),
        solution=tuple(solution),
    )


def objective(data: Data, slopes: Numbers, method: Method, lam: Number) -> Exercise:
    y_mean, intercept = mean(data.y), data.best_intercept(slopes)
    rss, p = data.rss(intercept, slopes), method.penalty_of(slopes)
    wrong_rss = mistakes.of_rss(data, intercept, slopes) | {mistakes.MEAN_AS_INTERCEPT: data.rss(y_mean, slopes)}
    wrong_penalty = mistakes.of_penalty(method, intercept, slopes)
    wrong_objective = (
        {message: value + lam * p for message, value in wrong_rss.items()}
        | {message: rss + lam * value for message, value in wrong_penalty.items()}
        | {mistakes.LAMBDA_LEFT_OUT: rss + p}
    )
    return Exercise(
        title="The objective at given slopes",
        prompt=f"Take the slopes {named('b', slopes)}, with the best free intercept for them. Work out the "
        f"{method.name} objective Q = RSS + λ·P at λ = {write(lam)}.",
        table=data.table,
        parts=(
            ask_number("Intercept b₀", intercept, mistakes.of_intercept(y_mean, data.means, slopes)),
            ask_number("RSS", rss, wrong_rss),
            ask_number("Penalty P", p, wrong_penalty | {_TIMES_LAMBDA: lam * p}),
            ask_number("Objective Q", rss + lam * p, wrong_objective),
        ),
        solution=(
            show_means(data),
            show_intercept(y_mean, data.means, slopes),
            show_residuals(data, intercept, slopes),
            show_rss(data, intercept, slopes),
            f"The {method.name} penalty leaves b₀ out: {method.show_penalty(slopes)}",
            f"Q = RSS + λ·P = {write(rss)} + {write(lam)} × {write(p)} = {write(rss + lam * p)}.",
        ),
    )


def tie(data: Data, a: Numbers, b: Numbers, method: Method) -> Exercise:
    """The candidates are (b₀, b₁, …). The one with the lower RSS must have the larger P."""
    parts: list[Part] = []
    solution = []
    rss, p = {}, {}
    for name, (intercept, *slopes) in {"A": a, "B": b}.items():
        rss[name], p[name] = data.rss(intercept, slopes), method.penalty_of(slopes)
        parts += [
            ask_number(f"RSS of {name}", rss[name], {mistakes.RSS_AVERAGED: rss[name] / len(data.y)}),
            ask_number(f"Penalty P of {name}", p[name], mistakes.of_penalty(method, intercept, slopes)),
        ]
        solution += [
            f"Candidate {name}. {show_residuals(data, intercept, slopes)}",
            f"{show_rss(data, intercept, slopes)} Its penalty is {method.show_penalty(slopes)}",
        ]
    lam = (rss["B"] - rss["A"]) / (p["A"] - p["B"])
    wrong_gaps = {
        method.mixed_up: OTHER[method].penalty_of(a[1:]) - OTHER[method].penalty_of(b[1:]),
        mistakes.INTERCEPT_PENALIZED: method.penalty_of(a) - method.penalty_of(b),
    }
    wrong_ties = {message: (rss["B"] - rss["A"]) / gap for message, gap in wrong_gaps.items() if gap} | {
        mistakes.RSS_AVERAGED: lam / len(data.y),
        "That fraction is upside down. Divide the gap in RSS by the gap in P.": 1 / lam,
    }
    smaller, closer = sorted(p, key=p.__getitem__)
    return Exercise(
        title="Where two candidates tie",
        prompt=f"Candidate A has {named('b', a, start=0)}. Candidate B has {named('b', b, start=0)}. "
        f"The intercept is free. At which λ is the {method.name} objective Q = RSS + λ·P the same for both?",
        table=data.table,
        parts=(
            *parts,
            ask_number("λ at the tie", lam, wrong_ties),
            ask_choice(
                "Which wins at a larger λ?",
                f"Candidate {smaller}",
                {f"Candidate {closer}": "That wins below the tie. A larger λ favours the smaller penalty P."},
            ),
        ),
        solution=(
            *solution,
            f"They tie where {write(rss['A'])} + {write(p['A'])}·λ = {write(rss['B'])} + {write(p['B'])}·λ, "
            f"so λ = {write(rss[smaller] - rss[closer])}/{write(p[closer] - p[smaller])} = {write(lam)}.",
            f"Beyond that {smaller} wins, since its penalty P is smaller. Neither need be the best fit of all.",
        ),
    )


def convert(n: int, method: Method, lam: Number, alpha: Number) -> Exercise:
    """From λ to two other conventions, and from a third convention's α back to λ."""
    unchanged = "The same number would give another fit. What scales RSS must scale λ·P too."
    backwards = "That converts in the wrong direction. Scale RSS and λ·P by the same factor."
    per_row, half = Fraction(lam, n), Fraction(lam, 2)
    return Exercise(
        title="The same fit under another convention",
        prompt=f"A {method.name} fit to n = {n} rows minimizes RSS + λ·P at λ = {write(lam)}. Other books "
        "scale RSS and write α for the weight of P. Find the α that gives the same fit in two of them. Then convert "
        "another fit’s α back to λ.",
        parts=(
            ask_number(
                "α in RSS/(2n) + α·P",
                per_row / 2,
                {
                    unchanged: lam,
                    backwards: 2 * n * lam,
                    "That divides by n but forgets the 2.": per_row,
                    "That divides by 2 but forgets n.": half,
                },
            ),
            ask_number(
                "α in ½·RSS + α·P",
                half,
                {unchanged: lam, backwards: 2 * lam, "That divides by n, which is not in this objective.": half / n},
            ),
            ask_number(
                f"λ for RSS/n + {write(alpha)}·P",
                n * alpha,
                {
                    unchanged: alpha,
                    backwards: Fraction(alpha, n),
                    "That brings in a 2, which is not in this objective.": 2 * n * alpha,
                },
            ),
        ),
        solution=(
            "Multiplying a whole objective by a positive number leaves its minimizer where it is.",
            f"Divide RSS + λ·P by 2n: α = λ/(2n) = {write(lam)}/{2 * n} = {write(per_row / 2)}.",
            f"Divide it by 2: α = λ/2 = {write(lam)}/2 = {write(half)}.",
            f"Multiply RSS/n + α·P by n: λ = n·α = {n} × {write(alpha)} = {write(n * alpha)}.",
        ),
    )
