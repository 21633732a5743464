"""The controls in scenes, which web/controls/controls.js and web/controls/slider.js draw.

A control names its setting and its values as a link does, so `setting` is a key of links and a value is text.
"""

from collections.abc import Mapping, Sequence

from explorer.charts.paths import Paths
from explorer.charts.scene import Node, element
from explorer.settings import BOUNDS


def labelled(label: str, control: Node) -> Node:
    """The label is only for the eye, as every control has a name of its own."""
    return element("div.labelled", element("span", label, aria_hidden="true"), control)


def choice(label: str, setting: str, options: Mapping[str, str], value: str) -> Node:
    """A button for each value."""
    listed = [{"label": text, "values": [key]} for key, text in options.items()]
    return {"kind": "choice", "name": setting, "role": "radio", "label": label, "options": listed, "value": value}


def tabs(label: str, views: Mapping[str, Sequence[str]], view: str) -> Node:
    """Each tab holds some views, and opens the first."""
    listed = [{"label": text, "values": list(keys)} for text, keys in views.items()]
    return {"kind": "choice", "name": "view", "role": "tab", "label": label, "options": listed, "value": view}


def switch(label: str, setting: str, off: str, on: str, is_on: bool) -> Node:
    return {"kind": "switch", "name": setting, "label": label, "values": [off, on], "value": on if is_on else off}


def dropdown(label: str, setting: str, options: Mapping[str, str], value: str) -> Node:
    return {"kind": "dropdown", "name": setting, "label": label, "options": [*options.items()], "value": value}


def number_box(label: str, value: float, message: Mapping[str, object]) -> Node:
    """Sends `message` with the typed text."""
    return {"kind": "box", "label": label, "value": value, "message": message}


def setting_box(label: str, setting: str, value: float) -> Node:
    """For a setting that has BOUNDS."""
    return number_box(label, value, {"type": "type_number", "setting": setting})


def setting_slider(
    label: str,
    setting: str,
    value: float,
    step: float,
    limits: tuple[float, float] | None = None,
    ends: Sequence[str] = (),
) -> Node:
    """A box and a slider for a setting that has BOUNDS, with words for its `ends`. Python answers every move."""
    least, most = limits or BOUNDS[setting]
    return {
        "kind": "setting",
        "name": setting,
        "label": label,
        "ends": ends,
        "limits": {"min": least, "max": most, "step": step},
        "value": value,
    }


def lambda_slider(paths: Paths, penalized: bool) -> Node:
    axis = paths.axis
    return {
        "kind": "slider",
        "stops": paths.lambdas,
        "positions": axis.positions,
        "ticks": axis.ticks,
        "labels": axis.labels,
        "knots": paths.knot_stops(penalized),
    }


def button(label: str, action: str) -> Node:
    """`action` is a key of the view's `actions`."""
    return {"kind": "button", "label": label, "message": {"type": "press", "action": action}}


def link(label: str, query: str) -> Node:
    """Opens the view that a link's query describes."""
    return element("a", label, href=f"?{query}", data_go=f"?{query}")


def choose_button(label: str, setting: str, value: str) -> Node:
    return {"kind": "button", "label": label, "message": {"type": "choose", "setting": setting, "value": value}}
