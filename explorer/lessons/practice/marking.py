"""Marking one answer."""

from dataclasses import dataclass
from fractions import Fraction

from explorer.errors import DataError
from explorer.lessons.practice.exercise import Part
from explorer.lessons.practice.numerals import has_places
from explorer.notation import exact_number, readings


@dataclass(frozen=True)
class Verdict:
    correct: bool
    message: str


_CORRECT = Verdict(True, "Correct.")


def check(part: Part, typed: str) -> Verdict:
    """Mark one answer. Any text at all gets a verdict.

    Parameters
    ----------
    part : Part
        The question, with its answer and its known mistakes.
    typed : str
        A number such as 1.5, 1,5 or 3/2, or the text of one of the part's choices.

    Examples
    --------
    >>> check(Part("RSS", "1.5"), "3/2")
    Verdict(correct=True, message='Correct.')
    """
    return _check_choice(part, typed.strip()) if part.choices else _check_number(part, typed)


def _check_choice(part: Part, chosen: str) -> Verdict:
    if chosen == part.answer:
        return _CORRECT
    messages = {mistake.answer: mistake.message for mistake in part.mistakes}
    return Verdict(False, messages.get(chosen, "Choose one of the answers."))


def _check_number(part: Part, typed: str) -> Verdict:
    """An ambiguous 1,125 gets the benefit of the doubt: it is right for 1.125 and for 1125."""
    try:
        values = readings(typed)
    except DataError:
        return Verdict(False, "Type one number, such as 1.5 or 3/2.")
    answer = exact_number(part.answer)
    if answer in values:
        return _CORRECT
    for mistake in part.mistakes:
        if any(_is_rounded(value, exact_number(mistake.answer), fewest_places=2) for value in values):
            return Verdict(False, mistake.message)
    if any(_is_rounded(value, answer, fewest_places=1) for value in values):
        return Verdict(False, "Close. The answer works out exactly, so give it without rounding.")
    if -answer in values:
        return Verdict(False, "The digits are right. Check the sign.")
    return Verdict(False, "Not yet. Go through the arithmetic again, one step at a time.")


def _is_rounded(value: Fraction, target: Fraction, fewest_places: int) -> bool:
    """Whether the value is the target, exactly or to some number of decimal places."""
    return value == target or any(
        has_places(value, places) and 2 * abs(value - target) * 10**places <= 1 for places in range(fewest_places, 20)
    )
