"""Generated sets, solved again from nothing but the text that a student sees."""

import re
from fractions import Fraction
from hashlib import sha256
from html import escape

import pytest

from explorer.lessons.practice import check, exercise_set, printable_sheet

SETS = [exercise_set(seed) for seed in (*range(150), -1, 10**30)]


def value(text):
    return Fraction(text.replace("−", "-"))


def stated(exercise, symbol):
    """Every number that the prompt gives as `symbol = …`."""
    return [value(text) for text in re.findall(rf"{symbol} = (−?\d+(?:\.\d+)?)", exercise.prompt)]


def rows(exercise):
    return [[value(cell) for cell in row] for row in zip(*exercise.table.values(), strict=True)]


def predict(b0, slopes, xs):
    return b0 + sum(b * x for b, x in zip(slopes, xs, strict=True))


def rss(exercise, b0, slopes):
    return sum((y - predict(b0, slopes, xs)) ** 2 for *xs, y in rows(exercise))


def penalty(exercise, slopes):
    return sum(abs(b) ** (2 if "ridge" in exercise.prompt else 1) for b in slopes)


def vertex(parabola):
    low, middle, high = parabola(0), parabola(1), parabola(2)
    return 1 - (high - low) / (2 * (high - 2 * middle + low))


def both_penalties(exercise):
    slopes, [lam] = stated(exercise, "b[₁₂₃]"), stated(exercise, "λ")
    squares, absolutes = sum(b**2 for b in slopes), sum(map(abs, slopes))
    return [squares, lam * squares, absolutes, lam * absolutes]


def fixed_slope(exercise):
    slopes = stated(exercise, "b₁")
    b0 = vertex(lambda b0: rss(exercise, b0, slopes))
    return [b0, *(predict(b0, slopes, [x]) for x, _ in rows(exercise)), rss(exercise, b0, slopes)]


def after_centring(exercise):
    [y_mean], means, slopes = (stated(exercise, symbol) for symbol in ("ȳ", "x̄[₁₂]", "b[₁₂]"))
    return [predict(y_mean, slopes, [0 - mean for mean in means])]


def from_means(exercise):
    return [*after_centring(exercise), 0]


def objective(exercise):
    slopes, [lam] = stated(exercise, "b[₁₂]"), stated(exercise, "λ")
    b0 = vertex(lambda b0: rss(exercise, b0, slopes))
    error, p = rss(exercise, b0, slopes), penalty(exercise, slopes)
    return [b0, error, p, error + lam * p]


def tie(exercise):
    numbers = stated(exercise, "b[₀₁₂]")
    (rss_a, p_a), (rss_b, p_b) = (
        (rss(exercise, b0, slopes), penalty(exercise, slopes)) for b0, *slopes in (numbers[:3], numbers[3:])
    )
    lam = value(exercise.parts[4].answer)
    assert lam > 0
    assert rss_a + lam * p_a == rss_b + lam * p_b
    a_wins = rss_a + 2 * lam * p_a < rss_b + 2 * lam * p_b
    return [rss_a, p_a, rss_b, p_b, lam, "Candidate A" if a_wins else "Candidate B"]


def intercept_only(exercise):
    [lam] = stated(exercise, "λ")
    free = vertex(lambda b0: rss(exercise, b0, []))
    ridge = vertex(lambda b0: rss(exercise, b0, []) + lam * b0**2)
    lasso = max(0, vertex(lambda b0: rss(exercise, b0, []) + lam * b0))  # every y is positive
    return [free, *(y - free for [y] in rows(exercise)), ridge, lasso]


def convert(exercise):
    [n], [lam] = stated(exercise, "n"), stated(exercise, "λ")
    return [lam / (2 * n), lam / 2, n * value(exercise.parts[2].label.split()[-1].removesuffix("·P"))]


def no_penalty(_):
    return ["The least-squares line", "λ·P"]


