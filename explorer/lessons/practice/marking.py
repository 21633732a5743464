"""Marking one answer."""

from dataclasses import dataclass
from fractions import Fraction

from explorer.lessons.practice.exercise import Part
from explorer.lessons.practice.numerals import has_places, read


@dataclass(frozen=True)
class Verdict:
    correct: bool
    message: str


_CORRECT = Verdict(True, "Correct.")


def check(part: Part, typed: str) -> Verdict:
    """Mark a typed number, or the text of a choice. Any text at all gets a verdict."""
    return _check_choice(part, typed.strip()) if part.choices else _check_number(part, typed)


def _check_choice(part: Part, chosen: str) -> Verdict:
    if chosen == part.answer:
        return _CORRECT
    messages = {mistake.answer: mistake.message for mistake in part.mistakes}
    return Verdict(False, messages.get(chosen, "Choose one of the answers."))


def _check_number(part: Part, typed: str) -> Verdict:
    value = read(typed)
    if value is None:
        return Verdict(False, "Type one number, such as 1.5, 1,5 or 3/2.")
    if value == read(part.answer):
        return _CORRECT
    for mistake in part.mistakes:
        if _is_rounded(value, mistake.answer, fewest_places=2):
            return Verdict(False, mistake.message)
    if _is_rounded(value, part.answer, fewest_places=1):
        return Verdict(False, "Close. The answer works out exactly, so give it without rounding.")
    if -value == read(part.answer):
        return Verdict(False, "The digits are right. Check the sign.")
    return Verdict(False, "Not yet. Go through the arithmetic again, one step at a time.")


def _is_rounded(value: Fraction, target: str, fewest_places: int) -> bool:
    """Whether the value is the target, exactly or to some number of decimal places."""
    exact = read(target)
    return exact is not None and (
        value == exact
        or any(
            has_places(value, places) and 2 * abs(value - exact) * 10**places <= 1
            for places in range(fewest_places, 20)
        )
    )
