"""A scene is what the browser shows: a tree of elements, charts and numbers precomputed for every λ stop.

Text goes in as strings and is only ever set as text, so a column name cannot become markup.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.model import Floats

Node = dict[str, Any] | str


def element(selector: str, *children: Node | None, **attributes: object) -> Node:
    """`element("p.note", …)` is <p class="note">. Children that are None are left out."""
    tag, *classes = selector.split(".")
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    if classes:
        named["class"] = " ".join(classes)
    return {"kind": "element", "tag": tag, "attributes": named, "children": [c for c in children if c]}


def span(*children: Node | None) -> Node:
    return element("span", *children)


def live(values: ArrayLike, readout: str | None = None, digits: int = 4, bracket: bool = False) -> Node:
    """A number with one value for each stop. With `bracket`, one with a sign or a power of ten is in parentheses."""
    return {"kind": "number", "values": np.asarray(values), "readout": readout, "digits": digits, "bracket": bracket}


def cases(*options: tuple[ArrayLike, Node], otherwise: Node = "") -> Node:
    """At each stop, the first option whose condition holds there."""
    picks = np.array([len(options)])
    for index, (condition, _) in reversed([*enumerate(options)]):
        picks = np.where(condition, index, picks)
    used = np.flatnonzero(np.bincount(picks))
    nodes = [*(node for _, node in options), otherwise]
    if len(used) == 1:
        return nodes[int(used[0])]
    return {"kind": "cases", "picks": used.searchsorted(picks), "children": [span(nodes[index]) for index in used]}


def word(picks: ArrayLike, texts: Sequence[str]) -> Node:
    """At each stop, the text with that index."""
    used, picks = np.unique(picks, return_inverse=True)
    return {"kind": "word", "picks": picks, "texts": [texts[index] for index in used]}


def announced(selector: str, text: str) -> Node:
    """Text that takes the focus when it changes, as the button that led to it is gone."""
    return {"kind": "announced", "tag": selector, "text": text}


def table(head: Sequence[Node], rows: Iterable[Sequence[Node]], caption: Node | None = None) -> Node:
    """The first cell of each row names it."""
    return element(
        "table.numbers",
        caption and element("caption", caption),
        element("thead", element("tr", *(element("th" if cell else "td", cell) for cell in head))) if head else None,
        element(
            "tbody",
            *(
                element("tr", element("th", name, scope="row"), *(element("td", cell) for cell in cells))
                for name, *cells in rows
            ),
        ),
    )


def scrolling(label: str, *children: Node | None) -> Node:
    return element("div.scrolling", *children, tabindex=0, role="group", aria_label=label)


@dataclass(frozen=True)
class Rounded:
    """An array that is sent in 16 bits a value, each of which stands for low + step·level."""

    levels: NDArray[np.uint16]
    low: float = 0.0
    step: float = 1.0


def encode(root: Node, stops: Floats | None = None) -> bytes:
    """The length of a JSON header, the header, then each distinct array once, little-endian and padded to 8 bytes.

    An array is exact, as doubles, unless it is `Rounded`.
    """
    places: dict[bytes, int] = {}
    end = 0

    def place(array: NDArray[Any], dtype: str) -> dict[str, object]:
        nonlocal end
        content = np.asarray(array, dtype=dtype).tobytes()
        content += bytes(-len(content) % 8)
        if content not in places:
            places[content] = end
            end += len(content) // 8
        return {"$at": places[content], "shape": array.shape}

    def described(array: Any) -> object:
        if isinstance(array, Rounded):
            return place(array.levels, "<u2") | {"low": array.low, "step": array.step}
        if not array.ndim:
            return array.item()
        if array.dtype.kind == "i" and (array == array.astype(np.uint16)).all():
            return described(Rounded(array))
        return place(array, "<f8")

    header = json.dumps({"root": root, "stops": stops}, default=described, separators=(",", ":")).encode()
    return b"".join([len(header).to_bytes(4, "little"), header, *places])
