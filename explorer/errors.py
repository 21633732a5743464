"""Errors whose messages are written for the person at the keyboard."""


class DataError(ValueError):
    """The input cannot be used. The message names the cause."""


class FullError(DataError):
    """The server has no memory for this now. The input may be sound."""

    def __str__(self) -> str:
        return (
            "The server is full: it has no memory left for this just now. Nothing that you had is lost. "
            "Try again in a few minutes. Smaller tables need less."
        )


class FitError(ArithmeticError):
    """A fit failed its optimality check, so there is no answer to show."""
