"""Column names: tidy, filled in and distinct."""

from collections.abc import Iterable

from explorer.tables.writer import plain_text


def tidy(name: str) -> str:
    return " ".join(name.replace("\ufeff", "").replace("\u200b", "").split())


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Name the nameless by position, and number the repeats: x, x (2)."""
    wanted = [tidy(plain_text(name)) or f"V{position}" for position, name in enumerate(names, 1)]
    used = set(taken)
    reserved = used.union(wanted)
    copies: dict[str, int] = {}
    result = []
    for name in wanted:
        free = name
        while free in used or (free != name and free in reserved):
            copies[name] = copies.get(name, 1) + 1
            free = f"{name} ({copies[name]})"
        used.add(free)
        result.append(free)
    return result
