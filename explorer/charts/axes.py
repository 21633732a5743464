"""Axes, as Plotly layout. Their ranges are fixed here so that nothing rescales while λ moves."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.model import Floats
from explorer.notation import number, superscript

Axis = dict[str, Any]
Range = tuple[float, float]

_ZERO_GAP = 0.04  # the share of a λ axis between 0 and the first positive stop
_FIRST_TICK = 0.13  # nearer 0 than this, a label would run into that of 0


def shorten(text: str, length: int) -> str:
    """Cut from the middle, as names often differ only at their ends."""
    return text if len(text) <= length else f"{text[: length // 2]}…{text[length // 2 + 1 - length :]}"


def extent(*values: ArrayLike, pad: float = 0.07) -> Range:
    """A range with room for all the values."""
    joined = np.concatenate([np.ravel(each) for each in values])
    low, high = float(joined.min()), float(joined.max())
    room = pad * (high - low) if high - low > 1e-13 * abs(high) else abs(high) / 2 or 1.0
    return low - room, high + room


def round_step(size: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most `size`."""
    power = math.floor(math.log10(size))
    return max(step for m in (0.5, 1, 2, 5) if (step := float(f"{m}e{power}")) <= size)


def widened(limits: Range) -> Range:
    """To round ends, which a small change in the data leaves where they are."""
    step = round_step((limits[1] - limits[0]) / 16)
    return step * math.floor(limits[0] / step), step * math.ceil(limits[1] / step)


def _in_full(limits: Range) -> bool:
    """Whether an axis writes its numbers out, rather than with a power of ten."""
    size = max(map(abs, limits))
    return 1e-3 <= size < (1e7 if limits[1] - limits[0] > size / 100 else 1e15)


def tick_room(limits: Range) -> int:
    """The pixels that the numbers of an upright axis need, at most."""
    step, size = round_step((limits[1] - limits[0]) / 4), max(map(abs, limits))
    first, last = math.floor(math.log10(size)), math.floor(math.log10(step))
    if _in_full(limits):
        whole = max(first, 0) + 1
        characters = whole + (whole - 1) // 3 / 2 + (0.5 - last if last < 0 else 0)
    else:
        characters = first - last + 5 + len(str(first))
    return round(6.5 * (characters + (limits[0] <= -step))) + 6


def axis(limits: Range, title: str = "", **more: object) -> Axis:
    return {
        "type": "linear",
        "range": list(limits),
        "fixedrange": True,
        "title": title,
        "gridcolor": "--grid",
        "zerolinecolor": "--rule",
        "zerolinewidth": 1,
        "exponentformat": "none" if _in_full(limits) else "power",
        "minexponent": 0,
        "separatethousands": not 1000 <= limits[0] < limits[1] <= 2500,  # but not in years
        "ticklabeloverflow": "allow",  # spares Plotly from measuring every label
        "nticks": 7,
        **more,
    }


def _ticks(places: Sequence[float], labels: Sequence[str]) -> Axis:
    return {"tickvals": list(places), "ticktext": list(labels), "tickangle": 0}


class LambdaAxis:
    """Logarithmic from 0 to 1, with a place of its own for λ = 0 if that is a stop. The slider shares it.

    `stops` are the λ to place, if there are more than those that the axis is made for. None is placed beyond its ends,
    and those before its first positive λ lie in the gap after 0.
    """

    def __init__(self, lambdas: Floats, stops: Floats | None = None) -> None:
        zero = [0.0] if lambdas[0] == 0 else []
        self._first, self._last = math.log10(lambdas[len(zero)]), math.log10(lambdas[-1])
        self._gap = _ZERO_GAP * len(zero)
        self.positions = np.clip(self.place(lambdas if stops is None else stops), 0, 1)
        powers = range(round(self._first), round(self._last) + 1)
        stride = math.ceil(len(powers) / 8)
        shown = [
            *zero,
            *(10.0**p for p in powers if p % stride == 0 and self.place(10.0**p) >= _FIRST_TICK * len(zero)),
        ]
        self.ticks = self.place(shown).tolist()
        self.labels = [
            number(lam) if lam == 0 or 0.01 <= lam <= 100 else f"10{superscript(round(math.log10(lam)))}"
            for lam in shown
        ]

    def place(self, lambdas: ArrayLike) -> Floats:
        values = np.asarray(lambdas, dtype=float)
        share = (np.log10(np.where(values > 0, values, 1)) - self._first) / (self._last - self._first)
        in_gap = self._gap * np.minimum(values, 10**self._first) / 10**self._first
        return np.where((values > 0) & ((share >= 0) | (not self._gap)), self._gap + (1 - self._gap) * share, in_gap)

    def layout(self, titled: bool = True) -> Axis:
        """Without a title, which takes a line, the first tick says what the numbers are."""
        labels = self.labels if titled else [f"λ = {self.labels[0]}", *self.labels[1:]]
        scale = {"gap": self._gap, "first": self._first, "last": self._last}  # for web/chart/ticks.js
        title = "λ (log scale)" * titled
        return axis((-0.015, 1.015), title, zeroline=False, scale=scale, **_ticks(self.ticks, labels))
