"""Errors whose messages are written for the person at the keyboard."""


class DataError(ValueError):
    """The input cannot be used. The message names the cause."""


class FitError(ArithmeticError):
    """A fit failed its optimality check, so there is no answer to show."""
