"""What an exercise is made of. All text is plain Unicode, to be shown as it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.lessons.practice.numerals import Number, write


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that has a known cause, and what to tell the student who gives it."""

    answer: str
    message: str


@dataclass(frozen=True)
class Part:
    """One question. Its answer is one of the choices or, where there are none, an exact number."""

    label: str
    answer: str
    choices: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    parts: tuple[Part, ...]
    solution: tuple[str, ...]
    table: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # heading → cells


def ask_number(label: str, answer: Number, mistakes: Mapping[str, Number]) -> Part:
    """`mistakes` maps each message to the value that earns it."""
    known = tuple(Mistake(write(value), message) for message, value in mistakes.items())
    return Part(label, write(answer), mistakes=known)


def ask_choice(label: str, answer: str, mistakes: Mapping[str, str]) -> Part:
    """`mistakes` maps each wrong choice to the message that it earns."""
    known = tuple(Mistake(choice, message) for choice, message in mistakes.items())
    return Part(label, answer, (answer, *mistakes), known)
