"""The controls that a view can ask for. ui/views.py turns them into widgets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from explorer.settings import Settings

# From the settings as they are by then, and the control's new value, to the fields that change.
Change = Callable[[Settings, Any], Mapping[str, Any]]


@dataclass(frozen=True)
class Choice:
    """Buttons for the values of one setting."""

    label: str
    setting: str
    options: Mapping[Any, str]
    value: Any


@dataclass(frozen=True)
class Slider:
    """For a setting that has BOUNDS."""

    label: str
    setting: str
    step: float


@dataclass(frozen=True)
class WholeNumber:
    """For a setting that has BOUNDS."""

    label: str
    setting: str


@dataclass(frozen=True)
class Dropdown:
    label: str
    options: Mapping[Any, str]
    value: Any
    change: Change


@dataclass(frozen=True)
class NumberBox:
    label: str
    value: float
    change: Change


@dataclass(frozen=True)
class LinkToView:
    label: str
    view: str


@dataclass(frozen=True)
class LambdaConverter:
    """Sets the model from its arguments in another convention. The boxes' values go to `change` after the name."""

    conventions: Sequence[str]
    boxes: Sequence[str]  # the first must be filled
    change: Callable[..., Mapping[str, Any]]


Control = Choice | Slider | WholeNumber | Dropdown | NumberBox | LinkToView | LambdaConverter
