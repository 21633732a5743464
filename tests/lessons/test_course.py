import pytest

from explorer.lessons.contents import contents
from explorer.lessons.course import LESSONS
from explorer.lessons.step import explanation


@pytest.mark.parametrize(
    ("lesson", "step", "texts"),
    [
        ("price", 1, ["A has RSS 0 and P = 1", "3 against 2", "tie at λ = 2"]),
        ("price", 2, ["intercept 2.6 and slope 0.4", "down to 0.48", "Q = 1.2"]),
        ("price", 3, ["keeps 50%", "centimetres 99.99%", "to keep 50%"]),
        ("trade-off", 1, ["λ·P is 0 at λ = 0"]),
        ("trade-off", 2, ["P₁ = 0.4444", "P₂ = 0.1111", "0.2222 and 0.8889"]),
        ("trade-off", 3, ["0 at λ = 0, 0.25 at λ = 1 and 0.1399 at λ = 10"]),
        ("ridge-or-lasso", 1, ["1 + 4λ and B as 5 + 2λ", "tie at λ = 2", "1 + 2λ and 5 + 2λ"]),
        ("ridge-or-lasso", 2, ["0.75 at λ = 1, and 0 from λ = 4"]),
        ("ridge-or-lasso", 3, ["(1.75, 0)", "(1.25, 0.25)"]),
        ("free-intercept", 1, ["(0, 2) and RSS is 4", "x̄ = 4 the fitted values are (6, 10)", "RSS is 2"]),
        ("free-intercept", 2, ["16 for ridge and 8 for the lasso", "52 and 20"]),
        ("penalized-intercept", 1, ["b₀ is 3", "it is 1.5", "(0.5, 2.5)"]),
        ("penalized-intercept", 2, ["is 13 and the penalized one 6.5", "2.5 and then 12.5"]),
        ("penalized-intercept", 3, ["(5.667, 0.6667)", "(1.133, 2.178)", "stays 0.6667"]),
        ("penalized-intercept", 4, ["−1 at λ = 0, 0.125 at λ = 1 and 0.3333 at λ = 4"]),
        ("centring", 1, ["b₀ = 2.286 in one, and the baseline 4", "baseline is ȳ = 4"]),
        ("centring", 1, ["b₀ is 2, the residuals are (−1, 1, 0), RSS is 2 and Q is 3", "again (−1, 1, 0)", "b₀ = 2."]),
        ("centring", 2, ["becomes 2.178", "from 7 to 3"]),
        ("centring", 3, ["3.386 raw, 3.386 centred and 1.901 standardized", "larger: 10.12"]),
    ],
)
def test_explanations_give_the_hand_worked_values(lesson, step, texts):
    written = explanation(LESSONS[lesson].steps[step - 1])
    assert [text for text in texts if text not in written] == []


def test_each_lesson_has_a_picture_of_its_own_that_stays_finite():
    cards = contents((), None, False)["children"][1]["children"]
    pictures = [str(card["children"][0]["children"][0]["children"]) for card in cards]
    assert len(set(pictures)) == len(LESSONS)
    assert not [picture for picture in pictures if "nan" in picture or "inf" in picture]


def test_links_keep_their_lessons_and_steps():
    released = {
        "price": ["three-points", "three-points", "three-points-cm"],
        "trade-off": ["cyclists", "three-points", "two-predictors"],
        "ridge-or-lasso": ["rivals", "three-points", "two-predictors"],
        "free-intercept": ["two-points", "steep-line"],
        "penalized-intercept": ["two-values", "two-values", "steep-line", "below-zero"],
        "centring": ["two-predictors", "steep-line", "cyclists"],
        "why-shrink": ["cyclists", "hitters"],
    }
    for key, data in released.items():
        assert [step.settings.data for step in LESSONS[key].steps[: len(data)]] == data