def moving_lambda(exercise):
    before, after = map(value, re.search(r"from (\S+) to (\S+),", exercise.prompt).groups())
    ways = ["It rises or stays the same", "It falls or stays the same"]
    return [*(ways if after > before else ways[::-1]), "It can go either way"]


def residual_sum(_):
    return [
        "Otherwise moving b₀ would lower RSS and leave P unchanged",
        "Their sum has the sign of b₀, unless b₀ is 0",
    ]


SOLVERS = [
    both_penalties,
    fixed_slope,
    from_means,
    after_centring,
    objective,
    tie,
    intercept_only,
    convert,
    no_penalty,
    moving_lambda,
    residual_sum,
]


@pytest.mark.parametrize(("position", "solve"), list(enumerate(SOLVERS)))
def test_answers_follow_from_the_givens(position, solve):
    for exercises in SETS:
        exercise = exercises[position]
        assert [part.answer if part.choices else value(part.answer) for part in exercise.parts] == solve(exercise)


def test_answers_are_short_and_appear_in_the_solution():
    for exercise in (exercise for exercises in SETS for exercise in exercises):
        for part in exercise.parts:
            if not part.choices:
                assert re.fullmatch(r"−?\d{1,3}(\.\d\d?)?", part.answer)
                assert part.answer in " ".join(exercise.solution)


@pytest.mark.slow
def test_every_mistake_is_told_apart():
    for part in (part for exercises in SETS for exercise in exercises for part in exercise.parts):
        assert check(part, part.answer).correct
        assert not part.choices or set(part.choices) == {part.answer, *(m.answer for m in part.mistakes)}
        for mistake in part.mistakes:
            verdict = check(part, mistake.answer)
            assert (verdict.correct, verdict.message) == (False, mistake.message)


def test_seeds_give_fresh_numbers_and_shuffled_choices():
    for exercises in zip(*SETS, strict=True):
        if exercises[0].parts[0].choices:
            assert len({e.parts[0].choices.index(e.parts[0].answer) for e in exercises}) > 2
        else:
            assert len({(e.prompt, str(e.table), e.parts) for e in exercises}) > 0.8 * len(SETS)


def test_text_is_plain():
    for exercise in (exercise for exercises in SETS[:10] for exercise in exercises):
        texts = [exercise.title, exercise.prompt, *exercise.solution]
        for part in exercise.parts:
            texts += [part.label, *part.choices, *(mistake.message for mistake in part.mistakes)]
        assert not re.search(r"[*_`$\\]|-\d", " ".join(texts))


def without_wording(exercise):
    """The method, the givens, and each part's answer and mistakes: as numbers, or as places among the choices."""
    answers = [
        [
            part.choices.index(text) if part.choices else text
            for text in (part.answer, *(m.answer for m in part.mistakes))
        ]
        for part in exercise.parts
    ]
    return re.findall(r"ridge|lasso|−?\d+(?:\.\d+)?", exercise.prompt), list(exercise.table.values()), answers


def test_a_seed_keeps_its_set():
    """Links hold seeds. The digest is that of release 1.0.0."""
    sets = [[without_wording(exercise) for exercise in exercises] for exercises in SETS]
    assert sha256(ascii(sets).encode()).hexdigest()[:16] == "0c4844d1e1608971"


def test_the_sheet_holds_the_questions_and_then_the_key():
    questions, key = printable_sheet(7).split("<aside>")
    for exercise in exercise_set(7):
        assert escape(exercise.prompt) in questions
        assert all(f"<td>{cell}</td>" in questions for cells in exercise.table.values() for cell in cells)
        assert all(escape(part.label) in questions for part in exercise.parts)
        assert all(f"<li>{escape(part.answer)}</li>" in key for part in exercise.parts)
        assert all(escape(line) in key and escape(line) not in questions for line in exercise.solution)


def test_the_sheet_loads_nothing():
    assert not re.search(r"<script|<link|src=|url\(|@import", printable_sheet(7))
