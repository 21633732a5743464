import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.lessons.practice import Mistake, Part, check

PART = Part("RSS", "1.5", mistakes=(Mistake("2/3", "Upside down."),))
CHOICE = Part("Which?", "A", ("A", "B"), (Mistake("B", "B wins below the tie."),))
SPELLINGS = ["1.5", "1,5", "3/2", " 3 / 2 ", "1.50", "6/4", "0,3/0,2", "1 1/2", "1½", "15e-1", "1,5\u00a0"]


@pytest.mark.parametrize("typed", SPELLINGS)
@pytest.mark.parametrize(("sign", "answer"), [("", "1.5"), ("+", "1.5"), ("-", "−1.5"), ("− ", "−1.5")])
def test_every_spelling_of_the_answer_is_accepted(typed, sign, answer):
    assert check(Part("b₀", answer), sign + typed).correct


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("1,125", "1.125"), ("1,125", "1125"), ("5,000", "5"), ("1 125/500", "1.25"), ("1 000", "1000")],
)
def test_any_reading_of_the_text_can_be_the_answer(typed, answer):
    assert check(Part("RSS", answer), typed).correct


@pytest.mark.parametrize(
    "typed", ["", " ", "one", "1/0", "1.5.0", "1 5", "--1.5", "nan", "inf", "3²", "1e999999999", "9" * 5000]
)
def test_unreadable_text_is_told_what_to_type(typed):
    verdict = check(PART, typed)
    assert not verdict.correct
    assert verdict.message.startswith("Type one number")


@given(st.text() | st.text("0123456789.,/-−+ e½٣"))
def test_any_text_gets_a_verdict(typed):
    verdict = check(PART, typed)
    assert verdict.correct == (verdict.message == "Correct.")
    assert not verdict.correct or any(character.isnumeric() for character in typed)
    assert check(CHOICE, typed).correct == (typed.strip() == "A")


@pytest.mark.parametrize("typed", ["2/3", "0.67", "0,667", ".6666666667"])
def test_a_mistake_is_recognised_when_rounded(typed):
    assert check(PART, typed).message == "Upside down."


@pytest.mark.parametrize(("typed", "hint"), [("1.3", "rounding"), ("-1.25", "sign"), ("1.26", "Not yet")])
def test_a_near_miss_is_wrong_and_gets_a_hint(typed, hint):
    verdict = check(Part("b₀", "1.25"), typed)
    assert not verdict.correct
    assert hint in verdict.message


def test_choices():
    assert check(CHOICE, "A").correct
    assert not check(CHOICE, "B").correct
    assert check(CHOICE, "B").message == "B wins below the tie."
    assert check(CHOICE, "").message == "Choose one of the answers."
