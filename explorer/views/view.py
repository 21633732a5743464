"""What a view declares."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, cast

from explorer.charts.paths import Paths
from explorer.charts.scene import Node
from explorer.model import Floats
from explorer.settings import Settings


@dataclass(frozen=True)
class Script:
    language: str
    file_name: str
    text: str


@dataclass(frozen=True)
class LambdaConverter:
    """Sets the model from its arguments in another convention. The boxes' values go to `change` after the name."""

    conventions: Sequence[str]
    boxes: Sequence[str]  # the first must be filled
    change: Callable[..., Mapping[str, Any]]


@dataclass(frozen=True)
class Scripts:
    """Shown under a view's scene, with the table that they read."""

    converter: LambdaConverter
    introduction: str
    scripts: Sequence[Script]


@dataclass(frozen=True, eq=False)
class View:
    """A title, the settings that the scene reads, and the scene. The rest is optional.

    The scene is given only the settings in `depends_on`, and is cached by them, so one that reads any other fails
    at once. It holds every λ, and the table, method and scaling come with its `Paths`.
    """

    title: str
    depends_on: tuple[str, ...]  # fields or properties of Settings
    scene: Callable[[Paths, Settings], Node]

    controls: Callable[[Paths, Settings], Sequence[Node]] = lambda paths, settings: ()  # above the scene
    # The settings that each of the scene's buttons changes. They are worked out when it is pressed, since the
    # numbers on the button may be out of date by then.
    actions: Callable[[Paths, Settings], Mapping[str, Mapping[str, Any]]] = lambda paths, settings: {}
    stops: Callable[[Paths], Floats] = lambda paths: paths.lambdas  # the λ that the scene's numbers are for
    slider_covers: tuple[float, ...] = ()  # values of λ that the slider must reach while the view is open
    # Settings that choosing the view sets too, and so does a new method or scaling while it is open.
    with_new_model: Mapping[str, Any] = field(default_factory=dict)
    scripts: Callable[[Paths, Settings], Scripts] | None = None  # for one λ, so they are never cached
    equation: bool = True  # whether Explore adds the table's equation beneath
    equation_label: str = ""  # says which fit that is, if the view shows others
    simulated: bool = False  # and so not about the table
    quick: bool = True  # enough to be drawn ahead for the other intercept setting and method

    def inputs(self, settings: Settings) -> tuple[Hashable, ...]:
        return tuple(getattr(settings, name) for name in self.depends_on)

    def draw(self, paths: Paths, inputs: Sequence[Hashable]) -> Node:
        declared = SimpleNamespace(**dict(zip(self.depends_on, inputs, strict=True)))
        return self.scene(paths, cast(Settings, declared))
