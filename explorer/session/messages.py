"""What the browser can tell Python.

A message names the view, table, row and column that it was made on, never a position, since all of those
can change while it is on its way.
"""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from explorer.session.ids import Id, Runs
from explorer.session.tab_storage import StoredTable
from explorer.settings import BOUNDS
from explorer.tables.reader import Mark

Position = Annotated[int, Meta(ge=0)]
NumberSetting = Annotated[str, Meta(pattern=f"^({'|'.join(BOUNDS)})$")]


class Numbered(Struct, frozen=True, kw_only=True, tag=lambda name: re.sub(r"\B([A-Z])", r"_\1", name).lower()):
    """The `type` of a message is its class's name in snake case."""

    number: int = 0
    held: bool = False  # a move of something that is still in hand


class OnView(Numbered, frozen=True):
    view: str


class SlideLambda(OnView, frozen=True):
    lam: float


class TypeLambda(OnView, frozen=True):
    text: str


class Choose(Numbered, frozen=True):
    """A setting and its value, as in a link. It also applies to a dataset that was chosen just before."""

    setting: Literal["method", "intercept", "scaling", "view", "follow", "plane", "folds"]
    value: str
    ready: str = ""  # the key of the ready scenes, if the browser has drawn the choice from those


class Press(OnView, frozen=True):
    action: str


class SetNumber(OnView, frozen=True):
    setting: NumberSetting
    value: float


class TypeNumber(OnView, frozen=True):
    setting: NumberSetting
    text: str


class TypeCandidate(OnView, frozen=True):
    which: Literal[0, 1]
    j: Position
    text: str


class MoveCandidate(OnView, frozen=True):
    id: int
    x: float
    y: float


class OnTable(Numbered, frozen=True):
    table: str


class SetPoint(OnTable, frozen=True):
    id: Id | None  # of the row; None adds one
    x_column: Id | None
    y_column: Id
    x: float
    y: float
    gesture: float  # the same for every move of one drag
    frame: tuple[float, float, float, float]  # the chart's ranges


class SetCells(OnTable, frozen=True):
    rows: Runs
    columns: tuple[Id, ...]
    text: str
    new_rows: Runs = ()  # to append first, for text entered below the last row


class Paste(OnTable, frozen=True):
    row: Id | None  # None for the header
    column: Id
    text: Annotated[str, Meta(min_length=1)]
    new_rows: Runs = ()
    decimal: Mark | None = None


class RenameColumn(OnTable, frozen=True):
    column: Id
    text: str


class SetKind(OnTable, frozen=True):
    column: Id
    numeric: bool


class AddColumn(OnTable, frozen=True):
    column: Id


class DeleteRows(OnTable, frozen=True):
    rows: Runs


class DeleteColumns(OnTable, frozen=True):
    columns: tuple[Id, ...]


class Undo(OnTable, frozen=True):
    pass


class Reset(OnTable, frozen=True):
    pass


class ShowCells(Numbered, frozen=True):
    """The part of the table that the grid needs, each as (start, stop)."""

    rows: tuple[Position, Position]
    columns: tuple[Position, Position]


class ChooseTable(Numbered, frozen=True):
    value: str  # a bundled dataset's key, or a tag


class FileTooLarge(Numbered, frozen=True):
    name: str
    size: int


class Restore(Numbered, frozen=True):
    tables: tuple[StoredTable, ...]
    files: dict[str, bytes]


class NotStored(Numbered, frozen=True):
    version: str


class Redraw(Numbered, frozen=True):
    pass


class Ping(Numbered, frozen=True):
    """Its acknowledgement tells the browser that every click before it has been answered."""


class Prepare(Numbered, frozen=True):
    """Asks for the ready scenes, which come with its acknowledgement."""


class Announce(Numbered, frozen=True):
    """The next message is bulky, and the browser sends it only once this one is acknowledged."""


class Navigate(Numbered, frozen=True):
    """A link, Back or Forward."""

    page: Literal["explore", "lessons", "practice"]
    query: str
    fragment: str = ""


class Fragment(Numbered, frozen=True):
    text: str


ViewMessage = SlideLambda | TypeLambda | Press | SetNumber | TypeNumber | TypeCandidate | MoveCandidate
Edit = SetPoint | SetCells | Paste | RenameColumn | SetKind | AddColumn | DeleteRows | DeleteColumns | Undo | Reset
InScenes = ViewMessage | Choose | SetPoint | SetCells  # often change nothing on the page but its scenes
Message = (
    ViewMessage
    | Edit
    | ShowCells
    | Choose
    | ChooseTable
    | FileTooLarge
    | Restore
    | NotStored
    | Redraw
    | Ping
    | Prepare
    | Announce
    | Navigate
    | Fragment
)
