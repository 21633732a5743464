"""Exercises that work out by hand, made afresh from a seed."""

from explorer.lessons.practice.exercise import Exercise, Mistake, Part
from explorer.lessons.practice.marking import Verdict, check
from explorer.lessons.practice.sets import exercise_set
from explorer.lessons.practice.sheet import printable_sheet

__all__ = ["Exercise", "Mistake", "Part", "Verdict", "check", "exercise_set", "printable_sheet"]
